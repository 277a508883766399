"""The most probable sequence of tiles and modes (ESSnet I.3, 5.2)."""

import numpy as np

from mndviz.geolocation.motion.frames import frame_of, overlap, place_in
from mndviz.geolocation.motion.layout import EASTWARDS, NO_OUTPUT, NORTHWARDS, Dynamics, Trellis, World, single
from mndviz.geolocation.motion.passes import weights_of
from mndviz.runtime.arrays import Floats, Ints, Row
from mndviz.runtime.kernels import kernel


@kernel
def best_path(world: World, dynamics: Dynamics, trellis: Trellis) -> Ints:
    """Return the tile at each output time. Only the frames and weights of the trellis are used."""
    knots, weights, modes = trellis.knots, trellis.weights, len(dynamics.opposite)
    last = knots[len(knots) - 1]
    best = np.zeros((last.at + last.size) * modes, single)
    origin, leader = np.empty(len(best), np.int64), 0
    for index in range(len(knots)):
        knot = knots[index]
        first, landed = knot.at * modes, weights_of(knot)[2]
        for mode in range(modes):
            for place in range(knot.size):
                lane = first + mode * knot.size + place
                best[lane] = knot.restart * dynamics.first_modes[mode] * weights[landed + place]
                origin[lane] = leader
        if index:
            _relax(world, dynamics, knots[index - 1], knot, weights, best, origin)
        leader = first
        for lane in range(first, first + knot.size * modes):
            leader = lane if best[lane] > best[leader] else leader
        highest = best[leader]
        for lane in range(first, first + knot.size * modes):
            best[lane] /= highest
    tiles = np.empty(len(world.outputs), np.int64)
    for index in range(len(knots) - 1, -1, -1):
        knot = knots[index]
        if knot.output != NO_OUTPUT:
            row, column = divmod((leader - knot.at * modes) % knot.size, knot.east - knot.west)
            tiles[knot.output] = (knot.south + row) * world.openness.shape[1] + knot.west + column
        leader = origin[leader]
    return tiles


@kernel
def _relax(
    world: World, dynamics: Dynamics, before: Row, knot: Row, weights: Floats, best: Floats, origin: Ints
) -> None:
    """Raise `best` at the knot to what each state of the knot before can offer."""
    modes, gap, gait_of = len(dynamics.opposite), knot.gap, dynamics.gait_of
    taps, spans, (moved, kept, _, _) = dynamics.taps[gap], dynamics.spans[gap], weights_of(knot)
    hold, change, centre = dynamics.hold[gap, knot.period], dynamics.change[gap, knot.period], taps.shape[2] // 2
    south, north, west, east = overlap(frame_of(before), frame_of(knot))
    for row in range(south, north):
        for column in range(west, east):
            of, here = before.at * modes + place_in(before, row, column), place_in(knot, row, column)
            for mode in range(modes):
                value, source, gait = 0.0, of, gait_of[mode]
                for old in range(modes):
                    chance = change[gait_of[old], gait] * dynamics.entry[knot.period, mode] + (old == mode) * hold[gait]
                    if best[of + old * before.size] * chance > value:
                        value, source = best[of + old * before.size] * chance, of + old * before.size
                if value == 0:
                    continue
                value, to, turned = value * (1 - knot.restart), knot.at * modes, dynamics.opposite[mode]
                blocked = dynamics.blocked[gap, mode * world.openness.size + row * world.openness.shape[1] + column]
                blocked *= weights[kept + here]
                for rise in range(
                    max(spans[NORTHWARDS, mode, 0], knot.south - row), min(spans[NORTHWARDS, mode, 1], knot.north - row)
                ):
                    for shift in range(
                        max(spans[EASTWARDS, mode, 0], knot.west - column),
                        min(spans[EASTWARDS, mode, 1], knot.east - column),
                    ):
                        place = place_in(knot, row + rise, column + shift)
                        chance = taps[NORTHWARDS, mode, centre + rise] * taps[EASTWARDS, mode, centre + shift]
                        chance *= weights[moved + place]
                        if place == here:
                            chance += dynamics.keep[gap, mode] * (weights[kept + here] - weights[moved + here])
                            chance += blocked * (turned == mode)
                        lane = to + mode * knot.size + place
                        if value * chance > best[lane]:
                            best[lane], origin[lane] = value * chance, source
                lane = to + turned * knot.size + here
                if value * blocked > best[lane]:
                    best[lane], origin[lane] = value * blocked, source
