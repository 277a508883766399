"""The likelihood of each observed event in each tile (ESSnet I.3, 3.4 and A.2)."""

from dataclasses import dataclass

import numpy as np

from mndviz.radio.coverage import strength_map
from mndviz.radio.footprints import LEAST_CHANCE, Footprints, points_per_side
from mndviz.radio.patches import Patch, subdivided
from mndviz.radio.timing_advance import RING_WIDTH_M, ring_shares
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.scenario.events import NO_TIMING_ADVANCE, Events
from mndviz.scenario.grid import Grid, Window, block_mean
from mndviz.scenario.network import Antenna, Network

_RINGS_PER_CELL = 2**13  # packs a cell and a ring into one number


@dataclass(frozen=True, eq=False)
class Emission:
    """The events that locate a device, and their likelihoods.

    Events with the same cell and timing advance share a `symbol`, which indexes `likelihoods`, the
    patches of P(event | tile), and `is_stand_in`. A stand-in replaces a likelihood that was 0
    everywhere. `ignored_cells` lists the cell of each event on an antenna that is switched off.
    """

    grid: Grid
    events: Events
    symbol: Ints
    likelihoods: tuple[Patch, ...]
    is_stand_in: Bools
    ignored_cells: Ints
    operator: Ints
    reading: Ints


def emission(events: Events, network: Network, footprints: Footprints, use_timing_advance: bool) -> Emission:
    """Return the likelihood of every serving event. None of them is 0 everywhere."""
    serving = events.serving()
    is_active = np.array([antenna.active for antenna in network.antennas])[serving.cell]
    used = serving.where(is_active)
    ring = used.timing_advance if use_timing_advance else NO_TIMING_ADVANCE
    kinds, symbol = np.unique(used.cell * _RINGS_PER_CELL + ring + 1, return_inverse=True)
    cells, rings = kinds // _RINGS_PER_CELL, kinds % _RINGS_PER_CELL - 1

    likelihoods, is_stand_in = [], []
    for cell in np.unique(cells):
        antenna, its_rings = network.antennas[cell], rings[cells == cell]
        found = [footprints.of(cell)] if its_rings[0] == NO_TIMING_ADVANCE else []
        if its_rings[-1] != NO_TIMING_ADVANCE:
            found += _within_rings(antenna, footprints, cell, its_rings[len(found) :])
        for patch, its_ring in zip(found, its_rings, strict=True):
            is_stand_in.append(patch.values.size == 0)
            likelihoods.append(_stand_in(antenna, footprints.grid, its_ring) if is_stand_in[-1] else patch)
    operator = np.array([network.operators.index(antenna.operator) for antenna in network.antennas])
    return Emission(
        footprints.grid,
        used,
        symbol,
        tuple(likelihoods),
        np.array(is_stand_in, bool),
        serving.cell[~is_active],
        operator[cells],
        kinds,
    )


def _within_rings(antenna: Antenna, footprints: Footprints, cell: int, rings: Ints) -> list[Patch]:
    """Return P(cell, ring | tile) for each ring: the footprint times the ring, averaged over the tile."""
    footprint, parts = footprints.at_points[cell], points_per_side(footprints.grid)
    repeats = parts // footprints.parts
    at_points = footprint.values.repeat(repeats, axis=0).repeat(repeats, axis=1)
    return _ring_patches(antenna, rings, footprints.grid, footprint.window, at_points)


def _ring_patches(antenna: Antenna, rings: Ints, grid: Grid, window: Window, weights: Floats | float) -> list[Patch]:
    parts = points_per_side(grid)
    shares = ring_shares(antenna, rings, grid.subdivided(parts), subdivided(window, parts))
    means = (block_mean(share * weights, parts) for share in shares)
    return [Patch(window, np.where(mean >= LEAST_CHANCE, mean, 0)).trimmed() for mean in means]


def _stand_in(antenna: Antenna, grid: Grid, ring: int) -> Patch:
    """Place an event that the assumed network cannot produce: on its ring, or where the antenna is strongest."""
    if ring != NO_TIMING_ADVANCE:
        window = grid.window_around(antenna.x, antenna.y, (ring + 1) * RING_WIDTH_M[antenna.technology])
        (patch,) = _ring_patches(antenna, np.array([ring]), grid, window, 1.0)
        if patch.values.size:
            return patch
    dbm = strength_map(antenna, grid)
    return Patch((slice(0, grid.ny), slice(0, grid.nx)), (dbm == dbm.max()).astype(float)).trimmed()
