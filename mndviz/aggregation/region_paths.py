"""Each device's sampled paths, reduced to where they start and when they change region."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Ints
from mndviz.runtime.kernels import kernel
from mndviz.runtime.streams import stream
from mndviz.runtime.threads import map_chunks
from mndviz.scenario.zones import Zones

_DEVICES_PER_CHUNK = 16


@dataclass(frozen=True, eq=False)
class RegionPaths:
    """One path through the regions for each device and draw.

    `origin` (devices, draws) is the region at the first time. `routes` (n, 3) lists, in order, each
    (arrival time, from, to) that some path takes. Every change of region has an entry in
    `mover`, its index into the flattened `origin`, and in `route`.
    """

    times: int
    regions: int
    origin: Ints
    routes: Ints
    mover: Ints
    route: Ints

    def regions_at(self, time: int) -> Ints:
        """Return every path's region at an output time, (devices, draws)."""
        check_times(self.times, time)
        has_happened = self.route < np.searchsorted(self.routes[:, 0], time, side="right")
        steps = (self.routes[:, 2] - self.routes[:, 1])[self.route[has_happened]]
        shift = np.bincount(self.mover[has_happened], steps, self.origin.size)
        return self.origin + shift.reshape(self.origin.shape).astype(self.origin.dtype)


def check_times(count: int, *times: int) -> None:
    """Raise an `InputError` unless each of `times` indexes one of `count` output times."""
    for time in times:
        if not 0 <= time < count:
            raise InputError(f"There is no output time number {time}; they run from 0 to {count - 1}.")


def sample_region_paths(model: LocationModel, regions: Zones, draws: int, seed: int) -> RegionPaths:
    """Draw paths from every device's posterior. A tile that straddles regions is shared by its area."""
    records, times = model.records.of_device, len(model.records.outputs)
    region_at = np.ascontiguousarray(regions.sample(model.grid).T, np.int16)
    seeds = stream(seed, "paths").integers(2**63, size=len(records))
    origin = np.empty((len(records), draws), np.int16)

    def sample(devices: Ints) -> Ints:
        scratch, changes = np.empty((2, times * draws), np.int64), []
        for device in devices.tolist():
            tiles = model.sample_paths(int(records[device]), draws, int(seeds[device]))
            count = _find_changes(tiles, region_at, len(regions), device, origin[device], scratch[0], scratch[1])
            changes.append(scratch[:, :count].copy())
        return np.hstack(changes)

    mover, code = np.hstack(map_chunks(sample, len(records), _DEVICES_PER_CHUNK))
    route, codes = pd.factorize(code, sort=True)
    routes = np.column_stack(np.unravel_index(codes, (times, len(regions), len(regions))))
    return RegionPaths(times, len(regions), origin, routes, mover.astype(np.uint32), route.astype(np.uint32))


@kernel
def _find_changes(
    tiles: Ints, region_at: Ints, regions: int, device: int, origin: Ints, mover: Ints, code: Ints
) -> int:
    """Write a device's origins and its changes of region, and return how many changes there are.

    `region_at` is (tiles, 16 points). A draw keeps to the same point of every tile, so that standing
    still in a shared tile is no move.
    """
    draws = len(origin)
    point = np.empty(draws, np.uint8)
    for draw in range(draws):
        point[draw] = (draw + 7 * device) % region_at.shape[1]
        origin[draw] = region_at[tiles[0, draw], point[draw]]
    current, count = origin.copy(), 0
    for time in range(1, len(tiles)):
        for draw in range(draws):
            region = region_at[tiles[time, draw], point[draw]]
            if region != current[draw]:
                mover[count], code[count] = (device * draws + draw, (time * regions + current[draw]) * regions + region)
                current[draw] = region
                count += 1
    return count
