"""Devices' events on the model's steps, with equal sequences kept once."""

import hashlib
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mndviz.geolocation.trellis import CONTINUES
from mndviz.radio.emission import Emission
from mndviz.runtime import spill
from mndviz.runtime.arrays import Ints
from mndviz.scenario.clock import Clock
from mndviz.scenario.sampling import evenly_spaced


class Chains(NamedTuple):
    """Chain k has the rows `starts[k]:starts[k + 1]` of `events`: step, symbol and how it starts."""

    starts: Ints
    events: Ints

    @property
    def of_row(self) -> Ints:
        """The chain that each row of `events` belongs to."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    def only(self, chosen: Ints) -> Chains:
        """Return some of the chains, in memory even if `events` is spilled."""
        starts, stops = self.starts[chosen], self.starts[chosen + 1]
        return Chains(np.append(0, (stops - starts).cumsum()), spill.pieces(self.events, starts, stops))

    def sample(self, rows: int) -> Chains:
        """Return evenly spaced chains with about so many rows in all, and at least one chain."""
        chains = len(self.starts) - 1
        return self.only(evenly_spaced(np.arange(chains), chains * rows // max(len(self.events), 1)))


@dataclass(frozen=True, eq=False)
class Records:
    """A *record* is a distinct sequence of events; devices that share one share all their results.

    `of_device` gives each device's record. `of_event` gives, for each event of the emission, its row
    in `chains.events`. `outputs` holds the model step of each output time.
    """

    chains: Chains
    of_device: Ints
    of_event: Ints
    outputs: Ints

    def __len__(self) -> int:
        return len(self.chains.starts) - 1

    @property
    def devices(self) -> Ints:
        """The number of devices with each record."""
        return np.bincount(self.of_device, minlength=len(self))

    @property
    def first_device(self) -> Ints:
        """The first device with each record."""
        return np.unique(self.of_device, return_index=True)[1]


def records_of(emission: Emission, clock: Clock, moves: int) -> Records:
    """Round events to the nearest of `moves` steps per output time (A.1). The last in a step counts."""
    numbers: dict[bytes, int] = {}
    of_device, starts, distinct, of_event = [], [0], spill.Spill(), spill.Spill()
    for events, symbol in emission.chunks():
        step = np.rint((events.time - clock.start) * moves / clock.step).astype(np.int64)
        is_last = (np.diff(step, append=-1) != 0) | (np.diff(events.device, append=-1) != 0)
        rows = np.column_stack([step, symbol, np.full(len(step), CONTINUES)])[is_last]
        ends = np.searchsorted(events.device[is_last], np.arange(len(events.device_ids) + 1))
        is_new, shift = np.zeros(len(rows), bool), []
        for first, end in pairwise(ends.tolist()):
            record = numbers.setdefault(hashlib.sha256(rows[first:end].tobytes()).digest(), len(numbers))
            if record == len(starts) - 1:
                is_new[first:end] = True
                starts.append(starts[-1] + end - first)
            of_device.append(record)
            shift.append(starts[record] - first)
        distinct.append(rows[is_new])
        of_event.append(np.cumsum(is_last) - is_last + np.array(shift, np.int64)[events.device])
    chains = Chains(np.array(starts), distinct.array())
    return Records(chains, np.array(of_device), of_event.array(), moves * np.arange(clock.count))
