"""The forward and backward passes (ESSnet I.3, A.6), frame by frame."""

import math

import numpy as np

from mndviz.geolocation.motion import steps
from mndviz.geolocation.motion.frames import area, bulk, frame_of, reached, reaching, reframe, set_frame
from mndviz.geolocation.motion.knots import events_box, is_located, weigh
from mndviz.geolocation.motion.layout import (
    EASTWARDS,
    KEPT,
    LANDED,
    LANES,
    MOVED,
    NO_SYMBOL,
    NORTHWARDS,
    WEIGHTS,
    Dynamics,
    Tally,
    Trellis,
    World,
    boolean,
    integer,
    single,
)
from mndviz.geolocation.motion.steps import block
from mndviz.runtime.arrays import Array, Floats, Row, unsigned
from mndviz.runtime.kernels import kernel

_TINY = single(1e-30)  # less counts as 0, as arithmetic on subnormal numbers is slow
_ZERO: float = single(0)
_FIRST_ROOM = 250_000  # places; memory that is never written costs nothing


@kernel
def forward(world: World, dynamics: Dynamics, knots: Array, is_kept: bool, hopeless: float) -> Trellis:
    """Filter the knots. Once the log-likelihood falls below `hopeless`, stop and return it as it stands.

    Unless the beliefs are to be kept, two places in memory take turns, and only the knots are of use afterwards.
    """
    modes, (rows, columns) = len(dynamics.opposite), world.openness.shape
    largest = rows * columns + LANES
    for index in range(len(knots)):
        if area(events_box(world, knots[index])) == 0:
            return Trellis(knots, np.empty(0, single), np.empty(0, single), -math.inf)
    room = min(len(knots) * largest, _FIRST_ROOM + largest) if is_kept else 2 * largest
    beliefs, weights = np.empty(room * modes, single), np.empty(room * WEIGHTS, single)
    work, by_tile = steps.workspace(dynamics, largest), np.empty(largest, single)
    log_likelihood, live = 0.0, (0, 0, 0, 0)
    for index in range(len(knots)):
        knot, before = knots[index], knots[max(index - 1, 0)]
        up, across = dynamics.radius[knot.gap, NORTHWARDS], dynamics.radius[knot.gap, EASTWARDS]
        is_placed = index == 0 or is_located(world, knot)
        target = events_box(world, knot) if is_placed else reached(live, up, across, (0, rows, 0, columns))
        set_frame(knot, reaching(target, live, up, across) if is_placed else target)
        knot.at = (before.at + before.size if index else 0) if is_kept else index % 2 * largest
        knot.restart = 1.0 if index == 0 else dynamics.restart * is_placed
        if knot.at + knot.size > room:
            room *= 2
            beliefs, weights = _extended(beliefs, knot.at * modes), _extended(weights, knot.at * WEIGHTS)
        previous = (before.symbol, before.other_symbol) if index else (NO_SYMBOL, NO_SYMBOL)
        weigh(world, dynamics.flicker, knot, previous[0], previous[1], weights)
        if index == 0 or not steps.shares_frame(before, knot):
            steps.enter_frame(world, dynamics, knot, work)
        _advance(dynamics, before, knot, beliefs, weights, work)
        log_likelihood += math.log(knot.total)
        if not log_likelihood > hopeless:
            break
        live = target
        if not is_located(world, knot):
            steps.sum_modes(beliefs, knot, modes, by_tile)
            live = bulk(knot, by_tile)
    return Trellis(knots, beliefs, weights, log_likelihood)


@kernel
def _extended(values: Floats, used: int) -> Floats:
    longer = np.empty(2 * len(values), single)
    for lane in range(unsigned(used)):
        longer[lane] = values[lane]
    return longer


@kernel
def _advance(dynamics: Dynamics, before: Row, knot: Row, beliefs: Floats, weights: Floats, work: Floats) -> None:
    """Write the belief at the knot, and set its `total` and `restarted`."""
    modes, size, scale = len(dynamics.opposite), knot.size, _ZERO
    mixed, arriving = block(dynamics, knot, steps.MIXED), block(dynamics, knot, steps.ARRIVING)
    if knot.restart < 1:
        steps.set_out(dynamics, before, knot, beliefs, work)
        scale = single((1 - knot.restart) / before.total)
    else:
        for lane in range(mixed, arriving + modes * size):
            work[lane] = 0
    moved, kept, landed = weights_of(knot)
    total = restarted = 0.0
    for mode in range(modes):
        keep, fresh = dynamics.keep[knot.gap, mode], single(knot.restart * dynamics.first_modes[mode])
        to, own, there = (
            unsigned(knot.at * modes + mode * size),
            unsigned(mixed + mode * size),
            unsigned(arriving + mode * size),
        )
        turned = unsigned(mixed + dynamics.opposite[mode] * size)
        blocked, mass = unsigned(block(dynamics, knot, steps.BLOCKED) + dynamics.opposite[mode] * size), _ZERO
        for lane in range(unsigned(size)):
            stays = keep * work[own + lane]
            value = weights[moved + lane] * max(work[there + lane] - stays, _ZERO)
            value += weights[kept + lane] * (stays + work[blocked + lane] * work[turned + lane])
            value = scale * value + fresh * weights[landed + lane]
            beliefs[to + lane] = value if value > _TINY else _ZERO
            mass += value
        total += mass
    for lane in range(unsigned(size)):
        restarted += weights[landed + lane]
    knot.total, knot.restarted = total, knot.restart * restarted / total


