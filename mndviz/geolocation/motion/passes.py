"""The forward and backward passes (ESSnet I.3, A.6), frame by frame."""

import math

import numpy as np

from mndviz.geolocation.motion import steps
from mndviz.geolocation.motion.frames import area, bulk, copy, frame_of, overlap, reached, reaching, reframe, set_frame
from mndviz.geolocation.motion.knots import events_box, is_located, knots_of, set_approaches, weigh
from mndviz.geolocation.motion.lanes import LANES, above, get, put, spread, summed
from mndviz.geolocation.motion.layout import (
    EASTWARDS,
    KEPT,
    LANDED,
    MOVED,
    NO_SYMBOL,
    NORTHWARDS,
    UNSHARED,
    WEIGHTS,
    Dynamics,
    Tally,
    Trellis,
    World,
    boolean,
    integer,
    single,
)
from mndviz.geolocation.motion.steps import aligned, block
from mndviz.runtime.arrays import Array, Floats, Ints, Row, unsigned
from mndviz.runtime.kernels import kernel

_TINY = single(1e-30)  # less counts as 0, as arithmetic on subnormal numbers is slow
_STRANDED = 1e-12  # the chance of a restart between events, for a belief that water keeps from the next one
_FIRST_ROOM = 250_000  # places; memory that is never written costs nothing


