"""An operator's cells and counters as they were given, before they are put on a grid."""

from dataclasses import dataclass

import numpy as np
import shapely

from mndviz.scenario.counters import Cells, Counters
from mndviz.scenario.grid import Bounds, Grid
from mndviz.scenario.network import Network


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

    def grid(self, side: float) -> Grid:
        """Return tiles at whole multiples of `side`."""
        west, south, east, north = self.bounds
        west, south = (float(side * np.floor(round(edge / side, 9))) for edge in (west, south))
        return Grid.covering((west, south, east, north), side, side)
