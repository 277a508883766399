"""Spreading the counters of location areas over their cells (JRC 2015, 3.4)."""

import numpy as np

from mndviz.errors import InputError
from mndviz.runtime.arrays import Floats
from mndviz.scenario.counters import Cells, Counters


def project(counters: Counters, cells: Cells, sizes: Floats, gamma: float) -> Floats:
    """Return d = c + c_area (γ c / Σc + (1 - γ) β / Σβ), for cells of `sizes` β, averaged over time to (cells,).

    An area whose cells all count zero takes γ = 0.

    Raises:
        InputError: if phones are counted in a cell, or a whole area, that has no footprint.
    """
    in_area, seen, active = counters.in_area, counters.in_cell, counters.seen_by_area(cells)
    area_size = cells.sum_by_area(sizes)[cells.area]
    rate = gamma * ratio(in_area, active)
    time = np.arange(len(in_area)).repeat(np.diff(seen.indptr))
    by_activity = np.bincount(seen.indices, seen.data * (1 + rate[time, cells.area[seen.indices]]), len(cells))
    for is_lost, complaint in (
        ((by_activity > 0) & (sizes == 0), "Cell {!r} counts phones but has no footprint."),
        (
            (in_area.sum(axis=0)[cells.area] > 0) & (area_size == 0),
            "The area of cell {!r} counts phones but has no footprint.",
        ),
    ):
        if is_lost.any():
            raise InputError(complaint.format(str(cells.ids[is_lost.argmax()])))
    rest = (in_area * np.where(active > 0, 1 - gamma, 1)).sum(axis=0)
    return (by_activity + rest[cells.area] * ratio(sizes, area_size)) / len(in_area)


def ratio(part: Floats, whole: Floats) -> Floats:
    """Divide, with 0 where the whole is 0."""
    return part / np.where(whole > 0, whole, np.inf)
