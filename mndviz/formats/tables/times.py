"""Times as people write them. Arrow's regular expressions take them apart, so millions are read at once."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute

from mndviz.errors import InputError
from mndviz.formats.tables.options import OPTIONS_FILE, Options
from mndviz.runtime.arrays import Bools, Floats
from mndviz.scenario.clock import DAY, HOUR, Calendar

_SECONDS = r"[+-]?\d{1,11}([.,]\d+)?"
_ZONE = (
    r"\s*(?P<utc>z|utc|gmt)?\s*(?:(?P<sign>[-+−])(?P<zone_hour>\d\d?):?(?P<zone_minute>\d\d)?)?"
    r"(?:\[[^\]]+\])?$"  # RFC 9557 adds the zone's name, as Java does
)
_SECOND = r"(?P<second>\d\d(?:[.,]\d+)?)"
_CLOCK = (
    r"(?:(?:t|_|,?\s+(?:at\s+)?)(?P<hour>\d\d?)(?P<first_mark>[:.h])(?P<minute>\d\d)"
    rf"(?:(?P<second_mark>[:.]){_SECOND})?(?:\s*(?P<half>[ap])\.?m\.?)?)?{_ZONE}"
)
_WEEKDAY = r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+)?"
_NAME, _DAY, _YEAR = r"(?P<name>[a-z]{3})[a-z]*\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<year>\d{4})"
_YEAR_LAST = rf"{_WEEKDAY}(?P<day>\d\d?)(?P<mark>[-/.])\s?(?P<month>\d\d?)[-/.]\s?{_YEAR}{_CLOCK}"
_SPELLINGS = (
    rf"^{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?){_CLOCK}",
    _YEAR_LAST,
    rf"{_WEEKDAY}{_DAY}[-\s]?{_NAME}[-,\s]*{_YEAR}{_CLOCK}",
    rf"{_WEEKDAY}{_NAME}\s{_DAY},?\s{_YEAR}{_CLOCK}",
    rf"^{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:[t\s]?(?P<hour>\d\d):?(?P<minute>\d\d)(?::?{_SECOND})?)?{_ZONE}",
    rf"^{_YEAR}-?(?P<month>\d\d)-?(?P<day>\d\d)t(?P<hour>\d\d){_ZONE}",
)
_ANY_SPELLING = re.sub(r"\?P<\w+>", "?:", "|".join(_SPELLINGS))
_DAY_NUMBER = r"[3-5]\d{4}[.,]\d{5,}"  # days since 1900, as a spreadsheet shows a date that has lost its format
_MONTHS = pa.array(["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"])
_FIRST_YEAR = 1900
UNIX_TIMES_FROM = 1e9  # September 2001; no log counts that many seconds from its own start
_SEASON_S = 20 * DAY  # offsets that change sooner are those of several zones, and no record of changing clocks
_QUARTER_HOUR = 900


@dataclass(frozen=True, eq=False)
class Times:
    """`seconds` is Unix time if `has_dates`, and NaN where the text names no instant.

    `offset` is the offset from UTC as written, or NaN. `is_day` marks dates without a time of day, and
    `is_unclear` local times that a change of the clocks repeats or skips.
    """

    seconds: Floats
    offset: Floats
    is_day: Bools
    is_unclear: Bools
    has_dates: bool

    def since(self, calendar: Calendar | None, path: Path) -> Floats:
        """Return seconds on the events' time line. Without an offset or a zone, a time is local to the events."""
        if self.has_dates != (calendar is not None) and not np.isnan(self.seconds).all():
            raise InputError(f"{path}: its times and those of the events must both be dates, or both be seconds.")
        if calendar is None:
            return self.seconds
        seconds = self.seconds - calendar.epoch
        return seconds - np.where(np.isnan(self.offset), calendar.offset_at(seconds - calendar.offsets[0]), 0)


class Habits(NamedTuple):
    """How a file writes its times, which no single one of them may show."""

    has_dates: bool
    is_month_first: bool
    is_unix: bool = False


