"""Drawing who belongs to a target population, when the doubts about different devices are not independent.

What the events leave open about a device, the model fills in, and it errs alike for all of them. Each draw therefore
has one error Z for everyone and an error ε for each device, both standard Normal. A device with the chance p belongs
if √ρ Z + √(1 - ρ) ε < Φ⁻¹(p). That keeps every chance, and so every mean, whatever ρ is. The events do not say how
much of the doubt is shared, so ρ runs evenly over the draws from none (0) to all of it (1).
"""

import numpy as np
from scipy.special import ndtri, owens_t

from mndviz.runtime.arrays import Bools, Floats
from mndviz.runtime.strata import midpoints

_STEPS_OF_INTEGRAL = 32


def draw_members(chance: Floats, samples: int, generator: np.random.Generator) -> Bools:
    """Return who belongs in each sample, (devices, samples), given each device's `chance`."""
    # No sum over devices averages out the luck of Z and ρ, so their values are spread evenly.
    quantile, correlation = (generator.permutation(midpoints(samples)) for _ in range(2))
    error = generator.standard_normal((len(chance), samples), np.float32)
    error *= np.sqrt(1 - correlation)
    error += np.sqrt(correlation) * ndtri(quantile)
    return error < ndtri(chance)[:, None]


def shared_sd(chance: Floats) -> Floats:
    """Return the part of each membership's standard deviation that Z and ρ explain.

    Its square is the covariance of two devices with that chance. For unequal chances the product is a little more.
    """
    correlation = midpoints(_STEPS_OF_INTEGRAL)
    distinct, where = np.unique(chance, return_inverse=True)
    only_one = 2 * owens_t(ndtri(distinct)[:, None], np.sqrt((1 - correlation) / (1 + correlation))).mean(axis=1)
    return np.sqrt(np.maximum(distinct * (1 - distinct) - only_one, 0))[where]
