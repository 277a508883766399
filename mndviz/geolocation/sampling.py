"""Whole paths drawn from the posterior, by sampling backwards through a filtered trellis."""

import numpy as np

from mndviz.geolocation.passes import chance_of_arrival, origin_offsets
from mndviz.geolocation.thinning import Theta, is_thinned, odds_of_moving, thinned_theta
from mndviz.geolocation.trellis import CONTINUES, Trellis, last_belief
from mndviz.runtime.arrays import Bools, Floats, Ints, Row, unsigned
from mndviz.runtime.kernels import kernel

_GOLDEN = unsigned(0x9E3779B97F4A7C15)
_CERTAIN = 2**31  # uniform numbers and cumulative chances are integers below this


@kernel
def sample_backwards(trellis: Trellis, theta: Theta, columns: int, seed: int, tiles: Ints) -> None:
    """Follow `forward`: fill `tiles` (outputs, draws) with paths on a grid that has `columns`."""
    knots, terrain, _, beliefs, _ = trellis
    room = 0
    for index in range(len(knots)):
        room = max(room, knots[index].size)
    draws = tiles.shape[1]
    place = np.zeros(draws, np.uint32)  # within the current frame
    uniform = np.empty(draws + 1, np.uint32)
    is_occupied = np.zeros(room, np.bool_)
    thresholds, arriving = np.empty((room, 8), np.uint32), np.empty(room)
    state, output = unsigned(seed), len(tiles)
    for index in range(len(knots) - 1, -1, -1):
        knot = knots[index]
        if index == len(knots) - 1 or knots[index + 1].start != CONTINUES:
            state = _fill_uniform(uniform, state)
            _draw_from(beliefs[last_belief(knot) : last_belief(knot) + knot.size], uniform, place)
            _mark(place, is_occupied[: knot.size])
        elif not knots[index + 1].shares_frame:
            old = knots[index + 1]
            _relocate(place, old.width, knot.width, (old.south - knot.south) * knot.width + old.west - knot.west, place)
            _mark(place, is_occupied[: knot.size])
        if knot.is_output:
            output -= 1
            _relocate(place, knot.width, columns, knot.south * columns + knot.west, tiles[output])
        if is_thinned(knot):
            state = _along_thinned(trellis, knot, theta, state, place, uniform, is_occupied[: knot.size], thresholds)
            continue
        for move in range(knot.moves - 1, -1, -1):
            at = knot.beliefs + move * knot.stride
            if _tabulate(beliefs, at, knot, terrain, theta, is_occupied, thresholds, arriving):
                state = _fill_uniform(uniform, state)
                _step_back(place, knot.width, uniform, thresholds, is_occupied[: knot.size])


@kernel
def _along_thinned(
    trellis: Trellis,
    knot: Row,
    theta: Theta,
    state: int,
    place: Ints,
    uniform: Ints,
    is_occupied: Bools,
    thresholds: Ints,
) -> int:
    """Take the draws back through a thinned leg. Before each move, some turn out to be where the leg began."""
    beliefs, (own_theta, chance) = trellis.beliefs, thinned_theta(theta)
    odds, moving, spots, count = odds_of_moving(knot, chance), np.arange(len(place)), place.copy(), len(place)
    arriving = np.empty(knot.size)
    for move in range(knot.moves - 1, -1, -1):
        at, state, left = knot.beliefs + move * knot.stride, _fill_uniform(uniform[: count + 1], state), 0
        _mark(spots[:count], is_occupied)
        _tabulate(beliefs, at, knot, trellis.terrain, own_theta, is_occupied, thresholds, arriving)
        for turn in range(count):
            draw, spot = moving[turn], spots[turn]
            place[draw], moving[left], spots[left] = spot, draw, spot
            unmoved = beliefs[knot.beliefs + spot]
            left += (uniform[turn] + 0.5) * (unmoved + odds[move] * arriving[spot]) > _CERTAIN * unmoved
        count, state = left, _fill_uniform(uniform[: left + 1], state)
        _step_back(spots[:count], knot.width, uniform, thresholds, is_occupied)
    for turn in range(count):
        place[moving[turn]] = spots[turn]
    _mark(place, is_occupied)
    return state


@kernel
def _fill_uniform(uniform: Ints, state: int) -> int:
    """Fill with 31-bit integers from SplitMix64, which vectorises. Return the next state."""
    half = len(uniform) // 2
    for i in range(half):
        state += _GOLDEN
        bits = (state ^ (state >> unsigned(30))) * unsigned(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> unsigned(27))) * unsigned(0x94D049BB133111EB)
        bits ^= bits >> unsigned(31)
        uniform[2 * i], uniform[2 * i + 1] = bits >> unsigned(33), bits & unsigned(_CERTAIN - 1)
    return state


@kernel
def _draw_from(belief: Floats, uniform: Ints, place: Ints) -> None:
    cumulative = np.empty(len(belief))
    total = 0.0
    for i in range(len(belief)):
        total += belief[i]
        cumulative[i] = total
    for draw in range(len(place)):
        target, low, span = (uniform[draw] + 0.5) / _CERTAIN * total, 0, len(belief)
        while span > 1:
            half = span // 2
            low += half * (cumulative[low + half - 1] < target)
            span -= half
        place[draw] = low


@kernel
def _mark(place: Ints, is_occupied: Bools) -> None:
    for i in range(len(is_occupied)):
        is_occupied[i] = False
    for draw in range(len(place)):
        is_occupied[place[draw]] = True


@kernel
def _relocate(place: Ints, width: int, new_width: int, shift: int, result: Ints) -> None:
    """Renumber places for rows of another width. Dividing through floats lets the loop vectorise."""
    per_row = 1 / width
    for draw in range(len(place)):
        row = np.int32((np.int32(place[draw]) + 0.5) * per_row)
        result[draw] = place[draw] + row * (new_width - width) + shift


@kernel
def _tabulate(
    beliefs: Floats,
    at: int,
    knot: Row,
    terrain: Floats,
    theta: Theta,
    is_occupied: Bools,
    thresholds: Ints,
    arriving: Floats,
) -> bool:
    """Write the cumulative chances of each occupied place's origins, and their sum. Return whether anyone may move."""
    offsets, may_move = origin_offsets(knot.width), False
    cumulative = np.empty(9)
    for i in range(knot.size):
        if is_occupied[i]:
            stays, side, corner = chance_of_arrival(knot, terrain, theta, i)
            total = cumulative[0] = stays * beliefs[at + i]
            for origin in range(1, 9):
                total += (side if origin < 5 else corner) * beliefs[unsigned(at + i + offsets[origin])]
                cumulative[origin] = total
            arriving[i], scale = total, _CERTAIN / total
            for origin in range(8):
                thresholds[i, origin] = cumulative[origin] * scale + 0.5
            may_move |= cumulative[0] < (1 - 1e-8) * total
    return may_move


@kernel
def _step_back(place: Ints, width: int, uniform: Ints, thresholds: Ints, is_occupied: Bools) -> None:
    offsets = np.array(origin_offsets(width), np.int32)
    for i in range(len(is_occupied)):
        is_occupied[i] = False
    for draw in range(len(place)):
        here, chance, origin = place[draw], uniform[draw], 0
        for edge in range(8):
            origin += chance >= thresholds[here, edge]
        here = unsigned(here + offsets[unsigned(origin)])
        place[draw] = here
        is_occupied[here] = True
