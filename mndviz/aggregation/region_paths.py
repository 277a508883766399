"""Each device's sampled paths, reduced to where they start and when they change region."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from mndviz.aggregation.tilts import SharedError, Tilts, count_tilts, deal_by_tilt, draw_tilts
from mndviz.errors import InputError
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Ints
from mndviz.runtime.kernels import kernel
from mndviz.runtime.spill import Pile, blocks, joined_columns
from mndviz.runtime.streams import stream
from mndviz.runtime.threads import stream_chunks
from mndviz.scenario.presence import Presence
from mndviz.scenario.sampling import samples_per_device
from mndviz.scenario.zones import Zones

_DEVICES_PER_CHUNK = 16
_FEWEST_DISTINCT = 250  # with so many paths, a mean is off by a sixteenth of its count's standard deviation


class Sharing(NamedTuple):
    """The number of `draws` that share fewer paths, and the `seed` by which the paths are dealt out to them."""

    draws: int
    seed: int


@dataclass(frozen=True, eq=False)
class RegionPaths:
    """One path through the regions for each device and draw, or with `sharing` a smaller sample of them.

    `origin` (devices, paths) is the region at the first time. `routes` (n, 3) lists, in order, each
    (arrival time, from, to) that some path takes. Every change of region has an entry in
    `mover`, its index into the flattened `origin`, and in `route`. Those two are in order of device, and with
    `sharing` they are spilled. Paths that are a multiple of `period` apart have the same tilt.

    Where some devices count on some days only, the `regions` are those on the map and as many again, which are
    `away`: region `on_map` + r holds the absent devices that were last in r, or have yet to appear there.
    """

    times: int
    regions: int
    origin: Ints
    routes: Ints
    mover: Ints
    route: Ints
    sharing: Sharing | None = None
    away: int = 0
    period: int = 1

    @property
    def on_map(self) -> int:
        """The number of real regions."""
        return self.regions - self.away

    @property
    def draws(self) -> int:
        """The number of draws behind each count."""
        return self.sharing.draws if self.sharing else self.origin.shape[1]

    def regions_at(self, time: int) -> Ints:
        """Return every path's region at an output time, (devices, paths)."""
        check_times(self.times, time)
        region, steps = self.origin.flatten(), (self.routes[:, 2] - self.routes[:, 1]) * (self.routes[:, 0] <= time)
        for mover, route in blocks(self.mover, self.route):
            np.add.at(region, mover, steps[route].astype(region.dtype))
        return region.reshape(self.origin.shape)


def check_times(count: int, *times: int) -> None:
    """Raise an `InputError` unless each of `times` indexes one of `count` output times."""
    for time in times:
        if not 0 <= time < count:
            raise InputError(f"There is no output time number {time}; they run from 0 to {count - 1}.")


