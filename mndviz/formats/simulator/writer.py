"""Writing a simulated scenario as a version 1.3 folder."""

import os
import re
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from mndviz.errors import InputError
from mndviz.formats.loading import scenario_folder
from mndviz.formats.output_folder import replacing
from mndviz.formats.register import RATE_COLUMN, RATE_FILE, REGISTER_COLUMN, REGISTER_FILE
from mndviz.formats.simulator.extras import extra_tables
from mndviz.formats.simulator.folder import simulate_plan
from mndviz.formats.simulator.output_tables import (
    antenna_table,
    cell_table,
    event_table,
    grid_table,
    handover_measure,
    person_table,
)
from mndviz.formats.simulator.plan import FORMAT, FORMAT_ELEMENT, Plan, antennas_file, map_file, read_plan
from mndviz.formats.simulator.recipe import read_configuration
from mndviz.formats.text import read_text
from mndviz.formats.xml import put, read_xml, to_bytes
from mndviz.scenario.network import Antenna
from mndviz.scenario.scenario import Scenario
from mndviz.scenario.truth import Truth
from mndviz.simulation.people import DECIMALS

MOST_SIGNAL_VALUES = 200_000_000


def simulate_to_folder(
    config: str | os.PathLike[str], out: str | os.PathLike[str], seed: int | None = None
) -> Scenario:
    """Simulate a bundled name, folder or zip, write its inputs and output to `out`, and return it.

    Raises:
        InputError: if the configuration cannot be used, or `out` cannot be written.
    """
    with scenario_folder(config) as (folder, name):
        plan = read_plan(folder)
        _check_writable(plan)
        scenario = simulate_plan(plan, name, seed)
        assert scenario.truth and scenario.truth.conditions
        with replacing(Path(out), "scenario") as target:
            _write_configuration(plan, scenario.truth.conditions.seed, target)
            _write_regions(scenario, target)
            (target / "output").mkdir()
            _write_output(scenario, scenario.truth, target / "output")
    return scenario


def _check_writable(plan: Plan) -> None:
    if (values := plan.grid.size * len(plan.network.antennas)) > MOST_SIGNAL_VALUES:
        raise InputError(
            f"{plan.folder}: too large to write: tiles x antennas is {values:,}, "
            f"and the limit is {MOST_SIGNAL_VALUES:,}."
        )
    for name in plan.network.operators:
        if re.search(r'[\\/:*?"<>|]', name):
            plan.root.fail(f"the operator's name {name!r} cannot be part of a file name")


def _write_configuration(plan: Plan, seed: int, folder: Path) -> None:
    """Write the inputs in the terms of version 1.3, under the usual names and with the seed that was used."""
    simulation, persons = read_configuration(plan)
    renaming = dict.fromkeys(["output_dir", "grid_file", "persons_file", "antennas_file"])
    put(simulation.element, renaming | {"random_seed": seed, FORMAT_ELEMENT: FORMAT})
    for root in (simulation, persons, read_xml(antennas_file(plan.folder), "antennas")):
        (folder / f"{root.element.tag}.xml").write_bytes(to_bytes(root.element))
    (folder / "map.wkt").write_text(read_text(map_file(plan.folder)), encoding="utf-8")
    for name in ("map.xml", "land_use.csv"):
        if (plan.folder / name).exists():
            shutil.copyfile(plan.folder / name, folder / name)


def _write_regions(scenario: Scenario, folder: Path) -> None:
    regions, register = scenario.regions, scenario.register
    assert register
    tables: dict[str, dict[str, Any]] = {
        "regions.csv": {"tile": np.arange(scenario.grid.size), "region": regions.labels[regions.zone]},
        REGISTER_FILE: {"region": regions.labels, REGISTER_COLUMN: [f"{persons:.15g}" for persons in register.persons]},
        RATE_FILE: {"region": regions.labels, RATE_COLUMN: register.rate},
    }
    for name, columns in tables.items():
        _write(pd.DataFrame(columns), folder / name, float_format=None)


def _write_output(scenario: Scenario, truth: Truth, folder: Path) -> None:
    _write(grid_table(scenario.grid), folder / "grid.csv")
    _write_long(_with_decimals(person_table(scenario, truth)), folder / "persons.csv")
    _write(antenna_table(scenario), folder / "antennas.csv", float_format="%.15g")
    for name, table in extra_tables(truth).items():
        _write(table, folder / name)
    events = event_table(scenario, truth)
    for operator in scenario.network.operators:
        antennas = [scenario.network.antennas[cell] for cell in scenario.network.cells_of(operator)]
        own = events[events.AntennaId.isin([antenna.id for antenna in antennas])]
        table, rows = _with_decimals(own), own.groupby("AntennaId").indices
        _write_long(table, folder / f"AntennaInfo_MNO_{operator}.csv")
        for antenna in antennas:
            its = table.take(rows[antenna.id]) if antenna.id in rows else table[:0]
            _write_long(its, folder / f"Antenna{antenna.id}_MNO_{operator}.csv")
        _write(cell_table(antennas, scenario.network.handover), folder / f"AntennaCells_{operator}.csv")
        _write_signal(scenario, antennas, folder / f"SignalMeasure_{operator}.csv")


def _write_signal(scenario: Scenario, antennas: list[Antenna], path: Path) -> None:
    """Write a row at a time, because the table can be far larger than the scenario."""
    x, y = scenario.grid.centres()
    with path.open("w", encoding="utf-8", newline="\n") as file:
        print("Antenna ID", *(f"Tile{tile}" for tile in range(len(x))), sep=",", file=file)
        for antenna in antennas:
            file.write(f"{antenna.id},")
            np.savetxt(file, [handover_measure(antenna, scenario.network.handover, x, y)], "%.6g", ",")


def _write(table: pd.DataFrame, path: Path, float_format: str | None = f"%.{DECIMALS}f") -> None:
    table.to_csv(path, index=False, float_format=float_format, lineterminator="\n")


def _with_decimals(table: pd.DataFrame) -> pa.Table:
    positions = {axis: table[axis].astype(pd.ArrowDtype(pa.decimal128(20, DECIMALS))) for axis in "xy"}
    return pa.Table.from_pandas(table.assign(**positions), preserve_index=False)


def _write_long(table: pa.Table, path: Path) -> None:
    """Arrow is ten times as fast as pandas. It would quote every name and text; these tables need no quotes."""
    with path.open("wb") as file:
        file.write(f"{','.join(table.column_names)}\n".encode())
        csv.write_csv(table, file, csv.WriteOptions(include_header=False, quoting_style="none"))
