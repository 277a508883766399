"""Long legs in few moves.

A step of half an hour is padded to some hundred moves, in nearly all of which a device stays put. With
r = 4 (θ1 + θ2) the chance of trying a move, and M the move with θ / r, n padded steps are
Σ over k of Binomial(k; n, r) M^k. Only the first terms matter, so a *thinned* leg keeps a few `moves` of its `steps`.
By Horner's rule it is a chain like any other, except that each move mixes in the belief with which the leg began.
"""

import math

import numpy as np

from mndviz.runtime.arrays import Array, Floats, Row
from mndviz.runtime.kernels import kernel

Theta = tuple[float, float]

NOT_THINNED = 1.0  # as the largest chance of moving that a trellis must serve
_SPARE_MOVES = 6
_DEVIATIONS = 5  # the terms that are left out hold about a millionth


@kernel
def thin(knots: Array, chance: float) -> None:
    """Cut the `moves` of long legs to those that matter up to this chance of moving, or that cross their boxes."""
    for index in range(1, len(knots)):
        knot, before = knots[index], knots[index - 1]
        across = max(
            knot.north - before.south, before.north - knot.south, knot.east - before.west, before.east - knot.west
        )
        expected = chance * knot.steps
        enough = int(max(across + _SPARE_MOVES, expected + _DEVIATIONS * math.sqrt(expected) + 3))
        if 2 * enough <= knot.steps:
            knot.moves = enough


@kernel
def is_thinned(knot: Row) -> bool:
    """Say whether the leg that ends at a knot is thinned."""
    return knot.moves < knot.steps


@kernel
def has_thinned(knots: Array) -> bool:
    """Say whether any leg is."""
    count = 0
    for index in range(len(knots)):
        count += is_thinned(knots[index])
    return count > 0


@kernel
def thinned_theta(theta: Theta) -> tuple[Theta, float]:
    """Return θ / r and r."""
    chance = 4 * (theta[0] + theta[1])
    return (theta[0] / chance, theta[1] / chance), chance


@kernel
def odds_of_moving(knot: Row, chance: float) -> Floats:
    """Return, for each move of a thinned leg, the odds that a device makes it if it makes all the later ones."""
    odds, earlier = np.empty(knot.moves), 0.0
    for move in range(knot.moves):
        count = knot.moves - move
        odds[move] = earlier = min((knot.steps - count + 1) / count * chance / (1 - chance) * (1 + earlier), 1e100)
    return odds
