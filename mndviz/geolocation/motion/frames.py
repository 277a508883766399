"""Frames: choosing them, and copying planes from one to another."""

from mndviz.geolocation.motion.lanes import LANES, copy_some, get, put
from mndviz.geolocation.motion.layout import Box
from mndviz.runtime.arrays import Floats, Row, unsigned
from mndviz.runtime.kernels import kernel

_NEGLIGIBLE = 1e-4  # of a belief, roughly: tiles that together hold less do not widen the next frame
_BLOCK = 4  # frames without events are made of blocks of this side, so that they seldom change


@kernel
def frame_of(knot: Row) -> Box:
    """Return the knot's frame."""
    return knot.south, knot.north, knot.west, knot.east


@kernel
def set_frame(knot: Row, box: Box) -> None:
    """Set the knot's frame and the size of its planes."""
    knot.south, knot.north, knot.west, knot.east = box
    knot.size = -(-area(box) // LANES) * LANES


@kernel
def area(box: Box) -> int:
    """Return the number of tiles."""
    return max(box[1] - box[0], 0) * max(box[3] - box[2], 0)


@kernel
def overlap(one: Box, other: Box) -> Box:
    """Return what two boxes share, which may have no area."""
    return max(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), min(one[3], other[3])


@kernel
def reaching(target: Box, source: Box, up: int, across: int) -> Box:
    """Return the box around the `target` and all of the `source` that is within one move of it."""
    near = overlap(source, (target[0] - up, target[1] + up, target[2] - across, target[3] + across))
    if area(near) == 0:
        return target
    return min(target[0], near[0]), max(target[1], near[1]), min(target[2], near[2]), max(target[3], near[3])


@kernel
def reached(source: Box, up: int, across: int, whole: Box) -> Box:
    """Return the blocks of the `whole` that hold all that is within one move of the `source`."""
    south, north = (source[0] - up) // _BLOCK, -(-(source[1] + up) // _BLOCK)
    west, east = (source[2] - across) // _BLOCK, -(-(source[3] + across) // _BLOCK)
    return overlap((south * _BLOCK, north * _BLOCK, west * _BLOCK, east * _BLOCK), whole)


@kernel
def bulk(knot: Row, by_tile: Floats) -> Box:
    """Return the box around nearly all of a belief, given its plane summed over modes."""
    least, place = _NEGLIGIBLE * knot.total / knot.size**0.5, 0
    south, north, west, east = knot.north, knot.south, knot.east, knot.west
    for row in range(knot.south, knot.north):
        for column in range(knot.west, knot.east):
            if by_tile[unsigned(place)] > least:
                south, north, west, east = min(south, row), row + 1, min(west, column), max(east, column + 1)
            place += 1
    return south, north, west, east


@kernel
def copy(source: Floats, at: int, result: Floats, to: int, count: int) -> None:
    """Copy whole vectors."""
    for lane in range(0, count, LANES):
        put(result, to + lane, get(source, at + lane))


@kernel
def reframe(source: Floats, at: int, old: Box, old_size: int, result: Floats, to: int, knot: Row, planes: int) -> None:
    """Copy planes on the `old` frame, from `at`, onto the knot's, from `to`. What they do not share is 0."""
    if old == frame_of(knot) and old_size == knot.size:
        copy(source, at, result, to, planes * old_size)
        return
    for lane in range(0, planes * knot.size, LANES):
        put(result, to + lane, 0)
    south, north, west, east = overlap(old, frame_of(knot))
    for row in range(south, north):
        for column in range(west, east, LANES):
            of, into = at + (row - old[0]) * (old[3] - old[2]) + column - old[2], to + place_in(knot, row, column)
            for plane in range(planes):
                copy_some(source, of + plane * old_size, result, into + plane * knot.size, east - column)


@kernel
def place_in(knot: Row, row: int, column: int) -> int:
    """Return the number, within the knot's planes, of a tile of its frame."""
    return (row - knot.south) * (knot.east - knot.west) + column - knot.west
