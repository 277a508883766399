"""Maximum likelihood for θ1 and θ2 (ESSnet I.3, A.5), by BFGS on exact gradients.

Most optima lie on an edge of the triangle θ ≥ 0, θ1 + θ2 ≤ 1/4. The square roots of 4 θ1, 4 θ2 and
the chance of staying lie on a sphere, and in its stereographic coordinates (a, b),
θ1 = a² / (1 + a² + b²)² and θ2 = b² / (1 + a² + b²)², those optima are ordinary maxima.
"""

import math

from mndviz.geolocation.passes import Theta, backward, forward
from mndviz.geolocation.trellis import Trellis, World
from mndviz.runtime.arrays import Ints
from mndviz.runtime.kernels import kernel

# No move is ever quite impossible, so whether events contradict the model does not depend on θ.
_LEAST = 1e-11
_SPAN = 1 - 12 * _LEAST
_LONGEST_STEP = 0.2
_MOST_EVALUATIONS = 80
_NEARLY_AS_GOOD = 0.2

FIRST_GUESS = (0.06, 0.06)


@kernel
def fit_thoroughly(world: World, trellis: Trellis, no_events: Ints, tolerance: float) -> tuple[Theta, float]:
    """Return the best θ and its log-likelihood, climbing a second time where the first may have stuck.

    Side moves and corner moves can explain a record almost equally well, with a dip between them.
    """
    theta, best = fit(world, trellis, no_events, FIRST_GUESS, tolerance, -math.inf)
    variance = theta[0] + 2 * theta[1]
    side = min(variance, 0.24) * 0.98 if theta[1] > theta[0] else 0.02 * variance
    second_guess = side, min((variance - side) / 2, 0.245 - side)
    if theta[0] > 0.2499:
        second_guess = (0.23, 0.0195)  # from this corner, the other maximum lies along the edge of never staying
    if variance > 1e-6 and forward(world, trellis, second_guess, no_events) > best - _NEARLY_AS_GOOD:
        other_theta, other = fit(world, trellis, no_events, second_guess, tolerance, best)
        if other > best:
            return other_theta, other
    return theta, best


@kernel
def fit(
    world: World, trellis: Trellis, no_events: Ints, first_guess: Theta, tolerance: float, hopeless: float
) -> tuple[Theta, float]:
    """Climb from `first_guess`, and return the θ reached and its log-likelihood.

    The search ends when it expects to gain less than `tolerance`, or when even the tangent plane
    stays below the log-likelihood `hopeless` on the whole triangle.
    """
    pole = 1 + math.sqrt(1 - 4 * first_guess[0] - 4 * first_guess[1])
    a, b = 2 * math.sqrt(first_guess[0]) / pole, 2 * math.sqrt(first_guess[1]) / pole
    best, best_theta = -math.inf, first_guess
    slope_a = slope_b = step_a = step_b = 0.0
    h_aa = h_ab = h_bb = 0.0  # minus the inverse of the Hessian
    for evaluation in range(_MOST_EVALUATIONS):
        theta = _theta_at(a + step_a, b + step_b)
        value = forward(world, trellis, theta, no_events)
        expected = slope_a * step_a + slope_b * step_b
        if not value > best + 1e-4 * expected:
            if expected < tolerance:
                break
            # Back off to the top of the parabola through what is known along the step.
            shrink = min(max(expected / (2 * (best + expected - value)), 0.1), 0.5)
            step_a, step_b = shrink * step_a, shrink * step_b
            continue
        a, b, best, best_theta = a + step_a, b + step_b, value, theta
        side, corner = backward(trellis, theta)
        if best + 0.25 * max(side, corner, 0.0) - side * theta[0] - corner * theta[1] < hopeless:
            break

        stretch = 1 + a * a + b * b
        outwards = 2 * (side * a * a + corner * b * b) / stretch
        new_a, new_b = 2 * a * (side - outwards) / stretch**2, 2 * b * (corner - outwards) / stretch**2
        fall_a, fall_b, slope_a, slope_b = slope_a - new_a, slope_b - new_b, new_a, new_b
        curvature = fall_a * step_a + fall_b * step_b
        if evaluation == 0:
            h_aa = h_bb = 0.5 * _LONGEST_STEP / max(math.hypot(slope_a, slope_b), 2.0)
        elif curvature > 0:
            pull_a, pull_b = h_aa * fall_a + h_ab * fall_b, h_ab * fall_a + h_bb * fall_b
            gain = (1 + (fall_a * pull_a + fall_b * pull_b) / curvature) / curvature
            h_aa += gain * step_a * step_a - 2 * step_a * pull_a / curvature
            h_ab += gain * step_a * step_b - (step_a * pull_b + step_b * pull_a) / curvature
            h_bb += gain * step_b * step_b - 2 * step_b * pull_b / curvature
        else:
            h_aa, h_ab, h_bb = 3 * h_aa, 3 * h_ab, 3 * h_bb  # not concave here: hurry on

        step_a, step_b = h_aa * slope_a + h_ab * slope_b, h_ab * slope_a + h_bb * slope_b
        if slope_a * step_a + slope_b * step_b < tolerance:
            break
        shrink = min(_LONGEST_STEP / math.hypot(step_a, step_b), 1.0)
        step_a, step_b = shrink * step_a, shrink * step_b
    return best_theta, best


@kernel
def _theta_at(a: float, b: float) -> Theta:
    scale = _SPAN / (1 + a * a + b * b) ** 2
    return _LEAST + scale * a * a, _LEAST + scale * b * b
