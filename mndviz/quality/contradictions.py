"""Events that the assumed model cannot explain. Finding them needs no truth."""

from dataclasses import dataclass

import numpy as np

from mndviz.geolocation.model import LocationModel
from mndviz.radio.emission import Emission
from mndviz.runtime.arrays import Ints
from mndviz.runtime.spill import blocks, counted
from mndviz.scenario.network import Network


@dataclass(frozen=True, eq=False)
class Contradictions:
    """Counts per cell: its serving `events`, and those of them that are unexplained, each under one cause.

    `switched_off`: the antenna is not in the assumed network, so the event was ignored. `nowhere`: no
    tile could produce it. `restarts`: the device could not have got there, given the prior or the speed limit.
    """

    events: Ints
    switched_off: Ints
    nowhere: Ints
    restarts: Ints

    @property
    def unexplained(self) -> Ints:
        """All unexplained events of each cell."""
        return self.switched_off + self.nowhere + self.restarts

    def totals(self) -> dict[str, float]:
        """Return the number under each cause, and the share of all serving events that they make."""
        return {
            "events_on_inactive_cells": int(self.switched_off.sum()),
            "events_without_footprint": int(self.nowhere.sum()),
            "restarts": int(self.restarts.sum()),
            "unexplained_share": float(self.unexplained.sum() / np.maximum(self.events.sum(), 1)),
        }


def contradictions(network: Network, emission: Emission, model: LocationModel) -> Contradictions:
    """Count each cell's unexplained events."""
    cells = len(network.antennas)
    counts = np.zeros((3, cells), np.int64)
    for cell, symbol, is_restart in blocks(emission.events.cell, emission.symbol, model.is_restart):
        is_nowhere = emission.is_stand_in[symbol]
        counts += [np.bincount(on, minlength=cells) for on in (cell, cell[is_nowhere], cell[is_restart & ~is_nowhere])]
    (events, nowhere, restarts), ignored = counts, counted(emission.ignored_cells, cells)
    return Contradictions(events + ignored, ignored, nowhere, restarts)
