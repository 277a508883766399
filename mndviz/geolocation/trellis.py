"""Lays out in memory the few tiles that a device can occupy at each step.

A chain of model steps is cut at *knots*: the steps that have events or at which results are wanted.
The *leg* that ends at a knot makes some moves within one rectangular *frame*, and is then weighed by
the knot's events. A frame is stored row by row with one zero between rows and a margin of zeros at
each end, so a move is a single loop over a flat array, without tests for edges.
"""

from typing import Any, NamedTuple

import numpy as np

from mndviz.geolocation.thinning import thin
from mndviz.radio.patches import PackedPatches
from mndviz.runtime.arrays import Array, Floats, Ints, Row
from mndviz.runtime.kernels import kernel

# Columns of an array of events.
STEP, SYMBOL, START = 0, 1, 2
# Values of START: an event that contradicts all before it starts the chain afresh.
CONTINUES, FROM_PRIOR, FROM_FLAT = 0, 1, 2
# Which events inform the result at an output time: all, those up to it, or those before it.
SMOOTHED, FILTERED, PREDICTED = 0, 1, 2
# Layers of `World.terrain`.
OPENNESS, SIDE_EXITS, CORNER_EXITS = 0, 1, 2

# Passing a plain 0 would make numba compile the callee once more, for that very value.
ZERO: Any = np.int64(0)

_LANES = 8  # frames are padded to whole vectors

KNOT = np.dtype(
    [
        (name, np.int64)
        for name in (
            "steps",  # since the previous knot
            "moves",  # as many, unless the leg is thinned
            "first_event",
            "end_event",
            "is_output",
            "start",
            "south",  # the frame: rows south to north, columns west to east, the last of each excluded
            "north",
            "west",
            "east",
            "width",  # of a row, with its trailing zero
            "size",  # of the flat frame
            "stride",  # from one stored belief to the next
            "shares_frame",  # with the previous leg, whose last belief is then this leg's first
            "terrain",  # offsets into the arrays of `Trellis`
            "weights",
            "beliefs",
        )
    ]
)


class World(NamedTuple):
    """What all devices have in common.

    `prior` is (rows, columns). `terrain` is (3, rows, columns): how open each tile is, from 0 to 1,
    then the summed openness of its side and of its corner neighbours. With `is_static` every knot
    starts afresh.
    """

    prior: Floats
    terrain: Floats
    likelihoods: PackedPatches
    is_static: bool
    has_barriers: bool


class Trellis(NamedTuple):
    """A chain's knots, with the terrain and likelihood of their frames and room for a belief per move.

    `totals` holds the sum of each knot's last belief. No knots means that the events are impossible.
    """

    knots: Array
    terrain: Floats
    weights: Floats
    beliefs: Floats
    totals: Floats


@kernel
def lay_out(world: World, events: Ints, outputs: Ints, view: int, chance: float) -> Trellis:
    """Build the trellis for events (n, 3) and output steps, both in order of step.

    It serves any θ whose chance of moving, 4 (θ1 + θ2), is at most `chance`.
    """
    knots = _place_knots(events, outputs, view, world.is_static)
    if not _bound_tiles(world, events, knots, view):
        knots = knots[:0]
    if not world.has_barriers:  # a way round them may need any number of moves
        thin(knots, chance)
    _widen_to_frames(knots, world.prior.shape)
    terrain, weights, beliefs = _assign_offsets(events, knots)
    trellis = Trellis(knots, np.zeros(terrain), np.zeros(weights), np.zeros(beliefs), np.zeros(len(knots)))
    for index in range(len(knots)):
        if index == 0 or knots[index].terrain != knots[index - 1].terrain:
            for layer in range(3):
                at = knots[index].terrain + layer * knots[index].size
                copy_to_frame(world.terrain[layer], knots[index], trellis.terrain[at:])
        if knots[index].end_event > knots[index].first_event and (
            index == 0 or knots[index].weights != knots[index - 1].weights
        ):
            _fill_weights(world.likelihoods, events, knots[index], trellis.weights[knots[index].weights :])
    return trellis


@kernel
def copy_to_frame(values: Floats, knot: Row, frame: Floats) -> None:
    """Copy a knot's part of a map (rows, columns) into a flat frame."""
    for row in range(knot.north - knot.south):
        for column in range(knot.east - knot.west):
            frame[row * knot.width + column] = values[knot.south + row, knot.west + column]


@kernel
def last_belief(knot: Row) -> int:
    """Return the offset of the belief at the knot itself."""
    return knot.beliefs + knot.moves * knot.stride


@kernel
def _place_knots(events: Ints, outputs: Ints, view: int, is_static: bool) -> Array:
    knots = np.zeros(len(events) + len(outputs) + 1, KNOT)
    count = event = output = previous_step = 0
    step = min(events[0, STEP], 0) if len(events) else 0  # events may precede the first output time
    while True:
        knot = knots[count]
        knot.start = FROM_PRIOR if is_static or count == 0 else CONTINUES
        knot.is_output = output < len(outputs) and outputs[output] == step
        output += knot.is_output
        knot.first_event = event
        if not (knot.is_output and view == PREDICTED):
            while event < len(events) and events[event, STEP] == step:
                knot.start = max(knot.start, events[event, START])
                event += 1
        knot.end_event = event
        knot.steps = knot.moves = step - previous_step if knot.start == CONTINUES else 0
        count += 1
        if event == len(events) and output == len(outputs):
            return knots[:count]
        previous_step = step
        step = events[event, STEP] if event < len(events) else outputs[output]
        if output < len(outputs):
            step = min(step, outputs[output])


