"""When each cell of a plan was in service."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from mndviz.formats.table import Table
from mndviz.formats.tables.options import Options
from mndviz.formats.tables.times import Times, parse_times
from mndviz.runtime.arrays import Array, Bools, Floats, Ints
from mndviz.scenario.clock import DAY, Calendar

OUT_OF_SERVICE = -1
_SNAPSHOT = ["year", "month", "day"]


@dataclass(frozen=True, eq=False)
class Validity:
    """For each row of a plan: its cell's `name`, its `antenna`, and the period from `start` to `end` (NaN: open).

    A plan that is listed anew each day also has the `snapshot` of each row. `is_repeat` marks rows that add nothing.
    """

    path: Path
    name: Array
    antenna: Ints
    start: Times
    end: Times
    snapshot: Times
    is_repeat: Bools

    def antennas(self, names: pd.Index, cell: Ints, time: Floats, calendar: Calendar | None) -> Ints:
        """Return the antenna that stood for `names[cell]` at each time, or `OUT_OF_SERVICE`."""
        own = names.get_indexer(self.name)
        start, end, day = (times.since(calendar, self.path) for times in (self.start, self.end, self.snapshot))
        if np.isnan([start, end, day]).all():
            return self.antenna[np.unique(own, return_index=True)[1]][cell]
        start, end = np.fmax(start, -np.inf), np.fmin(end + DAY * self.end.is_day, np.inf)
        # A snapshot speaks for its own day and those up to the next; the first also for the days before.
        is_later = day > pd.Series(day).groupby(own).transform("min").to_numpy()
        start, end = np.where(is_later, np.fmax(start, day), start), np.where(end >= day, np.fmax(end, day + DAY), end)
        edges = np.unique(start)
        key = own * len(edges) + np.searchsorted(edges, start)
        order = np.lexsort((end, key))
        wanted = cell * len(edges) + np.searchsorted(edges, time, side="right") - 1
        row = order[np.searchsorted(key[order], wanted, side="right") - 1]
        is_valid = (own[row] == cell) & (start[row] <= time) & (time < end[row])
        return np.where(is_valid, self.antenna[row], OUT_OF_SERVICE)


def read_validity(table: Table, name: Array, antenna: Ints, options: Options) -> Validity:
    """Read the dates of a plan's rows. Rows that differ in anything but their dates have different `antenna`s.

    Raises:
        InputError: if one cell is described in two ways at one time.
    """
    blank = pd.Series("", table.cells.index)
    texts = {column: table.text(column) if column in table else blank for column in ("valid_from", "valid_until")}
    has_days = all(part in table for part in _SNAPSHOT)
    days = table.text("year") + "-" + table.text("month") + "-" + table.text("day") if has_days else blank
    start, end, snapshot = (parse_times(column, options, table.path) for column in (*texts.values(), days))
    for (column, text), times in zip(texts.items(), (start, end), strict=True):
        if column in table:
            is_open = text.str.upper().isin(["", "NA", "NULL"]).to_numpy()
            table.require(is_open | np.isfinite(times.seconds), column, "is not a date")

    rows = pd.DataFrame({"name": name, "day": np.nan_to_num(snapshot.seconds), "antenna": antenna})
    rows = rows.assign(start=np.fmax(start.seconds, -np.inf), end=np.fmin(end.seconds, np.inf))
    is_repeat = rows.duplicated().to_numpy()
    ordered = rows[~is_repeat].sort_values("start", kind="stable").reset_index(names="row")
    before = ordered.groupby(["name", "day"])[["row", "antenna", "end"]].shift()
    clashes = ordered.index[(ordered.start < before.end) & (ordered.antenna != before.antenna)]
    if len(clashes):
        row, other = ordered.row[clashes[0]], int(before.row[clashes[0]])
        table.fail(
            row,
            f"cell {name[row]!r} has another position or other values on line {table.cells.index[other]}; keep one, "
            "or give each its own period with valid_from and valid_until",
        )
    return Validity(table.path, name, antenna, start, end, snapshot, is_repeat)
