"""Adding weighted paths up to counts and flows, draw by draw (ESSnet I.3, 6.2 and 6.5)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mndviz.aggregation.region_paths import RegionPaths
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel


@dataclass(frozen=True, eq=False)
class Tally:
    """Draws of the persons in each region, (times, regions, draws), and on each route, (routes, draws).

    `routes` is as in `RegionPaths`. `staying` (times - 1, regions, draws) counts those who do not move.
    The last regions may be `away`, as in `RegionPaths`.
    """

    counts: Floats
    staying: Floats
    routes: Ints
    moving: Floats
    away: int = 0

    def on_map(self) -> Tally:
        """Leave out those who are away, and their coming and going."""
        if not self.away:
            return self
        regions = self.counts.shape[1] - self.away
        is_within = (self.routes[:, 1:] < regions).all(axis=1)
        counts, staying = (draws[:, :regions].copy() for draws in (self.counts, self.staying))
        return Tally(counts, staying, self.routes[is_within], self.moving[is_within])


class Riders(NamedTuple):
    """The `persons` who take each path, and the `draw` in which they are counted, both in the order of `origin`."""

    persons: Floats
    draw: Ints


def in_own_draw(weights: Floats) -> Riders:
    """Count each path's `weights` (devices, draws) in the draw that it belongs to."""
    return Riders(weights.ravel(), np.tile(np.arange(weights.shape[1], dtype=np.uint16), len(weights)))


def count_at_start(paths: RegionPaths, weights: Floats) -> Floats:
    """Return the summed `weights` (devices, draws) in each region at the first time, (regions, draws)."""
    start = np.zeros((paths.regions, weights.shape[1]))
    _add_origins(paths.origin, weights, start)
    return start


def tally(paths: RegionPaths, riders: Iterable[Riders], start: Floats, on_paths: Floats | None = None) -> Tally:
    """Move the persons at the `start` (regions, draws) as the riders move. Those who are not riders stay.

    Given the riders' own counts at the start, `on_paths`, the others leave each region at their rates (7.24).
    """
    return carried(paths, moves_of(paths, riders), start, on_paths)


def moves_of(paths: RegionPaths, riders: Iterable[Riders]) -> Floats:
    """Return the riders on each route, (routes, draws)."""
    moving = np.zeros((len(paths.routes), paths.origin.shape[1]), np.float32)
    for persons, draw in riders:
        _add_moves(paths.mover, paths.route, persons, draw, moving)
    return moving


def carried(paths: RegionPaths, moving: Floats, start: Floats, on_paths: Floats | None) -> Tally:
    """Finish a `tally`, given the riders that are `moving`. That array becomes part of the result."""
    counts = np.empty((paths.times, *start.shape), np.float32)
    staying = np.empty_like(counts[1:])
    guides = start if on_paths is None else on_paths
    _carry_forward(paths.routes, moving, guides.copy(), start.copy(), on_paths is not None, counts, staying)
    return Tally(counts, staying, paths.routes, moving, paths.away)


@kernel
def _add_origins(origin: Ints, weights: Floats, start: Floats) -> None:
    for device in range(len(origin)):
        for draw in range(origin.shape[1]):
            start[origin[device, draw], draw] += weights[device, draw]


@kernel
def _add_moves(mover: Ints, route: Ints, persons: Floats, draw: Ints, moving: Floats) -> None:
    for change in range(len(mover)):
        moving[route[change], draw[mover[change]]] += persons[mover[change]]


@kernel
def _carry_forward(
    routes: Ints,
    moving: Floats,
    on_paths: Floats,
    persons: Floats,
    in_proportion: bool,
    counts: Floats,
    staying: Floats,
) -> None:
    """Fill `counts` and `staying`, and scale `moving` to persons. `on_paths` and `persons` are used up."""
    regions, draws = persons.shape
    scale = np.ones((regions, draws))
    end = 0
    for time in range(len(counts)):
        first = end
        while end < len(routes) and routes[end, 0] == time:
            end += 1
        if in_proportion:
            for region in range(regions):
                for draw in range(draws):
                    scale[region, draw] = persons[region, draw] / max(on_paths[region, draw], 1e-9)
        for row in range(first, end):
            source, target = routes[row, 1], routes[row, 2]
            for draw in range(draws):
                on_paths[source, draw] -= moving[row, draw]
                on_paths[target, draw] += moving[row, draw]
            for draw in range(draws):
                moving[row, draw] *= scale[source, draw]
                persons[source, draw] -= moving[row, draw]
        if time:
            _store(persons, staying[time - 1])
        for row in range(first, end):
            for draw in range(draws):
                persons[routes[row, 2], draw] += moving[row, draw]
        _store(persons, counts[time])


@kernel
def _store(persons: Floats, target: Floats) -> None:
    """Copy, without the negative rounding error of a region that has just emptied."""
    for region in range(len(persons)):
        for draw in range(persons.shape[1]):
            target[region, draw] = max(persons[region, draw], 0.0)
