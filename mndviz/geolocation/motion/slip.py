"""An allowance for what tiles cannot tell.

The model forgets where in its tile a device is, and so counts the same evidence again and again. A device that
keeps near a border, as on a street along it, is then put on one side too surely. Nor does the model
know that one who has just crossed a border is still near it, and may well cross back.
"""

import numpy as np

from mndviz.geolocation.motion.layout import Slip
from mndviz.geolocation.motion.sampling import uniform
from mndviz.runtime.arrays import Floats, Ints, unsigned
from mndviz.runtime.kernels import kernel
from mndviz.scenario.grid import Grid

_LEAST_OPENNESS = 0.25
_NEAR = 4  # steps


def slip_of(grid: Grid, openness: Floats, chance: float) -> Slip:
    """Return the slip. Nobody slips off the grid or the territory, whose share of each tile is its `openness`."""
    is_open = openness >= _LEAST_OPENNESS
    row, column = np.indices(grid.shape)
    sides = (0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)
    beside = np.array(
        [(row + up).clip(0, grid.ny - 1) * grid.nx + (column + across).clip(0, grid.nx - 1) for up, across in sides]
    )
    tiles = np.where(is_open.ravel()[beside], beside, beside[0]).reshape(len(sides), -1).astype(np.uint32)
    return Slip(float(chance), tiles, grid.nx)


@kernel
def slipped(slip: Slip, tiles: Ints, seed: int) -> Ints:
    """Return the paths `tiles` (times, draws) after their slip.

    A time may waver for each move to a neighbouring tile in the few steps before and after it. Either way its side
    has the same chances and is independent of the path, so wavering leaves the marginals exactly as they are.
    """
    (times, draws), state = tiles.shape, unsigned(seed)
    result, usual, near = np.empty_like(tiles), np.empty(draws, np.int64), np.zeros(draws, np.int32)
    for draw in range(draws):
        state, chance = uniform(state)
        usual[draw] = _side(slip, chance)
    for time in range(1 - _NEAR, times):
        for step, sign in (time + _NEAR, 1), (time - _NEAR, -1):
            for draw in range(draws if 0 < step < times else 0):
                apart = abs(np.int32(tiles[step, draw]) - np.int32(tiles[step - 1, draw]))
                near[draw] += sign * ((apart == 1) | (abs(apart - slip.width) <= 1))
        for draw in range(unsigned(draws if time >= 0 else 0)):
            state, chance = uniform(state)
            side, wavers = usual[draw], slip.wavering * near[draw]
            if chance < wavers:
                side = _side(slip, chance / min(wavers, 1))
            result[time, draw] = slip.tiles[unsigned(side), tiles[time, draw]]
    return result


@kernel
def _side(slip: Slip, chance: float) -> int:
    return 1 + int(chance / slip.chance) if chance < 4 * slip.chance else 0
