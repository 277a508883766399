"""Worlds of counters without events, after JRC 2015, chapter 4 and appendix A."""

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.random import Generator
from scipy import sparse

from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.runtime.streams import stream
from mndviz.scenario.counters import CellMaps, Cells, Counters, CounterScenario, TrueDensity
from mndviz.scenario.grid import Grid
from mndviz.scenario.zones import default_regions

GRID = Grid(0, 0, 100, 100, 100, 100)
PHONES, ACTIVITY, AREAS = 650_000, 0.22, 5
# x, y and standard deviation in metres, and share of the phones. The last is the one that thin coverage loses.
CLUSTERS = np.array([(7000, 5200, 1500, 0.55), (2500, 2300, 900, 0.27), (2000, 8000, 650, 0.18)])
_ESTATE = np.array([(8500, 1200, 400, 1.0)])
_UMBRELLAS_PER_SIDE = 3
_UMBRELLA_RADII, _DISC_RADII, _SECTOR_RADII = (3000, 3600), (1200, 2000), (900, 1500)
_MAST_SPREAD = 1.2  # masts follow the phones, a little more widely
_NO_MASTS_M, _NO_EDGES_M = 3800, 1800
_BUSY_M = 900


@dataclass(frozen=True)
class ToyWorld:
    """A network of `masts` with three sectors each, medium `discs`, and nine umbrella cells."""

    masts: int
    discs: int
    has_thin_coverage: bool = False
    has_uneven_activity: bool = False


TOY_WORLDS = {
    "toy-clusters": ToyWorld(10, 17),
    "toy-thin-coverage": ToyWorld(24, 36, has_thin_coverage=True),
    "toy-uneven-activity": ToyWorld(10, 17, has_uneven_activity=True),
}


@dataclass(frozen=True)
class Flaws:
    """The sources of error of section 3.8; see the density settings of the same names."""

    footprint_error: float = 0
    machine_share: float = 0
    customer_skew: float = 0


def toy_world(name: str, seed: int, operators: int = 1, flaws: Flaws = Flaws()) -> CounterScenario:
    """Draw a world. The flaws leave its phones and its true networks as they are."""
    world, (x, y) = TOY_WORLDS[name], GRID.centres()
    phones = stream(seed, "toy phones").multinomial(PHONES, _mixture(CLUSTERS))
    machines = stream(seed, "toy machines").multinomial(round(flaws.machine_share * PHONES), _mixture(_ESTATE))
    tilt = flaws.customer_skew * (2 * x / GRID.bounds[2] - 1)
    appeal = 1 + np.array([1, -1, 0])[:operators] * tilt[:, None]
    customers = stream(seed, "toy customers").multinomial(phones + machines, appeal / appeal.sum(axis=1, keepdims=True))
    if operators == 1:  # nobody else reports the people that it lacks
        customers = np.rint(customers * appeal).astype(np.int64)
    activity = _uneven_activity(x, y) if world.has_uneven_activity else np.full(GRID.size, ACTIVITY)

    parts = []
    for operator in range(operators):
        random = stream(seed, f"toy network {operator}")
        plan = _plan(world, random)
        area = _areas(plan[:, :2], random) + AREAS * operator
        error = flaws.footprint_error * random.standard_normal((len(plan), 3))
        assumed = _cover(plan + np.pad(error, ((0, 0), (0, 2))))
        counted = draw_counters(sparse.csr_array(_cover(plan), dtype=float), customers[:, operator], activity, random)
        parts.append((plan[:, 0], plan[:, 1], np.full(len(plan), operator), area, assumed, *counted))
    mast_x, mast_y, operator_of, area, covers, active, idle = map(np.concatenate, zip(*parts, strict=True))
    cells = Cells(np.arange(1, len(area) + 1), mast_x, mast_y, operator_of, area)
    return CounterScenario(
        name,
        CellMaps(cells, GRID, sparse.csr_array(covers, dtype=float)),
        Counters.once(active, cells.sum_by_area(idle)),
        default_regions(GRID, shapely.box(*GRID.bounds)),
        TrueDensity(sparse.csr_array(phones[None], dtype=float)),
    )


