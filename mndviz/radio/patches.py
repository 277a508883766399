"""Maps that are zero outside a small window, as nearly all radio maps are."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.scenario.grid import Grid, Window


@dataclass(frozen=True, eq=False)
class Patch:
    """`values` (rows, columns) on a window of a grid."""

    window: Window
    values: Floats

    def trimmed(self) -> Patch:
        """Return the patch on the smallest window that holds its positive values."""
        inner = bounding_window(self.values > 0)
        return Patch(shifted(inner, self.window), self.values[inner])

    def within(self, window: Window, parts: int) -> Floats:
        """Return the values, at `parts` x `parts` points a tile, on another window of tiles."""
        values = np.zeros([parts * (side.stop - side.start) for side in window])
        shared = overlap([self.window, window])
        values[subdivided(_relative(shared, window), parts)] = self.values[
            subdivided(_relative(shared, self.window), parts)
        ]
        return values

    def on(self, grid: Grid) -> Floats:
        """Return the whole map, (rows, columns)."""
        values = np.zeros(grid.shape)
        values[self.window] = self.values
        return values


class PackedPatches(NamedTuple):
    """Patches as kernels take them.

    Patch k covers rows `boxes[k, 0]:boxes[k, 1]` and columns `boxes[k, 2]:boxes[k, 3]`; its values
    lie row by row in `values`, from `starts[k]`.
    """

    boxes: Ints
    starts: Ints
    values: Floats


def pack(patches: Sequence[Patch]) -> PackedPatches:
    """Lay patches end to end."""
    boxes = [(rows.start, rows.stop, columns.start, columns.stop) for rows, columns in (p.window for p in patches)]
    starts = np.cumsum([0, *(patch.values.size for patch in patches)])
    values = np.concatenate([np.zeros(0), *(patch.values.ravel() for patch in patches)])
    return PackedPatches(np.array(boxes, np.int64).reshape(-1, 4), starts, values)


def as_matrix(patches: Sequence[Patch], grid: Grid) -> csr_array:
    """Return the patches' positive values as (patches, tiles)."""
    tile = np.arange(grid.size).reshape(grid.shape)
    _, starts, values = pack(patches)
    tiles = np.concatenate([np.zeros(0, int), *(tile[patch.window].ravel() for patch in patches)])
    matrix = csr_array((values, tiles, starts), shape=(len(patches), grid.size))
    matrix.eliminate_zeros()
    return matrix


def bounding_window(is_set: Bools) -> Window:
    """Return the smallest window that holds every set element; it is empty if none is."""
    rows, columns = np.flatnonzero(is_set.any(axis=1)), np.flatnonzero(is_set.any(axis=0))
    if not len(rows):
        return slice(0, 0), slice(0, 0)
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def shifted(inner: Window, outer: Window) -> Window:
    """Turn a window within `outer` into one on the grid."""
    rows, columns = (slice(o.start + i.start, o.start + i.stop) for i, o in zip(inner, outer, strict=True))
    return rows, columns


def overlap(windows: Iterable[Window]) -> Window:
    """Return the window that all these share; it may be empty."""
    sides = [(max(s.start for s in side), min(s.stop for s in side)) for side in zip(*windows, strict=True)]
    rows, columns = (slice(start, max(start, stop)) for start, stop in sides)
    return rows, columns


def _relative(inner: Window, outer: Window) -> Window:
    rows, columns = (slice(i.start - o.start, i.stop - o.start) for i, o in zip(inner, outer, strict=True))
    return rows, columns


def subdivided(window: Window, parts: int) -> Window:
    """Return the same area on the grid whose tiles are cut into `parts` x `parts`."""
    rows, columns = (slice(side.start * parts, side.stop * parts) for side in window)
    return rows, columns


def whole_tiles(points: Window, parts: int) -> Window:
    """Return the tiles that a window on the subdivided grid touches."""
    rows, columns = (slice(side.start // parts, -(-side.stop // parts)) for side in points)
    return rows, columns
