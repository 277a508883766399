"""The truth, in the shapes in which estimates come."""

from dataclasses import dataclass, replace

import numpy as np

from mndviz.filtering.selection import Selection
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.scenario.events import Events
from mndviz.scenario.truth import Truth
from mndviz.scenario.zones import Zones


@dataclass(frozen=True, eq=False)
class Known:
    """What a perfect estimator would give.

    `x` and `y` are (devices, times), and `owner` numbers each device's person. `detected` and
    `population` are (times, regions); the latter is None if the truth covers phone owners only.
    `moves` counts the changes of region by detected individuals. The counts are of the target population,
    whose regions are in `region` (persons, times), and of whom those with `is_detected` left an event.
    """

    x: Floats
    y: Floats
    owner: Ints
    detected: Floats
    population: Floats | None
    moves: int
    region: Ints
    is_detected: Bools

    @property
    def has_twin(self) -> Bools:
        """Whether each device's owner carries another that left events."""
        return np.bincount(self.owner)[self.owner] > 1

    def origin_destination(self, first: int, second: int, detected_only: bool) -> Floats:
        """Return the persons by their region at one output time and at another, (regions, regions)."""
        region, regions = self.region[self.is_detected] if detected_only else self.region, self.detected.shape[1]
        return head_count(region[:, [first]] * regions + region[:, [second]], regions**2).reshape(regions, regions)


def known_answers(truth: Truth, events: Events, regions: Zones) -> Known:
    """Count everyone by region. A person is detected if a phone of theirs left any event."""
    owner, region = truth.owners_of(events.device_ids), regions.locate(truth.x, truth.y)
    is_detected = np.isin(np.arange(len(region)), owner)
    return _counted(truth.x[owner], truth.y[owner], owner, region, is_detected, len(regions), truth.has_everyone)


def of_target(everyone: Known, members: Selection) -> Known:
    """Count only the persons who are `members` of the target population."""
    belongs, regions = members.is_selected, everyone.detected.shape[1]
    region, is_detected = everyone.region[belongs], everyone.is_detected[belongs]
    has_everyone = everyone.population is not None
    return _counted(everyone.x, everyone.y, everyone.owner, region, is_detected, regions, has_everyone)


def of_selected_owners(everyone: Known, devices: Selection) -> Known:
    """Count the owners of the selected devices, for a truth that cannot tell who belongs. It has no population."""
    owners = np.isin(np.arange(len(everyone.region)), everyone.owner[devices.is_selected])
    return replace(of_target(everyone, Selection(owners)), population=None)


def _counted(
    x: Floats, y: Floats, owner: Ints, region: Ints, is_detected: Bools, regions: int, has_everyone: bool
) -> Known:
    detected, moves = head_count(region[is_detected], regions), int(np.count_nonzero(np.diff(region[is_detected])))
    return Known(
        x, y, owner, detected, head_count(region, regions) if has_everyone else None, moves, region, is_detected
    )


def head_count(zone: Ints, zones: int) -> Floats:
    """Turn each person's zone, (persons, times), into persons per zone, (times, zones)."""
    times = zone.shape[1]
    return (
        np.bincount((zone + zones * np.arange(times)).ravel(), minlength=times * zones).reshape(times, -1).astype(float)
    )
