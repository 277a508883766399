"""Sections: groups of tiles that no counter can tell apart (JRC 2015, section 3.5)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from mndviz.density.projection import ratio
from mndviz.errors import InputError
from mndviz.radio.priors import Prior
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.streams import stream
from mndviz.scenario.counters import CellMaps

UNCOVERED = -1
# Counters outrank the prior: a cell that counts phones where the prior expects none still gets them.
_LEAST_PRIOR = 1e-9


@dataclass(frozen=True, eq=False)
class Sections:
    """The model of the counters.

    `of_tile` (tiles,) is each tile's section, or `UNCOVERED`. `chance` (sections, cells) is q, which sums to
    1 over the cells of each operator that `covers` (sections, operators) the section. `tile_prior` (tiles,)
    is 0 where uncovered, and `prior` (sections,) is its sum by section; both sum to 1.
    """

    maps: CellMaps
    of_tile: Ints
    chance: sparse.csr_array
    covers: Floats
    tile_prior: Floats
    prior: Floats

    def __len__(self) -> int:
        return len(self.prior)

    def gather(self, by_tile: Floats) -> Floats:
        """Sum (tiles,) to (sections,), without the uncovered tiles."""
        return np.bincount(self.of_tile + 1, by_tile, len(self) + 1)[1:].astype(float)

    def spread(self, by_section: Floats) -> Floats:
        """Spread (sections,) over the tiles in proportion to the prior; a flat one gives 3.11."""
        return (by_section / self.prior)[self.of_tile] * self.tile_prior

    def totals(self, counts: Floats) -> Floats:
        """Sum counters (cells,) by operator."""
        return np.bincount(self.maps.cells.operator, counts, self.covers.shape[1]).astype(float)


def tessellate(maps: CellMaps, prior: Prior) -> Sections:
    """Group the tiles that have the same chance of every cell, whether or not they touch.

    Raises:
        InputError: if no cell covers any tile.
    """
    operator, chance = maps.cells.operator, maps.weight.T.tocsr()
    if not chance.nnz:
        raise InputError("No cell covers any tile, so there is nowhere to put the counted phones.")
    served = chance @ np.eye(maps.cells.operators)[operator]
    chance.data /= served[np.arange(maps.grid.size).repeat(np.diff(chance.indptr)), operator[chance.indices]]

    # Equal rows have equal random projections, and unequal rows all but never do. Uncovered tiles have 0.
    signature = np.append(0, chance @ stream(0, "sections").uniform(1, 2, len(operator)))
    _, first, group = np.unique(signature, return_index=True, return_inverse=True)
    order = np.append(0, np.argsort(first[1:]) + 1)  # neighbours on the map stay neighbours in memory
    of_tile, examples = np.argsort(order)[group[1:]] - 1, first[order[1:]] - 1

    expected = np.maximum(prior.probability.ravel(), _LEAST_PRIOR * prior.probability.max())
    expected *= np.minimum(served.max(axis=1), 1)  # a soft footprint may cover only part of a tile
    tile_prior = ratio(expected, expected.sum())
    by_section = np.bincount(of_tile + 1, tile_prior)[1:].astype(float)
    return Sections(maps, of_tile, chance[examples], np.sign(served[examples]), tile_prior, by_section)