@kernel
def _bound_tiles(world: World, events: Ints, knots: Array, view: int) -> bool:
    """Set each knot's box to the tiles that the device may be in there. Return whether none is empty."""
    rows, columns = world.prior.shape
    for index in range(len(knots)):
        knot = knots[index]
        knot.south, knot.north, knot.west, knot.east = 0, rows, 0, columns
        for event in range(knot.first_event, knot.end_event):
            box = world.likelihoods.boxes[events[event, SYMBOL]]
            _narrow(knot, box[0], box[1], box[2], box[3], ZERO)
        if knot.end_event == knot.first_event and knot.start == CONTINUES:
            before = knots[index - 1]
            _narrow(knot, before.south, before.north, before.west, before.east, knot.moves)
        if knot.south >= knot.north or knot.west >= knot.east:
            return False
    if view == SMOOTHED:
        for index in range(len(knots) - 2, -1, -1):
            knot, after = knots[index], knots[index + 1]
            if knot.end_event == knot.first_event and after.start == CONTINUES:
                _narrow(knot, after.south, after.north, after.west, after.east, after.moves)
    return True


@kernel
def _narrow(knot: Row, south: int, north: int, west: int, east: int, margin: int) -> None:
    knot.south, knot.north = max(knot.south, south - margin), min(knot.north, north + margin)
    knot.west, knot.east = max(knot.west, west - margin), min(knot.east, east + margin)


@kernel
def _widen_to_frames(knots: Array, shape: tuple[int, int]) -> None:
    """Widen each box to hold every route to it from the previous knot's box."""
    for index in range(len(knots) - 1, 0, -1):
        knot, before = knots[index], knots[index - 1]
        if knot.start == CONTINUES:
            knot.south, knot.north = _span_of_routes(before.south, before.north, knot.south, knot.north, knot.moves)
            knot.west, knot.east = _span_of_routes(before.west, before.east, knot.west, knot.east, knot.moves)
            knot.south, knot.north = max(knot.south, 0), min(knot.north, shape[0])
            knot.west, knot.east = max(knot.west, 0), min(knot.east, shape[1])


@kernel
def _span_of_routes(from_low: int, from_high: int, low: int, high: int, moves: int) -> tuple[int, int]:
    """Along one axis, a route can stray only as far as leaves it the moves to come back."""
    lowest = max((from_low + low - moves + 1) // 2, low - moves)
    highest = min((from_high + high + moves) // 2, high + moves)
    return min(low, lowest), max(high, highest)


@kernel
def _assign_offsets(events: Ints, knots: Array) -> tuple[int, int, int]:
    """Place each leg's arrays, sharing those that repeat. Return the lengths that are needed."""
    terrain = weights = beliefs = 0
    for index in range(len(knots)):
        knot, before = knots[index], knots[max(index - 1, 0)]
        knot.width = knot.east - knot.west + 1
        knot.size = _whole_vectors((knot.north - knot.south) * knot.width)
        margin = _whole_vectors(knot.width + 1)
        knot.stride = knot.size + margin
        is_same = index > 0 and (knot.south, knot.north, knot.west, knot.east) == (
            before.south,
            before.north,
            before.west,
            before.east,
        )
        knot.shares_frame = is_same and knot.moves > 0
        knot.beliefs = last_belief(before) if knot.shares_frame else beliefs + margin
        beliefs = last_belief(knot) + knot.stride
        knot.terrain = before.terrain if is_same else terrain
        terrain = knot.terrain + 3 * knot.size
        knot.weights = before.weights if is_same and _have_same_symbols(events, before, knot) else weights
        weights = knot.weights + knot.size
    return terrain, weights, beliefs


@kernel
def _whole_vectors(length: int) -> int:
    return (length + _LANES - 1) // _LANES * _LANES


@kernel
def _have_same_symbols(events: Ints, first: Row, second: Row) -> bool:
    count = first.end_event - first.first_event
    is_same = count == second.end_event - second.first_event
    for offset in range(count):
        is_same = is_same and events[first.first_event + offset, SYMBOL] == events[second.first_event + offset, SYMBOL]
    return is_same


@kernel
def _fill_weights(likelihoods: PackedPatches, events: Ints, knot: Row, frame: Floats) -> None:
    """Write the product of the likelihoods of a knot's events."""
    for event in range(knot.first_event, knot.end_event):
        symbol = events[event, SYMBOL]
        south, north, west, east = likelihoods.boxes[symbol]
        for row in range(knot.south, knot.north):
            for column in range(knot.west, knot.east):
                value = 0.0
                if south <= row < north and west <= column < east:
                    value = likelihoods.values[
                        likelihoods.starts[symbol] + (row - south) * (east - west) + column - west
                    ]
                at = (row - knot.south) * knot.width + column - knot.west
                frame[at] = value if event == knot.first_event else frame[at] * value
