"""The most probable sequence of tiles and modes (ESSnet I.3, 5.2)."""

import numpy as np

from mndviz.geolocation.motion.layout import EASTWARDS, KEPT, MOVED, NO_OUTPUT, NORTHWARDS, Dynamics, Trellis, World
from mndviz.geolocation.motion.steps import place_in
from mndviz.runtime.arrays import Floats, Ints, Row
from mndviz.runtime.kernels import kernel


@kernel
def best_path(world: World, dynamics: Dynamics, trellis: Trellis) -> Ints:
    """Return the tile at each output time. Only the windows and weights of the trellis are used."""
    knots, weights, modes = trellis.knots, trellis.weights, len(dynamics.opposite)
    last = knots[len(knots) - 1]
    best = np.zeros((last.at + last.tiles) * modes, np.float32)
    origin, leader = np.empty(len(best), np.int64), 0
    for index in range(len(knots)):
        knot = knots[index]
        for place in range(knot.tiles):
            row, column = divmod(place, knot.east - knot.west)
            landed = (
                knot.restart * world.landing[knot.south + row, knot.west + column] * weights[MOVED, knot.at + place]
            )
            for mode in range(modes):
                lane = (knot.at + place) * modes + mode
                best[lane], origin[lane] = landed * dynamics.first_modes[mode], leader
        if index:
            _relax(world, dynamics, knots[index - 1], knot, weights, best, origin)
        leader = knot.at * modes
        for lane in range(knot.at * modes, (knot.at + knot.tiles) * modes):
            leader = lane if best[lane] > best[leader] else leader
        highest = best[leader]
        for lane in range(knot.at * modes, (knot.at + knot.tiles) * modes):
            best[lane] /= highest
    tiles = np.empty(len(world.outputs), np.int64)
    for index in range(len(knots) - 1, -1, -1):
        knot = knots[index]
        if knot.output != NO_OUTPUT:
            row, column = divmod(leader // modes - knot.at, knot.east - knot.west)
            tiles[knot.output] = (knot.south + row) * world.openness.shape[1] + knot.west + column
        leader = origin[leader]
    return tiles


@kernel
def _relax(
    world: World, dynamics: Dynamics, before: Row, knot: Row, weights: Floats, best: Floats, origin: Ints
) -> None:
    """Raise `best` at the knot to what each state of the knot before can offer."""
    modes, gap, taps = len(dynamics.opposite), knot.gap, dynamics.taps
    switch, centre = dynamics.switch[gap, knot.period], taps.shape[2] // 2
    up, across = dynamics.radius[gap, NORTHWARDS], dynamics.radius[gap, EASTWARDS]
    for row in range(before.south, before.north):
        for column in range(before.west, before.east):
            of = (before.at + place_in(before, row, column)) * modes
            for mode in range(modes):
                value, source = 0.0, of
                for old in range(modes):
                    if best[of + old] * switch[old, mode] > value:
                        value, source = best[of + old] * switch[old, mode], of + old
                value *= 1 - knot.restart
                for new_row in range(max(row - up, knot.south), min(row + up + 1, knot.north)):
                    northwards = taps[gap, NORTHWARDS, centre + new_row - row, mode]
                    if value * northwards == 0:
                        continue
                    for new_column in range(max(column - across, knot.west), min(column + across + 1, knot.east)):
                        at = knot.at + place_in(knot, new_row, new_column)
                        chance = (
                            northwards * taps[gap, EASTWARDS, centre + new_column - column, mode] * weights[MOVED, at]
                        )
                        if new_row == row and new_column == column:
                            chance += dynamics.keep[gap, mode] * (weights[KEPT, at] - weights[MOVED, at])
                            if dynamics.opposite[mode] == mode:
                                chance += (
                                    weights[KEPT, at]
                                    * dynamics.blocked[gap, row * world.openness.shape[1] + column, mode]
                                )
                        if value * chance > best[at * modes + mode]:
                            best[at * modes + mode], origin[at * modes + mode] = value * chance, source
                place = place_in(knot, row, column)
                if place >= 0:
                    lane = (knot.at + place) * modes + dynamics.opposite[mode]
                    value *= (
                        weights[KEPT, knot.at + place]
                        * dynamics.blocked[gap, row * world.openness.shape[1] + column, mode]
                    )
                    if value > best[lane]:
                        best[lane], origin[lane] = value, source
