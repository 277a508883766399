"""The two halves of a step, changing mode and moving, in a workspace of planes.

The workspace is one array. Its first planes are listed below, and each block after them has a plane per mode.
A move reads up to a plane beyond either end of its block, and discards what it finds there.
"""

import numpy as np

from mndviz.geolocation.motion.frames import area, frame_of, reframe
from mndviz.geolocation.motion.lanes import LANES, get, put, spread, where_near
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


@kernel
def block(dynamics: Dynamics, knot: Row, which: int) -> int:
    """Return where a block starts in the workspace."""
    return (_SINGLE_PLANES + which * len(dynamics.opposite)) * knot.size


@kernel
def workspace(dynamics: Dynamics, size: int) -> Floats:
    """Return room for planes of up to this size."""
    return aligned((_SINGLE_PLANES + _BLOCKS * len(dynamics.opposite) + 1) * size)


@kernel
def aligned(count: int) -> Floats:
    """Return an empty array whose vectors do not straddle the processor's cache lines."""
    room = np.empty(count + LANES, single)
    first = -integer(room.ctypes.data) // room.itemsize % LANES
    return room[first : first + count]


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
def switch(dynamics: Dynamics, knot: Row, is_back: bool, work: Floats, source: int, gaits: int, result: int) -> None:
    """Change mode, from the block at `source` to that at `result`, leaving sums at `gaits` and in ENTERING.

    Going through the gaits takes a fifth of the work of a matrix between modes. Going back, the chance of
    entering a mode weighs the sum over a gait and not what leaves it.
    """
    starts, change, entry = dynamics.gait_starts, dynamics.change, dynamics.entry
    size, gap, period, count = knot.size, unsigned(knot.gap), unsigned(knot.period), unsigned(len(starts) - 1)
    entering = block(dynamics, knot, ENTERING)
    for lane in range(0, size, LANES):
        for gait in range(count):
            total = spread(0)
            for mode in range(starts[gait], starts[gait + unsigned(1)]):
                weight = entry[period, unsigned(mode)] if is_back else single(1)
                total += weight * get(work, source + mode * size + lane)
            put(work, gaits + integer(gait) * size + lane, total)
        for gait in range(count):
            total = spread(0)
            for other in range(count):
                chance = change[gap, period, gait, other] if is_back else change[gap, period, other, gait]
                total += chance * get(work, gaits + integer(other) * size + lane)
            put(work, entering + integer(gait) * size + lane, total)
            hold = dynamics.hold[gap, period, gait]
            for mode in range(starts[gait], starts[gait + unsigned(1)]):
                entered = (single(1) if is_back else entry[period, unsigned(mode)]) * total
                put(work, result + mode * size + lane, hold * get(work, source + mode * size + lane) + entered)


@kernel
def move(dynamics: Dynamics, knot: Row, sign: int, work: Floats) -> None:
    """Move MIXED between rows into HALFWAY, then between columns into ARRIVING. A `sign` of -1 moves back."""
    taps, spans, gap, size, modes = dynamics.taps, dynamics.spans, unsigned(knot.gap), knot.size, len(dynamics.opposite)
    centre, width = taps.shape[3] // 2, knot.east - knot.west
    for axis in range(EASTWARDS + 1):
        extent, pitch = (knot.north - knot.south, width) if axis == NORTHWARDS else (width, 1)
        half, where = spread(extent / 2), (ROWS + axis) * size
        for mode in range(modes):
            source, along = block(dynamics, knot, MIXED + axis) + mode * size, (gap, unsigned(axis), unsigned(mode))
            low, high = spans[(*along, 0)], spans[(*along, 1)]
            low, high = (1 - high, 1 - low) if sign > 0 else (low, high)
            # Each origin lies so far `ahead`. It is in the frame if it is less than `half` from the middle.
            first, end = max(low, 1 - extent), min(high, extent)
            offset = spread(first - (extent - 1) / 2)
            for lane in range(0, size, LANES):
                from_middle, total = get(work, where + lane) + offset, spread(0)
                for ahead in range(first, end):
                    origin = where_near(from_middle, half, get(work, source + lane + ahead * pitch))
                    total += taps[(*along, unsigned(centre - sign * ahead))] * origin
                    from_middle += 1
                put(work, source + modes * size + lane, total)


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
    for lane in range(0, knot.size, LANES):
        total = spread(0)
        for mode in range(modes):
            total += get(beliefs, knot.at * modes + mode * knot.size + lane)
        put(by_tile, lane, total)
