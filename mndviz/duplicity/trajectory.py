"""Duplicity from how often two devices' location distributions lie together (ESSnet I.3, 4.3)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.special import logit

from mndviz.duplicity.bayesian import Evidence
from mndviz.duplicity.candidates import Candidates
from mndviz.geolocation.locations import Locations, map_marginals
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.runtime.threads import map_chunks
from mndviz.scenario.grid import Grid
from mndviz.settings.duplicity import Statistic

_PAIRS_PER_CHUNK = 512
_TIE = 1e-9
_LEAST_DISPERSION_M = 1e-3


@dataclass(frozen=True, eq=False)
class Separations:
    """For `pairs` (n, 2) of records, the least threshold γ at which they are together, (n, times)."""

    pairs: Ints
    threshold: Floats
    record_of_device: Ints


@dataclass(frozen=True, eq=False)
class SignedDistance:
    """The `probability` (times, distances) of each signed distance in `metres` along one axis (4.13)."""

    metres: Floats
    probability: Floats


def separations(
    model: LocationModel, locations: Locations, candidates: Candidates, statistic: Statistic
) -> Separations:
    """Measure each pair's larger signed distance of the two axes, in units of its larger dispersion."""
    grid, times = model.grid, locations.x.shape[1]
    if statistic != "mean":
        parts = map_marginals(model, lambda _, posterior: _on_axes(posterior, grid))
        axes = [vstack(of_axis, format="csr") for of_axis in zip(*parts, strict=True)]

    def measure(chunk: Ints) -> Floats:
        pairs = candidates.pairs[chunk]
        if statistic == "mean":
            metres: list[Floats] = [centre[pairs[:, 0]] - centre[pairs[:, 1]] for centre in (locations.x, locations.y)]
        else:
            metres = [
                side * _typical_offsets(axis.indptr, axis.indices, axis.data, pairs, times, size, statistic == "mode")
                for axis, side, size in zip(axes, (grid.dx, grid.dy), (grid.nx, grid.ny), strict=True)
            ]
        dispersion = np.maximum(locations.rmsd[pairs].max(axis=1), _LEAST_DISPERSION_M)
        return (np.abs(metres).max(axis=0) / dispersion).astype(np.float32)

    threshold = np.vstack(map_chunks(measure, len(candidates.pairs), _PAIRS_PER_CHUNK))
    return Separations(candidates.pairs, threshold, model.records.of_device)


def weigh_tracks(found: Separations, gamma: float) -> Evidence:
    """Take p / (1 - p) as the likelihood ratio, with p the share of times together (4.14 and 4.15)."""
    together = (found.threshold <= gamma).mean(axis=1)
    return Evidence(found.pairs[together > 0], logit(together[together > 0]), found.record_of_device)


def signed_distances(model: LocationModel, first: int, second: int) -> tuple[SignedDistance, SignedDistance]:
    """Return the distributions over time of device `first`'s x minus device `second`'s, and the same for y."""
    grid, found = model.grid, []
    posterior = model.marginals(model.records.of_device[[first, second]])
    for axis, side in zip(_on_axes(posterior, grid), (grid.dx, grid.dy), strict=True):
        size = axis.shape[1]
        rows = zip(*axis.toarray().reshape(2, -1, size), strict=True)
        probability = np.array([np.convolve(one, other[::-1]) for one, other in rows])
        found.append(SignedDistance(side * np.arange(1.0 - size, size), probability))
    return found[0], found[1]


def _on_axes(posterior: csr_array, grid: Grid) -> list[csr_array]:
    """Sum P(tile) to P(column) and P(row), with sorted indices."""
    tiles = np.arange(grid.size)
    places = tiles % grid.nx, tiles // grid.nx
    return [(posterior @ csr_array((np.ones(grid.size), (tiles, place)))).sorted_indices() for place in places]


@kernel
def _typical_offsets(
    ends: Ints, places: Ints, chances: Floats, pairs: Ints, times: int, size: int, is_mode: bool
) -> Ints:
    """Return the mode or median of each pair's signed distance at each time, in tiles.

    Of tied values the least in magnitude is taken, so that the order of the devices does not matter.
    """
    offsets = np.empty((len(pairs), times), np.int64)
    mass = np.zeros(2 * size)
    for pair in range(len(pairs)):
        for time in range(times):
            one, other = pairs[pair, 0] * times + time, pairs[pair, 1] * times + time
            for i in range(ends[one], ends[one + 1]):
                for j in range(np.uint64(ends[other]), np.uint64(ends[other + 1])):
                    mass[np.uint64(size + places[i] - places[j])] += chances[i] * chances[j]
            low = size + places[ends[one]] - places[ends[other + 1] - 1]
            high = size + places[ends[one + 1] - 1] - places[ends[other]]
            most = total = below = 0.0
            for at in range(low, high + 1):
                most, total = max(most, mass[at]), total + mass[at]
            best = size
            for at in range(low, high + 1):
                is_median = below <= total / 2 + _TIE and below + mass[at] >= total / 2 - _TIE
                if (mass[at] >= most - _TIE if is_mode else is_median) and abs(at - size) < abs(best):
                    best = at - size
                below += mass[at]
                mass[at] = 0
            offsets[pair, time] = best
    return offsets
