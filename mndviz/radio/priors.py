"""Prior location probabilities (ESSnet I.3, 3.8)."""

from dataclasses import dataclass

import numpy as np

from mndviz.errors import InputError
from mndviz.radio import signal
from mndviz.radio.coverage import strength_map
from mndviz.runtime.arrays import Floats
from mndviz.scenario.auxiliary import TileWeights
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Network
from mndviz.scenario.zones import LAND_USES, Zones
from mndviz.settings.priors import LandUseSettings, PriorSettings


@dataclass(frozen=True, eq=False)
class Prior:
    """`probability` (rows, columns) of each tile; it sums to 1."""

    probability: Floats


def uniform_prior(grid: Grid) -> Prior:
    """Return 1 / tiles everywhere (3.8a)."""
    return Prior(np.full(grid.shape, 1 / grid.size))


def land_use_density(land_use: Zones, grid: Grid, weights: LandUseSettings) -> Floats:
    """Return Σ class weight x share of the tile in that class, (rows, columns). Off the territory it is 0."""
    by_class = np.array([*(getattr(weights, use) for use in LAND_USES), 0])  # NO_ZONE indexes the last
    return by_class[land_use.sample(grid)].mean(axis=0).reshape(grid.shape)


def land_use_prior(land_use: Zones, grid: Grid, weights: LandUseSettings) -> Prior:
    """Return the prior in proportion to `land_use_density` (3.8b)."""
    return _scaled(
        land_use_density(land_use, grid, weights),
        "land-use prior",
        "give some class on the map a weight, or choose smaller tiles",
    )


def table_prior(weights: TileWeights, grid: Grid) -> Prior:
    """Return the prior in proportion to a table of tiles."""
    return _scaled(weights.on(grid), "prior from the table of tiles", "none of them is on the map")


def network_prior(network: Network, grid: Grid) -> Prior:
    """Return the prior in proportion to the summed dominance of all active cells (3.8c)."""
    total = np.zeros(grid.shape)
    for antenna in network.antennas:
        if antenna.active:
            total += signal.dominance(antenna, strength_map(antenna, grid))
    return _scaled(total, "network prior", "no antenna's signal reaches the map")


def composite_prior(weights: PriorSettings, grid: Grid, land_use: Prior | None, network: Prior | None) -> Prior:
    """Mix the three priors (3.8d). One whose weight is 0 need not be given."""
    parts = (weights.uniform, uniform_prior(grid)), (weights.land_use, land_use), (weights.network, network)
    mixed = np.sum([weight * prior.probability for weight, prior in parts if prior], axis=0)
    return Prior(mixed / mixed.sum())


def _scaled(density: Floats, name: str, cause: str) -> Prior:
    if not density.any():
        raise InputError(f"The {name} is 0 in every tile: {cause}.")
    return Prior(density / density.sum())
