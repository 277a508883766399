"""The forward and backward passes (ESSnet I.3, A.6), on windows."""

import math

import numpy as np

from mndviz.geolocation.motion.knots import frame_by_events, frame_by_reach, is_located, weigh
from mndviz.geolocation.motion.layout import KEPT, MOVED, NO_SYMBOL, Dynamics, Trellis, World, single
from mndviz.geolocation.motion.steps import TILES_PER_PRODUCT, mix, move_columns, move_rows, place_in
from mndviz.runtime.arrays import Array, Floats, Row, unsigned
from mndviz.runtime.kernels import kernel

_TINY = single(1e-25)  # less counts as 0, as arithmetic on subnormal numbers is slow
_ZERO: float = single(0)


@kernel
def forward(world: World, dynamics: Dynamics, knots: Array, hopeless: float) -> Trellis:
    """Filter the knots. Once the log-likelihood falls below `hopeless`, stop and return it as it stands."""
    modes, room = len(dynamics.opposite), 0
    for index in range(len(knots)):
        frame_by_events(world, knots[index])
        room += knots[index].tiles
        if knots[index].tiles == 0:
            return Trellis(knots, np.empty(0, single), np.empty((2, 0), single), -math.inf)
    # Without an event this reserves the whole grid, but memory that is never written costs nothing.
    beliefs, weights = np.empty(room * modes, single), np.empty((2, room), single)
    scratch = new_scratch(world, dynamics)
    log_likelihood, at = 0.0, 0
    for index in range(len(knots)):
        knot, before = knots[index], knots[max(index - 1, 0)]
        knot.at, knot.restart = at, dynamics.restart if index else 1.0
        if index and not is_located(world, knot):
            frame_by_reach(world, dynamics, beliefs, before, knot)
            knot.restart = 0.0
        previous = (before.symbol, before.other_symbol) if index else (NO_SYMBOL, NO_SYMBOL)
        weigh(world, dynamics.flicker, knot, previous[0], previous[1], weights)
        advance(world, dynamics, before, knot, beliefs, beliefs, weights, scratch)
        log_likelihood += math.log(knot.total)
        if not log_likelihood > hopeless:
            break
        at += knot.tiles
    return Trellis(knots, beliefs, weights, log_likelihood)


@kernel
def new_scratch(world: World, dynamics: Dynamics) -> tuple[Floats, Floats]:
    """Return room for a belief after its change of mode, and after its move between rows."""
    lanes = world.openness.size * len(dynamics.opposite)
    return np.empty(lanes, single), np.empty(lanes, single)


@kernel
def set_out(dynamics: Dynamics, before: Row, knot: Row, beliefs: Floats, scratch: tuple[Floats, Floats]) -> float:
    """Fill `scratch` for the step to `knot`, and return the factor that turns it into chances."""
    mix(beliefs, before.at, before.tiles, dynamics.switch[knot.gap, knot.period], scratch[0])
    move_rows(dynamics, knot.gap, 1, before, knot, scratch[0], scratch[1])
    return (1 - knot.restart) / before.total


@kernel
def advance(
    world: World,
    dynamics: Dynamics,
    before: Row,
    knot: Row,
    beliefs: Floats,
    result: Floats,
    weights: Floats,
    scratch: tuple[Floats, Floats],
) -> None:
    """Write the belief at `knot` into `result`, and set its `total` and `restarted`."""
    modes, gap, mixed = len(dynamics.opposite), unsigned(knot.gap), scratch[0]
    first_modes, keep, opposite = dynamics.first_modes, dynamics.keep, dynamics.opposite
    scale = _ZERO
    if knot.restart < 1:
        scale = single(set_out(dynamics, before, knot, beliefs, scratch))
        move_columns(dynamics, knot.gap, 1, before, knot, scratch[1], result, knot.at)
    else:
        for lane in range(knot.at * modes, (knot.at + knot.tiles) * modes):
            result[lane] = 0
    at, total, restarted = knot.at, 0.0, 0.0
    for row in range(knot.south, knot.north):
        for column in range(knot.west, knot.east):
            moved, kept, to = scale * weights[MOVED, at], scale * weights[KEPT, at], unsigned(at * modes)
            landed = single(knot.restart * world.landing[row, column] * weights[MOVED, at])
            place, mass = place_in(before, row, column) if knot.restart < 1 else -1, _ZERO
            of, tile = unsigned(place * modes), unsigned(row * world.openness.shape[1] + column)
            if place < 0:
                for mode in range(unsigned(modes)):
                    value = moved * result[to + mode] + landed * first_modes[mode]
                    result[to + mode] = value if value > _TINY else _ZERO
                    mass += value
            else:
                for mode in range(unsigned(modes)):
                    stays = keep[gap, mode] * mixed[of + mode]
                    value = moved * max(result[to + mode] - stays, _ZERO) + kept * stays + landed * first_modes[mode]
                    result[to + mode] = value if value > _TINY else _ZERO
                    mass += value
                if kept > 0 and dynamics.is_edge[gap, tile]:
                    for mode in range(unsigned(modes)):
                        value = kept * dynamics.blocked[gap, tile, mode] * mixed[of + mode]
                        result[to + unsigned(opposite[mode])] += value
                        mass += value
            total += mass
            restarted += landed
            at += 1
    knot.total, knot.restarted = total, restarted / total


