"""Point estimates and credible intervals from draws."""

import math
from dataclasses import dataclass

import numpy as np

from mndviz.aggregation.tally import Tally
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.runtime.threads import map_chunks
from mndviz.settings.counts import IntervalSettings

STATISTICS = ("mean", "sd", "median", "mode", "lower", "upper")
_ROWS_PER_CHUNK = 256


@dataclass(frozen=True, eq=False)
class Estimates:
    """The `STATISTICS` of the `counts` (times, regions, 6) and of the `flows` (n, 6).

    `routes` (n, 3) gives each flow's arrival time, origin and destination, as indices. Staying is a
    flow too; a move that occurs in no draw is left out. `draws` (times, regions, draws) lie behind
    the counts, and come in multiples of about `unit` persons.
    """

    counts: Floats
    routes: Ints
    flows: Floats
    draws: Floats
    unit: float

    def count(self, statistic: str) -> Floats:
        """Return one statistic of the counts, (times, regions)."""
        return self.counts[..., STATISTICS.index(statistic)]

    def distribution(self, time: int, region: int, most_bins: int = 60) -> tuple[Floats, Floats]:
        """Return evenly spaced counts, and the probability of rounding to each, for one region at one time."""
        draws = self.draws[time, region]
        width = self.unit * max(math.ceil(np.ptp(draws) / (self.unit * most_bins)), 1)
        bins = np.floor(draws / width + 0.5).astype(np.int64)
        return width * np.arange(bins.min(), bins.max() + 1.0), np.bincount(bins - bins.min()) / len(draws)


def estimates_of(everyone: Tally, interval: IntervalSettings, unit: float) -> Estimates:
    """Summarise counts and flows that come in multiples of about `unit` persons."""
    tally = everyone.on_map()
    time, region = np.indices(tally.staying.shape[:2]).reshape(2, -1)
    routes = np.vstack([np.column_stack([time + 1, region, region]), tally.routes])
    flows = np.vstack([summarise(draws, interval, unit).reshape(-1, 6) for draws in (tally.staying, tally.moving)])
    order = np.lexsort(routes.T[::-1])
    return Estimates(summarise(tally.counts, interval, unit), routes[order], flows[order], tally.counts, unit)


def summarise(draws: Floats, interval: IntervalSettings, unit: float) -> Floats:
    """Replace the last axis of `draws` with the six `STATISTICS`."""
    rows = draws.reshape(-1, draws.shape[-1])

    def describe(chunk: Ints) -> Floats:
        ordered = rows[chunk]
        ordered.sort()
        return _describe_sorted(ordered, float(interval.level), interval.kind == "highest_density", float(unit))

    return np.vstack(map_chunks(describe, len(rows), _ROWS_PER_CHUNK)).reshape(*draws.shape[:-1], 6)


@kernel
def _describe_sorted(rows: Floats, level: float, is_shortest: bool, unit: float) -> Floats:
    """An interval's ends are draws, with at least `level` of all draws from one to the other."""
    statistics = np.empty((len(rows), 6))
    draws = rows.shape[1]
    inside = math.ceil(level * draws - 1e-9)
    for index in range(len(rows)):
        row = rows[index]
        total = squares = 0.0
        for draw in range(draws):
            total += row[draw]
        for draw in range(draws):
            squares += (row[draw] - total / draws) ** 2
        sd = math.sqrt(squares / (draws - 1))
        low = (draws - inside) // 2
        high = draws - 1 - low
        if is_shortest:
            for start in range(draws - inside + 1):
                if row[start + inside - 1] - row[start] < row[high] - row[low]:
                    low, high = start, start + inside - 1
        median = (row[(draws - 1) // 2] + row[draws // 2]) / 2
        # Bins widen with the spread, or the most frequent of many rare values would be noise.
        mode = _fullest_bin(row, unit * max(math.floor(sd / (4 * unit)), 1))
        for column, value in enumerate(
            (total / draws, sd, np.float64(median), mode, np.float64(row[low]), np.float64(row[high]))
        ):
            statistics[index, column] = value
    return statistics


@kernel
def _fullest_bin(ordered: Floats, width: float) -> float:
    """Return the multiple of `width` to which most values round."""
    best, most, first = 0.0, 0, 0
    while first + most < len(ordered):
        centre = math.floor(ordered[first] / width + 0.5) * width
        end, beyond = first + 1, len(ordered)
        while end < beyond:
            middle = (end + beyond) // 2
            end, beyond = (middle + 1, beyond) if ordered[middle] < centre + width / 2 else (end, middle)
        if end - first > most:
            best, most = centre, end - first
        first = end
    return best
