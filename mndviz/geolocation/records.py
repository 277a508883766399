"""Devices' events on the model's steps, with equal sequences kept once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mndviz.geolocation.trellis import CONTINUES
from mndviz.radio.emission import Emission
from mndviz.runtime.arrays import Ints
from mndviz.scenario.clock import Clock


class Chains(NamedTuple):
    """Chain k has the rows `starts[k]:starts[k + 1]` of `events`: step, symbol and how it starts."""

    starts: Ints
    events: Ints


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


def records_of(emission: Emission, clock: Clock, moves: int) -> Records:
    """Round events to the nearest of `moves` steps per output time (A.1). The last in a step counts."""
    events = emission.events
    step = np.rint((events.time - clock.start) * moves / clock.step).astype(np.int64)
    is_last = (np.diff(step, append=-1) != 0) | (np.diff(events.device, append=-1) != 0)
    rows = np.column_stack([step, emission.symbol, np.full(len(step), CONTINUES)])[is_last]
    ends = np.searchsorted(events.device[is_last], np.arange(len(events.device_ids) + 1))

    numbers: dict[bytes, int] = {}
    sequences = np.split(rows, ends[1:-1])
    of_device = np.array([numbers.setdefault(sequence.tobytes(), len(numbers)) for sequence in sequences])
    distinct = [sequences[device] for device in np.unique(of_device, return_index=True)[1]]
    starts = np.cumsum([0, *map(len, distinct)])
    row_of_event = np.cumsum(is_last) - is_last
    of_event = row_of_event - ends[events.device] + starts[of_device[events.device]]
    return Records(Chains(starts, np.concatenate(distinct)), of_device, of_event, moves * np.arange(clock.count))
