"""Whole paths drawn from the posterior, by sampling backwards through a filtered trellis."""

import numpy as np

from mndviz.geolocation.motion import steps
from mndviz.geolocation.motion.frames import frame_of
from mndviz.geolocation.motion.lanes import LANES, get, put
from mndviz.geolocation.motion.layout import (
    EASTWARDS,
    NO_OUTPUT,
    NORTHWARDS,
    Dynamics,
    Trellis,
    World,
    integer,
    single,
)
from mndviz.geolocation.motion.passes import largest_plane, weights_of
from mndviz.geolocation.motion.steps import block
from mndviz.runtime.arrays import Floats, Ints, Row, unsigned
from mndviz.runtime.kernels import kernel

# Rows of the array of draws. A lane is a mode and place within the present frame.
_ROW, _COLUMN, _MODE, _LANE, _TILE = range(5)
_MULTIPLIER, _INCREMENT = unsigned(6364136223846793005), unsigned(1442695040888963407)  # Knuth's, modulo 2^64


@kernel
def sample_backwards(world: World, dynamics: Dynamics, trellis: Trellis, seed: int, tiles: Ints) -> int:
    """Fill `tiles` (outputs, draws) with independent paths, before any slip. Return a seed for what follows."""
    knots, beliefs, weights, _ = trellis
    count, columns, modes = tiles.shape[1], world.openness.shape[1], len(dynamics.opposite)
    draws, chosen, changed = np.empty((5, count), np.int32), np.empty(count, np.uint32), count
    work, state = steps.workspace(dynamics, largest_plane(knots)), unsigned(seed)
    for draw in range(count):
        chosen[draw] = draw
    state = _draw_afresh(knots[len(knots) - 1], beliefs, modes, chosen, state, draws)
    for index in range(len(knots) - 1, -1, -1):
        knot, before = knots[index], knots[max(index - 1, 0)]
        is_new = index == len(knots) - 1 or not steps.shares_frame(knot, knots[index + 1])
        width, size = knot.east - knot.west, knot.size
        for turn in range(unsigned(count if is_new else changed)):
            draw = turn if is_new else unsigned(chosen[turn])
            row, column = draws[_ROW, draw], draws[_COLUMN, draw]
            draws[_LANE, draw] = draws[_MODE, draw] * size + (row - knot.south) * width + column - knot.west
            draws[_TILE, draw] = row * columns + column
        for draw in range(unsigned(count if knot.output != NO_OUTPUT else 0)):
            tiles[unsigned(knot.output), draw] = draws[_TILE, draw]
        if index == 0:
            break
        if is_new:
            steps.enter_frame(world, dynamics, knot, work)
        steps.set_out(dynamics, before, knot, beliefs, work)
        scale = (1 - knot.restart) / before.total
        state, changed = _find_changing(dynamics, knot, beliefs, weights, work, scale, state, draws, chosen)
        state, restarts = _step_back(dynamics, before, knot, weights, work, scale, state, draws, chosen[:changed])
        if restarts:
            state = _draw_afresh(before, beliefs, modes, chosen[:restarts], state, draws)
    return integer(state >> unsigned(1))


@kernel
def uniform(state: int) -> tuple[int, float]:
    """Return the next state of a linear congruential generator, and its top 23 bits as a number in (0, 1)."""
    state = state * _MULTIPLIER + _INCREMENT
    return state, (single(np.int32(state >> unsigned(41))) + single(0.5)) * single(2.0**-23)


@kernel
def _draw_afresh(knot: Row, beliefs: Floats, modes: int, chosen: Ints, state: int, draws: Ints) -> int:
    """Draw the `chosen` from the knot's filtered belief."""
    cumulative, total = np.empty(knot.size * modes), 0.0
    for lane in range(len(cumulative)):
        total += beliefs[knot.at * modes + lane]
        cumulative[lane] = total
    for draw in chosen:
        state, chance = uniform(state)
        low, span = 0, len(cumulative)
        while span > 1:
            half = span // 2
            low += half * (cumulative[low + half - 1] < chance * total)
            span -= half
        draws[_MODE, draw], place = divmod(low, knot.size)
        row, column = divmod(place, knot.east - knot.west)
        draws[_ROW, draw], draws[_COLUMN, draw] = knot.south + row, knot.west + column
    return state


@kernel
def _find_changing(
    dynamics: Dynamics,
    knot: Row,
    beliefs: Floats,
    weights: Floats,
    work: Floats,
    scale: float,
    state: int,
    draws: Ints,
    chosen: Ints,
) -> tuple[int, int]:
    """List in `chosen` the draws that did not simply hold their mode and tile. Most did, so this has no branch."""
    modes, gap, starts, taps = len(dynamics.opposite), knot.gap, dynamics.gait_starts, dynamics.taps
    (moved, kept, _, _), centre = weights_of(knot), taps.shape[3] // 2
    source, unchanged = block(dynamics, knot, steps.SOURCE), block(dynamics, knot, steps.FUTURE)
    for gait in range(len(starts) - 1):
        for mode in range(starts[gait], starts[gait + 1]):
            hold, keep = single(scale * dynamics.hold[gap, knot.period, gait]), dynamics.keep[gap, mode]
            within = taps[gap, NORTHWARDS, mode, centre] * taps[gap, EASTWARDS, mode, centre] - keep
            for lane in range(0, knot.size, LANES):
                own, weight = (
                    mode * knot.size + lane,
                    within * get(weights, moved + lane) + keep * get(weights, kept + lane),
                )
                holds = hold * weight * get(work, source + own)
                put(work, unchanged + own, holds / get(beliefs, knot.at * modes + own))
    count = unsigned(0)
    for draw in range(unsigned(draws.shape[1])):
        state, chance = uniform(state)
        chosen[count] = draw
        count += unsigned(chance > work[unsigned(unchanged + draws[_LANE, draw])])
    return state, integer(count)


