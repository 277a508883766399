"""The simulator's event files."""

import glob
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.formats.simulator.plan import Plan
from mndviz.formats.table import Table, read_table
from mndviz.runtime.arrays import Ints
from mndviz.scenario.events import NO_TIMING_ADVANCE, EventCode, Events

_BUSY_INSTANT = 10  # a log with this many rows at every instant does not fall silent by chance


def merged_files(plan: Plan) -> list[Path]:
    """Return the event file of each operator that has antennas."""
    operators = [name for name in plan.network.operators if plan.network.cells_of(name)]
    return [plan.folder / "output" / Path(f"AntennaInfo_MNO_{name}.csv").name for name in operators]


def per_antenna_files(plan: Plan) -> list[Path]:
    """Return one event file per antenna, or none unless all are there."""
    output = plan.folder / "output"
    found = [list(output.glob(f"Antenna{glob.escape(antenna.id)}_MNO_*.csv")) for antenna in plan.network.antennas]
    return [paths[0] for paths in found] if all(found) else []


def read_log(plan: Plan, paths: Sequence[Path]) -> pd.DataFrame:
    """Read event files into columns device, time, cell, code, timing_advance, x and y (NaN if blank)."""
    log = pd.concat([_read_rows(plan, path) for path in paths], ignore_index=True)
    if log.empty:
        raise InputError(f"{paths[0]}: there are no events.")
    return log


def events_of(log: pd.DataFrame) -> Events:
    """Return a log's events, without the true positions."""
    return Events.from_log(*(log[name].to_numpy() for name in ("device", "time", "cell", "code", "timing_advance")))


def _read_rows(plan: Plan, path: Path) -> pd.DataFrame:
    table, clock = read_table(path, "t"), plan.clock
    time = table.integers("t")
    table.require(np.isin(time, clock.times), "t", "is not one of the instants in simulation.xml")
    cell = pd.Index([int(antenna.id) for antenna in plan.network.antennas]).get_indexer(
        pd.Index(table.integers("Antenna ID"))
    )
    table.require(cell >= 0, "Antenna ID", "is not in the antennas' XML file")
    code = table.integers("Event Code")
    table.require(np.isin(code, list(EventCode)), "Event Code", "is not 0, 1, 2 or 3")
    # Calls do fall silent, at night.
    if path.name.startswith("AntennaInfo") and "calls" not in plan.root:
        _check_reaches_the_end(table, time, plan)
    ring = np.full(len(table), float(NO_TIMING_ADVANCE))
    if "TA" in table:
        logged = table.numbers("TA", may_be_empty=True)
        table.require(np.isnan(logged) | np.isin(logged, np.arange(2**12)), "TA", "is not a timing advance")
        ring = np.where(np.isnan(logged), ring, logged)
    device = table.integers(table.column("Device ID", "PhoneId"))
    position = {axis: table.numbers(axis, may_be_empty=True) if axis in table else np.nan for axis in "xy"}
    columns = {
        "device": device,
        "time": time,
        "cell": cell,
        "code": code,
        "timing_advance": ring.astype(np.int64),
    }
    return pd.DataFrame(columns | position)


def _check_reaches_the_end(table: Table, time: Ints, plan: Plan) -> None:
    """Catch a file that was cut between two rows."""
    rows = np.bincount(plan.clock.index_of(time))
    if 0 < len(rows) < plan.clock.count and rows[: max(len(rows) - 1, 1)].min() >= _BUSY_INSTANT:
        last = plan.clock.times[len(rows) - 1]
        table.fail(-1, f"events stop at t = {last}, but the run lasts until {plan.clock.last}; it looks truncated")
