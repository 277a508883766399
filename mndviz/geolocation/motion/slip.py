"""An allowance for what tiles cannot tell.

The model forgets where in its tile a device is, and so counts the same evidence again and again. A device that
keeps near a border, as on a street along it, is then put on one side too surely.
"""

import numpy as np

from mndviz.geolocation.motion.evidence import Evidence
from mndviz.geolocation.motion.layout import Slip

_LEAST_OPENNESS = 0.25


def slip_of(evidence: Evidence, chance: float) -> Slip:
    """Return the slip. Nobody slips off the grid or the territory."""
    grid, is_open = evidence.grid, evidence.world.openness >= _LEAST_OPENNESS
    row, column = np.indices(grid.shape)
    sides = (0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)
    beside = np.array(
        [(row + up).clip(0, grid.ny - 1) * grid.nx + (column + across).clip(0, grid.nx - 1) for up, across in sides]
    )
    tiles = np.where(is_open.ravel()[beside], beside, beside[0]).reshape(len(sides), -1).astype(np.uint32)
    return Slip(float(chance), tiles)
