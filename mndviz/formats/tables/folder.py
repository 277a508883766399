"""Putting a folder of tables together into a scenario."""

import tempfile
from pathlib import Path

import numpy as np
import shapely

from mndviz.errors import InputError
from mndviz.formats.register import read_register_files
from mndviz.formats.subscribers import read_subscribers
from mndviz.formats.table import find_table
from mndviz.formats.tables.areas import find_areas, read_land_use, read_regions
from mndviz.formats.tables.cells import CellPlan, read_cells
from mndviz.formats.tables.events import read_events
from mndviz.formats.tables.fixes import read_fixes
from mndviz.formats.tables.layouts import CELLS, EVENTS, LAND_USE, PRIOR, REGIONS, TRUTH
from mndviz.formats.tables.options import read_options
from mndviz.formats.tables.prior import read_prior
from mndviz.radio.learnt_reach import learn_reach, site_spacing, with_reach
from mndviz.radio.signal import reach
from mndviz.runtime.arrays import Array, Bools, Floats
from mndviz.runtime.spill import blocks
from mndviz.scenario.events import Events
from mndviz.scenario.grid import Grid
from mndviz.scenario.ledger import Ledger
from mndviz.scenario.network import Network
from mndviz.scenario.scenario import Scenario
from mndviz.scenario.sizing import clock_for, grid_for
from mndviz.scenario.zones import Zones, default_regions, paint_land_use
from mndviz.settings.data import USUAL_MIN_DEVICES

_NO_EVENTS = Events.from_log(*np.zeros((5, 0), np.int64))


def holds_tables(folder: Path) -> bool:
    """Say whether a folder is a table scenario, or meant as one."""
    return not (folder / "simulation.xml").exists() and any(find_table(folder, *kind.stems) for kind in (CELLS, EVENTS))


def find_cells(folder: Path) -> Path:
    """Return the file of a table scenario's cells."""
    if path := find_table(folder, *CELLS.stems):
        return path
    raise InputError(f"{folder}: there is no cells.csv, cells.parquet or cells.xlsx.")


def read_lone_plan(path: Path) -> Scenario:
    """Read a file of cells, and nothing that lies beside it."""
    with tempfile.TemporaryDirectory(prefix="mndviz-") as empty:
        return read_table_scenario(Path(empty), path.stem, path)


def read_table_scenario(folder: Path, name: str, cells: Path | None = None) -> Scenario:
    """Read a table scenario, whose `cells` may lie elsewhere. Without events it can be checked, but not run."""
    options = read_options(folder)
    plan = read_cells(cells or find_cells(folder), options)
    notes, ledgers = list(plan.notes), [plan.ledger]
    log = read_events(path, plan, options, notes) if (path := find_table(folder, *EVENTS.stems)) else None
    network = _with_learnt_reach(plan, log.events if log else _NO_EVENTS, notes)

    masts, labels, shapes = _masts(network), None, None
    if path := find_areas(folder, REGIONS):
        labels, shapes, ledger = read_regions(path, plan.projection, options)
        is_beyond = _beyond_regions(masts, shapes, path, notes)
        log = log and log.without(is_beyond, "are on a cell that reaches no region")
        ledgers.append(ledger)
    events = log.events if log else _NO_EVENTS
    grid = _grid(network, masts, events, shapes)
    territory = shapely.box(*grid.bounds)
    if labels is None or shapes is None:
        regions = _made_up_regions(grid, len(events.device_ids), notes)
    else:
        regions, territory = _regions_on(grid, labels, shapes, notes)

    patches: list[tuple[str, shapely.Geometry]] = []
    if path := find_areas(folder, LAND_USE):
        patches, ledger = read_land_use(path, plan.projection, options)
        ledgers.append(ledger)
    weights = fixes = None
    if path := find_table(folder, *PRIOR.stems):
        weights, ledger = read_prior(path, grid, plan.projection, options, notes)
        ledgers.append(ledger)
    if log and (path := find_table(folder, *TRUTH.stems)):
        fixes, ledger = read_fixes(path, events.device_ids, log.calendar, plan.projection, options, notes)
        ledgers.append(ledger)
    register = read_register_files(folder, regions, None, notes)
    ledgers += [Ledger(file, len(regions)) for file in (register.source.split(" and ") if register else ())]
    clock = clock_for(events, log.calendar if log else None)
    return Scenario(
        name=name,
        territory=territory,
        grid=grid,
        clock=clock,
        network=network,
        events=events,
        regions=regions,
        land_use=paint_land_use(grid, territory, patches),
        second_phone_share=options.second_phone_share,
        register=register,
        truth=fixes.at(clock, events.device_ids) if fixes else None,
        notes=tuple(notes),
        description=options.description,
        is_irregular=any((time % clock.step).any() for (time,) in blocks(events.time)),
        crs=plan.projection.crs,
        subscribers=read_subscribers(folder, events.device_ids) if log else None,
        tile_weights=weights,
        fixes=fixes,
        ledgers=(*([log.account.ledger()] if log else []), *ledgers),
    )


