"""The models for the number of people whom the network misses, at the first time.

Each takes whole numbers `detected` (regions, draws), with the `rate` of detection and the `register`
as (regions, 1), and draws the undetected, N - n.
"""

import numpy as np

from mndviz.inference.parameters import beta_parameters, gamma_parameters
from mndviz.runtime.arrays import Bools, Floats, Ints

# At or below this α the beta-negative-binomial posterior has no variance; below 1 it is improper.
LEAST_ALPHA = 3


def naive(generator: np.random.Generator, detected: Ints, rate: Floats) -> Ints:
    """Draw with the mean n / P (ESSnet I.3, 7.2a) and variance n (1 - P) / P² (7.2b) of N."""
    return _negative_binomial(generator, detected, rate)


def negbin(generator: np.random.Generator, detected: Ints, rate: Floats) -> Ints:
    """Draw from the posterior under a flat prior on N and a known rate (7.4, 7.11)."""
    return _negative_binomial(generator, detected + 1, rate)


def beta_negbin(generator: np.random.Generator, detected: Ints, rate: Floats, register: Floats) -> Ints:
    """Draw from the posterior with a rate that is Beta(α, β) (7.7), or known where `is_too_small`."""
    alpha, beta = beta_parameters(rate, register)
    is_known = is_too_small(rate, register) | (beta == 0)
    drawn = generator.beta(np.where(is_known, 1, alpha - 1), np.where(is_known, 1, beta), detected.shape)
    return negbin(generator, detected, np.where(is_known, rate, drawn))


def state(
    generator: np.random.Generator, detected: Ints, rate: Floats, register: Floats, bias: float, variation: float
) -> Ints:
    """Draw from the posterior under a Poisson-gamma prior on N centred on the register (7.16).

    The region's area cancels, as only area x θ enters. A register of 0 leaves nobody undetected.
    """
    theta, zeta = gamma_parameters(bias, variation)
    odds = (1 - rate) * register * theta / (1 + rate * register * theta)
    return generator.poisson(generator.gamma(detected + 1 + zeta) * odds)


def is_too_small(rate: Floats, register: Floats) -> Bools:
    """Say where the register holds too few subscribers for `beta_negbin`."""
    return beta_parameters(rate, register)[0] <= LEAST_ALPHA


def _negative_binomial(generator: np.random.Generator, successes: Ints, rate: Floats) -> Ints:
    """Draw as a Poisson-gamma mixture, which unlike numpy's own allows 0 successes."""
    return generator.poisson(np.minimum(generator.gamma(successes) * (1 - rate) / rate, 1e15))
