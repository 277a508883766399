"""The hierarchical models, in which regions share the errors of rates and register (ESSnet I.3, 7.9 and 7.20).

The report gives no hyperpriors. Ours centre both regressions, so that the unit of area does not matter:
with x = logit P and s = log(register / area), μ_β = x + b0 + b1 (x - mean x) and
μ_γ = log register + g0 + g1 (s - mean s).
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from mndviz.inference import metropolis, undetected
from mndviz.inference.convergence import Convergence, diagnose
from mndviz.inference.metropolis import HYPERPARAMETERS, Regions
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.threads import map_chunks

_CHAINS = 8
_WARM_UP_ROUNDS = (10, 15, 25)  # in samples
_SAMPLES = 250
_STEPS_PER_SAMPLE = 20


@dataclass(frozen=True, eq=False)
class Posterior:
    """Draws (regions, draws) of the `undetected` and of the `chance` of detection."""

    undetected: Ints
    chance: Floats
    convergence: Convergence | None


def uncertain_rates(generator: np.random.Generator, detected: Ints, rate: Floats, register: Floats) -> Posterior:
    """Draw from 7.9 alone, for rates (regions,) below 1. Detections say nothing about it, so no chain is needed.

    The factor 1 / p of 7.10 is left out: it would inflate the estimates, the more so the more regions there are.
    """
    draws, log_odds = detected.shape[1], logit(rate)[:, None]
    b0, b1, spread, xi = metropolis.in_own_units(_from_prior(generator, draws)).T[:4]
    mean = expit(generator.normal(log_odds + b0 + b1 * (log_odds - log_odds.mean()), spread))
    is_known = undetected.is_too_small(rate, register)[:, None]
    size = generator.gamma(1 + xi, np.where(is_known, 1, register[:, None]) / xi)
    chance = np.maximum(np.where(is_known, mean, generator.beta(mean * size, (1 - mean) * size)), 1e-12)
    return Posterior(undetected.negbin(generator, detected, chance), chance, None)


def uncertain_register(
    generator: np.random.Generator,
    detected: Ints,
    rate: Floats,
    register: Floats,
    area: Floats,
    labels: tuple[str, ...],
    doubts_rates: bool,
) -> Posterior:
    """Sample 7.20, with 7.9 if it `doubts_rates`, for rates (regions,) below 1 and a register above 0.

    The chains see the mean of `detected`. Each sample's residuals are then read against one draw of it.
    """
    log_odds, log_density = logit(rate), np.log(register / area)
    regions = Regions(log_odds, log_odds - log_odds.mean(), register, log_density - log_density.mean(), doubts_rates)
    typical = detected.mean(axis=1)
    hyper, residuals = _run_chains(generator, regions, typical)
    every_hyper, every_residual = hyper.reshape(-1, hyper.shape[2]), residuals.reshape(-1, *residuals.shape[2:])

    def given(samples: Ints, counts: Floats) -> tuple[Floats, Floats, Floats]:
        chance, mode = metropolis.rates_and_modes(regions, counts, every_hyper[samples], every_residual[samples])
        zeta = metropolis.in_own_units(every_hyper[samples])[:, -1]
        return chance, mode / zeta, zeta

    chance, scale, zeta = given(np.arange(len(every_hyper)), np.tile(typical, (len(every_hyper), 1)))
    expected = typical[:, None] + (typical[:, None] + 1 + zeta) * undetected.odds(chance, scale)
    used = slice(0 if doubts_rates else 4, None)
    traces = np.vstack([metropolis.in_own_units(every_hyper).T[used], expected]).reshape(-1, _CHAINS, _SAMPLES)
    convergence = diagnose((*HYPERPARAMETERS[used], *(f"Region {label}" for label in labels)), traces)

    samples = np.resize(generator.permutation(len(every_hyper)), detected.shape[1])
    chance, scale, zeta = given(samples, np.ascontiguousarray(detected.T, float))
    return Posterior(undetected.poisson_gamma(generator, detected, chance, scale, zeta), chance, convergence)


def _from_prior(generator: np.random.Generator, count: int) -> Floats:
    """Draw hyperparameters (count, 8) in the sampler's coordinates."""
    normal = generator.standard_normal((count, len(HYPERPARAMETERS)))
    return np.where(metropolis.IS_SPREAD, np.log(np.abs(normal)), normal)


def _run_chains(generator: np.random.Generator, regions: Regions, detected: Floats) -> tuple[Floats, Floats]:
    """Return hyperparameters (chains, samples, 8) and residuals (chains, samples, regions, 4).

    Each round of warm-up shapes the next one's random walk after the samples of all chains.
    """
    hyper, residuals = _from_prior(generator, _CHAINS), generator.standard_normal((_CHAINS, len(detected), 4))
    generators, size = generator.spawn(_CHAINS), len(HYPERPARAMETERS)

    def advance(samples: int, walk: Floats) -> tuple[Floats, Floats]:
        kept_hyper = np.empty((_CHAINS, samples, size))
        kept_residuals = np.empty((_CHAINS, samples, *residuals.shape[1:]))

        def run(chains: Ints) -> None:
            chain, own = chains[0], generators[chains[0]]
            jumps = own.standard_normal((samples, _STEPS_PER_SAMPLE, size)) @ walk.T
            for sample in range(samples):
                fresh = own.standard_t(metropolis.DEGREES, (_STEPS_PER_SAMPLE // 2, len(detected), 4))
                slack = own.standard_exponential((_STEPS_PER_SAMPLE, len(detected) + 1))
                metropolis.advance(regions, detected, hyper[chain], residuals[chain], jumps[sample], fresh, slack)
                kept_hyper[chain, sample], kept_residuals[chain, sample] = hyper[chain], residuals[chain]

        map_chunks(run, _CHAINS, 1)
        return kept_hyper, kept_residuals

    walk = 0.3 * np.eye(size)
    for samples in _WARM_UP_ROUNDS:
        recent = advance(samples, walk)[0][:, samples // 2 :].reshape(-1, size)
        walk = 0.7 * np.linalg.cholesky(np.cov(recent.T) + 1e-3 * np.eye(size))
    return advance(_SAMPLES, walk)