@kernel
def weights_of(knot: Row) -> tuple[int, int, int]:
    """Return where the knot's three planes of weights start."""
    first, size = WEIGHTS * knot.at, knot.size
    return unsigned(first + MOVED * size), unsigned(first + KEPT * size), unsigned(first + LANDED * size)


@kernel
def largest_plane(knots: Array) -> int:
    """Return the size of the knots' largest plane."""
    largest = 0
    for index in range(len(knots)):
        largest = max(largest, knots[index].size)
    return largest


@kernel
def backward(world: World, dynamics: Dynamics, trellis: Trellis, tally: Tally) -> Floats:
    """Return P(tile | all events): a plane for each knot, from its `at`. Add to the `tally` unless it is empty."""
    knots, beliefs, weights, _ = trellis
    modes, last, largest = len(dynamics.opposite), knots[len(knots) - 1], largest_plane(knots)
    work, future = steps.workspace(dynamics, largest), np.ones(modes * largest, single)
    smoothed = np.zeros(last.at + last.size, single)
    for index in range(len(knots) - 1, -1, -1):
        knot, before = knots[index], knots[max(index - 1, 0)]
        size, (moved, kept, landed), at = knot.size, weights_of(knot), unsigned(knot.at)
        mixed, total, landing = block(dynamics, knot, steps.MIXED), 0.0, 0.0
        for mode in range(modes):
            of, own, to = unsigned(mode * size), unsigned(knot.at * modes + mode * size), unsigned(mixed + mode * size)
            fresh = _ZERO
            for lane in range(unsigned(size)):
                smoothed[at + lane] += beliefs[own + lane] * future[of + lane]
                work[to + lane] = weights[moved + lane] * future[of + lane]
                fresh += weights[landed + lane] * future[of + lane]
            landing += dynamics.first_modes[mode] * fresh
        for lane in range(unsigned(size)):
            total += smoothed[at + lane]
        for lane in range(unsigned(size)):
            smoothed[at + lane] *= single(1 / total)
        if index == 0:
            break

        if index == len(knots) - 1 or not steps.shares_frame(knot, knots[index + 1]):
            steps.enter_frame(world, dynamics, knot, work)
        steps.move(dynamics, knot, integer(-1), work)
        back, earlier, scale = block(dynamics, knot, steps.BACK), block(dynamics, knot, steps.FUTURE), 1 - knot.restart
        for mode in range(modes):
            keep, of, turned = (
                dynamics.keep[knot.gap, mode],
                unsigned(mode * size),
                unsigned(dynamics.opposite[mode] * size),
            )
            to, own = unsigned(back) + of, unsigned(mixed) + of
            there, blocked = (
                unsigned(block(dynamics, knot, steps.ARRIVING)) + of,
                unsigned(block(dynamics, knot, steps.BLOCKED)) + of,
            )
            for lane in range(unsigned(size)):
                on_the_spot = keep * future[of + lane] + work[blocked + lane] * future[turned + lane]
                work[to + lane] = (
                    max(work[there + lane] - keep * work[own + lane], _ZERO) + weights[kept + lane] * on_the_spot
                )
        steps.switch(dynamics, knot, boolean(True), work, back, block(dynamics, knot, steps.LEAVING), earlier)
        if len(tally.held):
            _count(dynamics, before, knot, beliefs, work, scale / (total * before.total), tally)
        reframe(work, earlier, frame_of(knot), size, future, integer(0), before, modes)
        factor, floor = single(scale / total), single(knot.restart * landing / total)
        for lane in range(unsigned(modes * before.size)):
            value = factor * future[lane] + floor
            future[lane] = value if value > _TINY else _ZERO
    return smoothed


@kernel
def _count(
    dynamics: Dynamics, before: Row, knot: Row, beliefs: Floats, work: Floats, scale: float, tally: Tally
) -> None:
    """Add the step's expected holds, entries and changes. BACK and LEAVING hold the way back from the knot."""
    modes, size, gap, period, starts = len(dynamics.opposite), knot.size, knot.gap, knot.period, dynamics.gait_starts
    source, gaits, back = (
        block(dynamics, knot, steps.SOURCE),
        block(dynamics, knot, steps.GAITS),
        block(dynamics, knot, steps.BACK),
    )
    entering, leaving = block(dynamics, knot, steps.ENTERING), block(dynamics, knot, steps.LEAVING)
    reframe(beliefs, before.at * modes, frame_of(before), before.size, work, source, knot, modes)
    steps.switch(dynamics, knot, boolean(False), work, source, gaits, block(dynamics, knot, steps.MIXED))
    for gait in range(len(starts) - 1):
        for other in range(len(starts) - 1):
            found = _dot(work, gaits + other * size, leaving + gait * size, size)
            tally.changed[gap, period, other, gait] += scale * dynamics.change[gap, period, other, gait] * found
        for mode in range(starts[gait], starts[gait + 1]):
            found = _dot(work, source + mode * size, back + mode * size, size)
            tally.held[gap, period, mode] += scale * dynamics.hold[gap, period, gait] * found
            found = _dot(work, entering + gait * size, back + mode * size, size)
            tally.entered[gap, period, mode] += scale * dynamics.entry[period, mode] * found


@kernel
def _dot(work: Floats, one: int, other: int, size: int) -> float:
    total = _ZERO
    for lane in range(unsigned(size)):
        total += work[unsigned(one) + lane] * work[unsigned(other) + lane]
    return total
