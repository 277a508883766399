"""The forward and backward passes over a trellis (ESSnet I.3, A.4 and A.6).

A move goes from tile i to a side neighbour j with chance θ1 x openness[j], to a corner neighbour with
θ2 x openness[j], and otherwise stays. With every tile open this is the isotropic model (A.1).
"""

import math

import numpy as np

from mndviz.geolocation.thinning import Theta, is_thinned, odds_of_moving, thinned_theta
from mndviz.geolocation.trellis import (
    CONTINUES,
    CORNER_EXITS,
    FROM_FLAT,
    FROM_PRIOR,
    OPENNESS,
    SIDE_EXITS,
    START,
    ZERO,
    Trellis,
    World,
    copy_to_frame,
    last_belief,
)
from mndviz.runtime.arrays import Floats, Ints, Row, unsigned
from mndviz.runtime.kernels import kernel

# Smaller beliefs count as 0, which keeps the backward variables from overflowing.
NEGLIGIBLE = 1e-140


@kernel
def forward(world: World, trellis: Trellis, theta: Theta, events_to_mend: Ints) -> float:
    """Fill the trellis with unnormalised filtered beliefs, and return the log-likelihood.

    An impossible event gives -inf. But if the chain's events are passed in `events_to_mend`, the chain
    starts afresh at such an event, and its START column says so.
    """
    knots, terrain, weights, beliefs, totals = trellis
    log_likelihood, total = 0.0, 1.0
    for index in range(len(knots)):
        knot = knots[index]
        if knot.start == CONTINUES:
            if not knot.shares_frame:
                reframe(beliefs, last_belief(knots[index - 1]), knots[index - 1], beliefs, knot.beliefs, knot)
            if is_thinned(knot):
                _thinned_leg(beliefs, knot, terrain, theta)
            else:
                for move in range(knot.moves):
                    _move(beliefs, knot.beliefs + move * knot.stride, knot, terrain, theta)
        else:
            total = begin(world, knot, knot.start, beliefs)
        if knot.end_event > knot.first_event:
            total = weigh(beliefs, knot, weights, 1 / total)
            start = knot.start
            while total == 0 and len(events_to_mend) and start < FROM_FLAT:
                start += 1
                events_to_mend[knot.first_event, START] = start
                total = weigh(beliefs, knot, weights, begin(world, knot, start, beliefs))
            if total == 0:
                return -math.inf
            log_likelihood += math.log(total)
        totals[index] = total
    return log_likelihood if len(knots) else -math.inf


@kernel
def backward(trellis: Trellis, theta: Theta) -> Theta:
    """Follow `forward`: turn the beliefs at outputs into posteriors, and return the gradient in θ."""
    knots, terrain, weights, beliefs, totals = trellis
    room = 0
    for index in range(len(knots)):
        room = max(room, 2 * knots[index].stride - knots[index].size)
    # Two backward variables, and the one that a move spreads. Each has a margin at both ends.
    scratch = np.zeros(3 * room)
    here, there, spread = ZERO, room, 2 * room
    side_slope = corner_slope = 0.0
    for index in range(len(knots) - 1, -1, -1):
        knot, at = knots[index], last_belief(knots[index])
        margin = knot.stride - knot.size
        if index == len(knots) - 1 or knots[index + 1].start != CONTINUES:
            scale = 1 / beliefs[at : at + knot.size].sum()
            for offset in range(knot.size):
                scratch[here + offset] = scale
        elif not knots[index + 1].shares_frame:
            reframe(scratch, here, knots[index + 1], scratch, there, knot)
            here, there = there, here
        if knot.is_output:
            _multiply(beliefs, at, scratch, here, knot.size)
        if knot.start != CONTINUES:
            continue
        if knot.end_event > knot.first_event:
            _weigh_back(scratch, here, beliefs, knot, weights, 1 / totals[index - 1])
        if index == len(knots) - 1 or not knots[index + 1].shares_frame:
            for offset in range(knot.stride + margin):
                scratch[spread + offset] = 0
        own_theta, chance = theta, 1.0
        odds: Floats = scratch[:0]
        if is_thinned(knot):
            own_theta, chance = thinned_theta(theta)
            odds = odds_of_moving(knot, chance)
            _mix(scratch, there, 0.0, there, 0.0, knot.size)  # gathers those who make no more moves
        for move in range(knot.moves - 1, -1, -1):
            if len(odds):
                _mix(scratch, there, 1.0, here, 1 / (1 + odds[move]), knot.size)
                _mix(scratch, here, odds[move] / (1 + odds[move]), there, 0.0, knot.size)
            side, corner = _move_back(
                scratch, here, spread + margin, beliefs, knot.beliefs + move * knot.stride, knot, terrain, own_theta
            )
            side_slope += side / chance
            corner_slope += corner / chance
        if len(odds):
            _mix(scratch, here, 1.0, there, 1.0, knot.size)
    return side_slope, corner_slope


@kernel
def reframe(source: Floats, source_at: int, old: Row, target: Floats, target_at: int, new: Row) -> None:
    """Copy a flat frame into another knot's frame, with zeros where they do not overlap."""
    for offset in range(unsigned(new.size)):
        target[unsigned(target_at) + offset] = 0
    west = max(old.west, new.west)
    columns = unsigned(max(min(old.east, new.east) - west, 0))
    for row in range(max(old.south, new.south), min(old.north, new.north)):
        read = unsigned(source_at + (row - old.south) * old.width + west - old.west)
        write = unsigned(target_at + (row - new.south) * new.width + west - new.west)
        for column in range(columns):
            target[write + column] = source[read + column]


