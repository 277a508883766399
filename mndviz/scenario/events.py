"""The network's log of events."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd

from mndviz.runtime import spill
from mndviz.runtime.arrays import Array, Bools, Floats, Ints
from mndviz.scenario.sampling import evenly_spaced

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
    The columns of a long log are spilled (`runtime.spill`). Code that goes through `chunks` or a `sample`, and
    through the other methods here, needs no more memory for a long log than for a short one.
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

    @property
    def columns(self) -> tuple[Array, ...]:
        """The arrays with a value for each event."""
        return self.device, self.time, self.cell, self.code, self.timing_advance

    @cached_property
    def starts(self) -> Ints:
        """Device k has the rows `starts[k]:starts[k + 1]`."""
        return np.append(0, spill.counted(self.device, len(self.device_ids)).cumsum())

    @cached_property
    def checksums(self) -> Ints:
        """A number for each device that looks random, and depends on its events and not on its id."""
        sums = np.zeros(len(self.device_ids), np.uint64)
        for (devices, _), part in zip(self.spans(), self.chunks(), strict=True):
            since_first = np.rint(part.time - part.time[part.starts[part.device]]).astype(np.int64)
            packed = part.cell ^ (since_first << 20) ^ (part.timing_advance.astype(np.int64) << 48)
            np.add.at(sums[devices], part.device, pd.util.hash_array(packed))
        return sums

    @cached_property
    def by_mobility(self) -> Ints:
        """The devices in order of how often their cell changes.

        An evenly spaced sample of these is stratified, and stays the same if devices are given other ids.
        """
        changes = [
            np.bincount(part.device[1:], (np.diff(part.cell) != 0) & (np.diff(part.device) == 0), len(part.device_ids))
            for part in self.chunks()
        ]
        return np.lexsort((self.checksums, np.concatenate(changes)))

    def per_cell(self, cells: int) -> Ints:
        """Return the number of events on each of so many cells."""
        return spill.counted(self.cell, cells)

    def spans(self) -> list[tuple[slice, slice]]:
        """Return the devices and the rows of each of the `chunks`."""
        if len(self) <= spill.ROWS_AT_ONCE:
            return [(slice(0, len(self.device_ids)), slice(0, len(self)))]
        cuts = spill.cuts(self.starts).tolist()
        return [(slice(first, end), slice(*self.starts[[first, end]].tolist())) for first, end in pairwise(cuts)]

    def chunks(self) -> Iterator[Events]:
        """Yield the log in parts that fit in memory, each with its own devices only, numbered from 0."""
        for devices, rows in self.spans():
            device, *others = (spill.piece(column, rows) for column in self.columns)
            yield Events(self.device_ids[devices], device - devices.start, *others)

    def sample(self) -> Events:
        """Return the events of evenly spaced devices, about as many as in a chunk. Every device stays."""
        if len(self) <= spill.ROWS_AT_ONCE:
            return self
        heard = np.flatnonzero(np.diff(self.starts))
        return self.of_devices(evenly_spaced(heard, len(heard) * spill.ROWS_AT_ONCE // len(self)))

    def of_devices(self, devices: Ints) -> Events:
        """Return the events of some devices, given in order. Every device stays."""
        rows = self.starts[devices], self.starts[devices + 1]
        return Events(self.device_ids, *(spill.pieces(column, *rows) for column in self.columns))

    def where(self, keep: Bools) -> Events:
        """Return some of the rows. Every device stays, even one left without events."""
        if all(block.all() for (block,) in spill.blocks(keep)):
            return self
        parts = (tuple(column[kept] for column in columns) for kept, *columns in spill.blocks(keep, *self.columns))
        return Events(self.device_ids, *spill.joined_columns(parts))

    def on_cells(self, is_kept: Bools) -> Events:
        """Return the events on the cells that are marked."""
        return self._passing(self.cell, is_kept.take)

    def serving(self) -> Events:
        """Return the events that name the antenna which serves the phone."""
        return self._passing(self.code, lambda code: (code == EventCode.ATTACHED) | (code == EventCode.STILL_ATTACHED))

    def _passing(self, column: Array, test: Callable[[Array], Bools]) -> Events:
        return self.where(spill.joined(test(block) for (block,) in spill.blocks(column)))
