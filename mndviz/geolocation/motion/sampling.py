"""Whole paths drawn from the posterior, by sampling backwards through a filtered trellis."""

import numpy as np

from mndviz.geolocation.motion.layout import (
    EASTWARDS,
    KEPT,
    MOVED,
    NO_OUTPUT,
    NORTHWARDS,
    Dynamics,
    Slip,
    Trellis,
    World,
)
from mndviz.geolocation.motion.passes import new_scratch, set_out
from mndviz.geolocation.motion.steps import place_in
from mndviz.runtime.arrays import Floats, Ints, Row, unsigned
from mndviz.runtime.kernels import kernel

# Rows of the array of draws.
_ROW, _COLUMN, _MODE = 0, 1, 2
_MULTIPLIER, _INCREMENT = unsigned(6364136223846793005), unsigned(1442695040888963407)  # Knuth's, modulo 2^64


@kernel
def sample_backwards(world: World, dynamics: Dynamics, trellis: Trellis, slip: Slip, seed: int, tiles: Ints) -> None:
    """Fill `tiles` (outputs, draws) with independent paths."""
    knots, beliefs, _, _ = trellis
    count, columns, modes = tiles.shape[1], world.openness.shape[1], len(dynamics.opposite)
    draws, changing = np.empty((3, count), np.int32), np.empty(count, np.int32)
    scratch, state = new_scratch(world, dynamics), unsigned(seed)
    side = np.empty(count, np.uint8)
    for draw in range(count):
        state, chance = _uniform(state)
        changing[draw], side[draw] = draw, 1 + int(chance / slip.chance) if chance < 4 * slip.chance else 0
    state = _draw_afresh(knots[len(knots) - 1], beliefs, modes, changing, state, draws)
    for index in range(len(knots) - 1, -1, -1):
        knot = knots[index]
        if knot.output != NO_OUTPUT:
            for draw in range(unsigned(count)):
                tiles[unsigned(knot.output), draw] = slip.tiles[
                    side[draw], unsigned(draws[_ROW, draw] * columns + draws[_COLUMN, draw])
                ]
        if index:
            state = _step_back(world, dynamics, trellis, index, scratch, changing, state, draws)


@kernel
def _uniform(state: int) -> tuple[int, float]:
    """Return the next state of a linear congruential generator, and its top 24 bits as a number in (0, 1)."""
    state = state * _MULTIPLIER + _INCREMENT
    return state, (np.int32(state >> unsigned(40)) + 0.5) / 2**24


@kernel
def _draw_afresh(knot: Row, beliefs: Floats, modes: int, chosen: Ints, state: int, draws: Ints) -> int:
    """Draw the `chosen` from the knot's filtered belief."""
    cumulative, total = np.empty(knot.tiles * modes), 0.0
    for lane in range(len(cumulative)):
        total += beliefs[knot.at * modes + lane]
        cumulative[lane] = total
    for draw in chosen:
        state, chance = _uniform(state)
        low, span = 0, len(cumulative)
        while span > 1:
            half = span // 2
            low += half * (cumulative[low + half - 1] < chance * total)
            span -= half
        place, draws[_MODE, draw] = divmod(low, modes)
        row, column = divmod(place, knot.east - knot.west)
        draws[_ROW, draw], draws[_COLUMN, draw] = knot.south + row, knot.west + column
    return state


