"""The events of a table scenario. They are read a part at a time, and a long log is kept in temporary files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.formats.limits import check_size
from mndviz.formats.tables.cells import CellPlan, joined
from mndviz.formats.tables.layouts import EVENTS, KEY_PARTS
from mndviz.formats.tables.long_table import Part, read_long_table
from mndviz.formats.tables.options import OPTIONS_FILE, Options
from mndviz.formats.tables.ordering import ROW, in_order, one_per_instant
from mndviz.formats.tables.sieve import Account, Sieve
from mndviz.formats.tables.timed_rows import TimedRows, timed_rows
from mndviz.formats.tables.times import UNIX_TIMES_FROM, calendar_of, outline_of
from mndviz.formats.tables.validity import OUT_OF_SERVICE
from mndviz.formats.zones import as_labels
from mndviz.runtime import spill
from mndviz.runtime.arrays import Array, Bools, Floats, Ints
from mndviz.scenario.clock import Calendar
from mndviz.scenario.events import NO_TIMING_ADVANCE, EventCode, Events

MOST_DEVICES = 25_000_000
_RINGS = 2**12
_UNKNOWN, _SHARED = -1, -2
_DAYS_IN_UTC = f"The times are in UTC, and so are days and nights; time_zone in {OPTIONS_FILE} makes them local."


@dataclass(frozen=True, eq=False)
class Log:
    """The usable `events`, each one's `line` in the file, and the `account`, which later checks go on using."""

    events: Events
    line: Ints
    account: Account
    calendar: Calendar | None

    def without(self, is_unfit: Bools, reason: str) -> Log:
        """Set aside the events on the cells that are marked. A device that is left without any goes too."""
        events, is_left = self.events, np.zeros(len(self.events.device_ids), bool)
        for device, cell, line in spill.blocks(events.device, events.cell, self.line):
            self.account.set_aside(line[is_unfit[cell]], reason)
            is_left[device[~is_unfit[cell]]] = True
        self.account.require_rows()
        number = np.cumsum(is_left) - 1
        *columns, line = spill.joined_columns(
            tuple(column[~is_unfit[cell]] for column in (number[device], time, cell, *others))
            for device, time, cell, *others in spill.blocks(*events.columns, self.line)
        )
        return Log(Events(events.device_ids[is_left], *columns), line, self.account, self.calendar)


def read_events(path: Path, plan: CellPlan, options: Options, notes: list[str]) -> Log:
    """Read the events. The order of the rows does not matter.

    Raises:
        InputError: if the file is too large or ambiguous, or no row can be used.
    """
    table = read_long_table(path, EVENTS, options, ("device", "time", "cell"))
    account, reader = table.account(), _Reader(path, plan)
    rows = spill.joined(map(reader.rows_of, timed_rows(table, options, account)))
    account.require_rows()
    calendar = reader.calendar(options, notes)
    if calendar is None and rows["time"][0] >= UNIX_TIMES_FROM:
        notes.append(_DAYS_IN_UTC)
    if reader.odd_rings:
        notes.append(
            f"{reader.odd_rings:,} timing advances are not whole numbers from 0 to {_RINGS - 1}, and were ignored."
        )
    rows = spill.joined(_in_service(block, plan, reader.cells, calendar, account) for (block,) in spill.blocks(rows))
    account.require_rows()

    device_ids, groups = _by_device(rows, pd.Series(list(reader.devices)))
    *columns, line = spill.joined_columns(_columns(one_per_instant(group, account)) for group in groups)
    return Log(Events(device_ids, *columns), line, account, calendar)


