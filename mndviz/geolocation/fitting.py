"""Maximum likelihood for θ1 and θ2 (ESSnet I.3, A.5), by BFGS within bounds, on exact gradients.

The search runs over the `chance` of moving, 4 (θ1 + θ2), on a log scale, and the `share` of moves that go
to a side, θ1 / (θ1 + θ2). Events mostly tell the variance of a move, chance x (2 - share), and little
else. In these coordinates that ridge is nearly straight, and the edges on which most optima lie are those of a box.
"""

import math

from mndviz.geolocation.passes import backward, forward
from mndviz.geolocation.thinning import Theta
from mndviz.geolocation.trellis import STEP, SYMBOL, Trellis, World
from mndviz.runtime.arrays import Ints
from mndviz.runtime.kernels import kernel

type Point = tuple[float, float]  # chance and share
type Curvature = tuple[float, float, float]  # minus the Hessian: along level, across both, along share

# No move is ever quite impossible, so whether events contradict the model does not depend on θ.
_LEAST = 1e-11
_SPAN = 1 - 12 * _LEAST
_LONGEST_STEP = 1.5
_MOST_EVALUATIONS = 80
_NEARLY_AS_GOOD = 0.2
_CLIFF = 1e4
_FEW_SIDES = 0.04

MIDDLE = (0.5, 0.5)


@kernel
def theta_at(point: Point) -> Theta:
    """Return θ1 and θ2 for a chance of moving and a share of side moves."""
    total = _SPAN * point[0] / 4
    return _LEAST + total * point[1], _LEAST + total * (1 - point[1])


@kernel
def rough_guess(world: World, events: Ints) -> Point:
    """Guess the chance of moving from how far apart the footprints of successive events are."""
    boxes, squares = world.likelihoods.boxes, 0.0
    for event in range(1, len(events)):
        before, after = events[event - 1, SYMBOL], events[event, SYMBOL]
        for low in 0, 2:
            squares += (
                boxes[after, low] + boxes[after, low + 1] - boxes[before, low] - boxes[before, low + 1]
            ) ** 2 / 4
    if len(events) < 2:
        return MIDDLE  # and there it stays, as one event says nothing about moves
    return min(0.5 * squares / max(events[-1, STEP] - events[0, STEP], 1), MIDDLE[0]), MIDDLE[1]


@kernel
def fit_thoroughly(world: World, trellis: Trellis, events: Ints, tolerance: float) -> tuple[Point, float]:
    """Return the best point and its log-likelihood, climbing again from elsewhere on the ridge.

    Side moves and corner moves can explain a record almost equally well, with a dip between them. And
    corner moves alone keep to one colour of a chessboard, which can make peaks on that edge and just inside it.
    """
    point, best = fit(world, trellis, events[:0], rough_guess(world, events), tolerance, -math.inf)
    variance = point[0] * (2 - point[1])
    far_end = min(2 - variance, 1.0) if point[1] < 0.5 else 0.0
    for guess, leeway, least_variance in (
        ((variance / (2 - far_end), far_end), _NEARLY_AS_GOOD, 1e-6),
        ((variance / (2 - _FEW_SIDES), _FEW_SIDES), 0.1 * _NEARLY_AS_GOOD, 0.5 if point[1] == 0 else 2.0),
        ((1.0, 0.0), 0.0, 1.0),
    ):
        is_worth_a_look = variance > least_variance and guess[0] <= 1 + 1e-12
        if is_worth_a_look and forward(world, trellis, theta_at(guess), events[:0]) > best - leeway:
            other_point, other = fit(world, trellis, events[:0], guess, tolerance, best)
            if other > best:
                point, best = other_point, other
    return point, best


