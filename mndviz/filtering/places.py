"""Home, work and the usual environment, from the posteriors (ESSnet I.3, section 5.1)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from mndviz.errors import InputError
from mndviz.geolocation.locations import describe, map_marginals
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Array, Bools, Floats, Ints
from mndviz.scenario.clock import DAY, HOUR, Clock
from mndviz.scenario.zones import Zones

Hours = tuple[float, float]

_THURSDAY, _SATURDAY = 3, 5


@dataclass(frozen=True, eq=False)
class Place:
    """Where each device mainly is during some hours of the day.

    All are (devices,): the centre of the mean posterior while it is there, that map's root mean square `spread` about
    it in metres, the index of its most probable `region`, and the `share` of those hours spent there.
    """

    x: Floats
    y: Floats
    spread: Floats
    region: Ints
    share: Floats


@dataclass(frozen=True, eq=False)
class Places:
    """Each device's main place at night and in working hours; they may be one, as their `overlap` tells.

    `overlap` (devices,) is Σ √(home x work) over tiles, from 0 to 1.
    """

    home: Place
    work: Place
    overlap: Floats


def wall_seconds(clock: Clock) -> float:
    """Return the period's length by local clocks, on which a day has 24 hours even if they change."""
    return float(np.ptp(clock.on_the_wall(clock.start + np.array([0, clock.count * clock.step]))))


def why_no_places(clock: Clock, home: Hours, work: Hours) -> str | None:
    """Say why home and work cannot be found on this clock, or return None if they can."""
    seconds = clock.count * clock.step
    if max(seconds, wall_seconds(clock)) < DAY:
        span = f"{seconds / HOUR:.3g} hours" if seconds > 2 * HOUR else f"{seconds / 60:.3g} minutes"
        return (
            f"Homes, workplaces, residents, commuters and visitors need a whole day of events, and this scenario "
            f"covers {span}. Use a longer one, such as commute, or the target present or condition."
        )
    for name, hours in ("home", home), ("work", work):
        if not _is_within(clock, hours).any():
            return (
                f"No output time lies between {hours[0]:g} and {hours[1]:g} h. "
                f"Widen filtering.{name}_from and filtering.{name}_until."
            )
    return None


def find_places(
    model: LocationModel, clock: Clock, regions: Zones, home: Hours, work: Hours, same: float, has_week: bool = True
) -> Places:
    """Find the main place in the `home` and `work` hours. Posteriors that overlap by `same` are one place.

    If the clock `has_week`, Saturday and Sunday have no working hours, unless no other day has any.

    Raises:
        InputError: if the scenario is too short, or has no time in those hours.
    """
    if reason := why_no_places(clock, home, work):
        raise InputError(reason)
    grid, of_device = model.grid, model.records.of_device
    is_night, is_working = _is_within(clock, home), _is_within(clock, work)
    if has_week and (on_weekdays := is_working & (_weekdays(clock) < _SATURDAY)).any():
        is_working = on_weekdays

    sample = regions.sample(grid)
    tiles = np.tile(np.arange(grid.size), len(sample))
    region_shares = csr_array((np.ones(sample.size), (tiles, sample.ravel())), shape=(grid.size, len(regions)))

    def reduce(records: Ints, posterior: csr_array) -> list[Array]:
        diaries, maps, columns = _Diaries(posterior, len(records)), [], []
        for hours in is_night, is_working:
            times = diaries.times_at_main_place(hours, same)
            maps.append(found := diaries.mean_map(times))
            region, share = (found @ region_shares).argmax(axis=1), times.sum(axis=1) / hours.sum()
            columns += [*describe(found, grid)[:3], region, share]
        return [*columns, maps[0].multiply(maps[1]).sqrt().sum(axis=1)]

    *columns, overlap = (np.concatenate(parts)[of_device] for parts in zip(*map_marginals(model, reduce), strict=True))
    return Places(Place(*columns[:5]), Place(*columns[5:]), overlap)


def usual_environment(model: LocationModel, share: float) -> csr_array:
    """Mark the fewest tiles that hold `share` of each device's mean posterior, as (devices, tiles)."""

    def reduce(records: Ints, posterior: csr_array) -> csr_array:
        maps = _Diaries(posterior, len(records)).mean_map(np.ones((len(records), len(model.records.outputs)), bool))
        row = np.repeat(np.arange(len(records)), np.diff(maps.indptr))
        order = np.lexsort((-maps.data, row))
        before = np.cumsum(maps.data[order]) - maps.data[order]
        kept = order[before - before[maps.indptr[row]] < share - 1e-9]
        return csr_array((np.ones(len(kept), bool), (row[kept], maps.indices[kept])), shape=maps.shape)

    return vstack(map_marginals(model, reduce), "csr")[model.records.of_device]


def _is_within(clock: Clock, hours: Hours) -> Bools:
    """Mark the output times from the first local hour to before the second, which may be on the next day."""
    hour, (start, end) = clock.on_the_wall(clock.times) % DAY / HOUR, hours
    return (start <= hour) & (hour < end) if start <= end else (start <= hour) | (hour < end)


def _weekdays(clock: Clock) -> Ints:
    """Number each output time's local day from Monday, which is the first day of a simulation."""
    calendar = clock.calendar
    first = (calendar.epoch + calendar.offsets[0]) // DAY + _THURSDAY if calendar else 0  # as 1 January 1970 was
    return (first + clock.on_the_wall(clock.times) // DAY) % 7


class _Diaries:
    """Some records' posteriors, each record in columns of its own, so that one product serves them all."""

    def __init__(self, posterior: csr_array, records: int) -> None:
        rows, tiles = posterior.shape
        entries = np.diff(posterior.indptr[:: rows // records])
        columns = posterior.indices + np.repeat(tiles * np.arange(records), entries)
        self._records = records
        self._posterior, self._root = (
            csr_array((values, columns, posterior.indptr), shape=(rows, records * tiles))
            for values in (posterior.data, np.sqrt(posterior.data))
        )

    def times_at_main_place(self, is_in_hours: Bools, same: float) -> Bools:
        """Mark (records, times) the posteriors in these hours that are like the most typical of them."""
        in_hours = np.tile(is_in_hours, (self._records, 1))
        typical = (self._overlap_with(in_hours) * in_hours).argmax(axis=1)
        return in_hours & (self._overlap_with(np.arange(len(is_in_hours)) == typical[:, None]) >= same)

    def mean_map(self, times: Bools) -> csr_array:
        """Return the mean posterior over the marked times, as (records, tiles)."""
        total = (times.ravel() @ self._posterior).reshape(self._records, -1)
        return csr_array(total / total.sum(axis=1, keepdims=True))

    def _overlap_with(self, times: Bools) -> Floats:
        """Return each time's overlap, summed over the marked times of its own record."""
        return (self._root @ (times.ravel() @ self._root)).reshape(times.shape)
