"""Putting a simulator folder together into a scenario."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from mndviz.errors import InputError
from mndviz.formats.register import read_register_files
from mndviz.formats.simulator import event_log, truth_log
from mndviz.formats.simulator.extras import PHONES_FILE, with_extras
from mndviz.formats.simulator.plan import FORMAT_ELEMENT, Plan, read_grid, read_plan
from mndviz.formats.simulator.recipe import LARGEST_SEED, read_conditions, read_recipe
from mndviz.formats.subscribers import read_subscribers
from mndviz.formats.zones import read_land_use, read_region_map, read_region_tiles, snap_to_tiles
from mndviz.scenario.auxiliary import Register
from mndviz.scenario.events import EventCode, Events
from mndviz.scenario.ledger import Ledger, SetAside
from mndviz.scenario.scenario import Scenario, register_from_truth
from mndviz.scenario.truth import Truth
from mndviz.scenario.zones import Zones, default_regions, paint_land_use
from mndviz.simulation.simulate import simulate


def read_folder(folder: Path, name: str, seed: int | None = None) -> Scenario:
    """Read a scenario folder, or simulate it if it has no output."""
    plan = read_plan(folder)
    if not _has_output(plan):
        return simulate_plan(plan, name, seed)
    notes = [] if seed is None else ["The seed has no effect, because the scenario holds its own output."]
    plan = replace(plan, grid=read_grid(plan.output_file("grid_file", "grid.csv"), plan.territory))
    regions = _read_regions(plan, notes)
    events, truth, ledger = _read_output(plan, notes)
    if truth and (folder / "output" / PHONES_FILE).exists():  # Only our own simulator writes it.
        truth = replace(truth, conditions=read_conditions(plan, regions))
        if truth.has_everyone:
            truth = with_extras(truth, folder / "output", len(plan.network.operators))
    derived = register_from_truth(truth, events, regions) if truth and truth.has_everyone else None
    register = read_register_files(folder, regions.labels, derived, notes)
    scenario = _assemble(plan, name, regions, _read_land_use(plan), events, register, truth, notes)
    return replace(scenario, ledgers=(ledger,))


def simulate_plan(plan: Plan, name: str, seed: int | None) -> Scenario:
    """Simulate a configuration, whatever output its folder holds."""
    if seed is not None and not 0 <= seed <= LARGEST_SEED:
        raise InputError(f"The seed must be from 0 to {LARGEST_SEED:,}, not {seed}.")
    notes: list[str] = []
    if (plan.folder / "output").exists() and not _has_output(plan):
        notes.append("The folder output holds no tables, so the scenario was simulated.")
    # A written scenario gives its regions by tile, and must load back the same.
    regions = snap_to_tiles(drawn := _read_regions(plan, notes), plan.grid)
    if len(regions) < len(drawn):
        notes.append(f"{len(drawn) - len(regions)} regions hold no tile's centre, and were left out.")
    land_use, recipe = _read_land_use(plan), read_recipe(plan, regions, seed)
    try:
        truth, events, derived = simulate(recipe, plan.territory, land_use, regions, plan.clock, plan.network)
    except InputError as error:
        raise InputError(f"{plan.folder}: {error}") from None
    # A register beside an earlier output counts that run's persons.
    register = derived if _has_output(plan) else read_register_files(plan.folder, regions.labels, derived, notes)
    return _assemble(plan, name, regions, land_use, events, register, truth, notes)


def _has_output(plan: Plan) -> bool:
    return any(plan.folder.glob("output/*.csv"))


def _assemble(
    plan: Plan,
    name: str,
    regions: Zones,
    land_use: Zones,
    events: Events,
    register: Register | None,
    truth: Truth | None,
    notes: list[str],
) -> Scenario:
    return Scenario(
        name=name,
        territory=plan.territory,
        grid=plan.grid,
        clock=plan.clock,
        network=plan.network,
        events=events,
        regions=regions,
        land_use=land_use,
        second_phone_share=plan.market.second_phone_share,
        register=register,
        truth=truth,
        notes=tuple(notes),
        description=" ".join(plan.root.text("description", "").split()),
        is_simulated=True,
        subscribers=read_subscribers(plan.folder, events.device_ids),
    )


def _read_output(plan: Plan, notes: list[str]) -> tuple[Events, Truth | None, Ledger]:
    """Read the events, and the truth that belongs to them. Published folders can mix two runs."""
    merged, per_antenna = event_log.merged_files(plan), event_log.per_antenna_files(plan)
    log = event_log.read_log(plan, merged if all(map(Path.exists, merged)) else per_antenna or merged)
    truth = None
    if (path := plan.output_file("persons_file", "persons.csv")).exists():
        truth = truth_log.read_persons(path, plan.clock)
        if truth and per_antenna and not truth_log.belongs_to(truth, log, plan.clock):
            other_log = event_log.read_log(plan, per_antenna)
            if truth_log.belongs_to(truth, other_log, plan.clock):
                log = other_log
                notes.append("The merged event files are from another run; the per-antenna files were read instead.")
        if not (truth and truth_log.belongs_to(truth, log, plan.clock)):
            truth = None
            notes.append(f"{path.name} is from another run: it disagrees with the events, and is not used.")
    if truth is None and (truth := truth_log.truth_from_log(log, plan.clock)):
        notes.append("The truth is the position logged with each event, so it covers phone owners only.")

    is_repeat = log.code.isin([EventCode.ATTACHED, EventCode.STILL_ATTACHED]) & log.duplicated(
        ["device", "time", "cell", "code"]
    )
    repeats = (SetAside("repeat another event", int(is_repeat.sum())),) if is_repeat.any() else ()
    return event_log.events_of(log[~is_repeat]), truth, Ledger("event files", int((~is_repeat).sum()), repeats)


def _read_regions(plan: Plan, notes: list[str]) -> Zones:
    by_tile, by_outline = plan.folder / "regions.csv", plan.folder / "map.xml"
    if by_tile.exists():
        regions = read_region_tiles(by_tile, plan.grid, plan.territory)
        if by_outline.exists() and FORMAT_ELEMENT in plan.root:
            # We write both. While they agree, the map has the better outlines.
            smooth = snap_to_tiles(read_region_map(by_outline, plan.grid), plan.grid)
            if np.array_equal(smooth.labels[smooth.zone], regions.labels[regions.zone]):
                return smooth
        return regions
    if by_outline.exists():
        return read_region_map(by_outline, plan.grid)
    notes.append("There is no regions.csv or map.xml, so the map is cut into three by three blocks.")
    return default_regions(plan.grid, plan.territory)


def _read_land_use(plan: Plan) -> Zones:
    path = plan.folder / "land_use.csv"
    return (
        read_land_use(path, plan.grid, plan.territory) if path.exists() else paint_land_use(plan.grid, plan.territory)
    )
