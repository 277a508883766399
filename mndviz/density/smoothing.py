"""Smoothing that keeps the total (JRC 2015, 3.12)."""

import math

import numpy as np
from scipy import ndimage

from mndviz.density.projection import ratio
from mndviz.density.rivals import simple_bayes
from mndviz.density.sections import Sections
from mndviz.runtime.arrays import Floats
from mndviz.scenario.grid import Grid

_WIDEST_TILES = 2
_REACH = 4  # standard deviations


def smooth(phones: Floats, room: Floats, grid: Grid, sigma: float) -> Floats:
    """Return M K(u / K(M)) for `phones` u, `room` M and a Gaussian K of `sigma` metres; maps are (tiles,).

    Each tile's phones go to its neighbours in proportion to K x M, so none is lost over an edge. M must be
    positive wherever u is.
    """
    sigmas = sigma / grid.dy, sigma / grid.dx
    radii = [min(math.ceil(_REACH * tiles), side) for tiles, side in zip(sigmas, grid.shape, strict=True)]

    def blur(values: Floats) -> Floats:
        return ndimage.gaussian_filter(values.reshape(grid.shape), sigmas, mode="constant", radius=radii).ravel()

    return room * blur(ratio(phones, blur(room)))


def usual_sigma(sections: Sections, counts: Floats) -> float:
    """Return half the side of the median phone's section, in metres, up to two tiles.

    The filter is there to soften the sections' edges, so it should be no wider than they are.
    """
    grid, phones = sections.maps.grid, simple_bayes(sections, counts)
    if not phones.any():
        return 0
    tiles = np.quantile(sections.gather(np.ones(grid.size)), 0.5, weights=phones, method="inverted_cdf")
    return min(math.sqrt(tiles) / 2, _WIDEST_TILES) * math.sqrt(grid.dx * grid.dy)