@kernel
def fit(
    world: World, trellis: Trellis, no_events: Ints, guess: Point, tolerance: float, hopeless: float
) -> tuple[Point, float]:
    """Climb from `guess`, and return the point reached and its log-likelihood.

    The search ends when it expects to gain less than `tolerance`, or when even the tangent plane
    stays below the log-likelihood `hopeless` on the whole box.
    """
    moves = 2
    for index in range(len(trellis.knots)):
        moves += trellis.knots[index].steps
    # The level, log(1 + expected moves), is 0 for a device that never moves.
    level, share, top = math.log1p(max(guess[0] * moves, 1.0)), guess[1], math.log1p(moves)
    best, best_point, curvature = -math.inf, MIDDLE, (0.0, 0.0, 0.0)
    step, slope = (0.0, 0.0), (0.0, 0.0)
    for evaluation in range(_MOST_EVALUATIONS):
        point = min(math.expm1(level + step[0]) / moves, 1.0), share + step[1]
        theta = theta_at(point)
        value, expected = forward(world, trellis, theta, no_events), _dot(slope, step)
        if value == best == -math.inf and evaluation == 0 and point[0] < MIDDLE[0]:
            level, share = math.log1p(MIDDLE[0] * moves), MIDDLE[1]  # a long jump underflowed
            continue
        if not value > best:
            if expected < tolerance:
                break
            # Back off to the top of the parabola through what is known along the step.
            shrink = max(expected / (2 * (best + expected - value)), 0.25)
            step = shrink * step[0], shrink * step[1]
            continue
        side, corner = backward(trellis, theta)
        if point[0] == 0:
            point = 0.0, 1.0 * (side > corner)  # at rest the share is free, so face the steeper way out
        new_slope = (
            (point[0] + 1 / moves) * (side * point[1] + corner * (1 - point[1])) / 4,
            point[0] * (side - corner) / 4,
        )
        if _dot(new_slope, step) < -_CLIFF:
            # This edge forbids a move that the events need, and its slope says nothing about the inside.
            step = step[0] / 2, step[1] / 2
            continue
        if best == -math.inf:
            curvature = _along_ridge(new_slope, point[1])
        else:
            curvature = _updated(curvature, step, (slope[0] - new_slope[0], slope[1] - new_slope[1]))
        level, share, best, best_point, slope = level + step[0], point[1], value, point, new_slope
        if best + max(slope[0] * (top - level), -slope[0] * level) + max(slope[1], 0) - slope[1] * share < hopeless:
            break

        # Never staying, and never moving to a side, are often lesser peaks, so they are approached in stages.
        fewer_sides = min(share, max(0.6 * share, 0.08))
        up = min(top - level, _LONGEST_STEP, max(0.6 * (top - level), 0.1))
        step = _newton_step(curvature, slope, (-min(level, _LONGEST_STEP), -fewer_sides), (up, 1 - share))
        if _dot(slope, step) < tolerance:
            break
    return best_point, best


@kernel
def _dot(first: Point, second: Point) -> float:
    return first[0] * second[0] + first[1] * second[1]


@kernel
def _along_ridge(slope: Point, share: float) -> Curvature:
    """Guess the curvature: strong in the log of the variance, and weak along the ridge."""
    across, tilt = 1.5 * max(abs(slope[0]), 1.0), -1 / (2 - share)
    along = max(0.3 * abs(slope[1] - tilt * slope[0]), 1e-3)
    return across, across * tilt, across * tilt * tilt + along


@kernel
def _updated(curvature: Curvature, step: Point, fall: Point) -> Curvature:
    """Return the BFGS update for a `fall` in slope, with Powell's damping where the surface is not concave."""
    foreseen = _dot(curvature[:2], step), _dot(curvature[1:], step)
    old, new = _dot(foreseen, step), _dot(fall, step)
    if new < 0.1 * old:
        trust = 0.9 * old / (old - new)
        fall, new = (
            (trust * fall[0] + (1 - trust) * foreseen[0], trust * fall[1] + (1 - trust) * foreseen[1]),
            0.1 * old,
        )
    return (
        curvature[0] + fall[0] * fall[0] / new - foreseen[0] * foreseen[0] / old,
        curvature[1] + fall[0] * fall[1] / new - foreseen[0] * foreseen[1] / old,
        curvature[2] + fall[1] * fall[1] / new - foreseen[1] * foreseen[1] / old,
    )


@kernel
def _newton_step(curvature: Curvature, slope: Point, low: Point, high: Point) -> Point:
    """Return the top of a quadratic within a box: clip one coordinate, then solve for each given the other."""
    first, both, second = curvature
    share = min(max((first * slope[1] - both * slope[0]) / (first * second - both * both), low[1]), high[1])
    level = min(max((slope[0] - both * share) / first, low[0]), high[0])
    return level, min(max((slope[1] - both * level) / second, low[1]), high[1])