class _Reader:
    """Turns the parts of a table into `ROW`s, whose `device` is a value of `devices` and `cell` indexes `cells`."""

    def __init__(self, path: Path, plan: CellPlan) -> None:
        self.path, self.plan, self.cells = path, plan, pd.Index(plan.keys.name.unique())
        self.devices: dict[str, int] = {}
        self.odd_rings = 0
        self._outline: tuple[Floats, Floats] = np.empty(0), np.empty(0)

    def rows_of(self, timed: TimedRows) -> Array:
        """Return the usable rows of a part."""
        part, sieve, times, moment = timed
        rows, ids = np.empty(len(moment), ROW), part["device"]
        numbers = [self.devices.setdefault(name, len(self.devices)) for name in ids.values.tolist()]
        check_size(self.path, len(self.devices), MOST_DEVICES, "devices")
        rows["device"], rows["time"], rows["line"] = np.array(numbers)[ids.index], times.seconds[moment], part.lines
        rows["cell"], rows["ring"] = _find_cells(part, self.plan, self.cells, sieve), self._rings(part)
        if times.has_dates:
            used = np.flatnonzero(np.bincount(moment[sieve.kept]))
            self._outline = outline_of(*np.hstack([self._outline, (times.seconds[used], times.offset[used])]))
        return rows.compress(sieve.kept)

    def calendar(self, options: Options, notes: list[str]) -> Calendar | None:
        """Return the calendar of all those rows, if they have dates."""
        seconds, offset = self._outline
        if not len(seconds):
            return None
        if np.isnan(offset).all():
            notes.append(f"The times have no offset, and were taken as UTC; time_zone in {OPTIONS_FILE} changes that.")
        elif not (offset.any() or options.time_zone):
            notes.append(_DAYS_IN_UTC)
        elif np.isnan(offset).any():
            raise InputError(
                f"{self.path}: some times have an offset and some have none; set time_zone in {OPTIONS_FILE}."
            )
        return calendar_of(seconds, offset, options.time_zone)

    def _rings(self, part: Part) -> Ints | int:
        if "timing_advance" not in part:
            return NO_TIMING_ADVANCE
        column = part["timing_advance"]
        ring: Floats = pd.to_numeric(column.values.str.replace(",", "."), errors="coerce").to_numpy(float)
        is_ring = np.isin(ring, np.arange(_RINGS))
        self.odd_rings += int((~is_ring[column.index] & ~column.is_missing).sum())
        return np.where(is_ring, ring, NO_TIMING_ADVANCE).astype(np.int64)[column.index]


def _find_cells(table: Part, plan: CellPlan, names: pd.Index, sieve: Sieve) -> Ints:
    """Return each row's index into `names`. OpenCelliD's cells go by their whole name, or by the parts given."""
    sieve.drop((table["cell"].values == "").to_numpy()[table["cell"].index], "lack a cell")
    parts = [*(part for part in KEY_PARTS if part in table and part in plan.keys), "cell"]
    given = table.joined(parts, "-")
    keys, wanted = (
        _without_padding(key) if len(parts) > 1 else key for key in (joined(plan.keys[parts]), given.values)
    )
    short = pd.Series(names.get_indexer(plan.keys.name)).groupby(keys.array).agg(["min", "max"])
    known = np.append(short["min"].where(short["min"] == short["max"], _SHARED), _UNKNOWN)
    whole = names.get_indexer(table["cell"].values)[table["cell"].index]
    cell = np.where(whole >= 0, whole, known[short.index.get_indexer(wanted)][given.index])
    is_unplaced = given.values.isin(plan.unplaced).to_numpy()[given.index]
    sieve.drop((cell == _UNKNOWN) & is_unplaced, "are on a cell without a position")
    sieve.drop(cell == _UNKNOWN, "name an unknown cell")
    sieve.drop(cell == _SHARED, "give a number that several cells share, without mcc, net and area")
    return cell


def _without_padding(keys: pd.Series) -> pd.Series:
    """OpenCelliD's codes are integers, but operators write network 1 as 01. The cell's own id stays as it is."""
    return keys.str.replace(r"\b0+(\d+-)", r"\1", regex=True)


def _in_service(given: Array, plan: CellPlan, cells: pd.Index, calendar: Calendar | None, account: Account) -> Array:
    """Put `ROW`s on the scenario's own times, and on the antennas that stood for their cells then."""
    rows = given.copy()
    rows["time"] -= calendar.epoch if calendar else 0
    rows["cell"] = plan.validity.antennas(cells, rows["cell"].astype(np.int64), rows["time"], calendar)
    account.set_aside(rows["line"][rows["cell"] == OUT_OF_SERVICE], "are on a cell outside its dates of validity")
    return rows.compress(rows["cell"] != OUT_OF_SERVICE)


def _by_device(rows: Array, names: pd.Series) -> tuple[Array, Iterable[Array]]:
    """Return the sorted ids of the devices that have `ROW`s, and the rows in that order, in groups."""
    of_name = np.zeros(len(names), np.int64)
    for (block,) in spill.blocks(rows):
        np.add.at(of_name, block["device"], 1)
    device_ids, of_seen = np.unique(as_labels(names[of_name > 0]), return_inverse=True)
    number = of_seen[np.cumsum(of_name > 0) - 1]

    def renumbered() -> Iterator[Array]:
        for block in (given.copy() for (given,) in spill.blocks(rows)):
            block["device"] = number[block["device"]]
            yield block

    return device_ids, in_order(renumbered(), np.bincount(number, of_name).astype(np.int64))


def _columns(rows: Array) -> tuple[Array, ...]:
    """Return the columns of `Events`, and the lines."""
    device, cell, ring = (rows[name].astype(np.int64) for name in ("device", "cell", "ring"))
    return device, rows["time"].copy(), cell, np.full(len(rows), EventCode.ATTACHED.value), ring, rows["line"].copy()
