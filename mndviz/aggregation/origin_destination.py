"""Who was where at one time, by where they are at another (ESSnet I.3, 6.3)."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from mndviz.aggregation.region_paths import RegionPaths, check_times
from mndviz.aggregation.summary import STATISTICS, summarise
from mndviz.aggregation.tally import Riders, Tally
from mndviz.runtime.arrays import Floats, Ints
from mndviz.settings.counts import IntervalSettings


def along_paths(
    paths: RegionPaths, riders: Iterable[Riders], first: int, second: int, idle: Ints | int = 0
) -> tuple[Ints, Floats]:
    """Return the cells (origin x regions + destination) that occur, and their draws (cells, draws).

    `idle` (regions, draws) persons are on no path, and stay where they are.
    """
    draws, staying = paths.origin.shape[1], np.arange(paths.regions) * (paths.regions + 1)
    cell = paths.regions_at(first).astype(np.int64) * paths.regions + paths.regions_at(second)
    row, cells = pd.factorize(np.concatenate([staying, cell.ravel()]))
    total = np.zeros((len(cells), draws))
    total[: paths.regions] = idle
    for persons, draw in riders:
        total += np.bincount(row[paths.regions :] * draws + draw, persons, total.size).reshape(-1, draws)
    return cells, total


def along_chain(flows: Tally, first: int, second: int) -> tuple[Ints, Floats]:
    """Return the same for people who forget their origin: each step moves a share of a region (7.24)."""
    check_times(len(flows.counts), first, second)
    regions, draws = flows.counts.shape[1:]
    early, late = sorted((first, second))
    steps = []
    for time in range(early, late):
        rows = slice(*np.searchsorted(flows.routes[:, 0], [time + 1, time + 2]))
        routes = flows.routes[rows, 1:]
        steps.append((routes, flows.moving[rows] / np.maximum(flows.counts[time, routes[:, 0]], 1e-9)))
    cells, found = [], []
    for origin in range(regions):
        persons = np.zeros((regions, draws))
        persons[origin] = flows.counts[early, origin]
        for routes, share in steps:
            for (source, target), moved in zip(routes.tolist(), share * persons[routes[:, 0]], strict=True):
                persons[source] -= moved
                persons[target] += moved
        reached = np.flatnonzero(persons.any(axis=1))
        cells.append(origin * regions + reached if first <= second else reached * regions + origin)
        found.append(np.maximum(persons[reached], 0))
    return np.concatenate(cells), np.vstack(found)


def as_matrix(cells: Ints, persons: Floats, regions: int, interval: IntervalSettings, unit: float) -> Floats:
    """Return the `STATISTICS` of each origin and destination, (regions, regions, 6)."""
    matrix = np.zeros((regions * regions, len(STATISTICS)))
    matrix[cells] = summarise(persons, interval, unit)
    return matrix.reshape(regions, regions, -1)
