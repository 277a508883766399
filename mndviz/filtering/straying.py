"""Paths through tiles, made into paths through the plane.

A drawn path says which tile a device is in, but not where. From centre to centre it would turn by multiples of 45°,
and never wind within a tile. How far people really stray from their course is finer than the events can tell.
"""

import numpy as np

from mndviz.geolocation.paths import Paths
from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.scenario.grid import Grid


def straying_paths(tiles: Ints, grid: Grid, angle: Floats, generator: np.random.Generator) -> Paths:
    """Put a point in each of the `tiles` (paths, times).

    A path's course crosses each tile at an even pace, from where it came in to where it goes out. Its points stray
    from the course so that a step is 1 / cos(`angle`) times as long, in root mean square, unless the tile's edge
    is in the way. `angle` is (paths,), in radians.
    """
    (x, y), (row, column) = grid.axes(), np.divmod(tiles, grid.nx)
    centre = x[column] + 1j * y[row]
    course = _course(centre, grid)
    pace = np.abs(np.gradient(centre + course, axis=1)) if tiles.shape[1] > 1 else 0
    east, north = generator.standard_normal((2, *tiles.shape)) * pace * np.tan(angle)[:, None] / 2
    position = centre + _within_tile(course + east + 1j * north, grid)
    return Paths(position.real, position.imag)


def _course(centre: Array, grid: Grid) -> Array:
    """Return the course's offset from each `centre`. Positions are complex numbers, (paths, times)."""
    time, end = np.arange(centre.shape[1]), centre.shape[1] - 1
    came_by, goes_by = np.diff(centre, prepend=centre[:, :1]), np.diff(centre, append=centre[:, -1:])
    first = np.maximum.accumulate(np.where(came_by != 0, time, 0), axis=1)
    last = np.minimum.accumulate(np.where(goes_by != 0, time, end)[:, ::-1], axis=1)[:, ::-1]
    way_in = _within_tile(-np.take_along_axis(came_by, first, axis=1) / 2, grid)
    way_out = _within_tile(np.take_along_axis(goes_by, last, axis=1) / 2, grid)
    return way_in + (way_out - way_in) * (time - first + 0.5) / (last - first + 1)


def _within_tile(offset: Array, grid: Grid) -> Array:
    return offset.real.clip(-grid.dx / 2, grid.dx / 2) + 1j * offset.imag.clip(-grid.dy / 2, grid.dy / 2)
