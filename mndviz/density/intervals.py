"""Intervals for regional totals, which cover both sampling noise and what counters cannot identify.

Take any weights λ on the cells with Σ_j q_nj λ_j ≥ 1 in each section that touches a region, and ≥ 0 in
the others. However the phones lie, the region then holds at most λ·E[d] of them. A linear programme picks
the best λ, and λ·d is a weighted sum of counters, whose noise is known. The lower end is the same
with the signs turned, for the sections that lie wholly in the region.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.optimize import linprog
from scipy.special import ndtri

from mndviz.density.estimate import Method, by_operator, projected
from mndviz.density.likelihood import maximise
from mndviz.density.sections import Sections
from mndviz.errors import InputError
from mndviz.runtime.arrays import Floats
from mndviz.scenario.counters import Counters
from mndviz.scenario.grid import Grid
from mndviz.scenario.zones import NO_ZONE, Zones

LARGEST_PROGRAMMES = 500_000  # entries of q times regions
_ROUNDING = 1e-7  # of the total; without this slack the solver may call an exact fit infeasible


@dataclass(frozen=True, eq=False)
class RegionBounds:
    """Phones in each region, (regions,). `least` to `most` is the ambiguity; `lower` to `upper` adds the noise."""

    lower: Floats
    least: Floats
    most: Floats
    upper: Floats


def region_shares(regions: Zones, grid: Grid) -> sparse.csr_array:
    """Return the share of each tile that lies in each region, (regions, tiles)."""
    zone = regions.sample(grid)
    point, tile = np.nonzero(zone != NO_ZONE)
    shares = np.full(len(tile), 1 / len(zone))
    return sparse.csr_array((shares, (zone[point, tile], tile)), shape=(len(regions), grid.size))


def is_affordable(sections: Sections, regions: Zones) -> bool:
    """Say whether `region_bounds` takes on a problem of this size."""
    return sections.chance.nnz * len(regions) <= LARGEST_PROGRAMMES


def region_bounds(sections: Sections, counters: Counters, regions: Zones, method: Method, level: float) -> RegionBounds:
    """Return intervals that hold with at least about `level`, if footprints are right and activity is even.

    They depend on neither the estimator, γ nor the prior. Operators are bounded one by one, so their
    customer bases may differ. An average over time is given the noise of a single time.

    Raises:
        InputError: if the linear programmes would be too large.
    """
    if not is_affordable(sections, regions):
        raise InputError(
            f"Regional intervals are too costly for {len(sections):,} sections and {len(regions)} regions; choose "
            "larger tiles, or density.footprints=hard."
        )
    cells, counters, z = sections.maps.cells, counters.at(method.period(counters.times)), ndtri((1 + level) / 2)
    counts = projected(sections, counters, replace(method, gamma=1))
    phones, seen = cells.sum_by_area(counts), counters.seen_by_area(cells).mean(axis=0)
    stands_for = np.maximum(phones / np.maximum(seen, 1), 1)[cells.area]
    variance = stands_for * (counts + stands_for / 2)  # half a sighting more, so that a count of 0 is not certain

    shares, tiles = region_shares(regions, sections.maps.grid), sections.gather(np.ones(sections.maps.grid.size))
    inside = np.array([sections.gather(row.toarray()) / tiles for row in shares])
    targets = np.vstack([-1.0 * (inside > 1 - 1e-9), inside > 0])
    sums = np.zeros((3, len(targets)))
    for operator, own in enumerate(by_operator(sections, counts)):
        if own.any():
            fitted = maximise(sections, own, sections.prior, method.iterations, method.tolerance)[0] @ sections.chance
            rows, columns = sections.covers[:, operator] > 0, cells.operator == operator
            chance = sections.chance[rows][:, columns]
            sums += _largest(chance, targets[:, rows], own[columns], fitted[columns], variance[columns], z)
    ambiguous, bound, noise = sums
    (least, most), (lower, upper) = np.split(ambiguous, 2), np.split(bound + z * np.sqrt(noise), 2)
    return RegionBounds(*np.clip([-lower, -least, most, upper], 0, counts.sum()) + 0.0)  # no -0.0


def _largest(
    chance: sparse.csr_array, targets: Floats, counts: Floats, fitted: Floats, variance: Floats, z: float
) -> Floats:
    """Return, as (3, targets), the most phones of one operator in each target, a noisy bound, and its variance.

    The sharpest weights can be very noisy, so a second programme lets each counter move by z standard deviations,
    and the better of the two is kept. Both are centred on the fitted counters, as the observed may fit no map.
    """
    (sections, cells), total = chance.shape, counts.sum()
    balance = sparse.block_array([[chance.T, sparse.eye_array(cells)], [np.ones((1, sections)), None]], format="csc")

    def best_weights(target: Floats, slack: Floats) -> Floats:
        if target.min() == target.max():  # all of the phones, or none
            return np.full(cells, target[0])
        limits = np.column_stack([np.append(np.zeros(sections), -slack), np.append(np.full(sections, np.inf), slack)])
        cost = np.append(-target, np.zeros(cells))
        prices = linprog(cost, A_eq=balance, b_eq=np.append(fitted / total, 1), bounds=limits).eqlin.marginals
        return -prices[:-1] - prices[-1]

    def noisy_bound(weights: Floats) -> tuple[float, float]:
        observed, expected = float(weights @ counts), float(weights @ fitted)
        return max(observed, expected), float(variance @ (weights - observed / total) ** 2)

    found = []
    for target in targets:
        sharp = best_weights(target, np.full(cells, _ROUNDING))
        steady = best_weights(target, z * np.sqrt(variance) / total)
        bound = min(map(noisy_bound, (sharp, steady)), key=lambda bound: bound[0] + z * np.sqrt(bound[1]))
        found.append((sharp @ fitted, *bound))
    return np.array(found).T
