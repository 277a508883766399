"""Spreading the counters of location areas over their cells (JRC 2015, 3.4)."""

import numpy as np

from mndviz.errors import InputError
from mndviz.runtime.arrays import Floats
from mndviz.scenario.counters import Cells, Counters


def project(counters: Counters, cells: Cells, sizes: Floats, gamma: float) -> Floats:
    """Return d = c + c_area (γ c / Σc + (1 - γ) β / Σβ), as (times, cells), for cells of `sizes` β.

    An area whose cells all count zero takes γ = 0.

    Raises:
        InputError: if phones are counted in a cell, or a whole area, that has no footprint.
    """
    area_size = cells.sum_by_area(sizes[None])[0, cells.area]
    in_area, active = counters.in_area[:, cells.area], cells.sum_by_area(counters.in_cell)[:, cells.area]
    for is_lost, complaint in (
        (counters.in_cell.any(axis=0) & (sizes == 0), "Cell {!r} counts phones but has no footprint."),
        (in_area.any(axis=0) & (area_size == 0), "The area of cell {!r} counts phones but has no footprint."),
    ):
        if is_lost.any():
            raise InputError(complaint.format(str(cells.ids[is_lost.argmax()])))
    by_size = ratio(sizes, area_size)
    by_activity = np.where(active > 0, ratio(counters.in_cell, active), by_size)
    return counters.in_cell + in_area * (gamma * by_activity + (1 - gamma) * by_size)


def ratio(part: Floats, whole: Floats) -> Floats:
    """Divide, with 0 where the whole is 0."""
    return part / np.where(whole > 0, whole, np.inf)