@kernel
def _step_back(
    dynamics: Dynamics,
    before: Row,
    knot: Row,
    weights: Floats,
    work: Floats,
    scale: float,
    state: int,
    draws: Ints,
    chosen: Ints,
) -> tuple[int, int]:
    """Take the `chosen` draws to the knot before. Those that restarted come first in `chosen`; return how many."""
    gap, size, width, height = knot.gap, knot.size, knot.east - knot.west, knot.north - knot.south
    taps, spans, keeps, opposite = dynamics.taps[gap], dynamics.spans[gap], dynamics.keep[gap], dynamics.opposite
    holds, change, starts = dynamics.hold[gap, knot.period], dynamics.change[gap, knot.period], dynamics.gait_starts
    source, gaits, mixed = (
        block(dynamics, knot, steps.SOURCE),
        block(dynamics, knot, steps.GAITS),
        block(dynamics, knot, steps.MIXED),
    )
    halfway, arriving = block(dynamics, knot, steps.HALFWAY), block(dynamics, knot, steps.ARRIVING)
    entering, blocked = block(dynamics, knot, steps.ENTERING), block(dynamics, knot, steps.BLOCKED)
    (moved, kept, landed, _), centre, restarts, zero = weights_of(knot), taps.shape[2] // 2, 0, single(0)
    gait_of, entry, fresh = dynamics.gait_of, dynamics.entry[knot.period], single(knot.restart / scale)
    south, north, west, east = frame_of(before)
    for turn in range(len(chosen)):
        draw = chosen[turn]
        row, column, mode = (
            draws[_ROW, draw] - knot.south,
            draws[_COLUMN, draw] - knot.west,
            unsigned(draws[_MODE, draw]),
        )
        place, lane = row * width + column, draws[_LANE, draw] + 0
        turned = opposite[mode] * size + place
        if_moved, if_kept = weights[unsigned(moved + place)], weights[unsigned(kept + place)]
        level, own = taps[NORTHWARDS, mode, centre], work[unsigned(mixed + lane)]
        within = level * taps[EASTWARDS, mode, centre]
        arrivals = max(work[unsigned(arriving + lane)] - within * own, zero)
        by_move = if_moved * arrivals
        by_entry = if_moved * (within - keeps[mode]) + if_kept * keeps[mode]
        by_entry *= entry[mode] * work[unsigned(entering + gait_of[mode] * size + place)]
        by_bounce = if_kept * work[unsigned(blocked + turned)] * work[unsigned(mixed + turned)]
        by_restart = fresh * dynamics.first_modes[mode] * weights[unsigned(landed + place)]
        state, chance = uniform(state)
        target, may_hold = chance * (by_move + by_entry + by_bounce + by_restart), True
        if target < by_move:
            # The column that it came from, then the row, both without the way of not moving at all.
            target, shift = target / by_move * arrivals, 0
            for offset in range(
                max(spans[EASTWARDS, mode, 0], column + 1 - width), min(spans[EASTWARDS, mode, 1], column + 1)
            ):
                share = work[unsigned(halfway + lane - offset)] - (level * own if offset == 0 else zero)
                share *= taps[EASTWARDS, mode, unsigned(centre + offset)]
                shift = offset if (target >= 0) & (share > 0) else shift
                target -= share
            state, chance = uniform(state)
            target, rise = chance * (work[unsigned(halfway + lane - shift)] - (level * own if shift == 0 else zero)), 0
            for offset in range(
                max(spans[NORTHWARDS, mode, 0], row + 1 - height), min(spans[NORTHWARDS, mode, 1], row + 1)
            ):
                share = (
                    taps[NORTHWARDS, mode, unsigned(centre + offset)]
                    * work[unsigned(mixed + lane - shift - offset * width)]
                )
                share = share if offset | shift else zero
                rise = offset if (target >= 0) & (share > 0) else rise
                target -= share
            row, column, place = row - rise, column - shift, place - rise * width - shift
        elif target < by_move + by_entry:
            may_hold = False
        elif target < by_move + by_entry + by_bounce:
            mode = unsigned(opposite[mode])
        elif by_restart > 0:
            row = -knot.south - 1
        row, column, gait, lane = row + knot.south, column + knot.west, gait_of[mode], integer(mode) * size + place
        if not (south <= row < north and west <= column < east):
            chosen[turn], chosen[restarts] = chosen[restarts], draw
            restarts += 1
            continue
        draws[_ROW, draw], draws[_COLUMN, draw], draws[_MODE, draw] = row, column, mode
        state, chance = uniform(state)
        if may_hold and chance * work[unsigned(mixed + lane)] < holds[gait] * work[unsigned(source + lane)]:
            continue
        state, chance = uniform(state)
        target, found = chance * work[unsigned(entering + gait * size + place)], gait
        for origin in range(len(starts) - 1):
            share = change[unsigned(origin), unsigned(gait)] * work[unsigned(gaits + origin * size + place)]
            found = origin if (target >= 0) & (share > 0) else found
            target -= share
        state, chance = uniform(state)
        target, old = chance * work[unsigned(gaits + found * size + place)], starts[found]
        for origin in range(starts[found], starts[found + 1]):
            share = work[unsigned(source + origin * size + place)]
            old = origin if (target >= 0) & (share > 0) else old
            target -= share
        draws[_MODE, draw] = old
    return state, restarts
