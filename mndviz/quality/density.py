"""Density maps against the truth (JRC 2015, sections 3.8 and 4.3). Maps are (tiles,)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from mndviz.density.estimate import Density
from mndviz.density.sections import UNCOVERED, Sections
from mndviz.density.smoothing import smooth
from mndviz.runtime.arrays import Bools, Floats
from mndviz.scenario.counters import TrueDensity
from mndviz.scenario.events import Events
from mndviz.scenario.grid import Grid
from mndviz.scenario.truth import Truth

_CCDF_POINTS = 200


@dataclass(frozen=True, eq=False)
class Reference:
    """The `truth`, and the `oracle`: the best that knowing every section's true count allows."""

    truth: Floats
    oracle: Floats

    def scores(self, density: Density) -> dict[str, float]:
        """Return the total variation error, its two parts, and the relative error of the total.

        The parts are two sides of a triangle, so they add up to at least the error.
        """
        return {
            "density_error": total_variation(density.phones, self.truth),
            "density_quantisation_error": total_variation(self.oracle, self.truth),
            "density_estimation_error": total_variation(density.phones, self.oracle),
            "density_total_error": float(density.phones.sum() / self.truth.sum() - 1),
        }

    def errors(self, phones: Floats) -> Floats:
        """Return each tile's error in phones, once the map is scaled to the true total."""
        return _shares(phones) * self.truth.sum() - self.truth


def true_density(truth: Truth, events: Events, grid: Grid) -> TrueDensity:
    """Count, at every output time, the phones that some cell ever served."""
    owner = truth.owners_of(events.device_ids[np.flatnonzero(np.bincount(events.serving().device))])
    tile = grid.tile_of(truth.x[owner], truth.y[owner]).T
    starts = len(owner) * np.arange(len(tile) + 1)
    return TrueDensity(sparse.csr_array((np.ones(tile.size), tile.ravel(), starts), shape=(len(tile), grid.size)))


def reference(truth: TrueDensity, period: Bools, sections: Sections, sigma: float) -> Reference:
    """Average the truth over the period. The oracle spreads and smooths its sums by section like an estimate."""
    phones = period @ truth.phones / period.sum()
    oracle = smooth(sections.spread(sections.gather(phones)), sections.tile_prior, sections.maps.grid, sigma)
    if (is_uncovered := sections.of_tile == UNCOVERED).any():
        oracle[is_uncovered] = phones[is_uncovered].mean()
    return Reference(phones, oracle)


def total_variation(first: Floats, second: Floats) -> float:
    """Return the share of the phones that lie in the wrong tile, ½ Σ |p - q|, with both maps scaled to 1."""
    return float(np.abs(_shares(first) - _shares(second)).sum() / 2)


def error_ccdf(errors: Floats) -> tuple[Floats, Floats]:
    """Return absolute errors, and the share of tiles whose error is at least each (figure 4.4)."""
    ranks = np.unique(np.geomspace(1, len(errors), _CCDF_POINTS).round().astype(int))[::-1]
    ordered = np.sort(np.abs(errors))
    return ordered[-ranks], 1 - np.searchsorted(ordered, ordered[-ranks]) / len(errors)


def _shares(phones: Floats) -> Floats:
    """Scale a map to sum to 1. One without phones says nothing, and so counts as flat."""
    return phones / phones.sum() if phones.any() else np.full(len(phones), 1 / len(phones))