def habits_of(parts: Iterable[pd.Series], options: Options, path: Path) -> Habits:
    """Go through all texts. They are dates unless most are numbers.

    Raises:
        InputError: if the order of day and month is open, or the numbers are a spreadsheet's days.
    """
    seen: Counter[str] = Counter()
    extremes, example, unequal = [], "", ""
    for texts in parts:
        is_number = texts.str.fullmatch(_SECONDS).to_numpy()
        numbers, others = texts[is_number], texts[~is_number]
        seen.update(numbers=len(numbers), day_numbers=numbers.str.fullmatch(_DAY_NUMBER).sum())
        if len(numbers):
            example, seconds = example or numbers.iloc[0], _plain_seconds(numbers)
            extremes += [seconds.min(), seconds.max()]
            seen["unix"] += int((seconds >= UNIX_TIMES_FROM).sum())
        seen["dates"] += int(_fits(others, _ANY_SPELLING).sum())
        if len(year_last := others[_fits(others, _YEAR_LAST)]):
            fields = _Fields(_extracted(year_last, _YEAR_LAST))
            left, right = fields.number("day"), fields.number("month")
            signs = {"left": left > 12, "right": right > 12, "undotted": ~fields.equals("mark", ".")}
            seen.update({sign: int(shows.sum()) for sign, shows in signs.items()})
            unequal = unequal or next(iter(year_last[left != right]), "")
    if seen["numbers"] > seen["dates"]:
        if seen["day_numbers"] > seen["numbers"] / 2 and np.ptp(extremes) < 60:
            raise InputError(f"{path}: the time {example!r} looks like a spreadsheet's day number; save it as a date.")
        return Habits(has_dates=False, is_month_first=False, is_unix=seen["unix"] > seen["numbers"] / 2)
    if options.date_order:
        return Habits(True, options.date_order == "month_first")
    day_first, month_first = bool(seen["left"] or not seen["undotted"]), bool(seen["right"])
    if day_first == month_first and unequal:
        raise InputError(
            f"{path}: the date {unequal!r} is ambiguous. Write the year first, or set "
            f'date_order to "day_first" or "month_first" in {OPTIONS_FILE} or on the Data page.'
        )
    return Habits(True, month_first)


def parse_times(texts: pd.Series, options: Options, path: Path, habits: Habits | None = None) -> Times:
    """Read seconds, or dates with or without a time and an offset. A part of a file needs the file's `habits`."""
    habits, never = habits or habits_of([texts], options, path), np.zeros(len(texts), bool)
    wall, offset, is_day = np.full(len(texts), np.nan), np.full(len(texts), np.nan), never.copy()
    is_number = texts.str.fullmatch(_SECONDS).to_numpy()
    if not habits.has_dates:
        is_dated = habits.is_unix and options.time_zone is not None
        seconds = _plain_seconds(texts.where(is_number))
        return Times(seconds, np.zeros(len(texts)) if is_dated else offset, never, never, is_dated)
    rest = np.flatnonzero(~is_number)
    for spelling in _SPELLINGS:
        found = _extracted(texts.iloc[rest], spelling)
        fits = found.is_valid().to_numpy(zero_copy_only=False)
        if fits.any():
            rows, fields = rest[fits], _Fields(found.filter(fits))
            wall[rows] = _days(fields, habits) * DAY + fields.time_of_day()
            offset[rows], is_day[rows] = fields.offset(), ~fields.has("hour")
        rest = rest[~fits]
    if options.written_in_utc:
        offset[~is_day & np.isnan(offset)] = 0
    is_local = np.isfinite(wall) & np.isnan(offset)
    if options.time_zone:
        offset[is_local] = _offsets_on_the_wall(wall[is_local], options.time_zone)
        return Times(wall - offset, offset, is_day, is_local & np.isnan(offset), has_dates=True)
    return Times(wall - np.nan_to_num(offset), offset, is_day, never, has_dates=True)


