"""Whether Markov chains have converged (Gelman and others, Bayesian Data Analysis, 3rd edition, 11.4 and 11.5)."""

from dataclasses import dataclass

import numpy as np

from mndviz.runtime.arrays import Floats

LARGEST_R_HAT = 1.1


@dataclass(frozen=True, eq=False)
class Convergence:
    """The `traces` (quantities, chains, samples) of some named quantities, with a diagnosis of each.

    `r_hat` falls to 1 as the chains agree, and `effective_draws` is what they are worth in independent draws.
    """

    names: tuple[str, ...]
    traces: Floats
    r_hat: Floats
    effective_draws: Floats


def diagnose(names: tuple[str, ...], traces: Floats) -> Convergence:
    """Cut each chain in two, so that a drift shows as disagreement, and compare the halves."""
    halves = traces.reshape(len(traces), -1, traces.shape[2] // 2)
    chains, length = halves.shape[1:]
    centred = halves - halves.mean(axis=2, keepdims=True)
    power = np.abs(np.fft.rfft(centred, 2 * length)) ** 2
    covariance = np.fft.irfft(power.mean(axis=1))[:, :length] / length
    within = np.maximum(covariance[:, 0] * length / (length - 1), 1e-300)
    overall = within * (length - 1) / length + halves.mean(axis=2).var(axis=1, ddof=1)
    correlation = 1 - (within[:, None] - covariance) / overall[:, None]
    # Beyond the first pair of lags whose sum is negative, only noise is left.
    by_pair = correlation[:, : length - 1 : 2] + correlation[:, 1::2]
    delay = 2 * (by_pair * np.logical_and.accumulate(by_pair > 0, axis=1)).sum(axis=1) - 1
    return Convergence(names, traces, np.sqrt(overall / within), chains * length / np.maximum(delay, 1))
