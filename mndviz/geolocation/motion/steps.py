"""The two halves of a step, changing mode and moving, in a workspace of planes.

The workspace is one array. Its first planes are listed below, and each block after them has a plane per mode.
A move reads up to a plane beyond either end of its block, and discards what it finds there.
"""

import numpy as np

from mndviz.geolocation.motion.frames import area, frame_of, reframe
from mndviz.geolocation.motion.layout import EASTWARDS, NORTHWARDS, Dynamics, World, boolean, integer, single
from mndviz.runtime.arrays import Floats, Row, unsigned
from mndviz.runtime.kernels import kernel

# Single planes: each place's row and its column within the frame.
ROWS, COLUMNS = 0, 1
_SINGLE_PLANES = 2
# Blocks. GAITS and ENTERING use a plane per gait.
SOURCE, GAITS, ENTERING, MIXED, HALFWAY, ARRIVING, BLOCKED, FUTURE, BACK, LEAVING = map(integer, range(10))
_BLOCKS = 10
_OUTSIDE = -1e9  # the row and column of padding
_ZERO: float = single(0)


@kernel
def block(dynamics: Dynamics, knot: Row, which: int) -> int:
    """Return where a block starts in the workspace."""
    return (_SINGLE_PLANES + which * len(dynamics.opposite)) * knot.size


@kernel
def workspace(dynamics: Dynamics, size: int) -> Floats:
    """Return room for planes of up to this size."""
    return np.empty((_SINGLE_PLANES + _BLOCKS * len(dynamics.opposite) + 1) * size, single)


@kernel
def enter_frame(world: World, dynamics: Dynamics, knot: Row, work: Floats) -> None:
    """Fill what depends only on the knot's frame and gap: ROWS, COLUMNS and BLOCKED."""
    place, (rows, columns) = 0, world.openness.shape
    for row in range(knot.north - knot.south):
        for column in range(knot.east - knot.west):
            work[ROWS * knot.size + place], work[COLUMNS * knot.size + place] = row, column
            place += 1
    for place in range(area(frame_of(knot)), knot.size):
        work[ROWS * knot.size + place] = work[COLUMNS * knot.size + place] = _OUTSIDE
    blocked, to, whole = dynamics.blocked[knot.gap], block(dynamics, knot, BLOCKED), (0, rows, 0, columns)
    reframe(blocked, integer(0), whole, rows * columns, work, to, knot, len(dynamics.opposite))


@kernel
def shares_frame(one: Row, other: Row) -> bool:
    """Say whether `enter_frame` would do the same for two knots."""
    return frame_of(one) == frame_of(other) and one.gap == other.gap


@kernel
def gather(dynamics: Dynamics, knot: Row, is_back: bool, work: Floats, source: int, result: int) -> None:
    """Sum the modes of each gait, from the block at `source` to that at `result`. Going back, weigh by `entry`."""
    starts, entry, size = dynamics.gait_starts, dynamics.entry, unsigned(knot.size)
    for lane in range(unsigned(result), unsigned(result) + unsigned(len(starts) - 1) * size):
        work[lane] = 0
    for gait in range(len(starts) - 1):
        for mode in range(starts[gait], starts[gait + 1], 2):
            other = min(mode + 1, starts[gait + 1] - 1)
            first = entry[knot.period, mode] if is_back else single(1)
            second = _ZERO if other == mode else entry[knot.period, other] if is_back else single(1)
            to, a, b = (
                unsigned(result + gait * knot.size),
                unsigned(source + mode * knot.size),
                unsigned(source + other * knot.size),
            )
            for lane in range(size):
                work[to + lane] += first * work[a + lane] + second * work[b + lane]


