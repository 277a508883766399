"""What our simulator knows beyond persons.csv: output/phones.csv and output/labels.csv."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.formats.table import Table, read_table
from mndviz.runtime.arrays import Array
from mndviz.scenario.truth import ROLES, Truth

PHONES_FILE, LABELS_FILE = "phones.csv", "labels.csv"
_PAIRS = {"home": ("home_x", "home_y"), "work": ("work_x", "work_y"), "visit": ("visit_start", "visit_end")}


def extra_tables(truth: Truth) -> dict[str, pd.DataFrame]:
    """Return the tables to write, by file name."""
    tables = {PHONES_FILE: pd.DataFrame({"Phone ID": truth.phone_ids, "MNO ID": truth.phone_operator})}
    if truth.role is not None:
        labels = tables[LABELS_FILE] = pd.DataFrame({"Person ID": truth.person_ids, "role": truth.role})
        for field, columns in _PAIRS.items():
            if (values := getattr(truth, field)) is not None:
                labels[list(columns)] = values
    return tables


def with_extras(truth: Truth, output: Path, operators: int) -> Truth:
    """Return the truth with what these files add to it. Only movement with homes has labels."""
    table = _read_by_id(output / PHONES_FILE, "Phone ID", truth.phone_ids)
    operator = table.integers("MNO ID")
    table.require(np.isin(operator, range(operators)), "MNO ID", "is not an operator")
    truth = replace(truth, phone_operator=operator)
    if (path := output / LABELS_FILE).exists():
        table = _read_by_id(path, "Person ID", truth.person_ids)
        table.require(table.text("role").isin(ROLES).to_numpy(), "role", f"is not one of {', '.join(ROLES)}")
        home, work, visit = (
            np.column_stack([table.numbers(name, may_be_empty=True) for name in names]) if names[0] in table else None
            for names in _PAIRS.values()
        )
        truth = replace(truth, role=table.text("role").to_numpy(str), home=home, work=work, visit=visit)
    return truth


def _read_by_id(path: Path, key: str, ids: Array) -> Table:
    """Read a table with one row for each of the sorted `ids`, in their order."""
    table = read_table(path, key)
    given = table.integers(key)
    if not np.array_equal(np.sort(given), ids):
        raise InputError(f"{path}: its ids are not those of persons.csv; it is truncated or from another run.")
    return Table(path, table.cells.iloc[np.argsort(given)])