@kernel
def backward(world: World, dynamics: Dynamics, trellis: Trellis, switches: Floats) -> Floats:
    """Return the smoothed P(tile) on every knot's window, laid out like a row of `weights`.

    Unless `switches` (gaps, periods, from, to) is empty, add to it the slope of the log-likelihood in `switch`.
    """
    knots, beliefs, weights, _ = trellis
    modes, last = len(dynamics.opposite), knots[len(knots) - 1]
    first_modes, keep, opposite = dynamics.first_modes, dynamics.keep, dynamics.opposite
    (future, weighed), (halfway, back) = new_scratch(world, dynamics), new_scratch(world, dynamics)
    smoothed, product = np.empty(last.at + last.tiles), np.empty((modes, modes), single)
    for lane in range(last.tiles * modes):
        future[lane] = 1
    for index in range(len(knots) - 1, -1, -1):
        knot, before = knots[index], knots[max(index - 1, 0)]
        total, landed, at = 0.0, 0.0, knot.at
        for row in range(knot.south, knot.north):
            for column in range(knot.west, knot.east):
                own, of, mass, fresh = unsigned(at * modes), unsigned((at - knot.at) * modes), _ZERO, _ZERO
                moved = weights[MOVED, at]
                for mode in range(unsigned(modes)):
                    mass += beliefs[own + mode] * future[of + mode]
                    fresh += first_modes[mode] * future[of + mode]
                    weighed[of + mode] = moved * future[of + mode]
                smoothed[at] = mass
                total += mass
                landed += fresh * moved * world.landing[row, column]
                at += 1
        for at in range(knot.at, knot.at + knot.tiles):
            smoothed[at] /= total
        if index == 0:
            break

        gap, scale = unsigned(knot.gap), single((1 - knot.restart) / total)
        move_rows(dynamics, knot.gap, -1, knot, before, weighed, halfway)
        move_columns(dynamics, knot.gap, -1, knot, before, halfway, back, 0)
        for row in range(max(knot.south, before.south), min(knot.north, before.north)):
            for column in range(max(knot.west, before.west), min(knot.east, before.east)):
                place, tile = place_in(knot, row, column), unsigned(row * world.openness.shape[1] + column)
                of, to = unsigned(place * modes), unsigned(place_in(before, row, column) * modes)
                kept = weights[KEPT, knot.at + place]
                for mode in range(unsigned(modes)):
                    away = max(back[to + mode] - keep[gap, mode] * weighed[of + mode], _ZERO)
                    back[to + mode] = away + kept * keep[gap, mode] * future[of + mode]
                if kept > 0 and dynamics.is_edge[gap, tile]:
                    for mode in range(unsigned(modes)):
                        turned = future[of + unsigned(opposite[mode])]
                        back[to + mode] += kept * dynamics.blocked[gap, tile, mode] * turned
        if len(switches):
            _add_products(beliefs, before, back, scale / before.total, product, switches[knot.gap, knot.period])
        mix(back, 0, before.tiles, dynamics.switch[knot.gap, knot.period].T, future)
        landing = single(knot.restart * landed / total)
        for lane in range(unsigned(before.tiles * modes)):
            value = scale * future[lane] + landing
            future[lane] = value if value > _TINY else _ZERO
    return smoothed


@kernel
def _add_products(beliefs: Floats, knot: Row, back: Floats, scale: float, product: Floats, sums: Floats) -> None:
    """Add `scale` x Σ over tiles of belief[from] x back[to] to `sums` (from, to)."""
    modes = len(product)
    for first in range(0, knot.tiles, TILES_PER_PRODUCT):
        count = min(knot.tiles - first, TILES_PER_PRODUCT)
        block = beliefs[(knot.at + first) * modes : (knot.at + first + count) * modes].reshape(count, modes)
        np.dot(block.T, back[first * modes : (first + count) * modes].reshape(count, modes), product)
        for origin in range(unsigned(modes)):
            for mode in range(unsigned(modes)):
                sums[origin, mode] += scale * product[origin, mode]
