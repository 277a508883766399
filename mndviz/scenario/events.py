"""The network's log of events."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np

from mndviz.runtime.arrays import Array, Bools, Floats, Ints

NO_TIMING_ADVANCE = -1


class EventCode(IntEnum):
    """What happened between a phone and an antenna."""

    ATTACHED = 0
    DETACHED = 1
    STILL_ATTACHED = 2
    REFUSED = 3


@dataclass(frozen=True, eq=False)
class Events:
    """One row per event, sorted by device and then time.

    `device` indexes `device_ids`, `cell` indexes the network's antennas, and `time` is in seconds.
    """

    device_ids: Array
    device: Ints
    time: Floats
    cell: Ints
    code: Ints
    timing_advance: Ints

    @classmethod
    def from_log(cls, device_id: Array, time: Floats, cell: Ints, code: Ints, timing_advance: Ints) -> Self:
        """Number the devices of a log and sort its rows, which may come in any order."""
        device_ids, device = np.unique(device_id, return_inverse=True)
        order = np.lexsort((cell, code, time, device))
        return cls(
            device_ids,
            device[order],
            time[order].astype(float),
            cell[order],
            code[order],
            timing_advance[order],
        )

    def __len__(self) -> int:
        return len(self.device)

    def where(self, keep: Bools) -> "Events":
        """Return some of the rows. Every device stays, even one left without events."""
        if keep.all():
            return self
        columns: list[Array] = [self.device, self.time, self.cell, self.code, self.timing_advance]
        return Events(self.device_ids, *(column[keep] for column in columns))

    def serving(self) -> "Events":
        """Return the events that name the antenna which serves the phone."""
        return self.where((self.code == EventCode.ATTACHED) | (self.code == EventCode.STILL_ATTACHED))