@kernel
def forward(
    world: World,
    dynamics: Dynamics,
    events: Ints,
    other_events: Ints,
    is_kept: bool,
    looks_ahead: bool,
    hopeless: float,
) -> Trellis:
    """Filter a device's events, with those of its twin if any.

    Once the log-likelihood falls below `hopeless`, stop and return it as it stands.
    Unless the beliefs are to be kept, two places in memory take turns, and only the knots are of use afterwards.
    A pass that `looks_ahead` drops the tiles from which the next event is out of reach. That changes the filtered
    beliefs, but hardly the smoothed ones, and the log-likelihood by a hundredth or so.
    """
    knots = knots_of(world, dynamics, events, other_events)
    modes, (rows, columns) = len(dynamics.opposite), world.openness.shape
    largest = -(-rows * columns // LANES) * LANES
    for index in range(len(knots)):
        if area(events_box(world, knots[index])) == 0:
            return Trellis(knots, np.empty(0, single), np.empty(0, single), -math.inf)
    room = min(len(knots) * largest, _FIRST_ROOM + largest) if is_kept else 2 * largest
    beliefs, weights = aligned(room * modes), aligned(room * WEIGHTS)
    work, by_tile = steps.workspace(dynamics, largest), np.empty(largest, single)
    log_likelihood, live, repeats, is_in_reach = 0.0, (0, 0, 0, 0), 0, False
    if looks_ahead:
        set_approaches(world, dynamics, knots)
    for index in range(len(knots)):
        knot, before = knots[index], knots[max(index - 1, 0)]
        up, across = dynamics.radius[knot.gap, NORTHWARDS], dynamics.radius[knot.gap, EASTWARDS]
        has_event, approach = is_located(world, knot), frame_of(knot)
        is_placed = index == 0 or has_event
        target = events_box(world, knot) if is_placed else reached(live, up, across, (0, rows, 0, columns))
        if index == 0 or is_located(world, before):
            is_in_reach = looks_ahead and (index == 0 or overlap(live, approach) == live)
        if is_in_reach and not has_event:
            target = overlap(target, approach) if area(overlap(target, approach)) else approach
        set_frame(knot, reaching(target, live, up, across) if is_placed else target)
        knot.at = (before.at + before.size if index else 0) if is_kept else index % 2 * largest
        knot.restart = 1.0 if index == 0 else dynamics.restart if has_event else _STRANDED * is_in_reach
        if knot.at + knot.size > room:
            room *= 2
            beliefs, weights = _doubled(beliefs, knot.at * modes), _doubled(weights, knot.at * WEIGHTS)
        previous = (before.symbol, before.other_symbol) if index else (NO_SYMBOL, NO_SYMBOL)
        is_unmoved = index > 0 and steps.shares_frame(before, knot)
        repeats = repeats + 1 if previous == (knot.symbol, knot.other_symbol) else 0
        if is_unmoved and repeats > 1:
            copy(weights, WEIGHTS * before.at, weights, WEIGHTS * knot.at, WEIGHTS * knot.size)
        else:
            weigh(world, dynamics, knot, previous[0], previous[1], weights)
        if not is_unmoved:
            steps.enter_frame(world, dynamics, knot, work)
        _advance(dynamics, before, knot, beliefs, weights, work)
        log_likelihood += math.log(knot.total)
        if not log_likelihood > hopeless:
            break
        live = target
        if not has_event:
            steps.sum_modes(beliefs, knot, modes, by_tile)
            live = bulk(knot, by_tile)
    return Trellis(knots, beliefs, weights, log_likelihood)


@kernel
def _doubled(values: Floats, used: int) -> Floats:
    longer = aligned(2 * len(values))
    copy(values, integer(0), longer, integer(0), used)
    return longer


@kernel
def _advance(dynamics: Dynamics, before: Row, knot: Row, beliefs: Floats, weights: Floats, work: Floats) -> None:
    """Write the belief at the knot, and set its `total` and `restarted`."""
    modes, size, gap, scale = len(dynamics.opposite), knot.size, unsigned(knot.gap), single(0)
    mixed, arriving = block(dynamics, knot, steps.MIXED), block(dynamics, knot, steps.ARRIVING)
    if knot.restart < 1:
        steps.set_out(dynamics, before, knot, beliefs, work)
        scale = single((1 - knot.restart) / before.total)
    else:
        for lane in range(mixed, arriving + modes * size, LANES):
            put(work, lane, 0)
    (moved, kept, landed, unshared), blocked, to = (
        weights_of(knot),
        block(dynamics, knot, steps.BLOCKED),
        knot.at * modes,
    )
    total = restarted = spread(0)
    for lane in range(0, size, LANES):
        if_moved, if_kept = scale * get(weights, moved + lane), scale * get(weights, kept + lane)
        if_landed = knot.restart * get(weights, landed + lane)
        if_split = scale * get(weights, unshared + lane)
        restarted += if_landed
        for mode in range(unsigned(modes)):
            own, turned = integer(mode) * size + lane, dynamics.opposite[mode] * size + lane
            stays = dynamics.keep[gap, mode] * get(work, mixed + own)
            value = if_moved * above(get(work, arriving + own) - stays, 0) + if_landed * dynamics.first_modes[mode]
            value += if_kept * (stays + get(work, blocked + turned) * get(work, mixed + turned))
            value += if_split * dynamics.split[gap, mode] * get(work, mixed + own)
            put(beliefs, to + own, above(value, _TINY))
            total += value
    knot.total, knot.restarted = summed(total), summed(restarted) / summed(total)


@kernel
def weights_of(knot: Row) -> tuple[int, int, int, int]:
    """Return where the knot's planes of weights start."""
    first, size = WEIGHTS * knot.at, knot.size
    return first + MOVED * size, first + KEPT * size, first + LANDED * size, first + UNSHARED * size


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
    work, future, smoothed = steps.workspace(dynamics, largest), aligned(modes * largest), aligned(last.at + last.size)
    for lane in range(0, modes * last.size, LANES):
        put(future, lane, 1)
    for index in range(len(knots) - 1, -1, -1):
        knot, before = knots[index], knots[max(index - 1, 0)]
        total, landing = _smooth(dynamics, knot, beliefs, weights, future, work, smoothed)
        if index == 0:
            break
        if index == len(knots) - 1 or not steps.shares_frame(knot, knots[index + 1]):
            steps.enter_frame(world, dynamics, knot, work)
        _retreat(dynamics, knot, weights, future, work)
        scale = (1 - knot.restart) / total
        if len(tally.held):
            _count(dynamics, before, knot, beliefs, work, scale / before.total, tally)
        reframe(work, block(dynamics, knot, steps.FUTURE), frame_of(knot), knot.size, future, integer(0), before, modes)
        factor, floor = spread(scale), spread(knot.restart * landing / total)
        for lane in range(0, modes * before.size, LANES):
            put(future, lane, above(factor * get(future, lane) + floor, _TINY))
    return smoothed


@kernel
def _smooth(
    dynamics: Dynamics, knot: Row, beliefs: Floats, weights: Floats, future: Floats, work: Floats, smoothed: Floats
) -> tuple[float, float]:
    """Write the knot's plane of `smoothed`, and in MIXED the `future` of a device that has moved here.

    Return the plane's sum before it was scaled to 1, and the chance of all events from here on after a restart.
    """
    modes, size, (moved, _, landed, _) = len(dynamics.opposite), knot.size, weights_of(knot)
    mixed, first = block(dynamics, knot, steps.MIXED), knot.at * modes
    total = landing = spread(0)
    for lane in range(0, size, LANES):
        by_tile = afresh = spread(0)
        for mode in range(unsigned(modes)):
            own = integer(mode) * size + lane
            ahead = get(future, own)
            by_tile += get(beliefs, first + own) * ahead
            afresh += dynamics.first_modes[mode] * ahead
            put(work, mixed + own, get(weights, moved + lane) * ahead)
        put(smoothed, knot.at + lane, by_tile)
        total += by_tile
        landing += get(weights, landed + lane) * afresh
    for lane in range(knot.at, knot.at + size, LANES):
        put(smoothed, lane, get(smoothed, lane) / summed(total))
    return summed(total), summed(landing)


@kernel
def _retreat(dynamics: Dynamics, knot: Row, weights: Floats, future: Floats, work: Floats) -> None:
    """Follow `_smooth`: take the `future` back through the move into BACK, and through the switch into FUTURE."""
    steps.move(dynamics, knot, integer(-1), work)
    size, gap, kept, back = knot.size, unsigned(knot.gap), weights_of(knot)[1], block(dynamics, knot, steps.BACK)
    mixed, arriving = block(dynamics, knot, steps.MIXED), block(dynamics, knot, steps.ARRIVING)
    blocked = block(dynamics, knot, steps.BLOCKED)
    for lane in range(0, size, LANES):
        if_kept = get(weights, kept + lane)
        for mode in range(unsigned(len(dynamics.opposite))):
            own, turned = integer(mode) * size + lane, dynamics.opposite[mode] * size + lane
            keep = dynamics.keep[gap, mode]
            on_the_spot = keep * get(future, own) + get(work, blocked + own) * get(future, turned)
            elsewhere = above(get(work, arriving + own) - keep * get(work, mixed + own), 0)
            put(work, back + own, elsewhere + if_kept * on_the_spot)
    leaving, earlier = block(dynamics, knot, steps.LEAVING), block(dynamics, knot, steps.FUTURE)
    steps.switch(dynamics, knot, boolean(True), work, back, leaving, earlier)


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
    total = spread(0)
    for lane in range(0, size, LANES):
        total += get(work, one + lane) * get(work, other + lane)
    return summed(total)
