"""An error of the location model that all devices share.

Where the events leave a device between two regions, the model decides, and it misjudges how people spread between them
alike for everyone. Independent paths would average that error away. So each draw has a *tilt*, a Normal error in the
log odds of each region. It adds about (sd x V)² to a count's variance V, which matters where many devices are in doubt.

A tilt only decides which of a device's sampled paths falls to which draw. Means stay, and so does all that holds
within a draw.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import logit, ndtri

from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.runtime.strata import midpoints
from mndviz.runtime.streams import stream

_PROBES = 8  # times at which a path's region is looked up
_GOLDEN = (5**0.5 - 1) / 2  # probes this far apart fall in with no daily rhythm


class Tilts(NamedTuple):
    """Each of the `pairs` (n, 2) of draws has the tilts `of_pair` (n, regions) and their opposites.

    `luck` (n,) holds logistic noise.
    """

    pairs: Ints
    of_pair: Floats
    luck: Floats


def draw_tilts(regions: int, draws: int, period: int, sd: float, seed: int) -> Tilts:
    """Return the tilts of some draws, which repeat after `period` of them."""
    generator, half = stream(seed, "tilts"), period // 2 if sd else 0
    # No sum over devices averages out the luck of the tilts, so their sizes are spread evenly.
    sizes = generator.permuted(np.tile(ndtri((1 + midpoints(half)) / 2)[:, None], regions), axis=0)
    tilts = sd * sizes * generator.choice([-1, 1], sizes.shape)
    first = (np.arange(0, draws - period + 1, period)[:, None] + np.arange(half)).ravel()
    luck = generator.permutation(logit(midpoints(len(first))))
    return Tilts(np.column_stack([first, first + half]), tilts[first % period], luck)


@kernel
def deal_by_tilt(tilts: Tilts, tiles: Ints, region_at: Ints, device: int, path: Ints) -> None:
    """Let each pair of draws swap their `path`, a column of `tiles` (times, paths), by the odds of their tilts.

    A path weighs exp(the mean tilt of its regions over time). `region_at` is (tiles, points).
    """
    pairs, of_pair, luck = tilts
    visited = np.empty((tiles.shape[1], _PROBES), np.uint16)
    for probe in range(_PROBES):
        time = int((device * _PROBES + probe) * _GOLDEN % 1 * len(tiles))
        for column in range(tiles.shape[1]):
            visited[column, probe] = region_at[tiles[time, column], (device + 2 * probe) % region_at.shape[1]]
    for pair in range(len(pairs)):
        one, other, gain = path[pairs[pair, 0]], path[pairs[pair, 1]], 0.0
        for probe in range(_PROBES):
            gain += of_pair[pair, visited[other, probe]] - of_pair[pair, visited[one, probe]]
        if 2 * gain / _PROBES > luck[pair - device % len(luck)]:
            path[pairs[pair, 0]], path[pairs[pair, 1]] = other, one
