"""The two halves of a step, from any window to any other: changing mode, and moving."""

import numpy as np

from mndviz.geolocation.motion.layout import EASTWARDS, NORTHWARDS, Dynamics
from mndviz.runtime.arrays import Floats, Row, unsigned
from mndviz.runtime.kernels import kernel

# BLAS starts threads of its own for larger products.
TILES_PER_PRODUCT = 192


@kernel
def mix(source: Floats, at: int, tiles: int, matrix: Floats, result: Floats) -> None:
    """Multiply the modes of `tiles` tiles, from tile `at`, by `matrix`, into the start of `result`."""
    modes = len(matrix)
    for first in range(0, tiles, TILES_PER_PRODUCT):
        count = min(tiles - first, TILES_PER_PRODUCT)
        block = source[(at + first) * modes : (at + first + count) * modes].reshape(count, modes)
        np.dot(block, matrix, result[first * modes : (first + count) * modes].reshape(count, modes))


@kernel
def move_rows(dynamics: Dynamics, gap: int, sign: int, old: Row, new: Row, source: Floats, result: Floats) -> None:
    """Move `source`, on the `old` window, to the rows of `new` and the columns of `old`. `sign` -1 moves back."""
    taps, radius = dynamics.taps, dynamics.radius[gap, NORTHWARDS]
    centre, tiled, width = taps.shape[2] // 2, taps.shape[3], (old.east - old.west) * len(dynamics.opposite)
    for lane in range(unsigned((new.north - new.south) * width)):
        result[lane] = 0
    for row in range(new.south, new.north):
        for origin in range(max(row - radius, old.south), min(row + radius + 1, old.north)):
            tap = unsigned(centre + sign * (row - origin))
            for first in range(0, width, tiled):
                to, of = unsigned((row - new.south) * width + first), unsigned((origin - old.south) * width + first)
                for lane in range(unsigned(min(width - first, tiled))):
                    result[to + lane] += taps[unsigned(gap), NORTHWARDS, tap, lane] * source[of + lane]


@kernel
def move_columns(
    dynamics: Dynamics, gap: int, sign: int, old: Row, new: Row, source: Floats, result: Floats, at: int
) -> None:
    """Follow `move_rows`: move on to the columns of `new`, into `result` from tile `at`."""
    taps, radius, modes = dynamics.taps, dynamics.radius[gap, EASTWARDS], len(dynamics.opposite)
    centre, tiled = taps.shape[2] // 2, taps.shape[3]
    for lane in range(unsigned(at * modes), unsigned((at + new.tiles) * modes)):
        result[lane] = 0
    for row in range(new.north - new.south):
        for shift in range(max(-radius, new.west - old.east + 1), min(radius + 1, new.east - old.west)):
            west, tap = max(new.west, old.west + shift), unsigned(centre + sign * shift)
            width = (min(new.east, old.east + shift) - west) * modes
            for first in range(0, width, tiled):
                to = unsigned((at + row * (new.east - new.west) + west - new.west) * modes + first)
                of = unsigned((row * (old.east - old.west) + west - shift - old.west) * modes + first)
                for lane in range(unsigned(min(width - first, tiled))):
                    result[to + lane] += taps[unsigned(gap), EASTWARDS, tap, lane] * source[of + lane]


@kernel
def place_in(knot: Row, row: int, column: int) -> int:
    """Return a tile's number within the knot's window, or -1 if it lies outside."""
    is_inside = knot.south <= row < knot.north and knot.west <= column < knot.east
    return (row - knot.south) * (knot.east - knot.west) + column - knot.west if is_inside else -1
