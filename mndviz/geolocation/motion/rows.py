"""From planes of chances to the rows of a sparse matrix."""

import numpy as np

from mndviz.geolocation.motion import steps
from mndviz.geolocation.motion.frames import bulk, reached, set_frame
from mndviz.geolocation.motion.lanes import LANES
from mndviz.geolocation.motion.layout import (
    EASTWARDS,
    NO_OUTPUT,
    NORTHWARDS,
    Dynamics,
    Slip,
    Trellis,
    World,
    single,
)
from mndviz.runtime.arrays import Array, Floats, Ints, unsigned
from mndviz.runtime.kernels import kernel

_LEAST_PROBABILITY = 1e-10


@kernel
def sparse_rows(world: World, slip: Slip, knots: Array, planes: Floats) -> tuple[Floats, Ints, Ints]:
    """Let each output time's plane slip, and scale it to sum to 1. Return them as compressed sparse rows.

    The knots may be those of several records, with their planes end to end.
    """
    (height, width), room, outputs = world.openness.shape, 1, 0
    for index in range(len(knots)):
        knot = knots[index]
        room += (knot.output != NO_OUTPUT) * (knot.north - knot.south + 2) * (knot.east - knot.west + 2)
        outputs += knot.output != NO_OUTPUT
    values, tiles, ends = np.empty(room), np.empty(room, np.int32), np.empty(outputs + 1, np.int32)
    spread = np.zeros(height * width)
    ends[0] = count = output = end_of_plane = 0
    for index in range(len(knots)):
        knot = knots[index]
        place, total, end_of_plane = unsigned(end_of_plane), 0.0, end_of_plane + knot.size
        if knot.output == NO_OUTPUT:
            continue
        for row in range(knot.south, knot.north):
            for tile in range(unsigned(row * width + knot.west), unsigned(row * width + knot.east)):
                chance = planes[place]
                if chance > _LEAST_PROBABILITY:
                    total += chance
                    spread[tile] += (1 - 4 * slip.chance) * chance
                    for side in range(1, 5):
                        spread[slip.tiles[side, tile]] += slip.chance * chance
                place += unsigned(1)
        west, east = max(knot.west - 1, 0), min(knot.east + 1, width)
        for row in range(max(knot.south - 1, 0), min(knot.north + 1, height)):
            for tile in range(unsigned(row * width + west), unsigned(row * width + east)):
                values[unsigned(count)], tiles[unsigned(count)] = spread[tile] / total, tile
                count += spread[tile] > 0
                spread[tile] = 0
        output += 1
        ends[output] = count
    return values[:count], tiles[:count], ends


@kernel
def filtered_planes(dynamics: Dynamics, trellis: Trellis) -> Floats:
    """Return P(tile | events so far): a plane for each knot, from its `at`."""
    knots = trellis.knots
    planes = np.empty(knots[len(knots) - 1].at + knots[len(knots) - 1].size, single)
    for index in range(len(knots)):
        knot = knots[index]
        steps.sum_modes(trellis.beliefs, knot, len(dynamics.opposite), planes[knot.at :])
        for lane in range(knot.at, knot.at + knot.size):
            planes[lane] /= knot.total
    return planes


@kernel
def predicted_planes(world: World, dynamics: Dynamics, trellis: Trellis) -> tuple[Array, Floats]:
    """Return knots with wider frames, and on each a plane of P(tile | earlier events)."""
    knots, filtered, (rows, columns) = trellis.knots.copy(), filtered_planes(dynamics, trellis), world.openness.shape
    at = 0
    for index in range(len(knots)):
        knot, before, whole = knots[index], trellis.knots[max(index - 1, 0)], (0, rows, 0, columns)
        up, across = dynamics.radius[knot.gap, NORTHWARDS], dynamics.radius[knot.gap, EASTWARDS]
        live = bulk(before, filtered[before.at :] * single(before.total))
        set_frame(knot, reached(live, up, across, whole) if index else whole)
        knot.at, at = at, at + knot.size
    planes, work = np.zeros(at, single), steps.workspace(dynamics, rows * columns + LANES)
    for place in range(rows * columns):
        planes[place] = world.prior[place // columns, place % columns]
    for index in range(1, len(knots)):
        knot, before, width = knots[index], trellis.knots[index - 1], knots[index].east - knots[index].west
        steps.enter_frame(world, dynamics, knot, work)
        steps.set_out(dynamics, before, knot, trellis.beliefs, work)
        for mode in range(len(dynamics.opposite)):
            for place in range((knot.north - knot.south) * width):
                lane, openness = (
                    mode * knot.size + place,
                    world.openness[knot.south + place // width, knot.west + place % width],
                )
                stays = (
                    dynamics.keep[knot.gap, mode] * (1 - openness)
                    + work[steps.block(dynamics, knot, steps.BLOCKED) + lane]
                )
                chance = openness * work[steps.block(dynamics, knot, steps.ARRIVING) + lane]
                planes[knot.at + place] += (
                    chance + stays * work[steps.block(dynamics, knot, steps.MIXED) + lane]
                ) / before.total
    return knots, planes