def outline_of(seconds: Floats, offset: Floats) -> tuple[Floats, Floats]:
    """Keep the first and last time of each quarter of an hour with each offset, which is all that a calendar needs."""
    ends = pd.Series(seconds).groupby([seconds // _QUARTER_HOUR, offset], dropna=False).agg(["min", "max"])
    return ends.to_numpy().ravel(), ends.index.get_level_values(1).to_numpy().repeat(2)


def calendar_of(seconds: Floats, offset: Floats, zone: str | None) -> Calendar:
    """Return the calendar of these Unix times: that of the `zone`, or else that which their offsets show."""
    if zone:
        seconds = np.arange(seconds.min() // _QUARTER_HOUR, seconds.max() // _QUARTER_HOUR + 2) * _QUARTER_HOUR
        local = pd.to_datetime(seconds, unit="s", utc=True).tz_convert(zone).tz_localize(None)
        offset = local.as_unit("s").asi8 - seconds
    order = np.argsort(seconds)
    seconds, offset = seconds[order], np.nan_to_num(offset[order]).astype(np.int64)
    after = np.flatnonzero(np.diff(offset)) + 1
    has_zones = (np.diff(seconds[after]) < _SEASON_S).any() or (seconds[after] == seconds[after - 1]).any()
    if has_zones and not zone:
        offset, after = pd.Series(offset).mode().to_numpy(), after[:0]
    epoch = int((seconds[0] + offset[0]) // DAY * DAY - offset[0])
    on_the_hour = seconds[after] // HOUR * HOUR
    changes = np.where(on_the_hour > seconds[after - 1], on_the_hour, seconds[after]).astype(np.int64) - epoch
    return Calendar(epoch, tuple(offset[[0, *after]].tolist()), tuple(changes.tolist()))


class _Fields:
    """The named groups of one spelling. A group that is absent or empty counts as 0."""

    def __init__(self, found: pa.StructArray) -> None:
        self._found, self._empty = found, pa.repeat("", len(found))

    def text(self, name: str) -> pa.Array:
        return self._found.field(name) if self._found.type.get_field_index(name) >= 0 else self._empty

    def equals(self, name: str, text: str) -> Bools:
        return compute.equal(self.text(name), text).to_numpy(zero_copy_only=False)

    def has(self, name: str) -> Bools:
        return ~self.equals(name, "")

    def number(self, name: str) -> Floats:
        padded = compute.utf8_lpad(compute.replace_substring(self.text(name), ",", "."), 1, "0")
        return padded.cast(pa.float64()).to_numpy()

    def time_of_day(self) -> Floats:
        hour, minute, second = map(self.number, ("hour", "minute", "second"))
        is_real = (hour <= np.where(self.has("half"), 12, 24)) & (minute < 60) & (second < 61)
        is_real &= ~(self.equals("first_mark", ":") & self.equals("second_mark", "."))  # ISO's 08:05.50 is 08:05:30
        is_real &= ~self.has("sign") | (np.isfinite(self.offset()) & self.has("hour"))  # 2024-03-14-08:00 is unclear
        hour = np.where(self.has("half"), hour % 12 + 12 * self.equals("half", "p"), hour)
        seconds = hour * HOUR + minute * 60 + second
        return np.where(is_real & (seconds <= DAY), seconds, np.nan)

    def offset(self) -> Floats:
        size = self.number("zone_hour") * HOUR + self.number("zone_minute") * 60
        is_real = (self.has("sign") | self.has("utc")) & (size <= 14 * HOUR) & (self.number("zone_minute") < 60)
        return np.where(is_real, np.where(self.equals("sign", "+"), size, 0 - size), np.nan)


def _lower(texts: pd.Series) -> pa.Array:
    return compute.utf8_lower(pa.table({"a": texts})["a"].combine_chunks())


def _fits(texts: pd.Series, spelling: str) -> Bools:
    return compute.match_substring_regex(_lower(texts), spelling).to_numpy(zero_copy_only=False)


def _extracted(texts: pd.Series, spelling: str) -> pa.StructArray:
    return compute.extract_regex(_lower(texts), spelling)


def _days(fields: _Fields, habits: Habits) -> Floats:
    """Return days since 1970, or NaN for a date that does not exist."""
    year, month, day = map(fields.number, ("year", "month", "day"))
    if fields.has("name").any():
        month = compute.index_in(fields.text("name"), _MONTHS).fill_null(-1).to_numpy() + 1.0
    elif fields.has("mark").any() and habits.is_month_first:
        month, day = day, month
    months = ((year - 1970) * 12 + month - 1).astype(np.int64)
    first, beyond = ((months + later).astype("M8[M]").astype("M8[D]").astype(np.int64) for later in (0, 1))
    is_real = (year >= _FIRST_YEAR) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= beyond - first)
    return np.where(is_real, first + day - 1, np.nan)


def _plain_seconds(texts: pd.Series) -> Floats:
    return texts.str.replace(",", ".").astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)


def _offsets_on_the_wall(wall: Floats, zone: str) -> Floats:
    quarters, index = np.unique(wall // _QUARTER_HOUR * _QUARTER_HOUR, return_inverse=True)
    local = pd.DatetimeIndex(quarters.astype(np.int64).astype("M8[s]"))
    instants = local.tz_localize(zone, ambiguous="NaT", nonexistent="NaT").tz_convert(None)
    return (local - instants).total_seconds().to_numpy()[index]
