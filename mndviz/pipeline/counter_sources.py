"""Turning events, tables of counters and toy worlds into a `CounterScenario`."""

import numpy as np
import shapely

from mndviz.density.counters import Observation, count_events, under_scheme
from mndviz.density.maps import outline_maps, radio_maps
from mndviz.errors import InputError
from mndviz.pipeline.budget import LIMIT_GB
from mndviz.quality.density import true_density
from mndviz.radio.assumed import assumed_network
from mndviz.radio.footprints import Footprints, footprints, points_per_side
from mndviz.radio.signal import reach
from mndviz.runtime.cache import remember
from mndviz.scenario.counter_tables import CounterTables
from mndviz.scenario.counters import CellMaps, Cells, CounterScenario
from mndviz.scenario.events import Events
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Network
from mndviz.scenario.presence import Presence
from mndviz.scenario.scenario import Scenario
from mndviz.scenario.zones import Zones, default_regions
from mndviz.settings import Settings
from mndviz.settings.radio import RadioSettings
from mndviz.simulation.location_areas import with_location_areas
from mndviz.simulation.toy_worlds import AREAS, Flaws, toy_world

_BYTES_PER_TILE, _BYTES_PER_ENTRY = 400, 40
_USUAL_TILES_M = 10, 100, 250, 500, 1000, 2500, 5000, 10_000, 100_000
_SMALLEST_MAP_M, _USUAL_GB = 300, 0.8


def from_events(
    scenario: Scenario, network: Network, radio: Footprints, presence: Presence | None, settings: Settings
) -> CounterScenario:
    """Count a scenario's events, and map the cells of the assumed `network`."""
    density, events = settings.density, scenario.events
    cells = remember(_cells_in_areas, network)
    observation = Observation(
        density.scheme, density.window_before, density.window_after, density.call_share, settings.seed
    )
    return CounterScenario(
        scenario.name,
        remember(_event_maps, cells, radio, events),
        remember(count_events, events, cells, scenario.clock, observation, presence),
        scenario.regions,
        remember(true_density, scenario.truth, events, radio.grid) if scenario.truth else None,
    )


def from_tables(tables: CounterTables, settings: Settings) -> CounterScenario:
    """Put given cells on the grid."""
    grid = remember(_table_grid, tables, settings.grid.tile_size, settings.radio)
    return CounterScenario(
        tables.name,
        remember(_table_maps, tables, grid, settings.radio),
        remember(under_scheme, tables.counters, tables.cells, settings.density.scheme),
        remember(_table_regions, tables, grid),
        notes=tables.notes,
        crs=tables.crs,
    )


def from_toy_world(name: str, settings: Settings) -> CounterScenario:
    """Draw a toy world. Its phones stand still, so the joint scheme gives the same counters as the augmented."""
    density = settings.density
    flaws = Flaws(density.footprint_error, density.machine_share, density.customer_skew)
    world = remember(toy_world, name, settings.seed, density.operators, flaws)
    scheme = "augmented" if density.scheme == "joint" else density.scheme
    counters = remember(under_scheme, world.counters, world.maps.cells, scheme)
    return CounterScenario(name, world.maps, counters, world.regions, world.truth)


def _cells_in_areas(network: Network) -> Cells:
    """Where a plan names no location areas, make as many for each operator as the report's worlds have."""
    return Cells.of(network.model_copy(update={"antennas": with_location_areas(network.antennas, AREAS)}))


def _event_maps(cells: Cells, radio: Footprints, events: Events) -> CellMaps:
    return radio_maps(cells, radio, events.serving().per_cell(len(cells)) > 0)


def _table_grid(tables: CounterTables, side: float | None, radio: RadioSettings) -> Grid:
    """Return tiles of `side`. Unset, it is 100 m, or the next usual size at which the map is quickly made."""
    if side is None:
        west, south, east, north = tables.bounds
        is_tiny = max(east - west, north - south) < _SMALLEST_MAP_M
        grids = map(tables.grid, _USUAL_TILES_M[0 if is_tiny else 1 :])
        side = next((grid.dx for grid in grids if _gigabytes(tables, grid, radio) <= _USUAL_GB), _USUAL_TILES_M[-1])
    grid = tables.grid(side)
    if (gigabytes := _gigabytes(tables, grid, radio)) > LIMIT_GB:
        raise InputError(
            f"Footprints on {grid.size:,} tiles of {grid.dx:g} m would need about {gigabytes:,.1f} GB of memory, and "
            f"the limit is {LIMIT_GB:g} GB. Choose a larger grid.tile_size, or raise MNDVIZ_MEMORY_GB."
        )
    return grid


def _gigabytes(tables: CounterTables, grid: Grid, radio: RadioSettings) -> float:
    if tables.outlines is not None:
        entries = np.nansum(shapely.area(tables.outlines)) / (grid.dx * grid.dy)
    else:
        network = _assumed(tables, radio)
        windows = (grid.window_around(a.x, a.y, reach(a, network.handover)) for a in network.antennas)
        entries = sum((rows.stop - rows.start) * (columns.stop - columns.start) for rows, columns in windows)
        entries *= points_per_side(grid) ** 2 if radio.emission == "best_server" else 1
    return (_BYTES_PER_TILE * grid.size + _BYTES_PER_ENTRY * entries) / 1e9


def _assumed(tables: CounterTables, radio: RadioSettings) -> Network:
    return remember(
        assumed_network, tables.network, radio.path_loss_exponent, radio.power_change, radio.height, radio.height_of
    )


def _table_maps(tables: CounterTables, grid: Grid, radio: RadioSettings) -> CellMaps:
    if tables.outlines is not None:
        return outline_maps(tables.cells, tables.outlines, grid)
    soft = footprints(_assumed(tables, radio), grid, radio.emission)
    return radio_maps(tables.cells, soft, tables.counters.in_cell.sum(axis=0) > 0)


def _table_regions(tables: CounterTables, grid: Grid) -> Zones:
    if not tables.regions:
        return default_regions(grid, shapely.box(*grid.bounds))
    labels, shapes = zip(*tables.regions, strict=True)
    return Zones.from_shapes(np.array(labels, object), grid, shapes, fill=False)