@kernel
def _step_back(
    world: World,
    dynamics: Dynamics,
    trellis: Trellis,
    index: int,
    scratch: tuple[Floats, Floats],
    changing: Ints,
    state: int,
    draws: Ints,
) -> int:
    """Take every draw to the knot before. Most keep their tile and mode, which one test without a branch finds."""
    knots, beliefs, weights, _ = trellis
    knot, before, (mixed, halfway) = knots[index], knots[index - 1], scratch
    modes, gap, taps = len(dynamics.opposite), knot.gap, dynamics.taps
    switch, keep, centre = dynamics.switch[gap, knot.period], dynamics.keep[gap], taps.shape[2] // 2
    scale = set_out(dynamics, before, knot, beliefs, scratch)
    width, old_width = knot.east - knot.west, before.east - before.west
    corner, old_corner = knot.south * width + knot.west, before.south * old_width + before.west
    unchanged = np.zeros(knot.tiles * modes, np.float32)
    for row in range(max(knot.south, before.south), min(knot.north, before.north)):
        for column in range(max(knot.west, before.west), min(knot.east, before.east)):
            place = row * width + column - corner
            to, own = unsigned(place * modes), unsigned((knot.at + place) * modes)
            of = unsigned((before.at + row * old_width + column - old_corner) * modes)
            moved, kept = weights[MOVED, knot.at + place], weights[KEPT, knot.at + place]
            for mode in range(unsigned(modes)):
                within = taps[gap, NORTHWARDS, centre, mode] * taps[gap, EASTWARDS, centre, mode] - keep[mode]
                chance = (moved * within + kept * keep[mode]) * switch[mode, mode] * beliefs[of + mode]
                unchanged[to + mode] = np.float32(scale) * chance / beliefs[own + mode]
    count = 0
    for draw in range(unsigned(draws.shape[1])):
        state, chance = _uniform(state)
        lane = unsigned((draws[_ROW, draw] * width + draws[_COLUMN, draw] - corner) * modes + draws[_MODE, draw])
        changing[unsigned(count)] = draw
        count += not chance < unchanged[lane]

    restarts, up, across = 0, dynamics.radius[gap, NORTHWARDS], dynamics.radius[gap, EASTWARDS]
    for turn in range(count):
        draw = unsigned(changing[turn])
        row, column, mode = draws[_ROW, draw] + 0, draws[_COLUMN, draw] + 0, draws[_MODE, draw] + 0
        place, old_place, turned = row * width + column - corner, place_in(before, row, column), dynamics.opposite[mode]
        moved, kept = weights[MOVED, knot.at + place], weights[KEPT, knot.at + place]
        own = mixed[unsigned(old_place * modes + mode)] if old_place >= 0 else 0.0
        level, upright = taps[gap, NORTHWARDS, centre, mode], taps[gap, EASTWARDS, centre, mode]
        same = beliefs[unsigned((before.at + old_place) * modes + mode)] * switch[mode, mode] if old_place >= 0 else 0.0
        by_switch = scale * (moved * (level * upright - keep[mode]) + kept * keep[mode]) * max(own - same, 0.0)
        by_bounce = 0.0
        if old_place >= 0:
            blocked = dynamics.blocked[gap, unsigned(row * world.openness.shape[1] + column), turned]
            by_bounce = scale * kept * blocked * mixed[unsigned(old_place * modes + turned)]
        by_restart = knot.restart * world.landing[row, column] * moved * dynamics.first_modes[mode]
        first, end = max(column - across, before.west), min(column + across + 1, before.east)
        line = ((row - knot.south) * old_width - before.west) * modes + mode
        arrivals = -level * upright * own
        for origin in range(first, end):
            arrivals += (
                taps[gap, EASTWARDS, unsigned(centre + column - origin), mode]
                * halfway[unsigned(line + origin * modes)]
            )
        by_move = scale * moved * max(arrivals, 0.0)
        state, chance = _uniform(state)
        target, spared = chance * (by_move + by_switch + by_bounce + by_restart), -1
        if target < by_move:
            target, chosen = target / by_move * arrivals, column
            for origin in range(first, end):
                chosen = origin if target >= 0 else chosen
                source = halfway[unsigned(line + origin * modes)] - (origin == column) * level * own
                target -= taps[gap, EASTWARDS, unsigned(centre + column - origin), mode] * source
            state, chance = _uniform(state)
            target = chance * (halfway[unsigned(line + chosen * modes)] - (chosen == column) * level * own)
            found = -1
            for origin in range(max(row - up, before.south), min(row + up + 1, before.north)):
                source = mixed[unsigned((origin * old_width + chosen - old_corner) * modes + mode)]
                source *= taps[gap, NORTHWARDS, unsigned(centre + row - origin), mode]
                source *= (origin != row) | (chosen != column)
                found = origin if (target >= 0) & (source > 0) else found
                target -= source
            row, column = found, chosen
        elif target < by_move + by_switch:
            spared = mode
        elif target < by_move + by_switch + by_bounce:
            mode = turned
        elif target < by_move + by_switch + by_bounce + by_restart:
            row = -1
        if row < 0 or place_in(before, row, column) < 0:
            changing[restarts] = draw
            restarts += 1
            continue
        old_place = row * old_width + column - old_corner
        of = (before.at + old_place) * modes
        same = beliefs[unsigned(of + mode)] * switch[mode, mode]
        state, chance = _uniform(state)
        total = mixed[unsigned(old_place * modes + mode)]
        target, found = chance * (total - same) if spared >= 0 else chance * total - same, mode
        if target >= 0:
            for origin in range(modes):
                source = beliefs[unsigned(of + origin)] * switch[unsigned(origin), mode] * (origin != mode)
                found = origin if (target >= 0) & (source > 0) else found
                target -= source
        draws[_ROW, draw], draws[_COLUMN, draw], draws[_MODE, draw] = row, column, found
    return _draw_afresh(before, beliefs, modes, changing[:restarts], state, draws) if restarts else state
