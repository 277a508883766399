"""The simplest baseline: a device is at the tower that serves it."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from mndviz.radio.emission import Emission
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


def _nearest_cells(events: Events, clock: Clock) -> Ints:
    """Return the cell of the nearest event, the earlier of two, as (devices, times); -1 without events."""
    cells = np.full((len(events.device_ids), clock.count), -1)
    ends, times = np.searchsorted(events.device, np.arange(len(cells) + 1)), clock.times
    for device in np.flatnonzero(np.diff(ends)):
        own = slice(ends[device], ends[device + 1])
        midway = (events.time[own][1:] + events.time[own][:-1]) / 2
        cells[device] = events.cell[own][np.searchsorted(midway, times)]
    return cells


def _voronoi_dispersion(towers: Floats, grid: Grid) -> Floats:
    sites, site_of = np.unique(towers, axis=0, return_inverse=True)
    distance, nearest = KDTree(sites).query(np.column_stack(grid.centres()))
    tiles = np.maximum(np.bincount(nearest, minlength=len(sites)), 1)
    within_tile = (grid.dx**2 + grid.dy**2) / 12
    return np.sqrt(np.bincount(nearest, distance**2, len(sites)) / tiles + within_tile)[site_of]
