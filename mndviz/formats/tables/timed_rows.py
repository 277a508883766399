"""The rows of a long table that say which device was somewhere, and when."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.formats.tables.long_table import Column, LongTable, Part
from mndviz.formats.tables.options import Options
from mndviz.formats.tables.sieve import Account, Sieve
from mndviz.formats.tables.times import Habits, Times, habits_of, parse_times
from mndviz.runtime.arrays import Bools, Ints
from mndviz.scenario.clock import DAY

_FARTHEST_S = 400 * DAY
_SAMPLE_ROWS = 10_000


class TimedRows(NamedTuple):
    """A `part` of a table and its `sieve`, with its distinct `times` and each row's `moment` among them."""

    part: Part
    sieve: Sieve
    times: Times
    moment: Ints


def timed_rows(table: LongTable, options: Options, account: Account) -> Iterator[TimedRows]:
    """Read the times of each part alike, and set aside the rows without a device or a plausible time."""
    habits = habits_of((_time_of(part).values for part in table.parts), options, table.path)
    middle = _middle(table, options, habits)
    for part in table.parts:
        sieve, column = Sieve(account, part.lines), _time_of(part)
        times = parse_times(column.values, options, table.path, habits)
        seconds = times.seconds[column.index]
        sieve.drop(part.is_empty, "are empty")
        sieve.drop(_is_incomplete(part), "lack a device or a time")
        sieve.drop(times.is_unclear[column.index], "have a local time that the change of clocks repeats or skips")
        sieve.drop(np.isnan(seconds), "have a time that cannot be read like the others")
        sieve.drop(np.abs(seconds - middle) > _FARTHEST_S, "lie more than 400 days from the middle of the period")
        yield TimedRows(part, sieve, times, column.index)


def _time_of(part: Part) -> Column:
    is_split = "date" in part and part["time"].values.str.match(r"\d\d?:").any()
    return part.joined(["date", "time"], " ") if is_split else part["time"]


def _is_incomplete(part: Part) -> Bools:
    return part["device"].is_missing | part["time"].is_missing


def _middle(table: LongTable, options: Options, habits: Habits) -> float:
    """Return the median time of evenly spaced rows, or NaN if there is none."""

    def sampled(part: Part) -> pd.Series:
        column, rows = _time_of(part), np.flatnonzero(~_is_incomplete(part))[:: table.rows // _SAMPLE_ROWS + 1]
        return column.values.take(column.index[rows]).set_axis(part.lines[rows])

    texts = pd.concat(map(sampled, table.parts))
    times = parse_times(texts, options, table.path, habits)
    if np.isfinite(times.seconds).any():
        return float(np.nanquantile(times.seconds, 0.5, method="lower"))
    if len(unread := texts[~times.is_unclear]):
        raise InputError(
            f"{table.path}, line {unread.index[0]}: the time {unread.iloc[0][:40]!r} names no "
            "instant; write ISO 8601, such as 2024-03-31T14:05:00+02:00, or seconds."
        )
    return np.nan
