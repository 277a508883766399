"""The likelihood of each observed event in each tile (ESSnet I.3, 3.4 and A.2)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from mndviz.radio.coverage import coverage, strength_map
from mndviz.radio.footprints import LEAST_CHANCE, Footprints, points_per_side
from mndviz.radio.patches import Patch, overlap
from mndviz.radio.readings import Observation, Reading, observe
from mndviz.radio.territory import Territory
from mndviz.radio.timing_advance import RING_WIDTH_M, within_rings
from mndviz.runtime.arrays import Bools, Ints
from mndviz.runtime.spill import piece
from mndviz.scenario.events import NO_TIMING_ADVANCE, Events
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Antenna, Network


@dataclass(frozen=True, eq=False)
class Emission:
    """The events that locate a device, and their likelihoods.

    Events that say the same share a `symbol`, which indexes `likelihoods`, the patches of P(event | tile), and
    the four arrays below. `is_stand_in`: the likelihood replaces one that was 0 everywhere. `cell`: which serves.
    `operator`: whose it is. `reading`: a number that symbols share if a phone on one spot would give both; it is
    negative where antennas were full. `ignored_cells` lists the cell of each event on an antenna that is switched off.
    """

    grid: Grid
    events: Events
    symbol: Ints
    likelihoods: tuple[Patch, ...]
    is_stand_in: Bools
    cell: Ints
    operator: Ints
    reading: Ints
    ignored_cells: Ints

    def chunks(self) -> Iterator[tuple[Events, Ints]]:
        """Yield each of `Events.chunks` with its symbols."""
        symbols = (piece(self.symbol, rows) for _, rows in self.events.spans())
        return zip(self.events.chunks(), symbols, strict=True)


def emission(
    events: Events,
    network: Network,
    footprints: Footprints,
    use_timing_advance: bool,
    use_side_events: bool = False,
    territory: Territory | None = None,
) -> Emission:
    """Return the likelihood of every event. None of them is 0 everywhere.

    Where footprints are shares of a tile's area, only the area on the `territory` counts.
    """
    is_active = np.array([antenna.active for antenna in network.antennas])
    observed = observe(events.on_cells(is_active), use_timing_advance, use_side_events)
    grid, fine = footprints.grid, points_per_side(footprints.grid)

    @cache
    def best_server(cell: int) -> Patch:
        patch = footprints.at_points[cell]
        patch = territory.weighted(patch, footprints.parts) if territory else patch
        repeats = fine // footprints.parts
        return Patch(patch.window, patch.values.repeat(repeats, axis=0).repeat(repeats, axis=1))

    @cache
    def crowded(refusing: tuple[int, ...], serving: int) -> Patch:
        """Where one of the refusing cells is the best, and all the cells are in range."""
        ranges = [coverage(network.antennas[cell], network.handover, grid, fine) for cell in {*refusing, serving}]
        window = overlap(found.window for found in ranges)
        values = np.sum([best_server(cell).within(window, fine) for cell in refusing], axis=0)
        for found in ranges:
            values = values * (Patch(found.window, found.appeal).within(window, fine) > -np.inf)
        return Patch(window, values)

    def likelihood(main: Reading, refused: tuple[Reading, ...], detached: tuple[Reading, ...]) -> Patch:
        base = crowded(tuple(cell for cell, _ in refused), main.cell) if refused else best_server(main.cell)
        return _on_rings(base, network, grid, {main, *refused, *detached})

    likelihoods, is_stand_in = [], []
    for main, refused, detached in observed.distinct:
        patch = likelihood(main, refused, detached)
        if not patch.values.size and (refused or detached):
            patch = likelihood(main, (), ())
        is_stand_in.append(patch.values.size == 0)
        likelihoods.append(_stand_in(network, grid, main) if is_stand_in[-1] else patch)
    cells = [main.cell for main, _, _ in observed.distinct]
    operator = [network.operators.index(network.antennas[cell].operator) for cell in cells]
    return Emission(
        grid,
        observed.events,
        observed.symbol,
        tuple(likelihoods),
        np.array(is_stand_in, bool),
        np.array(cells, np.int64),
        np.array(operator, np.int64),
        _reading_numbers(observed.distinct),
        events.on_cells(~is_active).serving().cell,
    )


def _on_rings(at_points: Patch, network: Network, grid: Grid, readings: Iterable[Reading]) -> Patch:
    rings = [(network.antennas[cell], ring) for cell, ring in sorted(readings) if ring != NO_TIMING_ADVANCE]
    return within_rings(at_points, points_per_side(grid), grid, rings, LEAST_CHANCE if rings else 0.0)


def _reading_numbers(observations: tuple[Observation, ...]) -> Ints:
    numbers: dict[Reading, int] = {}
    found = [
        -1 - symbol if refused else numbers.setdefault(main, len(numbers))
        for symbol, (main, refused, _) in enumerate(observations)
    ]
    return np.array(found, np.int64)


def _stand_in(network: Network, grid: Grid, reading: Reading) -> Patch:
    """Place an event that the assumed network cannot produce: on its ring, or where the antenna is strongest."""
    antenna: Antenna = network.antennas[reading.cell]
    if reading.ring != NO_TIMING_ADVANCE:
        window = grid.window_around(antenna.x, antenna.y, (reading.ring + 1) * RING_WIDTH_M[antenna.technology])
        anywhere = np.ones([points_per_side(grid) * (side.stop - side.start) for side in window])
        patch = _on_rings(Patch(window, anywhere), network, grid, [reading])
        if patch.values.size:
            return patch
    dbm = strength_map(antenna, grid)
    return Patch((slice(0, grid.ny), slice(0, grid.nx)), (dbm == dbm.max()).astype(float)).trimmed()
