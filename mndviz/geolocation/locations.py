"""Reducing posteriors to positions and maps, a chunk of records at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array, vstack

from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.threads import map_chunks
from mndviz.scenario.presence import Presence
from mndviz.scenario.sampling import FEW_DEVICES

Part = TypeVar("Part")

_MOST_ENTRIES_PER_CHUNK = 5_000_000
_TILES_AT_START = 32


@dataclass(frozen=True, eq=False)
class Locations:
    """Each record's centre of location probability (ESSnet I.3, 3.10) and dispersion about it (3.13).

    `x`, `y` and `rmsd` are (records, times), in metres. `at_start` is P(tile) at the first time; for
    many records it is thinned to a few tiles each, which is enough for sums over regions.
    `entropy` is -Σ p log p over tiles, (records, times), in nats.
    """

    x: Floats
    y: Floats
    rmsd: Floats
    at_start: csr_array
    entropy: Floats


def map_marginals(model: LocationModel, reduce: Callable[[Ints, csr_array], Part], name: str = "") -> list[Part]:
    """Call `reduce` with each chunk of records and their posteriors, (records x times, tiles).

    `name` is as for `stream_chunks`.
    """
    size = min(max(_MOST_ENTRIES_PER_CHUNK // (len(model.records.outputs) * model.grid.size), 1), 32)
    return map_chunks(partial(_reduced, model, reduce), len(model.records), size, name)


def _reduced(model: LocationModel, reduce: Callable[[Ints, csr_array], Part], records: Ints) -> Part:
    return reduce(records, model.marginals(records))


def locate(model: LocationModel) -> Locations:
    """Return every record's centre and dispersion at every output time."""
    grid, times = model.grid, len(model.records.outputs)
    x, y = grid.centres()
    # Measured from the grid's corner, as squares of projected coordinates would lose the variance to rounding.
    east, north = x - grid.x0, y - grid.y0
    powers = np.column_stack([east, north, east**2 + north**2])
    parts = map_marginals(
        model, partial(_describe, powers, times, len(model.records) > FEW_DEVICES), "Locating devices"
    )
    moments, starts, entropies = zip(*parts, strict=True)
    mean_east, mean_north, mean_square = np.concatenate(moments).T.reshape(3, -1, times)
    rmsd = np.sqrt(np.maximum(mean_square - mean_east**2 - mean_north**2, 0))
    entropy = np.concatenate(entropies).reshape(-1, times)
    return Locations(mean_east + grid.x0, mean_north + grid.y0, rmsd, vstack(starts), entropy)


def _describe(
    powers: Floats, times: int, is_thinned: bool, _: Ints, posterior: csr_array
) -> tuple[Floats, csr_array, Floats]:
    start = posterior[::times]
    return posterior @ powers, _thinned(start) if is_thinned else start, _entropy(posterior)


def _thinned(laws: csr_array) -> csr_array:
    """Replace each row by its tiles at evenly spaced quantiles, with equal chances."""
    rows, below = laws.shape[0], np.cumsum(laws.data, dtype=float)
    quantiles = (np.arange(rows * _TILES_AT_START) + 0.5) / _TILES_AT_START
    tiles, starts = laws.indices[np.searchsorted(below, quantiles)], _TILES_AT_START * np.arange(rows + 1)
    return csr_array((np.full(len(tiles), 1 / _TILES_AT_START), tiles, starts), laws.shape)


def _entropy(posterior: csr_array) -> Floats:
    logs = np.log(np.maximum(posterior.data, 1e-30), dtype=np.float32)
    return np.maximum(-np.add.reduceat(posterior.data * logs, posterior.indptr[:-1]), 0)


def expected_map(model: LocationModel, weights: Floats, times: Ints, presence: Presence | None = None) -> Floats:
    """Return Σ over the devices present of weight x P(tile) at some output times, as (times, rows, columns)."""
    of_record = by_record(model, weights, times, presence)
    parts = map_marginals(model, lambda records, posterior: summed_at(times, of_record[records], posterior))
    return sum(parts[1:], parts[0]).toarray().reshape(len(times), *model.grid.shape)


def by_record(model: LocationModel, weights: Floats, times: Ints, presence: Presence | None) -> Floats:
    """Add up the weights of each record's devices that are present at some output times, (records, times)."""
    totals = np.zeros((len(model.records), len(times)))
    np.add.at(totals, model.records.of_device, weights[:, None] * (presence.at(slice(None), times) if presence else 1))
    return totals


def summed_at(times: Ints, weights: Floats, posterior: csr_array) -> csr_array:
    """Add up some records' posteriors with `weights` (records, times) at those output times, as (times, tiles)."""
    record, place = np.indices(weights.shape).reshape(2, -1)
    rows = record * (posterior.shape[0] // len(weights)) + np.asarray(times)[place]
    return csr_array((weights.ravel(), (place, rows)), (len(times), posterior.shape[0])) @ posterior