def sample_region_paths(
    model: LocationModel,
    regions: Zones,
    draws: int,
    seed: int,
    draws_per_path: int = 1,
    presence: Presence | None = None,
    shared_error: SharedError | None = None,
) -> RegionPaths:
    """Draw paths from every device's posterior. A tile that straddles regions is shared by its area.

    Each path may serve in several draws, chosen anew for each device, so that no two draws are alike.
    """
    devices, times = len(model.records.of_device), len(model.records.outputs)
    samples = samples_per_device(devices, draws)
    region_at = np.ascontiguousarray(regions.sample(model.grid).T, np.int16)
    seeds = stream(seed, "paths").integers(2**63, size=devices)
    distinct = min(samples, max(samples // draws_per_path, _FEWEST_DISTINCT))
    period = count_tilts(samples) if shared_error else 1
    tilts = draw_tilts(shared_error, len(regions), samples, period, seed) if shared_error else None
    sharing = Sharing(draws, seed) if samples < draws else None
    away = len(regions) if presence else 0
    shape = times, len(regions) + away, len(regions) + away
    sample = partial(_sample, model, region_at, len(regions), presence, tilts, samples, distinct, seeds)
    origin, codes = np.empty((devices, samples), np.int16), set[int]()

    def changes() -> Iterator[tuple[Ints, Ints, Ints]]:
        size = _DEVICES_PER_CHUNK * (draws // samples)
        for number, (origins, mover, route, own) in enumerate(stream_chunks(sample, devices, size, "Sampling paths")):
            origin[number * size : (number + 1) * size] = origins
            codes.update(own.tolist())
            yield mover, route, own

    parts = Pile(changes()) if sharing else list(changes())
    ordered = np.array(sorted(codes), np.int64)
    renumbered = ((mover, np.searchsorted(ordered, own).astype(np.uint32)[route]) for mover, route, own in parts)
    mover, route = joined_columns(renumbered) if sharing else map(np.hstack, zip(*renumbered, strict=True))
    routes = np.column_stack(np.unravel_index(ordered, shape))
    return RegionPaths(times, shape[1], origin, routes, mover, route, sharing, away, period)


def _sample(
    model: LocationModel,
    region_at: Ints,
    on_map: int,
    presence: Presence | None,
    tilts: Tilts | None,
    samples: int,
    distinct: int,
    seeds: Ints,
    devices: Ints,
) -> tuple[Ints, Ints, Ints, Ints]:
    """Return some devices' `origin`, `mover` and `route`, and the codes of the routes that the last one indexes."""
    origins = np.empty((len(devices), samples), np.int16)
    scratch, changes = np.empty((2, len(model.records.outputs) * samples), np.int64), []
    regions, shift = on_map * (2 if presence else 1), np.zeros(len(model.records.outputs), np.int64)
    for device, origin in zip(devices.tolist(), origins, strict=True):
        tiles = model.sample_paths(int(model.records.of_device[device]), distinct, int(seeds[device]))
        path = np.arange(samples) % distinct
        if distinct < samples:
            np.random.default_rng(seeds[device]).shuffle(path)
        held: Ints | slice = slice(None)
        if presence:
            is_present = presence.at(np.array([device]))[0]
            seen = np.maximum.accumulate(np.where(is_present, np.arange(len(tiles)), is_present.argmax()))
            seen, held = np.unique(seen, return_inverse=True)
            tiles, shift = tiles[seen], on_map * ~is_present
        visited = _regions_of(tiles, region_at, device)
        dealt = deal_by_tilt(tilts, tiles, visited, path, seeds[device]) if tilts else visited.take(path, axis=1)
        count = _find_changes(dealt[held], shift, regions, device, origin, scratch[0], scratch[1])
        changes.append(scratch[:, :count].copy())
    mover, code = np.hstack(changes)
    route, codes = pd.factorize(code)
    return origins, mover.astype(np.uint32), route.astype(np.uint32), codes


@kernel
def _regions_of(tiles: Ints, region_at: Ints, device: int) -> Ints:
    """Return the regions of a device's `tiles` (times, paths). `region_at` is (tiles, 16 points).

    A path keeps to the same point of every tile, so that standing still in a shared tile is no move.
    """
    visited, point = np.empty(tiles.shape, np.uint16), np.empty(tiles.shape[1], np.uint8)
    for path in range(len(point)):
        point[path] = (path + 7 * device) % region_at.shape[1]
    for time in range(len(tiles)):
        for path in range(len(point)):
            visited[time, path] = region_at[tiles[time, path], point[path]]
    return visited


@kernel
def _find_changes(dealt: Ints, shift: Ints, regions: int, device: int, origin: Ints, mover: Ints, code: Ints) -> int:
    """Write a device's origins and its changes of region, and return how many changes there are.

    Its regions are `dealt` (times, draws), plus the `shift` of each time.
    """
    draws, count = len(origin), 0
    for draw in range(draws):
        origin[draw] = dealt[0, draw] + shift[0]
    for time in range(1, len(dealt)):
        for draw in range(draws):
            source, target = dealt[time - 1, draw] + shift[time - 1], dealt[time, draw] + shift[time]
            if source != target:
                mover[count], code[count] = device * draws + draw, (time * regions + source) * regions + target
                count += 1
    return count
