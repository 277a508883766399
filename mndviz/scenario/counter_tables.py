"""An operator's cells and counters as they were given, before they are put on a grid."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from mndviz.scenario.counters import Cells, Counters
from mndviz.scenario.grid import Bounds, Grid
from mndviz.scenario.network import Network

_USUAL_TILES_M = (1, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 100_000)
_INSPIRE_TILE_M = 100
_FEWEST_TILES_ACROSS, _MOST_TILES = 3, 400_000


@dataclass(frozen=True, eq=False)
class CounterTables:
    """Without `outlines`, one per cell and None where it has none, footprints come from the radio model.

    All is in metres, within `bounds`. `regions` pairs labels with shapes, and may be empty.
    """

    name: str
    network: Network
    cells: Cells
    outlines: tuple[shapely.Geometry | None, ...] | None
    counters: Counters
    bounds: Bounds
    regions: tuple[tuple[str, shapely.Geometry], ...]
    crs: str | None
    notes: tuple[str, ...]

    def grid(self, side: float | None) -> Grid:
        """Return tiles at whole multiples of `side`. None is 100 m, unless that gives very few or very many."""
        west, south, east, north = self.bounds
        if side is None:
            span = max(east - west, north - south)
            finest = math.sqrt((east - west) * (north - south) / _MOST_TILES)
            wanted = _INSPIRE_TILE_M if span >= _FEWEST_TILES_ACROSS * _INSPIRE_TILE_M else span / 100
            side = float(next((s for s in _USUAL_TILES_M if s >= max(wanted, finest)), _USUAL_TILES_M[-1]))
        west, south = (float(side * np.floor(round(edge / side, 9))) for edge in (west, south))
        return Grid.covering((west, south, east, north), side, side)