def draw_counters(weight: sparse.csr_array, phones: Ints, activity: Floats, random: Generator) -> tuple[Floats, Floats]:
    """Return one operator's active and idle phones by cell, as in appendix A. Uncovered phones are lost.

    Each of a tile's `phones` picks a cell in proportion to `weight` (cells, tiles), and is active with the
    tile's `activity`.
    """
    left, rest = phones.copy(), weight.sum(axis=0)
    active, idle = np.zeros((2, weight.shape[0]))
    for cell in range(weight.shape[0]):
        entries = slice(*weight.indptr[cell : cell + 2])
        tiles, weights = weight.indices[entries], weight.data[entries]
        camped = random.binomial(left[tiles], weights / np.maximum(rest[tiles], weights))
        left[tiles] -= camped
        rest[tiles] -= weights
        active[cell] = random.binomial(camped, activity[tiles]).sum()
        idle[cell] = camped.sum() - active[cell]
    return active, idle


def _mixture(clusters: Floats) -> Floats:
    x, y = GRID.centres()
    density = np.sum(
        [share / sd**2 * np.exp(-((x - cx) ** 2 + (y - cy) ** 2) / (2 * sd**2)) for cx, cy, sd, share in clusters], 0
    )
    return density / density.sum()


def _uneven_activity(x: Floats, y: Floats) -> Floats:
    """Phones are busiest in the middle of each cluster, as they are in a business district."""
    distance = np.hypot(x - CLUSTERS[:, :1], y - CLUSTERS[:, 1:2]).min(axis=0)
    return 0.05 + 0.5 * np.exp(-0.5 * (distance / _BUSY_M) ** 2)


def _plan(world: ToyWorld, random: Generator) -> Floats:
    """Return each cell's x, y, radius, bearing and half width, (cells, 5), in metres and radians."""
    centres = np.column_stack(GRID.centres())
    appeal = _mixture(CLUSTERS * (1, 1, _MAST_SPREAD, 1))
    if world.has_thin_coverage:
        appeal = appeal * (np.linalg.norm(centres - CLUSTERS[-1, :2], axis=1) > _NO_MASTS_M)

    def places(count: int) -> Floats:
        # Systematic sampling, cluster by cluster, so that each gets its share of the masts.
        order = np.argsort(_nearest(centres, CLUSTERS[:, :2]) + random.random(GRID.size))
        picks = (np.arange(count) + random.random()) / count * appeal.sum()
        return centres[order[np.searchsorted(appeal[order].cumsum(), picks)]] + random.uniform(-50, 50, (count, 2))

    def discs(points: Floats, radii: tuple[float, float]) -> Floats:
        return np.column_stack([points, random.uniform(*radii, len(points)), np.tile([0, np.pi], (len(points), 1))])

    axis = (np.arange(_UMBRELLAS_PER_SIDE) + 0.5) * GRID.bounds[2] / _UMBRELLAS_PER_SIDE
    lattice = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    sectors = discs(places(world.masts), _SECTOR_RADII).repeat(3, axis=0)
    sectors[:, 3] = (random.uniform(0, 2 * np.pi, (world.masts, 1)) + 2 * np.pi / 3 * np.arange(3)).ravel()
    sectors[:, 4] = np.pi / 3
    umbrellas = discs(lattice + random.uniform(-400, 400, lattice.shape), _UMBRELLA_RADII)
    if world.has_thin_coverage:  # no umbrella's edge may cut through the cluster, or it would give it away
        distance = np.linalg.norm(umbrellas[:, :2] - CLUSTERS[-1, :2], axis=1)
        is_near = distance < umbrellas[:, 2] + _NO_EDGES_M
        umbrellas[is_near, 2] = np.maximum(umbrellas[:, 2], distance + _NO_EDGES_M)[is_near]
    return np.vstack([sectors, discs(places(world.discs), _DISC_RADII), umbrellas])


def _cover(plan: Floats) -> Bools:
    """Return the hard footprints, (cells, tiles). However wrong its plan, a cell keeps its nearest tile."""
    (x, y), (mast_x, mast_y, radius, bearing, half_width) = GRID.axes(), plan.T[:, :, None, None]
    east, north = x - mast_x, y[:, None] - mast_y
    distance = np.sqrt(east**2 + north**2)
    ahead = east * np.sin(bearing) + north * np.cos(bearing) >= distance * np.cos(half_width) - 1e-6
    covers = ((distance <= radius) & ahead).reshape(len(plan), -1)
    lost = ~covers.any(axis=1)
    covers[lost, GRID.tile_of(plan[lost, 0], plan[lost, 1])] = True
    return covers


def _areas(masts: Floats, random: Generator) -> Ints:
    """Group cells around five of the masts, which gives compact areas of unequal size."""
    return _nearest(masts, random.choice(np.unique(masts, axis=0), AREAS, replace=False))


def _nearest(points: Floats, seeds: Floats) -> Ints:
    return np.linalg.norm(points[:, None] - seeds, axis=2).argmin(axis=1)
