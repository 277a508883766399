"""Ways to locate a device from one event alone: at the tower that serves it, or by prior x likelihood."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial import KDTree

from mndviz.density.counters import proxy_cells
from mndviz.geolocation.locations import describe
from mndviz.radio.emission import Emission
from mndviz.radio.patches import Patch, as_matrix
from mndviz.radio.priors import Prior
from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.clock import Clock
from mndviz.scenario.events import Events
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Network


@dataclass(frozen=True, eq=False)
class Positions:
    """`x`, `y` and the root mean square dispersion about them, each (devices, times), in metres."""

    x: Floats
    y: Floats
    rmsd: Floats


def nearest_tower(emission: Emission, network: Network, clock: Clock) -> Positions:
    """Place each device at the tower of its event nearest in time, or without events at the grid's centre.

    The dispersion is that of the tower's Voronoi area about the tower.
    """
    grid = emission.grid
    towers = np.array([(antenna.x, antenna.y) for antenna in network.antennas])
    dispersion = np.zeros(len(towers))
    for cells in map(network.cells_of, network.operators):
        if cells:
            dispersion[cells] = _voronoi_dispersion(towers[cells], grid)
    west, south, east, north = grid.bounds
    nowhere = (west + east) / 2, (south + north) / 2, np.hypot(east - west, north - south) / np.sqrt(12)
    by_cell = np.vstack([np.column_stack([towers, dispersion]), nowhere])
    return Positions(*by_cell.T[:, _nearest_cells(emission.events, clock)])


def static_positions(emission: Emission, prior: Prior, clock: Clock) -> Positions:
    """Return the centre and dispersion of prior x likelihood for each device's event nearest in time.

    Like the nearest tower, it bridges silence with that event, so its cost does not grow with the grid.
    A device without events keeps the prior, and an event that the prior rules out keeps its likelihood.
    """
    grid, events = emission.grid, emission.events
    anywhere = Patch(np.s_[0 : grid.ny, 0 : grid.nx], np.ones(grid.shape))

    def posterior(likelihood: Patch) -> Patch:
        product = likelihood.values * prior.probability[likelihood.window]
        weights = product if product.any() else likelihood.values
        return Patch(likelihood.window, weights / weights.sum())

    x, y, rmsd, _ = describe(as_matrix([posterior(patch) for patch in (*emission.likelihoods, anywhere)], grid), grid)
    symbol = _nearest_cells(replace(events, cell=emission.symbol), clock)
    return Positions(x[symbol], y[symbol], rmsd[symbol])


def _nearest_cells(events: Events, clock: Clock) -> Ints:
    """Return the cell of the nearest event, the earlier of two, as (devices, times); -1 without events."""
    return proxy_cells(events, np.arange(len(events.device_ids)), clock.times, np.inf, np.inf)


def _voronoi_dispersion(towers: Floats, grid: Grid) -> Floats:
    sites, site_of = np.unique(towers, axis=0, return_inverse=True)
    distance, nearest = KDTree(sites).query(np.column_stack(grid.centres()))
    tiles = np.maximum(np.bincount(nearest, minlength=len(sites)), 1)
    within_tile = (grid.dx**2 + grid.dy**2) / 12
    return np.sqrt(np.bincount(nearest, distance**2, len(sites)) / tiles + within_tile)[site_of]
