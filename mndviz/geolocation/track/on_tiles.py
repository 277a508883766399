"""Laying round Normal laws on the tiles."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import ndtr

from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.scenario.grid import Grid

_SPREADS = 4  # tiles further from the mean than so many standard deviations get nothing


def normal_on_tiles(place: Array, variance: Floats, grid: Grid) -> csr_array:
    """Return the tiles' probabilities under round Normal laws, (laws, tiles). What is off the grid goes to its edge."""
    spread = np.sqrt(variance)
    (south, rows, north_shares), (west, columns, east_shares) = (
        _along(mean / side, spread / side, count)
        for mean, side, count in ((place.imag, grid.dy, grid.ny), (place.real, grid.dx, grid.nx))
    )
    law, row = _ragged(rows)
    line, column = _ragged(columns[law])
    values = north_shares[line] * east_shares[(np.cumsum(columns) - columns)[law][line] + column]
    tiles = ((south[law] + row) * grid.nx + west[law])[line] + column
    starts = np.concatenate([[0], np.cumsum(rows * columns)])
    return csr_array((values, tiles.astype(np.int32), starts.astype(np.int32)), shape=(len(place), grid.size))


def _along(mean: Floats, spread: Floats, count: int) -> tuple[Ints, Ints, Floats]:
    """Return each law's first tile on an axis and its number of tiles, and all their shares in a row."""
    first, last = (np.floor(mean + side * _SPREADS * spread).clip(0, count - 1).astype(np.int64) for side in (-1, 1))
    law, step = _ragged(last - first + 1)
    tile = first[law] + step
    below = np.where(step == 0, 0, ndtr((tile - mean[law]) / spread[law]))
    up_to = np.where(tile == last[law], 1, ndtr((tile + 1 - mean[law]) / spread[law]))
    return first, last - first + 1, up_to - below


def _ragged(lengths: Ints) -> tuple[Ints, Ints]:
    """For rows of these lengths laid end to end, return each entry's row and its place in it."""
    row = np.repeat(np.arange(len(lengths)), lengths)
    return row, np.arange(len(row)) - (np.cumsum(lengths) - lengths)[row]
