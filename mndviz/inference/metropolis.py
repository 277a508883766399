"""Metropolis steps for the hierarchical model (ESSnet I.3, 7.9 with 7.20), without its α, β >> 1 approximation.

N and the density σ are summed out. Each region keeps v = α + β, y = logit(α / v), u = logit p and z, the log
of its expected population's mode. They are held as *residuals* from a Gaussian approximation to their posterior,
so that they follow when the hyperparameters move, and fresh ones are nearly always accepted.
"""

import math
from typing import NamedTuple

import numpy as np

from mndviz.runtime.arrays import Floats
from mndviz.runtime.kernels import kernel

HYPERPARAMETERS = ("b0", "b1", "τ_β", "ξ", "g0", "g1", "τ_γ", "ζ")
# Coefficients are normal, the spreads τ half-normal, and ξ and ζ log-normal with a log sd of 1. The sampler
# moves in units of these scales, and in logs for all that is positive.
_SCALES = np.array([0.05, 0.05, 0.1, 100, 0.05, 0.02, 0.1, 400])
_IS_POSITIVE = np.array([False, False, True, True] * 2)
IS_SPREAD = np.array([False, False, True, False] * 2)
DEGREES = 8  # of the Student's t from which fresh residuals come


class Regions(NamedTuple):
    """What is known of each region: logit P, the register, and the centred regressors of 7.9c and 7.20c."""

    log_odds: Floats
    rate_regressor: Floats
    register: Floats
    density_regressor: Floats
    doubts_rates: bool


def in_own_units(hyper: Floats) -> Floats:
    """Turn the sampler's coordinates (..., 8) into the `HYPERPARAMETERS`."""
    return _SCALES * np.where(_IS_POSITIVE, np.exp(hyper), hyper)


@kernel
def advance(
    regions: Regions, detected: Floats, hyper: Floats, residuals: Floats, jumps: Floats, fresh: Floats, slack: Floats
) -> None:
    """Try each of the `jumps` of `hyper`, and before every other one `fresh` residuals region by region.

    `slack` holds exponential draws: a proposal is accepted if it loses less log density than that.
    """
    count = len(detected)
    density, proposed = np.empty(count), np.empty(count)
    values, trial, trial_values = np.empty(8), np.empty(8), np.empty(8)
    prior = _unpack(hyper, values)
    for region in range(count):
        density[region] = _evaluate(regions, region, detected[region], values, residuals)[0]
    for step in range(len(jumps)):
        if step % 2 == 0:
            new = fresh[step // 2]
            for region in range(count):
                found = _evaluate(regions, region, detected[region], values, new)[0]
                odds = 1.0
                for k in range(4):
                    odds *= (DEGREES + new[region, k] ** 2) / (DEGREES + residuals[region, k] ** 2)
                if found - density[region] + (DEGREES + 1) / 2 * math.log(odds) > -slack[step, region]:
                    density[region] = found
                    for k in range(4):
                        residuals[region, k] = new[region, k]
        for k in range(8):
            trial[k] = hyper[k] + jumps[step, k]
        trial_prior = _unpack(trial, trial_values)
        gain = trial_prior - prior
        for region in range(count):
            proposed[region] = _evaluate(regions, region, detected[region], trial_values, residuals)[0]
            gain += proposed[region] - density[region]
        if gain > -slack[step, count]:
            prior, density, proposed, values, trial_values = trial_prior, proposed, density, trial_values, values
            for k in range(8):
                hyper[k] = trial[k]


@kernel
def rates_and_modes(regions: Regions, detected: Floats, hyper: Floats, residuals: Floats) -> tuple[Floats, Floats]:
    """Return p and exp z, each (regions, samples), for samples with their own `detected` (samples, regions)."""
    samples, count = detected.shape
    rate, mode, values = np.empty((count, samples)), np.empty((count, samples)), np.empty(8)
    for sample in range(samples):
        _unpack(hyper[sample], values)
        for region in range(count):
            found = _evaluate(regions, region, detected[sample, region], values, residuals[sample])
            rate[region, sample], mode[region, sample] = found[1], math.exp(found[2])
    return rate, mode


@kernel
def _unpack(hyper: Floats, values: Floats) -> float:
    """Write the hyperparameters in their own units, and return their log prior in the sampler's."""
    log_prior = 0.0
    for k in range(8):
        value = math.exp(hyper[k]) if _IS_POSITIVE[k] else hyper[k]
        values[k] = _SCALES[k] * value
        log_prior += hyper[k] - value**2 / 2 if IS_SPREAD[k] else -(hyper[k] ** 2) / 2
    return log_prior


@kernel
def _evaluate(regions: Regions, at: int, n: float, values: Floats, residuals: Floats) -> tuple[float, float, float]:
    """Return one region's exact log density in terms of its residuals, and its p and z."""
    tau_beta, xi, tau_gamma, zeta = values[2], values[3], values[6], values[7]
    mean_z = math.log(regions.register[at]) + values[4] + values[5] * regions.density_regressor[at]
    mean_y = regions.log_odds[at]
    if regions.doubts_rates:
        mean_y += values[0] + values[1] * regions.rate_regressor[at]
    rate = 1 / (1 + math.exp(-mean_y))

    # Near the prior means, log(n + 1/2) = log p + z + 1 / (2ζ) + noise.
    surprise = math.log((n + 0.5) / rate) - mean_z - 0.5 / zeta
    noise = 1 / zeta + 1 / (n + 0.5)
    if regions.doubts_rates:
        shape, slope = 1 + xi, 1 - rate
        log_gamma = math.log(shape) + residuals[at, 0] / math.sqrt(shape)
        gamma = math.exp(log_gamma)
        size = gamma * regions.register[at] / xi
        variance_u = 1 / (size * rate * slope)
        rest = noise + tau_gamma**2
        dy, sd_y = _given(tau_beta**2, slope, surprise, rest + slope**2 * variance_u, residuals[at, 1])
        du, sd_u = _given(variance_u, slope, surprise - slope * dy, rest, residuals[at, 2])
        surprise -= slope * (dy + du)
        alpha, u = size / (1 + math.exp(-mean_y - dy)), mean_y + dy + du
        rate = 1 / (1 + math.exp(-u))
        density = shape * log_gamma - gamma - math.lgamma(shape) - (dy / tau_beta) ** 2 / 2
        density += size * math.log(rate) - (size - alpha) * u
        density += math.lgamma(size) - math.lgamma(alpha) - math.lgamma(size - alpha)
        density += math.log(sd_y * sd_u / (tau_beta * math.sqrt(shape)))
    else:
        density = -(residuals[at, 0] ** 2 + residuals[at, 1] ** 2 + residuals[at, 2] ** 2) / 2
    dz, sd_z = _given(tau_gamma**2, 1.0, surprise, noise, residuals[at, 3])
    odds = rate * math.exp(mean_z + dz) / zeta
    density += math.log(sd_z / tau_gamma) - (dz / tau_gamma) ** 2 / 2
    density += math.lgamma(n + zeta + 1) - math.lgamma(zeta + 1) + n * math.log(odds)
    return density - (n + zeta + 1) * math.log1p(odds), rate, mean_z + dz


@kernel
def _given(variance: float, slope: float, seen: float, noise: float, residual: float) -> tuple[float, float]:
    """Return the value at `residual`, and the sd, of x ~ N(0, variance) once slope x + N(0, noise) is `seen`."""
    total = slope**2 * variance + noise
    sd = math.sqrt(variance * noise / total)
    return slope * variance * seen / total + sd * residual, sd
