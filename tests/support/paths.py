"""Hand-made paths through regions."""

from dataclasses import replace

import numpy as np
import shapely

from mndviz.aggregation.region_paths import RegionPaths
from mndviz.aggregation.weights import Weights
from mndviz.scenario.grid import Grid
from mndviz.scenario.zones import Zones


def paths_of(region, regions):
    """Pack each device's region, (devices, times, draws)."""
    times, draws = region.shape[1:]
    device, before, draw = np.nonzero(np.diff(region, axis=1))
    moves, shape = (
        (before + 1, region[device, before, draw], region[device, before + 1, draw]),
        (times, regions, regions),
    )
    codes, route = np.unique(np.ravel_multi_index(moves, shape), return_inverse=True)
    routes = np.column_stack(np.unravel_index(codes, shape))
    mover = (device * draws + draw).astype(np.uint32)
    return RegionPaths(times, regions, region[:, 0].astype(np.int16), routes, mover, route.astype(np.uint32))


def sure_paths(tracks, regions, draws):
    """Pack tracks (devices, times) that are the same in every draw."""
    once = paths_of(np.array(tracks)[..., None], regions)
    mover = (once.mover[:, None] * draws + np.arange(draws)).astype(np.uint32).ravel()
    return replace(once, origin=once.origin.repeat(draws, axis=1), mover=mover, route=once.route.repeat(draws))


def random_regions(seed, devices=7, times=5, draws=30, regions=4):
    generator = np.random.default_rng(seed)
    steps = generator.integers(regions, size=(devices, times, draws)) * (
        generator.random((devices, times, draws)) < 0.5
    )
    return steps.cumsum(axis=1) % regions


def one_each(devices, draws):
    return Weights(np.ones((devices, draws), np.float32), 1, np.ones(devices), np.ones(devices), np.zeros(devices))


def strip(zone, side=100):
    """Make regions from the region of each tile in one row."""
    grid = Grid(0, 0, side, side, len(zone), 1)
    return Zones.from_tiles(np.arange(1, max(zone) + 2), grid, np.array(zone), shapely.box(*grid.bounds))
