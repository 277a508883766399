"""Running the passes over many records in one call, so that threads hold the GIL only briefly."""

import math

import numpy as np

from mndviz.geolocation.motion.knots import frame_by_reach, knots_of, weigh
from mndviz.geolocation.motion.layout import NO_OUTPUT, NO_SYMBOL, Dynamics, Trellis, World
from mndviz.geolocation.motion.passes import advance, backward, forward, new_scratch
from mndviz.geolocation.records import Chains
from mndviz.runtime.arrays import Floats, Ints, Row, unsigned
from mndviz.runtime.kernels import kernel

NO_RECORD = -1
_LEAST_PROBABILITY = 1e-10


@kernel
def filtered(world: World, dynamics: Dynamics, chains: Chains, record: int, other: int, hopeless: float) -> Trellis:
    """Filter a record, together with an `other` unless that is `NO_RECORD`."""
    starts, events = chains
    others = events[:0] if other == NO_RECORD else events[starts[other] : starts[other + 1]]
    return forward(
        world, dynamics, knots_of(world, dynamics, events[starts[record] : starts[record + 1]], others), hopeless
    )


@kernel
def log_likelihoods(
    world: World, dynamics: Dynamics, chains: Chains, pairs: Ints, hopeless: Floats, restarted: Floats
) -> Floats:
    """Return the log-likelihood of each pair (n, 2) on one path; below its `hopeless`, only an upper bound.

    Unless `restarted` is empty, write there the chance of a restart at each row of the first records' events.
    """
    found = np.empty(len(pairs))
    for index in range(len(pairs)):
        trellis = filtered(world, dynamics, chains, pairs[index, 0], pairs[index, 1], hopeless[index])
        found[index], row = trellis.log_likelihood, chains.starts[pairs[index, 0]]
        for number in range(len(trellis.knots) if len(restarted) else 0):
            if trellis.knots[number].symbol != NO_SYMBOL:
                restarted[row] = trellis.knots[number].restarted if number else 0
                row += 1
    return found


@kernel
def slopes(world: World, dynamics: Dynamics, chains: Chains, records: Ints) -> tuple[Floats, float, float]:
    """Return the slope of the records' log-likelihood in `switch`, that log-likelihood, and the expected restarts."""
    switches, log_likelihood, restarts = np.zeros(dynamics.switch.shape), 0.0, 0.0
    for record in records:
        trellis = filtered(world, dynamics, chains, record, np.int64(NO_RECORD).item(), -math.inf)
        backward(world, dynamics, trellis, switches)
        log_likelihood += trellis.log_likelihood
        for number in range(1, len(trellis.knots)):
            restarts += trellis.knots[number].restarted
    return switches, log_likelihood, restarts


@kernel
def smoothed_rows(world: World, dynamics: Dynamics, trellis: Trellis) -> tuple[Floats, Ints, Ints]:
    """Return P(tile | all events) at the output times: the values, their tiles, and each time's count."""
    smoothed = backward(world, dynamics, trellis, np.zeros((0, 0, 0, 0)))
    rows, count = _new_rows(world, len(smoothed)), 0
    for index in range(len(trellis.knots)):
        knot = trellis.knots[index]
        if knot.output != NO_OUTPUT:
            count = _append(world, knot, smoothed[knot.at :], rows, count)
    return rows[0][:count], rows[1][:count], rows[2]


@kernel
def filtered_rows(world: World, dynamics: Dynamics, trellis: Trellis, is_predicted: bool) -> tuple[Floats, Ints, Ints]:
    """Like `smoothed_rows`, given the events up to each time, or only those before it if `is_predicted`."""
    knots, modes, size = trellis.knots, len(dynamics.opposite), world.openness.size
    rows, count, blank = _new_rows(world, size * len(world.outputs)), 0, knots[:1].copy()[0]
    predicted, weights = np.empty(size * modes, np.float32), np.empty((2, size), np.float32)
    by_tile, scratch = np.empty(size), new_scratch(world, dynamics)
    for index in range(len(knots)):
        knot, before, beliefs = knots[index], knots[max(index - 1, 0)], trellis.beliefs
        if knot.output == NO_OUTPUT:
            continue
        if is_predicted:
            blank.symbol = blank.other_symbol = NO_SYMBOL
            blank.output, blank.gap, blank.period, blank.at, blank.restart = (
                knot.output,
                knot.gap,
                knot.period,
                0,
                index == 0,
            )
            blank.south, blank.west, blank.tiles = 0, 0, size
            blank.north, blank.east = world.openness.shape
            if index:
                frame_by_reach(world, dynamics, beliefs, before, blank)
            weigh(world, dynamics.flicker, blank, blank.symbol, blank.symbol, weights)
            advance(world, dynamics, before, blank, beliefs, predicted, weights, scratch)
            knot, beliefs = blank, predicted
        for place in range(knot.tiles):
            by_tile[place] = 0
            for lane in range((knot.at + place) * modes, (knot.at + place + 1) * modes):
                by_tile[place] += beliefs[lane] / knot.total
        count = _append(world, knot, by_tile, rows, count)
    return rows[0][:count], rows[1][:count], rows[2]


@kernel
def _new_rows(world: World, room: int) -> tuple[Floats, Ints, Ints]:
    return np.empty(room), np.empty(room, np.int32), np.empty(len(world.outputs), np.int32)


@kernel
def _append(world: World, knot: Row, by_tile: Floats, rows: tuple[Floats, Ints, Ints], count: int) -> int:
    """Append the tiles of the knot's window that matter, and return the new count of entries."""
    (values, tiles, counts), first, place = rows, count, 0
    for row in range(knot.south, knot.north):
        for column in range(knot.west, knot.east):
            values[unsigned(count)], tiles[unsigned(count)] = by_tile[place], row * world.openness.shape[1] + column
            count += by_tile[place] > _LEAST_PROBABILITY
            place += 1
    counts[knot.output] = count - first
    return count