def _with_learnt_reach(plan: CellPlan, events: Events, notes: list[str]) -> Network:
    network, is_silent = plan.network, ~plan.has_reach
    if not is_silent.any():
        return network
    metres = learn_reach(network, events)
    notes.append(
        f"{is_silent.sum():,} cells have no range. Theirs was learnt from the spacing of the masts and from "
        f"handovers; the median is {np.median(metres[is_silent]):,.0f} m."
    )
    antennas = (
        with_reach(antenna, own) if lacks else antenna
        for antenna, own, lacks in zip(network.antennas, metres.tolist(), is_silent, strict=True)
    )
    return network.model_copy(update={"antennas": tuple(antennas)})


def _masts(network: Network) -> Floats:
    """Return x, y and reach, each (antennas,)."""
    return np.array([(antenna.x, antenna.y, reach(antenna, network.handover)) for antenna in network.antennas]).T


def _beyond_regions(masts: Floats, shapes: Array, path: Path, notes: list[str]) -> Bools:
    x, y, metres = masts
    away = shapely.STRtree(shapes).query_nearest(shapely.points(x, y), return_distance=True, all_matches=False)[1]
    if (away > metres).all():
        raise InputError(f"{path}: no region lies near any cell; check its projection, and the order of lon and lat.")
    if away.any():
        notes.append(
            f"{(away > 0).sum():,} cells stand outside every region. {(away > metres).sum():,} of them reach none; "
            "devices on the others count in the nearest."
        )
    return away > metres


def _grid(network: Network, masts: Floats, events: Events, shapes: Array | None) -> Grid:
    """Cover the cells that have events, as far as they plausibly serve, but no more than the regions."""
    used = np.flatnonzero(events.per_cell(len(network.antennas))) if len(events) else np.arange(len(network.antennas))
    x, y, metres = masts[:, used]
    spacing = site_spacing(network, events)[used]
    margin = metres if shapes is not None else np.minimum(metres, 2 * spacing)
    low, high = np.min([x - margin, y - margin], axis=1), np.max([x + margin, y + margin], axis=1)
    if shapes is not None:
        bounds = shapely.total_bounds(shapes)
        low, high = np.maximum(low, bounds[:2]), np.minimum(high, bounds[2:])
    return grid_for((low[0], low[1], high[0], high[1]), float(np.median(spacing)))


def _made_up_regions(grid: Grid, devices: int, notes: list[str]) -> Zones:
    """A few devices get very many output times, at each of which every further region would cost memory."""
    whole = shapely.box(*grid.bounds)
    if devices < USUAL_MIN_DEVICES:
        notes.append("There is no file of regions, and there are few devices, so the map is one region.")
        return Zones(np.array([1]), grid, np.zeros(grid.size, np.int64), (whole,))
    notes.append("There is no file of regions, so the map is cut into three by three blocks.")
    return default_regions(grid, whole)


def _regions_on(grid: Grid, labels: Array, shapes: Array, notes: list[str]) -> tuple[Zones, shapely.Geometry]:
    on_map = shapely.intersection(shapes, shapely.box(*grid.bounds))
    regions = Zones.from_shapes(labels, grid, list(on_map), fill=True)
    if empty := len(labels) - len(np.unique(regions.zone)):
        notes.append(
            f"{empty:,} regions are tiny, or beyond the reach of every cell with events; they count no device."
        )
    return regions, shapely.union_all(on_map[shapely.area(on_map) > 0])
