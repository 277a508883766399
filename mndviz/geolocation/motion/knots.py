"""A record's knots, and what their events say about each tile."""

import math

import numpy as np

from mndviz.geolocation.motion.frames import overlap, reached, set_frame
from mndviz.geolocation.motion.layout import (
    EASTWARDS,
    IS_SILENCE,
    KEPT,
    KNOT,
    LANDED,
    MOVED,
    NO_OUTPUT,
    NO_SYMBOL,
    NORTHWARDS,
    OPERATOR,
    READING,
    UNSHARED,
    WEIGHTS,
    Box,
    Dynamics,
    World,
)
from mndviz.runtime.arrays import Array, Floats, Ints, Row, unsigned
from mndviz.runtime.kernels import kernel

_NEVER = 2**62
_DEVIATIONS = 2.0  # of the fastest devices' way, beyond which lies one more move of any length


@kernel
def knots_of(world: World, dynamics: Dynamics, events: Ints, other_events: Ints) -> Array:
    """Merge the output times with the rows (second, symbol, ...) of one device, and of a second if any."""
    outputs = world.outputs
    knots = np.empty(len(outputs) + len(events) + len(other_events), KNOT)
    count = output = own = other = 0
    while output < len(outputs) or own < len(events) or other < len(other_events):
        output_time = outputs[output] if output < len(outputs) else _NEVER
        own_time = events[own, 0] if own < len(events) else _NEVER
        other_time = other_events[other, 0] if other < len(other_events) else _NEVER
        knot = knots[count]
        knot.time = min(output_time, own_time, other_time)
        knot.output = output if output_time == knot.time else NO_OUTPUT
        knot.symbol = events[own, 1] if own_time == knot.time else NO_SYMBOL
        knot.other_symbol = other_events[other, 1] if other_time == knot.time else NO_SYMBOL
        knot.gap = _rank(dynamics.gap_edges, knot.time - knots[max(count - 1, 0)].time)
        knot.period = _rank(dynamics.period_edges, knot.time)
        output += output_time == knot.time
        own += own_time == knot.time
        other += other_time == knot.time
        count += 1
    return knots[:count]


@kernel
def _rank(edges: Floats, value: int) -> int:
    below = 0
    for edge in edges:
        below += edge < value
    return below


@kernel
def is_located(world: World, knot: Row) -> bool:
    """Say whether a knot has an event, as against nothing or mere silence."""
    return (knot.symbol != NO_SYMBOL and not world.symbols[knot.symbol, IS_SILENCE]) or (
        knot.other_symbol != NO_SYMBOL and not world.symbols[knot.other_symbol, IS_SILENCE]
    )


@kernel
def events_box(world: World, knot: Row) -> Box:
    """Return where all the knot's events are possible."""
    box, boxes = (0, world.openness.shape[0], 0, world.openness.shape[1]), world.likelihoods.boxes
    for symbol in (knot.symbol, knot.other_symbol):
        if symbol != NO_SYMBOL:
            box = overlap(box, (boxes[symbol, 0], boxes[symbol, 1], boxes[symbol, 2], boxes[symbol, 3]))
    return box


@kernel
def set_approaches(world: World, dynamics: Dynamics, knots: Array) -> None:
    """Set each knot's frame to the tiles from which a device can get to the next event in time."""
    whole = goal = 0, world.openness.shape[0], 0, world.openness.shape[1]
    drift = variance = 0.0
    up, across = dynamics.radius[-1, NORTHWARDS], dynamics.radius[-1, EASTWARDS]
    for index in range(len(knots) - 1, -1, -1):
        knot = knots[index]
        if is_located(world, knot):
            goal, drift, variance = events_box(world, knot), 0.0, 0.0
        way = int(drift + _DEVIATIONS * math.sqrt(variance))
        set_frame(knot, reached(goal, way + up, way + across, whole))
        drift, variance = drift + dynamics.drift[knot.gap], variance + dynamics.variance[knot.gap]


@kernel
def weigh(world: World, dynamics: Dynamics, knot: Row, previous: int, other_previous: int, weights: Floats) -> None:
    """Write the knot's `weights`, given the symbols of the knot before.

    A device that keeps its spot repeats its reading, unless it flickers. Without that, a still device in a
    tile that its cell only partly serves would grow less likely with every event.
    Twins on one operator have P(a, b) = κ [a = b] B(a) + (1 - κ) B(a) B(b). Two operators' cells have different
    borders, so each of such twins keeps its spot, or not, by itself.
    """
    a, b, symbols = knot.symbol, knot.other_symbol, world.symbols
    boxes, starts, values = world.likelihoods
    repeats_a, redraws_a = _memory(symbols, a, previous, dynamics.flicker)
    repeats_b, redraws_b = _memory(symbols, b, other_previous, dynamics.flicker)
    together, apart, are_both_heard = 0.0, 1.0, a != NO_SYMBOL and b != NO_SYMBOL
    is_across = are_both_heard and symbols[a, OPERATOR] != symbols[b, OPERATOR]
    if are_both_heard and not is_across:
        if symbols[a, READING] == symbols[b, READING]:
            together, apart = dynamics.agreement, 1 - dynamics.agreement
        elif min(symbols[a, READING], symbols[b, READING]) >= 0:
            apart = 1 - dynamics.agreement
    first, size, (south, north, west, east) = WEIGHTS * knot.at, knot.size, events_box(world, knot)
    for lane in range(unsigned(first), unsigned(first + WEIGHTS * size)):
        weights[lane] = 0
    for row in range(max(south, knot.south), min(north, knot.north)):
        row_a = 0 if a == NO_SYMBOL else starts[a] + (row - boxes[a, 0]) * (boxes[a, 3] - boxes[a, 2]) - boxes[a, 2]
        row_b = 0 if b == NO_SYMBOL else starts[b] + (row - boxes[b, 0]) * (boxes[b, 3] - boxes[b, 2]) - boxes[b, 2]
        for column in range(max(west, knot.west), min(east, knot.east)):
            at = first + (row - knot.south) * (knot.east - knot.west) + column - knot.west
            chance_a = 1.0 if a == NO_SYMBOL else values[unsigned(row_a + column)]
            chance_b = 1.0 if b == NO_SYMBOL else values[unsigned(row_b + column)]
            joint = together * min(chance_a, chance_b) + apart * chance_a * chance_b
            one_redraws = (together + apart) * (repeats_a * redraws_b * chance_b + redraws_a * chance_a * repeats_b)
            weights[unsigned(at + MOVED * size)] = joint * world.openness[row, column]
            weights[unsigned(at + LANDED * size)] = joint * world.prior[row, column]
            weights[unsigned(at + KEPT * size)] = (joint > 0) * (
                repeats_a * repeats_b + one_redraws
            ) + redraws_a * redraws_b * joint
            if is_across and joint > 0:
                gain_a, gain_b = repeats_a + (redraws_a - 1) * chance_a, repeats_b + (redraws_b - 1) * chance_b
                weights[unsigned(at + UNSHARED * size)] = -gain_a * gain_b * world.openness[row, column]


@kernel
def _memory(symbols: Ints, symbol: int, previous: int, flicker: float) -> tuple[float, float]:
    """For a device on its old spot, return the chance of repeating into this symbol, and of drawing it afresh."""
    if symbol == NO_SYMBOL:
        return 1.0, 0.0
    if previous == NO_SYMBOL:
        return 0.0, 1.0
    if symbols[symbol, READING] == symbols[previous, READING]:
        return 1 - flicker, flicker
    is_crowded = min(symbols[symbol, READING], symbols[previous, READING]) < 0
    return 0.0, 1.0 if is_crowded else flicker
