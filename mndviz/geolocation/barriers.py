"""How land use slows and blocks moves between tiles (ESSnet I.3, 3.3.4)."""

import numpy as np

from mndviz.runtime.arrays import Floats


def openness_of(density: Floats, contrast: float) -> Floats:
    """Return (density / its maximum) ^ `contrast`, (rows, columns). Tiles of density 0 are barriers.

    Where two barrier tiles touch only at a corner, a corner move would slip between them, so the less
    open of the other two tiles is closed as well.
    """
    density = density.copy()
    south_west, south_east, north_west, north_east = (
        density[:-1, :-1],
        density[:-1, 1:],
        density[1:, :-1],
        density[1:, 1:],
    )
    diagonals = (south_west, north_east), (south_east, north_west)
    has_leaks = True
    while has_leaks:
        has_leaks = False
        for (first, second), walls in (diagonals, diagonals[::-1]):
            leaks = (first > 0) & (second > 0) & (walls[0] == 0) & (walls[1] == 0)
            closes_first = first <= second
            first[leaks & closes_first] = second[leaks & ~closes_first] = 0
            has_leaks |= bool(leaks.any())
    return np.where(density > 0, (density / density.max()) ** contrast, 0)
