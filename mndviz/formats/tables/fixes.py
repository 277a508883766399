"""The true positions that may come with a table scenario's events."""

from pathlib import Path

import numpy as np
import pandas as pd

from mndviz.formats.tables.layouts import TRUTH
from mndviz.formats.tables.long_table import read_long_table
from mndviz.formats.tables.options import Options
from mndviz.formats.tables.projection import Projection
from mndviz.formats.tables.timed_rows import timed_rows
from mndviz.runtime.arrays import Array
from mndviz.scenario.clock import Calendar
from mndviz.scenario.ledger import Ledger
from mndviz.scenario.truth import Fixes


def read_fixes(
    path: Path, device_ids: Array, calendar: Calendar | None, projection: Projection, options: Options, notes: list[str]
) -> tuple[Fixes, Ledger]:
    """Read true positions: device, time, and lon and lat or x and y. They are all held in memory."""
    table = read_long_table(path, TRUTH, options, ("device", "time"), in_parts=False)
    account = table.account()
    ((part, sieve, times, moment),) = timed_rows(table, options, account)
    account.require_rows()
    device = pd.Index(device_ids.astype(str)).get_indexer(part["device"].values)[part["device"].index]
    sieve.drop(device < 0, "are about a device without events")
    x, y = projection.positions(part.as_table(path), notes)
    sieve.drop(np.isnan(x), "have no position, or one far from the others")
    time, row = times.since(calendar, path)[moment], np.flatnonzero(sieve.kept)
    row = row[np.lexsort((y[row], x[row], time[row], device[row]))]
    is_repeat = (np.diff(device[row], prepend=-1) == 0) & (np.diff(time[row], prepend=np.nan) == 0)
    account.set_aside(part.lines[row[is_repeat]], "repeat a device and time")
    row = row[~is_repeat]
    return Fixes(device[row], time[row], x[row], y[row]), account.ledger()
