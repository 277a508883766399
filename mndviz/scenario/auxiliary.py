"""What is known about the population from sources other than the network."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mndviz.runtime.arrays import Floats
from mndviz.scenario.grid import Grid

MOST_DEVICES_PER_PERSON = 2


@dataclass(frozen=True, eq=False)
class Register:
    """Each region's registered `persons` and its penetration `rate` in devices per person, at the start.

    Where `persons` was not counted but guessed, or shared out from a larger region, `guess_variance` is its error's.
    """

    persons: Floats
    rate: Floats
    source: str
    guess_variance: Floats | float = 0


@dataclass(frozen=True, eq=False)
class TileWeights:
    """Relative numbers of devices in the square tiles of `side` metres whose centres are `x` and `y`."""

    x: Floats
    y: Floats
    weight: Floats
    side: float

    def on(self, grid: Grid) -> Floats:
        """Share the weights among another grid's tiles by area, as (rows, columns). What is off the grid is lost."""
        north, east = (
            _overlaps((centres - origin) / step, self.side / step, count)
            for centres, origin, step, count in (
                (self.y, grid.y0, grid.dy, grid.ny),
                (self.x, grid.x0, grid.dx, grid.nx),
            )
        )
        return (north.T @ (east * self.weight[:, None])).toarray()


def _overlaps(centres: Floats, width: float, count: int) -> csr_array:
    """Return the share of each interval in each of `count` unit intervals from 0, as (intervals, count)."""
    distinct, index = np.unique(centres, return_inverse=True)
    low = distinct[:, None] - width / 2
    place = np.floor(low).clip(0, count).astype(int) + np.arange(min(math.ceil(width) + 1, count))
    share = (np.minimum(low + width, place + 1) - np.maximum(low, place)) / width
    interval, step = np.nonzero((share > 1e-9) & (place < count))
    return csr_array((share[interval, step], (interval, place[interval, step])), (len(distinct), count))[index]
