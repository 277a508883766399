"""Reducing posteriors to positions and maps, a chunk of records at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array, vstack

from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.threads import stream_chunks
from mndviz.scenario.grid import Grid
from mndviz.scenario.presence import Presence
from mndviz.scenario.sampling import FEW_DEVICES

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


def map_marginals[Part](model: LocationModel, reduce: Callable[[Ints, csr_array], Part]) -> list[Part]:
    """Return all that `stream_marginals` yields."""
    return list(stream_marginals(model, reduce))


def stream_marginals[Part](
    model: LocationModel, reduce: Callable[[Ints, csr_array], Part], name: str = ""
) -> Iterator[Part]:
    """Call `reduce` with each chunk of records and their posteriors, (records x times, tiles).

    `name` is as for `stream_chunks`.
    """
    size = min(max(_MOST_ENTRIES_PER_CHUNK // (len(model.records.outputs) * model.grid.size), 1), 32)
    return stream_chunks(partial(_reduced, model, reduce), len(model.records), size, name)


def _reduced[Part](model: LocationModel, reduce: Callable[[Ints, csr_array], Part], records: Ints) -> Part:
    return reduce(records, model.marginals(records))


def locate(model: LocationModel) -> Locations:
    """Return every record's centre and dispersion at every output time."""
    records, times = len(model.records), len(model.records.outputs)
    reduce = partial(_describe_chunk, _powers(model.grid), model.grid, times, records > FEW_DEVICES)
    found, starts, done = np.empty((4, records * times)), [], 0
    for described, start in stream_marginals(model, reduce, "Locating devices"):
        found[:, done : (done := done + described.shape[1])] = described
        starts.append(start)
    x, y, rmsd, entropy = found.reshape(4, records, times)
    return Locations(x, y, rmsd, vstack(starts), entropy)


def describe(posterior: csr_array, grid: Grid) -> Floats:
    """Return x, y, rmsd and entropy as in `Locations` for each row of P(tile), (4, rows)."""
    return _described(_powers(grid), grid, posterior)


def _powers(grid: Grid) -> Floats:
    """Measured from the grid's corner, as squares of projected coordinates would lose the variance to rounding."""
    x, y = grid.centres()
    east, north = x - grid.x0, y - grid.y0
    return np.column_stack([east, north, east**2 + north**2])


def _described(powers: Floats, grid: Grid, posterior: csr_array) -> Floats:
    east, north, square = (posterior @ powers).T
    rmsd = np.sqrt(np.maximum(square - east**2 - north**2, 0))
    return np.array([east + grid.x0, north + grid.y0, rmsd, _entropy(posterior)])


def _describe_chunk(
    powers: Floats, grid: Grid, times: int, is_thinned: bool, _: Ints, posterior: csr_array
) -> tuple[Floats, csr_array]:
    start = posterior[::times]
    return _described(powers, grid, posterior), _thinned(start) if is_thinned else start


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
    parts = stream_marginals(model, lambda records, posterior: summed_at(times, of_record[records], posterior))
    return sum(parts, next(parts)).toarray().reshape(len(times), *model.grid.shape)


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
