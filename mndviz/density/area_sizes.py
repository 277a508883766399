"""The sizes of location areas, from crowd-sourced measurements (JRC 2015, appendix B)."""

import math

import numpy as np
import pandas as pd
import shapely
from scipy.optimize import linprog

from mndviz.errors import InputError
from mndviz.runtime.arrays import Floats
from mndviz.scenario.clock import HOUR

_COLUMNS = ["area", "cell", "time", "x", "y"]
_SQUARE_M = 10
_DIRECTIONS, _REFINEMENTS = 64, 50
_TOUCHING = 1e-9  # radians, or a share of the cloud's width


def area_sizes(
    measurements: pd.DataFrame, urban: shapely.Geometry | None = None, least_points: int = 20, least_cells: int = 10
) -> pd.DataFrame:
    """Return each well-measured location area: area, cells, measurements, x, y, radius, is_urban.

    `measurements` has the columns area, cell, time (seconds), x and y (metres). The radius is the 90th
    percentile of the distances to the centerpoint (x, y), and an area is urban if that lies in `urban`.
    """
    kept = thin(measurements)
    kept = kept[kept.groupby(["area", "cell"])["x"].transform("size") >= least_points]
    rows = []
    for area, its in kept.groupby("area"):
        if (cells := its["cell"].nunique()) >= least_cells:
            points = its[["x", "y"]].to_numpy(float)
            centre = centerpoint(points)
            radius = np.quantile(np.linalg.norm(points - centre, axis=1), 0.9)
            rows.append((area, cells, len(points), *centre, radius, bool(shapely.intersects_xy(urban, *centre))))
    return pd.DataFrame(rows, columns=["area", "cells", "measurements", "x", "y", "radius", "is_urban"])


def size_distributions(sizes: pd.DataFrame) -> pd.DataFrame:
    """Return the empirical distributions of figure B.4: is_urban, radius, and the share of areas up to it."""
    ordered = sizes.sort_values(["is_urban", "radius"], ignore_index=True)[["is_urban", "radius"]]
    return ordered.assign(share=ordered.groupby("is_urban")["radius"].rank(method="max", pct=True))


def thin(measurements: pd.DataFrame) -> pd.DataFrame:
    """Keep each cell's first measurement in an hour, and of those its first in each 10 m square.

    Raises:
        InputError: if a column is missing or has gaps.
    """
    for name in _COLUMNS:
        if name not in measurements or measurements[name].isna().any():
            raise InputError(f"The measurements need a column {name!r} with a value in every row.")
    rows = measurements[_COLUMNS].sort_values(["time", "x", "y"], ignore_index=True)
    rows = rows[~rows.assign(time=rows["time"] // HOUR).duplicated(["area", "cell", "time"])]
    squares = rows.assign(x=rows["x"] // _SQUARE_M, y=rows["y"] // _SQUARE_M)
    return rows[~squares.duplicated(["area", "cell", "x", "y"])]


def centerpoint(points: Floats) -> Floats:
    """Return a point with at least a third of `points` (n, 2) in every closed half-plane through it.

    Along any direction it must lie within the middle third of the points. A linear programme finds the point
    that does so best for some directions; while it is too shallow, its worst direction joins them.
    """
    origin, width = np.median(points, axis=0), np.ptp(points) or 1
    points, third = (points - origin) / width, math.ceil(len(points) / 3)

    def limit(angle: float) -> list[float]:
        normal = [math.cos(angle), math.sin(angle)]
        return [*normal, np.partition(points @ normal, -third)[-third]]

    limits = [limit(angle) for angle in np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False)]
    for _ in range(_REFINEMENTS):
        normals, ends = np.hsplit(np.array(limits), [2])
        centre = linprog([0, 0, -1], np.column_stack([normals, np.ones(len(ends))]), ends, bounds=(None, None)).x[:2]
        fewest, angle = depth(points, centre)
        if fewest >= third:
            break
        limits.append(limit(angle))
    return origin + width * centre


def depth(points: Floats, centre: Floats) -> tuple[int, float]:
    """Return the fewest points in a closed half-plane through `centre`, and the angle of its inward normal."""
    offsets = points - centre
    offsets = offsets[np.abs(offsets).max(axis=1) > _TOUCHING * np.ptp(points)]
    if not len(offsets):
        return len(points), 0
    bearing = np.sort(np.arctan2(offsets[:, 1], offsets[:, 0]))
    # The count changes only where the half-plane's edge passes a point, so try one edge between each two.
    passes = np.sort(np.append(bearing % np.pi, bearing % np.pi - np.pi))
    gaps = np.diff(passes, append=passes[0] + 2 * np.pi)
    edges = (passes + gaps / 2)[gaps > _TOUCHING]
    twice_round = np.append(bearing, bearing + 2 * np.pi)
    counts = np.searchsorted(twice_round, edges + np.pi) - np.searchsorted(twice_round, edges)
    return int(counts.min()) + len(points) - len(offsets), float(edges[counts.argmin()] + np.pi / 2)
