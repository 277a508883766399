"""Grouping antennas into location areas."""

import numpy as np

from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.network import Antenna


def with_location_areas(antennas: tuple[Antenna, ...], count: int) -> tuple[Antenna, ...]:
    """Group each operator's antennas that have no area into `count` compact ones, with equally many masts."""
    grouped = list(antennas)
    for operator in {antenna.operator for antenna in antennas if antenna.location_area is None}:
        cells = [
            cell
            for cell, antenna in enumerate(antennas)
            if antenna.operator == operator and antenna.location_area is None
        ]
        masts, mast = np.unique([(antennas[c].x, antennas[c].y) for c in cells], axis=0, return_inverse=True)
        for cell, area in zip(cells, _bisect(masts, min(count, len(masts)))[mast], strict=True):
            grouped[cell] = antennas[cell].model_copy(update={"location_area": f"{operator}-{area + 1}"})
    return tuple(grouped)


def _bisect(points: Floats, count: int) -> Ints:
    """Number the points from 0 to `count` - 1, cutting across the longer side each time."""
    group = np.zeros(len(points), np.int64)
    if count > 1:
        half = count // 2
        order = np.argsort(points[:, np.ptp(points, axis=0).argmax()], kind="stable")
        low, high = np.split(order, [len(points) * half // count])
        group[low], group[high] = _bisect(points[low], half), half + _bisect(points[high], count - half)
    return group
