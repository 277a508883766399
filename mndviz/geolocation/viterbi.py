"""The most probable sequence of tiles (ESSnet I.3, 5.1), by the Viterbi algorithm on a trellis."""

import numpy as np

from mndviz.geolocation.passes import begin, chance_of_arrival, origin_offsets, reframe, weigh
from mndviz.geolocation.thinning import Theta
from mndviz.geolocation.trellis import CONTINUES, Trellis, World, last_belief
from mndviz.runtime.arrays import Floats, Ints, Row
from mndviz.runtime.kernels import kernel


@kernel
def viterbi(world: World, trellis: Trellis, theta: Theta, tiles: Ints) -> None:
    """Fill `tiles` (outputs,) from the most probable path through all model steps, padded ones included."""
    knots, terrain, weights, best, _ = trellis
    for index in range(len(knots)):
        knot = knots[index]
        if knot.start != CONTINUES:
            begin(world, knot, knot.start, best)
        elif not knot.shares_frame:
            reframe(best, last_belief(knots[index - 1]), knots[index - 1], best, knot.beliefs, knot)
        for move in range(knot.moves):
            at, highest = knot.beliefs + move * knot.stride, 0.0
            for place in range(knot.size):
                value = _best_origin(best, at, knot, terrain, theta, place)[1]
                best[at + knot.stride + place], highest = value, max(highest, value)
            for place in range(knot.size):
                best[at + knot.stride + place] /= highest  # or a long gap would underflow
        if knot.end_event > knot.first_event:
            # Scaled far up, since one path is much less probable than all paths, for which weighing is meant.
            weigh(best, knot, weights, 1e100 / best[last_belief(knot) + _best_place(best, knot)])

    output, place = len(tiles), 0
    for index in range(len(knots) - 1, -1, -1):
        knot = knots[index]
        if index == len(knots) - 1 or knots[index + 1].start != CONTINUES:
            place = _best_place(best, knot)
        else:
            after = knots[index + 1]
            row, column = after.south + place // after.width, after.west + place % after.width
            place = (row - knot.south) * knot.width + column - knot.west
        if knot.is_output:
            output -= 1
            tiles[output] = (knot.south + place // knot.width) * world.prior.shape[1] + knot.west + place % knot.width
        for move in range(knot.moves - 1, -1, -1):
            place = _best_origin(best, knot.beliefs + move * knot.stride, knot, terrain, theta, place)[0]


@kernel
def _best_place(best: Floats, knot: Row) -> int:
    at, found = last_belief(knot), 0
    for place in range(knot.size):
        if best[at + place] > best[at + found]:
            found = place
    return found


@kernel
def _best_origin(best: Floats, at: int, knot: Row, terrain: Floats, theta: Theta, place: int) -> tuple[int, float]:
    """Return where the best path to `place` came from, and its chance. Staying wins a tie."""
    offsets, chances = origin_offsets(knot.width), chance_of_arrival(knot, terrain, theta, place)
    found, highest = place, -np.inf
    for origin in range(9):
        value = chances[(origin + 3) // 4] * best[at + place + offsets[origin]]
        if value > highest:
            found, highest = place + offsets[origin], value
    return found, highest
