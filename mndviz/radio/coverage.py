"""Where on the grid each antenna can serve."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mndviz.radio import signal
from mndviz.radio.patches import bounding_window, shifted, subdivided, whole_tiles
from mndviz.runtime.arrays import Floats
from mndviz.runtime.cache import remember
from mndviz.scenario.grid import Grid, Window
from mndviz.scenario.network import Antenna, Handover


@dataclass(frozen=True, eq=False)
class Coverage:
    """An antenna's signal at `parts` x `parts` points in each tile of the `window` where it can serve.

    `dbm` and `appeal` are (rows x parts, columns x parts); `appeal` is -inf where it cannot serve.
    """

    window: Window
    dbm: Floats
    appeal: Floats


type Cover = Callable[[Antenna, Handover, Grid, int], Coverage]


def coverage(antenna: Antenna, handover: Handover, grid: Grid, parts: int) -> Coverage:
    """Return an antenna's coverage. It is cached by antenna, so an edit to one recomputes only that one."""
    return remember(compute_coverage, antenna, handover, grid, parts)


def strength_map(antenna: Antenna, grid: Grid) -> Floats:
    """Return an antenna's signal in dBm at every tile centre, (rows, columns), in range or not."""
    return remember(_compute_strength_map, antenna, grid)


def compute_coverage(antenna: Antenna, handover: Handover, grid: Grid, parts: int) -> Coverage:
    """Return an antenna's coverage without the cache, for networks that are only tried."""
    in_range = grid.window_around(antenna.x, antenna.y, signal.reach(antenna, handover))
    rows, columns = subdivided(in_range, parts)
    x, y = grid.subdivided(parts).axes()
    x, y = x[columns], y[rows, None]
    dbm = signal.strength(antenna, x, y)
    appeal = signal.appeal(antenna, handover, x, y, dbm)
    served = whole_tiles(bounding_window(appeal > -np.inf), parts)
    points = subdivided(served, parts)
    return Coverage(shifted(served, in_range), dbm[points].copy(), appeal[points].copy())


def _compute_strength_map(antenna: Antenna, grid: Grid) -> Floats:
    x, y = grid.axes()
    return signal.strength(antenna, x, y[:, None])