@kernel
def begin(world: World, knot: Row, start: int, beliefs: Floats) -> float:
    """Put the prior, or a flat distribution, at a knot. Return its sum over the whole grid."""
    frame = beliefs[last_belief(knot) :]
    if start == FROM_PRIOR:
        copy_to_frame(world.prior, knot, frame)
    else:
        for row in range(knot.north - knot.south):
            for column in range(knot.east - knot.west):
                frame[row * knot.width + column] = 1 / world.prior.size
    return 1.0


@kernel
def origin_offsets(width: int) -> tuple[int, ...]:
    """Return where in a frame a device can have come from: here, the four sides, then the four corners."""
    return 0, -1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1


@kernel
def chance_of_arrival(knot: Row, terrain: Floats, theta: Theta, place: int) -> tuple[float, float, float]:
    """Return the chances of a move to a place in a frame: from itself, from one side and from one corner."""
    at, size = knot.terrain + place, knot.size
    stays = 1 - theta[0] * terrain[at + SIDE_EXITS * size] - theta[1] * terrain[at + CORNER_EXITS * size]
    return stays, theta[0] * terrain[at + OPENNESS * size], theta[1] * terrain[at + OPENNESS * size]


@kernel
def _neighbours(values: Floats, at: int, width: int) -> tuple[float, float]:
    """Return the sums over the four side and the four corner neighbours of an element."""
    one, below, above = unsigned(1), at - width, at + width
    sides = (values[at - one] + values[at + one]) + (values[below] + values[above])
    return sides, (values[below - one] + values[below + one]) + (values[above - one] + values[above + one])


@kernel
def _layers(knot: Row) -> tuple[int, int, int]:
    """Return the offsets of a knot's openness, side exits and corner exits."""
    at, size = knot.terrain, knot.size
    return unsigned(at + OPENNESS * size), unsigned(at + SIDE_EXITS * size), unsigned(at + CORNER_EXITS * size)


@kernel
def _move(beliefs: Floats, at: int, knot: Row, terrain: Floats, theta: Theta) -> None:
    """Write the belief one move later into the next slot."""
    old, new, width = unsigned(at), unsigned(at + knot.stride), unsigned(knot.width)
    openness, side_exits, corner_exits = _layers(knot)
    for i in range(unsigned(knot.size)):
        sides, corners = _neighbours(beliefs, old + i, width)
        stays = 1 - theta[0] * terrain[side_exits + i] - theta[1] * terrain[corner_exits + i]
        beliefs[new + i] = stays * beliefs[old + i] + terrain[openness + i] * (theta[0] * sides + theta[1] * corners)


@kernel
def _thinned_leg(beliefs: Floats, knot: Row, terrain: Floats, theta: Theta) -> None:
    own_theta, chance = thinned_theta(theta)
    for move, odds in enumerate(odds_of_moving(knot, chance)):
        at = knot.beliefs + move * knot.stride
        _move(beliefs, at, knot, terrain, own_theta)
        _mix(beliefs, at + knot.stride, odds / (1 + odds), knot.beliefs, 1 / (1 + odds), knot.size)


@kernel
def _mix(values: Floats, target: int, own_share: float, source: int, share: float, size: int) -> None:
    for i in range(unsigned(size)):
        values[unsigned(target) + i] = own_share * values[unsigned(target) + i] + share * values[unsigned(source) + i]


@kernel
def _move_back(
    scratch: Floats, here: int, spread: int, beliefs: Floats, at: int, knot: Row, terrain: Floats, theta: Theta
) -> Theta:
    """Take the backward variable one move back, in place. Return that move's part of the gradient."""
    future, reachable, past, width = unsigned(here), unsigned(spread), unsigned(at), unsigned(knot.width)
    openness, side_exits, corner_exits = _layers(knot)
    for i in range(unsigned(knot.size)):
        scratch[reachable + i] = scratch[future + i] * terrain[openness + i]
    side_slope = corner_slope = 0.0
    for i in range(unsigned(knot.size)):
        sides, corners = _neighbours(scratch, reachable + i, width)
        staying = scratch[future + i]
        side_slope += beliefs[past + i] * (sides - terrain[side_exits + i] * staying)
        corner_slope += beliefs[past + i] * (corners - terrain[corner_exits + i] * staying)
        stays = 1 - theta[0] * terrain[side_exits + i] - theta[1] * terrain[corner_exits + i]
        scratch[future + i] = stays * staying + theta[0] * sides + theta[1] * corners
    return side_slope, corner_slope


@kernel
def weigh(beliefs: Floats, knot: Row, weights: Floats, scale: float) -> float:
    """Multiply a knot's belief by its likelihood and by `scale`. Return the sum."""
    at, weight = unsigned(last_belief(knot)), unsigned(knot.weights)
    total = 0.0
    for i in range(unsigned(knot.size)):
        value = beliefs[at + i] * scale * weights[weight + i]
        value = value if value > NEGLIGIBLE else 0.0
        beliefs[at + i] = value
        total += value
    return total


@kernel
def _weigh_back(scratch: Floats, here: int, beliefs: Floats, knot: Row, weights: Floats, scale: float) -> None:
    future, at, weight = unsigned(here), unsigned(last_belief(knot)), unsigned(knot.weights)
    for i in range(unsigned(knot.size)):
        value = scratch[future + i] * weights[weight + i] * scale
        scratch[future + i] = value if beliefs[at + i] > 0 else 0.0


@kernel
def _multiply(target: Floats, target_at: int, source: Floats, source_at: int, size: int) -> None:
    for i in range(unsigned(size)):
        target[unsigned(target_at) + i] *= source[unsigned(source_at) + i]
