"""The estimators that maximum likelihood is compared with."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsmr
from scipy.spatial import KDTree

from mndviz.density.likelihood import maximise
from mndviz.density.projection import ratio
from mndviz.density.sections import UNCOVERED, Sections
from mndviz.runtime.arrays import Floats

_FLOOR = 1e-6  # of the prior
_SOLVER_TOLERANCE, _SOLVER_STEPS = 1e-7, 1000


def simple_bayes(sections: Sections, counts: Floats) -> Floats:
    """Return phones per section: each counter spread by prior x chance. It is the first step of EM."""
    return maximise(sections, counts, sections.prior, 1, 0)[0]


def data_first(sections: Sections, counts: Floats) -> Floats:
    """Return phones per section: max(a + A P'(P A P')⁺ (c - P a), floor), then one step of EM.

    That is the map nearest to the prior a that gives the counters c (Ricciato and Coluccia). It is found as a
    least-norm problem, which needs no dense matrix of cells by cells.
    """
    rate = ratio(sections.totals(counts), sections.prior @ sections.covers)[sections.maps.cells.operator]
    expected = rate * (sections.prior @ sections.chance)
    scale, root = ratio(np.ones(len(counts)), np.sqrt(expected)), np.sqrt(sections.prior)
    system = sparse.diags_array(scale * rate) @ sections.chance.T @ sparse.diags_array(root)
    change = lsmr(
        system, scale * (counts - expected), atol=_SOLVER_TOLERANCE, btol=_SOLVER_TOLERANCE, maxiter=_SOLVER_STEPS
    )[0]
    return maximise(sections, counts, np.maximum(sections.prior + root * change, _FLOOR * sections.prior), 1, 0)[0]


def voronoi(sections: Sections, counts: Floats, by_centroid: bool) -> Floats:
    """Return phones per tile: each counter fills the covered tiles nearest to its seed (JRC 2015, section 4.2).

    The seed is the cell's mast. With `by_centroid` it is the centre of the footprint, and the tiles get the
    footprint's density, counter / Σ q, scaled to keep the total. Each operator has its own tessellation.
    """
    maps = sections.maps
    centres = np.column_stack(maps.grid.centres())
    served = sections.gather(np.ones(maps.grid.size)) @ sections.chance  # overlapping cells share their tiles
    seeds = np.column_stack([maps.cells.x, maps.cells.y])
    if by_centroid:
        seeds = ratio(maps.weight @ centres, maps.weight.sum(axis=1)[:, None]).round(3)
    phones = np.zeros(maps.grid.size)
    for operator in np.flatnonzero(sections.totals(counts)):
        own = (maps.cells.operator == operator) & (maps.sizes > 0)
        tiles = np.flatnonzero((sections.of_tile != UNCOVERED) & (sections.covers[sections.of_tile, operator] > 0))
        sites, site = np.unique(seeds[own], axis=0, return_inverse=True)
        nearest = KDTree(sites).query(centres[tiles])[1]
        size = np.bincount(nearest, minlength=len(sites))
        at_site = np.bincount(site, counts[own] * (np.maximum(size, 1)[site] / served[own] if by_centroid else 1))
        at_site *= counts[own].sum() / at_site.sum()
        phones[tiles] += at_site[nearest] / size[nearest]
        if not size.all():  # sites crowd so closely that some are nearest to no tile
            np.add.at(phones, tiles[KDTree(centres[tiles]).query(sites[size == 0])[1]], at_site[size == 0])
    return phones
