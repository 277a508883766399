"""The population register and the penetration rates: pop_reg.csv and pnt_rate.csv."""

from pathlib import Path

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.formats.table import Table, read_table
from mndviz.formats.zones import as_labels
from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.auxiliary import MOST_DEVICES_PER_PERSON
from mndviz.scenario.zones import Zones

REGISTER_FILE, RATE_FILE = "pop_reg.csv", "pnt_rate.csv"
REGISTER_COLUMN, RATE_COLUMN = "N0", "pntRate"
_LARGEST_REGISTER = 1e9


def read_register(path: Path, regions: Zones) -> Floats:
    """Return each region's registered persons."""
    table, column, rows = _read_by_region(path, regions, REGISTER_COLUMN)
    persons = table.counts(column)
    table.require(persons <= _LARGEST_REGISTER, column, f"is above {_LARGEST_REGISTER:,.0f}")
    return persons[rows]


def read_rates(path: Path, regions: Zones) -> Floats:
    """Return each region's devices per person."""
    table, column, rows = _read_by_region(path, regions, RATE_COLUMN)
    rate = table.numbers(column)
    is_fine = (rate > 0) & (rate <= MOST_DEVICES_PER_PERSON)
    table.require(is_fine, column, f"must be above 0 and at most {MOST_DEVICES_PER_PERSON} devices per person")
    return rate[rows]


def _read_by_region(path: Path, regions: Zones, usual: str) -> tuple[Table, str, Ints]:
    """Return the table, its column of values (the `usual` or the only one), and the row of each region."""
    table = read_table(path, "region")
    columns = [usual] if usual in table else [str(name) for name in table.cells if name not in ("region", "?")]
    if len(columns) != 1:
        raise InputError(f"{path}: found the columns {', '.join(columns)}; name the one to use '{usual}'.")
    given, labels = pd.Index(as_labels(table.text("region")).astype(str)), regions.labels.astype(str)
    table.require(given.isin(labels), "region", "is not one of the scenario's regions")
    table.require(~given.duplicated(), "region", "is repeated")
    rows = given.get_indexer(pd.Index(labels))
    if (rows < 0).any():
        raise InputError(f"{path}: region {labels[np.argmin(rows)]} is missing.")
    return table, columns[0], rows
