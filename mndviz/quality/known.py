"""The truth, in the shapes in which estimates come."""

from dataclasses import dataclass

import numpy as np

from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.scenario.events import Events
from mndviz.scenario.truth import Truth
from mndviz.scenario.zones import Zones


@dataclass(frozen=True, eq=False)
class Known:
    """What a perfect estimator would give.

    `x` and `y` are (devices, times), and `owner` numbers each device's person. `detected` and
    `population` are (times, regions); the latter is None if the truth covers phone owners only.
    `moves` counts the changes of region by detected individuals.
    """

    x: Floats
    y: Floats
    owner: Ints
    detected: Floats
    population: Floats | None
    moves: int

    @property
    def has_twin(self) -> Bools:
        """Whether each device's owner carries another that left events."""
        return np.bincount(self.owner)[self.owner] > 1


def known_answers(truth: Truth, events: Events, regions: Zones) -> Known:
    """Count the truth by region. A person is detected if a phone of theirs left any event."""
    owner = truth.owners_of(events.device_ids)
    region = regions.locate(truth.x, truth.y)
    of_detected = region[np.unique(owner)]
    population = head_count(region, len(regions)) if truth.has_everyone else None
    moves = np.count_nonzero(np.diff(of_detected))
    return Known(truth.x[owner], truth.y[owner], owner, head_count(of_detected, len(regions)), population, int(moves))


def head_count(zone: Ints, zones: int) -> Floats:
    """Turn each person's zone, (persons, times), into persons per zone, (times, zones)."""
    times = zone.shape[1]
    return (
        np.bincount((zone + zones * np.arange(times)).ravel(), minlength=times * zones).reshape(times, -1).astype(float)
    )
