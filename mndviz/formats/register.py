"""The population register and the penetration rates: pop_reg.csv and pnt_rate.csv."""

from pathlib import Path

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.formats.table import Table, find_table, read_table
from mndviz.formats.zones import as_labels
from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.scenario.auxiliary import MOST_DEVICES_PER_PERSON, Register

REGISTER_FILE, RATE_FILE = "pop_reg.csv", "pnt_rate.csv"
REGISTER_COLUMN, RATE_COLUMN = "N0", "pntRate"
_LARGEST_REGISTER = 1e9


def read_register_files(folder: Path, labels: Array, derived: Register | None, notes: list[str]) -> Register | None:
    """Read the register and the rates for these region `labels`, taking whichever is missing from `derived`."""
    paths = [find_table(folder, Path(name).stem) for name in (REGISTER_FILE, RATE_FILE)]
    persons = _read_persons(paths[0], labels) if paths[0] else None
    rate = _read_rates(paths[1], labels) if paths[1] else None
    if persons is not None and rate is not None:
        return Register(persons, rate, " and ".join(path.name for path in paths if path))
    missing = " and ".join(name for name, values in ((REGISTER_FILE, persons), (RATE_FILE, rate)) if values is None)
    if derived is None:
        notes.append(f"Without {missing} the population cannot be estimated, only the detected individuals.")
        return None
    notes.append(f"In place of {missing}, values were {derived.source}.")
    return Register(
        derived.persons if persons is None else persons,
        derived.rate if rate is None else rate,
        derived.source,
    )


def _read_persons(path: Path, labels: Array) -> Floats:
    """Return each region's registered persons."""
    table, column, rows = _read_by_region(path, labels, REGISTER_COLUMN)
    persons = table.counts(column)
    table.require(persons <= _LARGEST_REGISTER, column, f"is above {_LARGEST_REGISTER:,.0f}")
    return persons[rows]


def _read_rates(path: Path, labels: Array) -> Floats:
    """Return each region's devices per person."""
    table, column, rows = _read_by_region(path, labels, RATE_COLUMN)
    rate = table.numbers(column)
    is_fine = (rate > 0) & (rate <= MOST_DEVICES_PER_PERSON)
    table.require(is_fine, column, f"must be above 0 and at most {MOST_DEVICES_PER_PERSON} devices per person")
    return rate[rows]


def _read_by_region(path: Path, labels: Array, usual: str) -> tuple[Table, str, Ints]:
    """Return the table, its column of values (the `usual` or the only one), and the row of each region."""
    table = read_table(path, "region")
    columns = [usual] if usual in table else [str(name) for name in table.cells if name not in ("region", "?")]
    if len(columns) != 1:
        raise InputError(f"{path}: found the columns {', '.join(columns)}; name the one to use '{usual}'.")
    given, labels = pd.Index(as_labels(table.text("region")).astype(str)), labels.astype(str)
    table.require(given.isin(labels), "region", "is not one of the scenario's regions")
    table.require(~given.duplicated(), "region", "is repeated")
    rows = given.get_indexer(pd.Index(labels))
    if (rows < 0).any():
        raise InputError(f"{path}: region {labels[np.argmin(rows)]} is missing.")
    return table, columns[0], rows
