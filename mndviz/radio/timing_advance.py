"""Timing advance: the ring around an antenna in which a phone lies (ESSnet I.3, 3.4)."""

import math
from collections.abc import Iterable

import numpy as np

from mndviz.radio.patches import Patch, shifted
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Antenna

RING_WIDTH_M = {"3G": 554.0, "4G": 78.07}
LAST_RING = {"3G": 219, "4G": 1282}


def timing_advance(antenna: Antenna, x: Floats, y: Floats) -> Ints:
    """Return the ring of each point: floor(ground distance / ring width), up to the last ring."""
    rings = np.hypot(x - antenna.x, y - antenna.y) // RING_WIDTH_M[antenna.technology]
    return np.minimum(rings, LAST_RING[antenna.technology]).astype(np.int64)


def within_rings(at_points: Patch, parts: int, grid: Grid, rings: Iterable[tuple[Antenna, int]], least: float) -> Patch:
    """Multiply chances at `parts` x `parts` points of each tile by each (antenna, ring), and average over the tiles.

    A ring's edges are taken as straight near a point. Over all of an antenna's rings, the results sum to the
    plain average. Tiles below `least` become 0, and the window is trimmed.
    """
    rows, columns = at_points.window
    west, south = grid.x0 + columns.start * grid.dx, grid.y0 + rows.start * grid.dy
    circles = [(antenna.x - west, antenna.y - south, *_radii(antenna, ring)) for antenna, ring in rings]
    means, (first_row, end_row, first_column, end_column) = _ring_means(
        np.ascontiguousarray(at_points.values),
        parts,
        grid.dx / parts,
        grid.dy / parts,
        np.reshape(circles, (-1, 4)),
        least,
    )
    inner = slice(first_row, end_row), slice(first_column, end_column)
    return Patch(shifted(inner, at_points.window), means[inner].copy())


def _radii(antenna: Antenna, ring: int) -> tuple[float, float]:
    width = RING_WIDTH_M[antenna.technology]
    return ring * width if ring else -math.inf, (ring + 1) * width if ring < LAST_RING[antenna.technology] else math.inf


@kernel
def _ring_means(
    values: Floats, parts: int, dx: float, dy: float, circles: Floats, least: float
) -> tuple[Floats, tuple[int, int, int, int]]:
    """Return the tiles' means and the box of those kept. `circles` has rows of x, y, inner and outer radius."""
    means = np.zeros((values.shape[0] // parts, values.shape[1] // parts))
    south, north, west, east = means.shape[0], 0, means.shape[1], 0
    for row in range(means.shape[0]):
        for column in range(means.shape[1]):
            total = 0.0
            for point_row in range(row * parts, (row + 1) * parts):
                for point_column in range(column * parts, (column + 1) * parts):
                    value, ring = values[point_row, point_column], 0
                    while value > 0 and ring < len(circles):
                        x, y = (point_column + 0.5) * dx - circles[ring, 0], (point_row + 0.5) * dy - circles[ring, 1]
                        distance = max(math.sqrt(x * x + y * y), 1e-9)
                        depth = max(math.sqrt((x * dx) ** 2 + (y * dy) ** 2) / distance, min(dx, dy))
                        inside = min(max(0.5 + (circles[ring, 2] - distance) / depth, 0.0), 1.0)
                        value *= min(max(0.5 + (circles[ring, 3] - distance) / depth, 0.0), 1.0) - inside
                        ring += 1
                    total += value
            if total > 0 and total >= least * parts**2:
                means[row, column] = total / parts**2
                south, north, west, east = min(south, row), row + 1, min(west, column), max(east, column + 1)
    return means, (min(south, north), north, min(west, east), east)
