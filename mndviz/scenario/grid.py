"""The rectangular grid of tiles."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from mndviz.runtime.arrays import Array, Floats, Ints

Bounds = tuple[float, float, float, float]
Window = tuple[slice, slice]


@dataclass(frozen=True)
class Grid:
    """`nx` by `ny` tiles of `dx` by `dy` metres, north-east of (`x0`, `y0`).

    Tile = row x nx + column, with row 0 in the south.
    """

    x0: float
    y0: float
    dx: float
    dy: float
    nx: int
    ny: int

    @classmethod
    def covering(cls, bounds: Bounds, dx: float, dy: float) -> Self:
        """Return the smallest grid that covers (west, south, east, north)."""
        west, south, east, north = bounds
        nx, ny = (max(math.ceil(round(span, 9)), 1) for span in ((east - west) / dx, (north - south) / dy))
        return cls(west, south, dx, dy, nx, ny)

    @property
    def size(self) -> int:
        """The number of tiles."""
        return self.nx * self.ny

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of a map on this grid: (rows, columns)."""
        return self.ny, self.nx

    @property
    def bounds(self) -> Bounds:
        """West, south, east and north edges, in metres."""
        return self.x0, self.y0, self.x0 + self.nx * self.dx, self.y0 + self.ny * self.dy

    def axes(self) -> tuple[Floats, Floats]:
        """Return the x of each column's centre and the y of each row's."""
        return self.x0 + (np.arange(self.nx) + 0.5) * self.dx, self.y0 + (np.arange(self.ny) + 0.5) * self.dy

    def centres(self) -> tuple[Floats, Floats]:
        """Return x and y of each tile's centre, each (tiles,)."""
        x, y = self.axes()
        return np.tile(x, self.ny), np.repeat(y, self.nx)

    def tile_of(self, x: Floats, y: Floats) -> Ints:
        """Return each point's tile. A border goes to the lower tile, a point off the grid to the nearest."""
        column = np.clip(np.ceil((x - self.x0) / self.dx) - 1, 0, self.nx - 1)
        row = np.clip(np.ceil((y - self.y0) / self.dy) - 1, 0, self.ny - 1)
        return (row * self.nx + column).astype(np.int64)

    def window_around(self, x: float, y: float, radius: float) -> Window:
        """Return the rows and columns that touch the square around a circle."""

        def span(centre: float, side: float, count: int) -> slice:
            first = math.floor(min(max((centre - radius) / side, 0), count))
            return slice(first, math.ceil(min(max((centre + radius) / side, first), count)))

        return span(y - self.y0, self.dy, self.ny), span(x - self.x0, self.dx, self.nx)

    def subdivided(self, parts: int) -> Grid:
        """Return the grid with each tile cut into `parts` x `parts`."""
        return Grid(self.x0, self.y0, self.dx / parts, self.dy / parts, self.nx * parts, self.ny * parts)


def block_mean(values: Array, parts: int) -> Floats:
    """Average a map on a subdivided grid back onto the tiles."""
    rows, columns = values.shape[0] // parts, values.shape[1] // parts
    by_row = values.reshape(rows, parts, columns * parts).sum(axis=1, dtype=float)
    return by_row.reshape(rows, columns, parts) @ np.full(parts, 1 / parts**2)
