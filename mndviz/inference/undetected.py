"""The models for the number of people whom the network misses, at the first time.

Each takes whole numbers `detected` (regions, draws), with the `rate` of detection and the `register`
as (regions, 1), and draws the undetected, N - n.
"""

import numpy as np

from mndviz.inference.parameters import beta_parameters, gamma_parameters
from mndviz.runtime.arrays import Bools, Floats, Ints

# At or below this α the beta-negative-binomial posterior has no variance; below 1 it is improper.
_LEAST_ALPHA = 3


def naive(generator: np.random.Generator, detected: Ints, rate: Floats) -> Ints:
    """Draw with the mean n / P (ESSnet I.3, 7.2a) and variance n (1 - P) / P² (7.2b) of N."""
    return _negative_binomial(generator, detected, rate)


def negbin(generator: np.random.Generator, detected: Ints, rate: Floats) -> Ints:
    """Draw from the posterior under a flat prior on N and a known rate (7.4, 7.11)."""
    return _negative_binomial(generator, detected + 1, rate)


def beta_rates(generator: np.random.Generator, rate: Floats, register: Floats, draws: int) -> Floats:
    """Draw the rates with which `negbin` gives the beta-negative-binomial posterior (7.7).

    The flat prior on N turns Beta(α, β) into Beta(α - 1, β). Where `is_too_small`, the rate is taken as known.
    """
    alpha, beta = beta_parameters(rate, register)
    is_known = is_too_small(rate, register) | (beta == 0)
    drawn = generator.beta(np.where(is_known, 1, alpha - 1), np.where(is_known, 1, beta), (len(rate), draws))
    return np.where(is_known, rate, drawn)


def state(
    generator: np.random.Generator, detected: Ints, rate: Floats, register: Floats, bias: float, variation: float
) -> Ints:
    """Draw from the posterior under a Poisson-gamma prior on N centred on the register (7.16).

    The region's area cancels, as only area x θ enters. A register of 0 leaves nobody undetected.
    """
    theta, zeta = gamma_parameters(bias, variation)
    return poisson_gamma(generator, detected, rate, register * theta, zeta)


def poisson_gamma(
    generator: np.random.Generator, detected: Ints, rate: Floats, scale: Floats, zeta: Floats | float
) -> Ints:
    """Draw from the posterior when N is Poisson with a mean that is Gamma(ζ + 1, scale) (7.16, 7.22)."""
    return generator.poisson(generator.gamma(detected + 1 + zeta) * odds(rate, scale))


def by_register(
    generator: np.random.Generator,
    detected: Ints,
    rate: Floats,
    register: Floats,
    of_register: Floats,
    rate_variation: float,
) -> Ints:
    """Weigh the register and n / P by their variances, and draw N - n from a gamma with the moments that result.

    `of_register` is the register's variance. It counts these very people, so unlike `state` this adds no Poisson
    noise to that.
    """
    of_network = register * (1 - rate) / rate + (rate_variation * register) ** 2
    gain = of_register / np.maximum(of_register + of_network, 1e-12)
    mean = np.maximum((register + gain * (detected / rate - register) - detected) * (rate < 1), 0)
    scale = np.maximum(gain * of_network, 1e-12) / np.maximum(mean, 1)
    return rounded(generator, generator.gamma(mean / scale, scale))


def most_probable(model: str, detected: Ints, rate: Floats, register: Floats, bias: float, variation: float) -> Floats:
    """Return the posterior mode of N - n under `negbin` (7.2c), `beta_negbin` (7.8) or `state` (7.17).

    7.8 is printed with a ceiling for the floor, and with the register in place of the first n.
    """
    mode = detected * (1 - rate) / rate
    if model == "beta_negbin":
        alpha, beta = beta_parameters(rate, register)
        mode = np.where(is_too_small(rate, register), mode, detected * (beta - 1) / np.maximum(alpha, _LEAST_ALPHA))
    if model == "state":
        theta, zeta = gamma_parameters(bias, variation)
        mode = (detected + zeta) * odds(rate, register * theta)
    return np.maximum(np.floor(mode + 1e-9), 0)


def rounded(generator: np.random.Generator, values: Floats) -> Ints:
    """Round up or down at random, which keeps the mean."""
    return np.floor(values + generator.random(values.shape)).astype(np.int64)


def is_too_small(rate: Floats, register: Floats) -> Bools:
    """Say where the register holds too few subscribers for `beta_negbin`."""
    return beta_parameters(rate, register)[0] <= _LEAST_ALPHA


def odds(rate: Floats, scale: Floats) -> Floats:
    """Return q / (1 - q) for q = (1 - P) Q and Q = scale / (1 + scale)."""
    return (1 - rate) * scale / (1 + rate * scale)


def _negative_binomial(generator: np.random.Generator, successes: Ints, rate: Floats) -> Ints:
    """Draw as a Poisson-gamma mixture, which unlike numpy's own allows 0 successes."""
    return generator.poisson(np.minimum(generator.gamma(successes) * (1 - rate) / rate, 1e15))
