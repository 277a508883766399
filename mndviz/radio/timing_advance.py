"""Timing advance: the ring around an antenna in which a phone lies (ESSnet I.3, 3.4)."""

import numpy as np

from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.grid import Grid, Window
from mndviz.scenario.network import Antenna

RING_WIDTH_M = {"3G": 554.0, "4G": 78.07}
LAST_RING = {"3G": 219, "4G": 1282}


def timing_advance(antenna: Antenna, x: Floats, y: Floats) -> Ints:
    """Return the ring of each point: floor(ground distance / ring width), up to the last ring."""
    rings = np.hypot(x - antenna.x, y - antenna.y) // RING_WIDTH_M[antenna.technology]
    return np.minimum(rings, LAST_RING[antenna.technology]).astype(np.int64)


def ring_shares(antenna: Antenna, rings: Ints, grid: Grid, window: Window) -> Floats:
    """Return the share of each tile of a window that each ring covers, as (rings, rows, columns).

    A ring's edges are taken as straight within a tile, so `grid` should be finer than the model's.
    The shares of all rings sum to 1 in every tile.
    """
    x, y = grid.axes()
    east, north = x[window[1]] - antenna.x, y[window[0], None] - antenna.y
    distance = np.maximum(np.hypot(east, north), 1e-9)
    depth = np.maximum(np.hypot(east * grid.dx, north * grid.dy) / distance, min(grid.dx, grid.dy))

    def share_within(ring: Ints) -> Floats:
        radius = np.where(ring > LAST_RING[antenna.technology], np.inf, ring * RING_WIDTH_M[antenna.technology])
        radius = np.where(ring == 0, -np.inf, radius)
        return np.clip(0.5 + (radius[:, None, None] - distance) / depth, 0, 1)

    return share_within(rings + 1) - share_within(rings)