@kernel
def switch(dynamics: Dynamics, knot: Row, is_back: bool, work: Floats, source: int, gaits: int, result: int) -> None:
    """Change mode, from the block at `source` to that at `result`, leaving sums at `gaits` and in ENTERING.

    Going through the gaits takes a fifth of the work of a matrix between modes.
    """
    gather(dynamics, knot, is_back, work, source, gaits)
    starts, change, size, gap, period = dynamics.gait_starts, dynamics.change, knot.size, knot.gap, knot.period
    count, entering = len(starts) - 1, block(dynamics, knot, ENTERING)
    for lane in range(unsigned(entering), unsigned(entering + count * size)):
        work[lane] = 0
    for gait in range(count):
        to = unsigned(entering + gait * size)
        for one in range(0, count, 2):
            other = min(one + 1, count - 1)
            first = change[gap, period, gait, one] if is_back else change[gap, period, one, gait]
            second = change[gap, period, gait, other] if is_back else change[gap, period, other, gait]
            second, a, b = (
                _ZERO if other == one else second,
                unsigned(gaits + one * size),
                unsigned(gaits + other * size),
            )
            for lane in range(unsigned(size)):
                work[to + lane] += first * work[a + lane] + second * work[b + lane]
        hold = dynamics.hold[gap, period, gait]
        for mode in range(starts[gait], starts[gait + 1]):
            entry = single(1) if is_back else dynamics.entry[period, mode]
            of, into = unsigned(source + mode * size), unsigned(result + mode * size)
            for lane in range(unsigned(size)):
                work[into + lane] = hold * work[of + lane] + entry * work[to + lane]


@kernel
def move(dynamics: Dynamics, knot: Row, sign: int, work: Floats) -> None:
    """Move MIXED between rows into HALFWAY, then between columns into ARRIVING. A `sign` of -1 moves back."""
    taps, spans, gap, size = dynamics.taps, dynamics.spans, knot.gap, knot.size
    centre, width = taps.shape[3] // 2, knot.east - knot.west
    for lane in range(unsigned(block(dynamics, knot, HALFWAY)), unsigned(block(dynamics, knot, ARRIVING + 1))):
        work[lane] = 0
    for axis in range(EASTWARDS + 1):
        extent, pitch = (knot.north - knot.south, width) if axis == NORTHWARDS else (width, 1)
        source, where = block(dynamics, knot, MIXED + axis), unsigned((ROWS + axis) * size)
        for mode in range(len(dynamics.opposite)):
            at = source + mode * size
            to = unsigned(at + len(dynamics.opposite) * size)
            first, end = spans[gap, axis, mode, 0], spans[gap, axis, mode, 1]
            first, end = (1 - end, 1 - first) if sign > 0 else (first, end)
            # Three origins at a time, each so far ahead. They must ascend, or LLVM's test for overlap fails.
            for one in range(max(first, 1 - extent), min(end, extent), 3):
                two, three = min(one + 1, extent), min(one + 2, extent)
                a, b, c = unsigned(at + one * pitch), unsigned(at + two * pitch), unsigned(at + three * pitch)
                tap = centre - sign * one
                tap_a, tap_b = taps[gap, axis, mode, tap], taps[gap, axis, mode, tap - sign]
                tap_c = taps[gap, axis, mode, tap - 2 * sign]
                # An origin is in the frame if it is less than `half` from the middle.
                half, middle = single(extent / 2), (extent - 1) / 2
                mid_a, mid_b, mid_c = single(middle - one), single(middle - two), single(middle - three)
                for lane in range(unsigned(size)):
                    here, from_a, from_b, from_c = work[where + lane], work[a + lane], work[b + lane], work[c + lane]
                    work[to + lane] += (
                        tap_a * (from_a if abs(here - mid_a) < half else _ZERO)
                        + tap_b * (from_b if abs(here - mid_b) < half else _ZERO)
                        + tap_c * (from_c if abs(here - mid_c) < half else _ZERO)
                    )


@kernel
def set_out(dynamics: Dynamics, before: Row, knot: Row, beliefs: Floats, work: Floats) -> None:
    """Follow `enter_frame`: fill the blocks from SOURCE to ARRIVING for the step to the knot."""
    modes, source = len(dynamics.opposite), block(dynamics, knot, SOURCE)
    reframe(beliefs, before.at * modes, frame_of(before), before.size, work, source, knot, modes)
    switch(dynamics, knot, boolean(False), work, source, block(dynamics, knot, GAITS), block(dynamics, knot, MIXED))
    move(dynamics, knot, integer(1), work)


@kernel
def sum_modes(beliefs: Floats, knot: Row, modes: int, by_tile: Floats) -> None:
    """Sum the knot's belief over its modes."""
    for lane in range(unsigned(knot.size)):
        by_tile[lane] = 0
    for mode in range(modes):
        of = unsigned((knot.at * modes) + mode * knot.size)
        for lane in range(unsigned(knot.size)):
            by_tile[lane] += beliefs[of + lane]
