"""Many paths of unequal length in flat arrays: their steps, their turns, and cutting them into equal steps."""

import math
from typing import NamedTuple

import numpy as np

from mndviz.geolocation.paths import Paths
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel

_LEAST_STEP = 1e-3  # metres; the centre of a device at rest wavers by rounding


class Polylines(NamedTuple):
    """The points of several `paths`, in order. `path` says which one each point belongs to."""

    x: Floats
    y: Floats
    path: Ints
    paths: int


class Ragged(NamedTuple):
    """`values` that each belong to one of several `paths`."""

    values: Floats
    path: Ints
    paths: int

    def total(self) -> Floats:
        """Return each path's sum."""
        return np.bincount(self.path, self.values, self.paths).astype(float)

    def mean(self, fewer: int = 0) -> Floats:
        """Return each path's sum over its number of values less `fewer`; NaN where that is not positive."""
        count = np.bincount(self.path, minlength=self.paths) - fewer
        return self.total() / np.where(count > 0, count, np.nan)

    def sd(self, fewer: int) -> Floats:
        """Return each path's standard deviation."""
        return np.sqrt(self._replace(values=(self.values - self.mean()[self.path]) ** 2).mean(fewer))


class Shape(NamedTuple):
    """The lengths of `steps`, the angles of `turns` in (-π, π], and the point at which each turn is made."""

    steps: Ragged
    turns: Ragged
    turn_points: Ints


def polylines_of(paths: Paths) -> Polylines:
    """Lay paths end to end."""
    count, times = paths.x.shape
    return Polylines(paths.x.ravel(), paths.y.ravel(), np.repeat(np.arange(count), times), count)


def shape_of(lines: Polylines, keeps_pauses: bool) -> Shape:
    """Return steps and turns. A pause is dropped, or else it is a step of length 0 with no turn beside it."""
    east, north = np.diff(lines.x), np.diff(lines.y)
    length = np.sqrt(east**2 + north**2)
    length[length < _LEAST_STEP] = 0
    point = np.flatnonzero((np.diff(lines.path) == 0) & (keeps_pauses | (length > 0)))
    east, north, length, path = east[point], north[point], length[point], lines.path[point]
    before = np.flatnonzero((np.diff(path) == 0) & (length[:-1] > 0) & (length[1:] > 0))
    after = before + 1
    angle = np.arctan2(
        east[before] * north[after] - north[before] * east[after],
        east[before] * east[after] + north[before] * north[after],
    )
    angle[angle < 1e-9 - np.pi] = np.pi  # rounding must not decide the sign of a U-turn
    return Shape(Ragged(length, path, lines.paths), Ragged(angle, path[after], lines.paths), point[after])


def rediscretise(lines: Polylines, step: float) -> Polylines:
    """Cut paths into straight steps of `step` metres. Each new point is the first at that distance from the last."""
    length = np.hypot(np.diff(lines.x), np.diff(lines.y))[np.diff(lines.path) == 0].sum()
    room = int(length / step * (1 + 1e-6)) + lines.paths + 1
    x, y, path = np.empty(room), np.empty(room), np.empty(room, np.int64)
    count = _rediscretise(lines.x, lines.y, lines.path, float(step), x, y, path)
    return Polylines(x[:count], y[:count], path[:count], lines.paths)


@kernel
def _rediscretise(x: Floats, y: Floats, path: Ints, step: float, new_x: Floats, new_y: Floats, new_path: Ints) -> int:
    count, last_x, last_y = 0, 0.0, 0.0
    for point in range(len(x)):
        if point == 0 or path[point] != path[point - 1]:
            last_x, last_y = x[point], y[point]
            new_x[count], new_y[count], new_path[count] = last_x, last_y, path[point]
            count += 1
            continue
        east, north = x[point] - x[point - 1], y[point] - y[point - 1]
        while (x[point] - last_x) ** 2 + (y[point] - last_y) ** 2 >= step * step * (1 - 1e-9):
            # This segment leaves the circle about the last point: at the larger root of a quadratic.
            from_x, from_y = x[point - 1] - last_x, y[point - 1] - last_y
            a, b, c = east**2 + north**2, from_x * east + from_y * north, from_x**2 + from_y**2 - step * step
            along = min((math.sqrt(max(b * b - a * c, 0.0)) - b) / a, 1.0)
            last_x, last_y = x[point - 1] + along * east, y[point - 1] + along * north
            new_x[count], new_y[count], new_path[count] = last_x, last_y, path[point]
            count += 1
    return count
