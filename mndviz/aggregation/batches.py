"""Adding up many devices a batch at a time, so that no array has a value for every device and draw.

A few devices are one batch, with a path of their own in every draw. Many devices have fewer paths than there are
draws. Each then goes through its paths again and again, each time from a random one of the same tilt, so the
draws still differ.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from threading import BoundedSemaphore
from typing import NamedTuple

import numpy as np

from mndviz.aggregation.origin_destination import along_paths
from mndviz.aggregation.region_paths import RegionPaths, Sharing
from mndviz.aggregation.tally import Riders, Tally, carried, count_at_start, moves_of, tally
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.spill import blocks, piece
from mndviz.runtime.streams import stream
from mndviz.runtime.threads import stream_chunks

PATHS_PER_BATCH = 500_000
_MOST_AT_ONCE = 3  # in one process; each batch takes over 100 MB while it is added up
_room = BoundedSemaphore(_MOST_AT_ONCE)


@dataclass(frozen=True, eq=False)
class Batch:
    """Some `devices`, and their `paths` with one for every draw. `rows` places its routes among those of all."""

    number: int
    devices: slice
    paths: RegionPaths
    rows: Ints

    def share_of(self, samples: Floats) -> Floats:
        """Turn all devices' (devices, samples) into the batch's (devices, draws). Twins stay in step."""
        own, draws = samples[self.devices], self.paths.draws
        return own if own.shape[1] == draws else own.take(np.arange(draws) % own.shape[1], axis=1)


class Load(NamedTuple):
    """The arguments of `tally` for one batch, and those of the `start` who are `idle`, on no path."""

    riders: Iterable[Riders]
    start: Floats
    on_paths: Floats | None = None
    idle: Ints | int = 0


def whole_batch(paths: RegionPaths) -> Batch:
    """Return the only batch of paths that draws do not share."""
    return Batch(0, slice(None), paths, np.arange(len(paths.routes)))


def start_by_batch(paths: RegionPaths, weights: Floats) -> Iterator[Floats]:
    """Yield each batch's summed `weights` (devices, samples) in each region at the first time, (regions, draws)."""
    unmoved = replace(paths, mover=paths.mover[:0], route=paths.route[:0])
    return _map_batches(unmoved, lambda batch: count_at_start(batch.paths, batch.share_of(weights)))


def tally_batches(paths: RegionPaths, load_of: Callable[[Batch], Load], name: str) -> Tally:
    """Add up the batches' loads, and carry the sum through time. `name` is as for `stream_chunks`."""
    if paths.sharing is None:
        load = load_of(whole_batch(paths))
        return tally(paths, load.riders, load.start, load.on_paths)
    moving = np.zeros((len(paths.routes), paths.draws), np.float32)
    start, guides = np.zeros((2, paths.regions, paths.draws))
    for places, persons, own_start, on_paths in _map_batches(paths, partial(_sums, load_of), name):
        np.add.at(moving.ravel(), places, persons)
        start += own_start
        guides += 0 if on_paths is None else on_paths
    return carried(paths, moving, start, None if on_paths is None else guides)


def along_batches(paths: RegionPaths, load_of: Callable[[Batch], Load], first: int, second: int) -> tuple[Ints, Floats]:
    """Return what `along_paths` would for all batches together."""

    def follow(batch: Batch) -> tuple[Ints, Floats]:
        load = load_of(batch)
        return along_paths(batch.paths, load.riders, first, second, load.idle)

    parts = _map_batches(paths, follow)
    cells, total = next(parts)
    for own_cells, own in parts:
        merged = np.union1d(cells, own_cells)
        grown = np.zeros((len(merged), paths.draws))
        grown[np.searchsorted(merged, cells)] = total
        grown[np.searchsorted(merged, own_cells)] += own
        cells, total = merged, grown
    return cells, total


def _sums(load_of: Callable[[Batch], Load], batch: Batch) -> tuple[Ints, Floats, Floats, Floats | None]:
    """Most routes are rare, so only the entries of the flattened (routes, draws) that are not 0 are passed on."""
    load, draws = load_of(batch), batch.paths.draws
    moving = moves_of(batch.paths, load.riders)
    is_taken = moving > 0
    places = np.flatnonzero(is_taken)
    shift = ((batch.rows - np.arange(len(moving))) * draws).repeat(np.count_nonzero(is_taken, axis=1))
    return places + shift, moving.take(places), load.start, load.on_paths


def _map_batches[Part](paths: RegionPaths, work: Callable[[Batch], Part], name: str = "") -> Iterator[Part]:
    size = max(PATHS_PER_BATCH // paths.draws if paths.sharing else len(paths.origin), 1)
    starts = _first_changes(paths) if paths.sharing else np.zeros(0, np.int64)
    return stream_chunks(partial(_on_batch, paths, starts, work, size), len(paths.origin), size, name)


def _first_changes(paths: RegionPaths) -> Ints:
    """Return where each device's changes of region begin, and where the last one's end."""
    changes = np.zeros(len(paths.origin) + 1, np.int64)
    for (mover,) in blocks(paths.mover):
        np.add.at(changes, mover // paths.origin.shape[1] + 1, 1)
    return changes.cumsum()


def _on_batch[Part](paths: RegionPaths, starts: Ints, work: Callable[[Batch], Part], size: int, devices: Ints) -> Part:
    if paths.sharing is None:
        return work(whole_batch(paths))
    with _room:
        return work(_dealt_out(paths, starts, paths.sharing, int(devices[0]), len(devices), size))


def _dealt_out(paths: RegionPaths, starts: Ints, sharing: Sharing, first: int, count: int, size: int) -> Batch:
    samples, draws = paths.origin.shape[1], paths.draws
    # In round r, a device's path k stands in draw r x samples + (k + turn) mod samples.
    rounds = np.arange(0, draws, samples)[:, None]
    generator = stream(sharing.seed, f"turns {first}")
    turn = paths.period * generator.integers(samples // paths.period, size=(count, len(rounds), 1))
    draw = (rounds + (np.arange(samples) + turn) % samples).astype(np.int32)
    origin = np.empty((count, rounds.size * samples), paths.origin.dtype)
    origin[np.arange(count)[:, None, None], draw] = paths.origin[first : first + count, None]

    changes = slice(*starts[[first, first + count]])
    device, path = np.divmod(piece(paths.mover, changes) - first * samples, samples)
    rows, route = np.unique(piece(paths.route, changes), return_inverse=True)
    moved = draw[device, :, path]
    is_drawn = (moved < draws).ravel() if draws % samples else slice(None)
    mover = (device[:, None] * draws + moved.view(np.uint32)).ravel()[is_drawn]
    routes = route.astype(np.uint32).repeat(len(rounds))[is_drawn]
    own = replace(
        paths, origin=origin[:, :draws].copy(), routes=paths.routes[rows], mover=mover, route=routes, sharing=None
    )
    return Batch(first // size, slice(first, first + count), own, rows)
