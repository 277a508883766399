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
from mndviz.formats.tables.territory import Masts, Regions, lay_out
from mndviz.radio.learnt_reach import learn_reach, with_reach
from mndviz.runtime.spill import blocks
from mndviz.scenario.events import Events
from mndviz.scenario.ledger import Ledger
from mndviz.scenario.network import Network
from mndviz.scenario.scenario import Scenario
from mndviz.scenario.sizing import clock_for
from mndviz.scenario.zones import paint_land_use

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

    masts, regions = Masts.of(network, log.events if log else _NO_EVENTS), None
    if path := find_areas(folder, REGIONS):
        labels, shapes, ledger = read_regions(path, plan.projection, options)
        regions = Regions.among(masts, labels, shapes, path, notes)
        if log and masts.events[regions.are_beyond].any():
            log = log.without(regions.are_beyond, "are on a cell that reaches no region")
            masts = Masts.of(network, log.events)
        ledgers.append(ledger)
    events = log.events if log else _NO_EVENTS
    zones, grid, territory = lay_out(masts, regions, len(events.device_ids), notes)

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
    if register := read_register_files(folder, regions.given if regions else zones.labels, None, notes):
        ledgers += [Ledger(file, len(register.persons)) for file in register.source.split(" and ")]
        register = regions.completed(register) if regions else register
    clock = clock_for(events, log.calendar if log else None)
    return Scenario(
        name=name,
        territory=territory,
        grid=grid,
        clock=clock,
        network=network,
        events=events,
        regions=zones,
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
