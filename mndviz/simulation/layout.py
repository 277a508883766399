"""The map, masts and market that a blueprint stands for."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.random import Generator
from scipy.optimize import brentq
from scipy.spatial import KDTree

from mndviz.radio.signal import strength
from mndviz.runtime.arrays import Floats
from mndviz.runtime.streams import stream
from mndviz.scenario.market import Market
from mndviz.scenario.network import Antenna
from mndviz.simulation.blueprint import Blueprint

OPERATORS = ("Aurora", "Borealis")
THRESHOLD_DBM = -85
_CORNERS = 48
_SAMPLES = 6000
_RELAXATIONS = 8
_WEAKEST_W, _STRONGEST_W = 1e-6, 1e6


@dataclass(frozen=True)
class Layout:
    """`centres` (regions, 2) is the middle of each region and of its settlement, most central first."""

    territory: shapely.Geometry
    regions: tuple[shapely.Geometry, ...]
    centres: Floats
    settlements: tuple[shapely.Geometry, ...]
    antennas: tuple[Antenna, ...]


def lay_out(blueprint: Blueprint) -> Layout:
    """Draw the map. Each part has its own random stream, so changing one choice leaves the others' parts."""
    side, seed = 1000 * blueprint.size, blueprint.seed
    territory = _outline(blueprint.shape, side, stream(seed, "outline"))
    centres = _spread(territory, blueprint.regions, stream(seed, "regions"))
    regions = _nearest_parts(territory, centres)
    radii = np.sqrt(shapely.area(regions)) * np.where(np.arange(len(regions)) == 0, 0.5, 0.25)
    settlements = shapely.buffer(shapely.points(centres), radii, quad_segs=4)
    antennas = [
        antenna
        for operator in OPERATORS[: blueprint.operators]
        for antenna in _antennas(blueprint, territory, operator, stream(seed, f"masts of {operator}"))
    ]
    return Layout(territory, regions, centres, tuple(settlements), tuple(antennas))


def market_of(blueprint: Blueprint) -> Market:
    """Return the market that comes nearest to the blueprint's shares of owners and of second phones."""
    if blueprint.operators == 1:
        return Market((blueprint.phone_share,), blueprint.second_phone_share)
    joining = 1 - math.sqrt(1 - blueprint.phone_share)

    def with_excess(excess: float) -> Market:
        return Market((joining + excess,) * 2, (joining + excess) ** 2 + 2 * excess)

    def surplus(excess: float) -> float:
        return with_excess(excess).second_phone_share - blueprint.second_phone_share

    # The second bound is where the market's own parameter for second phones reaches 1.
    most = min(joining, math.sqrt(2 + 2 * joining) - 1 - joining)
    excess = 0 if surplus(0) >= 0 else most if surplus(most) <= 0 else brentq(surplus, 0, most)
    market = with_excess(excess)
    return Market(market.shares, min(market.second_phone, 1))


def _outline(shape: str, side: float, random: Generator) -> shapely.Geometry:
    if shape == "square":
        return shapely.box(0, 0, side, side)
    angle = np.linspace(0, 2 * np.pi, _CORNERS, endpoint=False)
    radius = np.ones(_CORNERS)
    if shape == "natural":
        radius += sum(0.18 / lobes * np.cos(lobes * angle + random.uniform(0, 7)) for lobes in range(3, 7))
    corners = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return shapely.Polygon(np.round(side * (corners - corners.min(axis=0)) / np.ptp(corners, axis=0)))


def _spread(territory: shapely.Geometry, count: int, random: Generator) -> Floats:
    """Return evenly spaced points (Lloyd's algorithm), denser in the centre and sorted outwards from it."""
    side = territory.bounds[2]
    samples = random.uniform(0, side, (_SAMPLES, 2))
    samples = samples[shapely.contains_xy(territory, samples)]
    weight = 1 + 4 * np.exp(-((samples / side - 0.5) ** 2).sum(axis=1) / 0.05)
    points = random.choice(samples, count, replace=False, p=weight / weight.sum())
    for _ in range(_RELAXATIONS):
        nearest = KDTree(points).query(samples)[1]
        mass, x, y = (np.bincount(nearest, weight * values, count) for values in (1, *samples.T))
        points[mass > 0] = np.column_stack([x, y])[mass > 0] / mass[mass > 0, None]
    return points[np.argsort(np.linalg.norm(points - side / 2, axis=1))].round(1)


def _nearest_parts(territory: shapely.Geometry, points: Floats) -> tuple[shapely.Geometry, ...]:
    """Return the part of the territory that is nearest to each point."""
    if len(points) == 1:
        return (territory,)
    cells = shapely.voronoi_polygons(shapely.multipoints(points), extend_to=territory, ordered=True)
    return tuple(shapely.intersection(shapely.get_parts(cells), territory))


def _antennas(blueprint: Blueprint, territory: shapely.Geometry, operator: str, random: Generator) -> list[Antenna]:
    sites, antennas = _spread(territory, blueprint.sites, random), []
    for rank, ((x, y), part) in enumerate(zip(sites, _nearest_parts(territory, sites), strict=True)):
        mast = Antenna(
            id="",
            operator=operator,
            x=x,
            y=y,
            height=30,
            path_loss_exponent=3.8,
            min_strength=THRESHOLD_DBM,
            midpoint=THRESHOLD_DBM + 8,
            steepness=0.3,
            directional=rank < blueprint.sectored_sites,
            tilt=4,
            beam_vertical=14,
            capacity=2 * blueprint.persons,
            technology="3G" if blueprint.timing_advance == "3G" else "4G",
        )
        farthest = np.linalg.norm(shapely.get_coordinates(part) - (x, y), axis=1).max()
        power, first = _power_to_reach(mast, blueprint.overlap * farthest), int(random.integers(120))
        azimuths = range(first, 360, 120) if mast.directional else [0]
        antennas += [mast.model_copy(update={"power": power, "azimuth": azimuth}) for azimuth in azimuths]
    return antennas


def _power_to_reach(mast: Antenna, distance: float) -> float:
    """Return the watts that give the threshold at this distance, midway between two sectors."""
    bearing = np.radians([mast.azimuth + 60])
    dbm = strength(mast, mast.x + distance * np.sin(bearing), mast.y + distance * np.cos(bearing))[0]
    return float(f"{np.clip(mast.power * 10 ** ((THRESHOLD_DBM - dbm) / 10), _WEAKEST_W, _STRONGEST_W):.3g}")
