"""The events of a table scenario, and the true positions that may come with them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.formats.tables.cells import CellPlan, joined
from mndviz.formats.tables.layouts import EVENTS, KEY_PARTS, TRUTH
from mndviz.formats.tables.long_table import Column, LongTable, read_long_table
from mndviz.formats.tables.options import OPTIONS_FILE, Options
from mndviz.formats.tables.projection import Projection
from mndviz.formats.tables.sieve import Sieve
from mndviz.formats.tables.times import Times, calendar_of, parse_times
from mndviz.formats.tables.validity import OUT_OF_SERVICE
from mndviz.formats.zones import as_labels
from mndviz.runtime.arrays import Array, Bools, Floats, Ints
from mndviz.scenario.clock import DAY, Calendar
from mndviz.scenario.events import NO_TIMING_ADVANCE, EventCode, Events
from mndviz.scenario.ledger import Ledger
from mndviz.scenario.truth import Fixes

_FARTHEST_S = 400 * DAY
_RINGS = 2**12
_UNKNOWN, _SHARED = -1, -2


@dataclass(frozen=True, eq=False)
class Log:
    """The usable `events`, with each one's `row` in the `sieve`, which later checks go on using."""

    events: Events
    row: Ints
    sieve: Sieve
    calendar: Calendar | None

    def without(self, is_unfit: Bools, reason: str) -> "Log":
        """Set some events aside. A device that is left without any goes too."""
        self.sieve.drop(_marked(self.row[is_unfit], len(self.sieve.kept)), reason)
        self.sieve.ledger()
        kept = self.events.where(~is_unfit)
        is_left = _marked(kept.device, len(kept.device_ids))
        device = (np.cumsum(is_left) - 1)[kept.device]
        events = Events(kept.device_ids[is_left], device, kept.time, kept.cell, kept.code, kept.timing_advance)
        return Log(events, self.row[~is_unfit], self.sieve, self.calendar)


def read_events(path: Path, plan: CellPlan, options: Options, notes: list[str]) -> Log:
    """Read the events. The order of the rows does not matter.

    Raises:
        InputError: if the file is too large or ambiguous, or no row can be used.
    """
    table = read_long_table(path, EVENTS, options, ("device", "time", "cell"))
    sieve = table.sieve()
    times, moment = _read_times(table, options, sieve)
    names = pd.Index(plan.keys.name.unique())
    cell = _find_cells(table, plan, names, sieve)
    sieve.ledger()

    calendar = _calendar(times, _marked(moment[sieve.kept], len(times.seconds)), options, path, notes)
    seconds = times.seconds - (calendar.epoch if calendar else 0)
    antenna = plan.validity.antennas(names, np.maximum(cell, 0), seconds[moment], calendar)
    sieve.drop(antenna == OUT_OF_SERVICE, "are on a cell outside its dates of validity")
    sieve.ledger()

    row, devices = np.flatnonzero(sieve.kept), table["device"]
    is_seen = _marked(devices.index[row], len(devices.values))
    device_ids, number = np.unique(as_labels(devices.values[is_seen]), return_inverse=True)
    device = number[(np.cumsum(is_seen) - 1)[devices.index[row]]]
    instants, rank = np.unique(seconds, return_inverse=True)
    instant = device * len(instants) + rank[moment[row]]
    order = np.argsort(instant)
    row, device, instant = row[order], device[order], instant[order]
    ring = _read_rings(table, notes)
    keep = _one_per_instant(instant, device, antenna[row], ring[row], row, sieve)
    row, code = row[keep], np.full(keep.sum(), EventCode.ATTACHED.value)
    return Log(
        Events(device_ids, device[keep], seconds[moment[row]], antenna[row], code, ring[row]), row, sieve, calendar
    )


def read_fixes(
    path: Path, device_ids: Array, calendar: Calendar | None, projection: Projection, options: Options, notes: list[str]
) -> tuple[Fixes, Ledger]:
    """Read true positions: device, time, and lon and lat or x and y."""
    table = read_long_table(path, TRUTH, options, ("device", "time"))
    sieve = table.sieve()
    times, moment = _read_times(table, options, sieve)
    device = pd.Index(device_ids.astype(str)).get_indexer(table["device"].values)[table["device"].index]
    sieve.drop(device < 0, "are about a device without events")
    x, y = projection.positions(table.as_table(), notes)
    sieve.drop(np.isnan(x), "have no position, or one far from the others")
    time, row = times.since(calendar, path)[moment], np.flatnonzero(sieve.kept)
    row = row[np.lexsort((y[row], x[row], time[row], device[row]))]
    is_repeat = (np.diff(device[row], prepend=-1) == 0) & (np.diff(time[row], prepend=np.nan) == 0)
    sieve.drop(_marked(row[is_repeat], len(x)), "repeat a device and time")
    row = row[~is_repeat]
    return Fixes(device[row], time[row], x[row], y[row]), sieve.ledger()


def _marked(places: Ints, size: int) -> Bools:
    marks = np.zeros(size, bool)
    marks[places] = True
    return marks


