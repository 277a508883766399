"""The part of each tile that lies on the territory."""

from dataclasses import dataclass

import numpy as np

from mndviz.radio.footprints import points_per_side
from mndviz.radio.patches import Patch, subdivided
from mndviz.runtime.arrays import Floats
from mndviz.scenario.grid import Grid, block_mean
from mndviz.scenario.zones import NO_ZONE, Zones

# Some devices do stray over the border, so ground beyond it keeps a little weight.
_BEYOND = 0.01


@dataclass(frozen=True, eq=False)
class Territory:
    """The weight of the ground: 1 on the territory and nearly 0 off it.

    `at_points` is on the grid cut by `points_per_side`, and `share` (rows, columns) is its mean in each tile.
    """

    at_points: Floats
    share: Floats

    def weighted(self, patch: Patch, parts: int) -> Patch:
        """Weigh chances at `parts` x `parts` points a tile, so that a tile's mean is that over its territory."""
        if parts == 1:
            return patch
        share = self.share[patch.window].repeat(parts, axis=0).repeat(parts, axis=1)
        return Patch(patch.window, patch.values * self.at_points[subdivided(patch.window, parts)] / share)


def territory_of(land_use: Zones, grid: Grid) -> Territory:
    """Take the territory to be all that has a class of land use."""
    parts = points_per_side(grid)
    x, y = grid.subdivided(parts).axes()
    at_points = np.where(land_use.locate(x[None, :], y[:, None]) == NO_ZONE, _BEYOND, 1.0)
    return Territory(at_points, block_mean(at_points, parts))
