"""Putting the rows of a log in order of device and time, with a bounded number of them in memory."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from mndviz.formats.tables.sieve import Account
from mndviz.runtime import spill
from mndviz.runtime.arrays import Array, Ints

ROW = np.dtype([("time", "f8"), ("device", "i4"), ("cell", "i4"), ("ring", "i4"), ("line", "i4")])


def in_order(parts: Iterable[Array], of_device: Ints) -> Iterator[Array]:
    """Yield the `ROW`s of all parts again, sorted, some whole devices at a time. Each has `of_device` rows.

    Every part is sorted by device and spilled. A group of devices then takes one piece from each.
    """
    groups, runs, ends = spill.cuts(np.append(0, of_device.cumsum())), spill.Spill(), []
    for rows in parts:
        run = rows.take(np.argsort(rows["device"]))
        ends.append((len(runs) + np.searchsorted(run["device"], groups)).astype(np.int32))
        runs.append(run)
    stored = runs.array()
    for starts, stops in pairwise(np.array(ends).T):
        rows = spill.pieces(stored, starts.astype(np.int64), stops.astype(np.int64))
        yield rows.take(np.lexsort((rows["time"], rows["device"])))


def one_per_instant(rows: Array, account: Account) -> Array:
    """Of a device's simultaneous sorted `ROW`s, keep one: if possible on the cell of the event before or after."""
    device, cell, line = rows["device"], rows["cell"], rows["line"]
    starts = np.flatnonzero((np.diff(device, prepend=-1) != 0) | (np.diff(rows["time"], prepend=np.nan) != 0))
    size = np.diff(starts, append=len(rows))
    is_alone = np.append((size == 1).repeat(size), False)  # the last entry answers for -1 and for the end
    tied = np.flatnonzero(~is_alone[:-1])
    first, end = starts.repeat(size)[tied], (starts + size).repeat(size)[tied]

    support = np.zeros(len(tied), int)
    for beside in (first - 1, end):
        at = beside % len(rows)
        support += is_alone[beside] & (device[at] == device[tied]) & (cell[at] == cell[tied])
    order = np.lexsort((line[tied], -rows["ring"][tied], cell[tied], -support, first))
    tied, is_extra = tied[order], np.diff(first[order], prepend=-1) == 0
    is_repeat = is_extra & (np.diff(cell[tied], prepend=-1) == 0)
    account.set_aside(line[tied[is_repeat]], "repeat another event")
    account.set_aside(line[tied[is_extra & ~is_repeat]], "put a device on a second cell at the same instant")
    return rows.take(np.delete(np.arange(len(rows)), tied[is_extra]))