def _read_times(table: LongTable, options: Options, sieve: Sieve) -> tuple[Times, Ints]:
    """Return the distinct times, and each row's among them. Rows without a device or a time are set aside."""
    column = table["time"]
    sieve.drop(table["device"].is_missing | column.is_missing, "lack a device or a time")
    if "date" in table and column.values.str.match(r"\d\d?:").any():
        column = table.joined(["date", "time"], " ")
    times = parse_times(column.values, options, table.path)
    sieve.drop(times.is_unclear[column.index], "have a local time that the change of clocks repeats or skips")
    seconds = times.seconds[column.index]
    if np.isnan(seconds[sieve.kept]).all() and sieve.kept.any():
        row = sieve.kept.argmax()
        raise InputError(
            f"{table.path}, line {table.lines[row]}: the time {column.values.iloc[column.index[row]][:40]!r} names no "
            "instant; write ISO 8601, such as 2024-03-31T14:05:00+02:00, or seconds."
        )
    sieve.drop(np.isnan(seconds), "have a time that cannot be read like the others")
    sieve.ledger()
    middle = np.quantile(seconds[sieve.kept], 0.5, method="lower")
    sieve.drop(np.abs(seconds - middle) > _FARTHEST_S, "lie more than 400 days from the middle of the period")
    return times, column.index


def _calendar(times: Times, is_used: Bools, options: Options, path: Path, notes: list[str]) -> Calendar | None:
    if not times.has_dates:
        return None
    is_bare = np.isnan(times.offset[is_used])
    if is_bare.all():
        notes.append(f"The times have no offset, and were taken as UTC; time_zone in {OPTIONS_FILE} changes that.")
    elif is_bare.any():
        raise InputError(f"{path}: some times have an offset and some have none; set time_zone in {OPTIONS_FILE}.")
    return calendar_of(times.seconds[is_used], times.offset[is_used], options.time_zone)


def _find_cells(table: LongTable, plan: CellPlan, names: pd.Index, sieve: Sieve) -> Ints:
    """Return each row's index into `names`. OpenCelliD's cells go by their whole name, or by the parts given."""
    sieve.drop((table["cell"].values == "").to_numpy()[table["cell"].index], "lack a cell")
    parts = [*(part for part in KEY_PARTS if part in table and part in plan.keys), "cell"]
    given: Column = table.joined(parts, "-")
    short = pd.Series(names.get_indexer(plan.keys.name)).groupby(joined(plan.keys[parts]).array).agg(["min", "max"])
    known = np.append(short["min"].where(short["min"] == short["max"], _SHARED), _UNKNOWN)
    whole = names.get_indexer(table["cell"].values)[table["cell"].index]
    cell = np.where(whole >= 0, whole, known[short.index.get_indexer(given.values)][given.index])
    is_unplaced = given.values.isin(plan.unplaced).to_numpy()[given.index]
    sieve.drop((cell == _UNKNOWN) & is_unplaced, "are on a cell without a position")
    sieve.drop(cell == _UNKNOWN, "name an unknown cell")
    sieve.drop(cell == _SHARED, "give a number that several cells share, without mcc, net and area")
    return cell


def _read_rings(table: LongTable, notes: list[str]) -> Ints:
    if "timing_advance" not in table:
        return np.full(len(table.lines), NO_TIMING_ADVANCE)
    column = table["timing_advance"]
    ring: Floats = pd.to_numeric(column.values.str.replace(",", "."), errors="coerce").to_numpy(float)
    is_ring = np.isin(ring, np.arange(_RINGS))
    if odd := (~is_ring[column.index] & ~column.is_missing).sum():
        notes.append(f"{odd:,} timing advances are not whole numbers from 0 to {_RINGS - 1}, and were ignored.")
    return np.where(is_ring, ring, NO_TIMING_ADVANCE).astype(np.int64)[column.index]


def _one_per_instant(instant: Ints, device: Ints, cell: Ints, ring: Ints, row: Ints, sieve: Sieve) -> Bools:
    """Of a device's simultaneous events, keep one: if possible on the cell of the event before or after."""
    first, end = np.searchsorted(instant, instant[np.flatnonzero(np.diff(instant) == 0)][:, None] + [0, 1]).T
    first, index = np.unique(first, return_index=True)
    size = end[index] - first
    first, end = first.repeat(size), end[index].repeat(size)
    tied = first + np.arange(len(first)) - (np.cumsum(size) - size).repeat(size)

    is_alone = np.append(~_marked(tied, len(instant)), False)  # the last entry answers for -1 and for the end
    support = np.zeros(len(tied), int)
    for beside in (first - 1, end):
        at = beside % len(instant)
        support += is_alone[beside] & (device[at] == device[tied]) & (cell[at] == cell[tied])
    order = np.lexsort((row[tied], -ring[tied], cell[tied], -support, first))
    tied, is_extra = tied[order], np.diff(first[order], prepend=-1) == 0
    is_repeat = is_extra & (np.diff(cell[tied], prepend=-1) == 0)
    sieve.drop(_marked(row[tied[is_repeat]], len(sieve.kept)), "repeat another event")
    sieve.drop(_marked(row[tied[is_extra]], len(sieve.kept)), "put a device on a second cell at the same instant")
    return ~_marked(tied[is_extra], len(instant))
