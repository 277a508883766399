"""Running the passes over many records in one call, so that threads hold the GIL only briefly."""

import math

import numpy as np

from mndviz.geolocation.motion.knots import frame_by_reach, knots_of, weigh
from mndviz.geolocation.motion.layout import NO_OUTPUT, NO_SYMBOL, Dynamics, Slip, Trellis, World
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
def slopes(world: World, dynamics: Dynamics, chains: Chains, records: Ints) -> tuple[Floats, float]:
    """Return the slope of the records' log-likelihood in `switch`, and the expected restarts."""
    switches, restarts = np.zeros(dynamics.switch.shape), 0.0
    for record in records:
        trellis = filtered(world, dynamics, chains, record, np.int64(NO_RECORD).item(), -math.inf)
        backward(world, dynamics, trellis, switches)
        for number in range(1, len(trellis.knots)):
            restarts += trellis.knots[number].restarted
    return switches, restarts


@kernel
def smoothed_rows(world: World, dynamics: Dynamics, trellis: Trellis, slip: Slip) -> tuple[Floats, Ints, Ints]:
    """Return P(tile | all events) at the output times: the values, their tiles, and each time's count."""
    smoothed = backward(world, dynamics, trellis, np.zeros((0, 0, 0, 0)))
    rows, count = _new_rows(world), 0
    for index in range(len(trellis.knots)):
        knot = trellis.knots[index]
        if knot.output != NO_OUTPUT:
            count = _append(world, slip, knot, smoothed[knot.at :], rows, count)
    return rows[0][:count].copy(), rows[1][:count].copy(), rows[2]


@kernel
def filtered_rows(
    world: World, dynamics: Dynamics, trellis: Trellis, slip: Slip, is_predicted: bool
) -> tuple[Floats, Ints, Ints]:
    """Like `smoothed_rows`, given the events up to each time, or only those before it if `is_predicted`."""
    knots, modes, size = trellis.knots, len(dynamics.opposite), world.openness.size
    rows, count, blank = _new_rows(world), 0, knots[:1].copy()[0]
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
        count = _append(world, slip, knot, by_tile, rows, count)
    return rows[0][:count].copy(), rows[1][:count].copy(), rows[2]


@kernel
def _new_rows(world: World) -> tuple[Floats, Ints, Ints, Floats]:
    """Return room for values, tiles and counts, and a map of zeros."""
    size, times = world.openness.size, len(world.outputs)
    return np.empty(size * times + 1), np.empty(size * times + 1, np.int32), np.empty(times, np.int32), np.zeros(size)


@kernel
def _append(
    world: World, slip: Slip, knot: Row, by_tile: Floats, rows: tuple[Floats, Ints, Ints, Floats], count: int
) -> int:
    """Let the chances on the knot's window slip, append those that matter, and return the new count of entries."""
    (values, tiles, counts, spread), (height, width), first, place = rows, world.openness.shape, count, 0
    for row in range(knot.south, knot.north):
        for tile in range(unsigned(row * width + knot.west), unsigned(row * width + knot.east)):
            if by_tile[place] > _LEAST_PROBABILITY:
                spread[tile] += (1 - 4 * slip.chance) * by_tile[place]
                for side in range(1, 5):
                    spread[slip.tiles[side, tile]] += slip.chance * by_tile[place]
            place += 1
    west, east = max(knot.west - 1, 0), min(knot.east + 1, width)
    for row in range(max(knot.south - 1, 0), min(knot.north + 1, height)):
        for tile in range(unsigned(row * width + west), unsigned(row * width + east)):
            values[unsigned(count)], tiles[unsigned(count)] = spread[tile], tile
            count += spread[tile] > _LEAST_PROBABILITY
            spread[tile] = 0
    counts[knot.output] = count - first
    return count
