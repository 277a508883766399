"""Maximum likelihood of the sections' shares, with a certificate (JRC 2015, section 3.6)."""

import math
from dataclasses import dataclass

import numpy as np

from mndviz.density.sections import Sections
from mndviz.runtime.arrays import Floats, Ints, unsigned
from mndviz.runtime.kernels import kernel

PLAIN_STEPS = 200  # of EM as published; later steps carry momentum, because EM's tail is very slow
_LEAST_SHARE = 1e-30  # keeps a fading section out of denormal numbers, and able to come back
_ROUNDING = 1e-14  # per phone


@dataclass(frozen=True)
class Certificate:
    """After `iterations`, no map has a log-likelihood (3.8) above `log_likelihood` + `gap`."""

    log_likelihood: float
    gap: float
    iterations: int
    is_converged: bool

    def __add__(self, other: Certificate) -> Certificate:
        return Certificate(
            self.log_likelihood + other.log_likelihood,
            self.gap + other.gap,
            max(self.iterations, other.iterations),
            self.is_converged and other.is_converged,
        )


def maximise(
    sections: Sections, counts: Floats, start: Floats, iterations: int, tolerance: float
) -> tuple[Floats, Certificate]:
    """Return the phones in each section for projected counters (cells,), by EM from a positive `start`.

    It takes at least one step, and stops when the gap is within `tolerance` of the log-likelihood.
    """
    if not counts.any():
        return np.zeros(len(sections)), Certificate(0, 0, 0, True)
    # The first step empties the sections that no counted cell covers, so only the others are worked on.
    chance, is_counted = sections.chance, counts > 0
    entries = np.flatnonzero(is_counted[chance.indices])
    starts = np.append(0, np.cumsum(is_counted[chance.indices]))[chance.indptr]
    rows = np.flatnonzero(np.diff(starts))
    share = start[rows] / start.sum()
    found = _climb(
        np.append(starts[rows], len(entries)).astype(np.uint32),
        (np.cumsum(is_counted, dtype=np.uint32) - is_counted)[chance.indices[entries]],
        chance.data[entries],
        sections.covers[rows],
        sections.maps.cells.operator[is_counted].astype(np.int64),
        counts[is_counted].astype(float),
        sections.totals(counts),
        share,
        int(iterations),
        float(tolerance),
    )
    phones = np.zeros(len(sections))
    phones[rows] = share * (counts.sum() / share.sum())
    return phones, Certificate(*found)


@kernel
def _climb(
    starts: Ints,
    cells: Ints,
    chance: Floats,
    covers: Floats,
    operator: Ints,
    counts: Floats,
    totals: Floats,
    share: Floats,
    iterations: int,
    tolerance: float,
) -> tuple[float, float, int, bool]:
    """Update `share` in place: r ← r Σ_j q d_j / ι_j / Σ_m D_m / C_m, where operator m covers a share C_m.

    All `counts` are positive. The gap is the lesser of two bounds: the likelihood of a perfect fit, and D log of
    the largest factor of that update, which follows from Jensen's inequality.
    """
    fitted, misfit = np.empty(len(counts)), np.empty(len(counts))
    covered, rate = np.empty(len(totals)), np.empty(len(totals))
    factor, push = np.empty(len(share)), np.empty(len(share))
    phones = perfect = 0.0
    for j in range(len(counts)):
        phones += counts[j]
        perfect += counts[j] * math.log(counts[j] / totals[operator[j]])

    step, run, last = 0, 0, -math.inf
    while True:
        for j in range(len(counts)):
            fitted[j] = 0.0
        for n in range(len(share)):
            for k in range(starts[n], starts[n + 1]):
                fitted[cells[unsigned(k)]] += chance[unsigned(k)] * share[n]
        for m in range(len(totals)):
            total = 0.0
            for n in range(len(share)):
                total += covers[n, m] * share[n]
            covered[m], rate[m] = total, totals[m] / total if totals[m] > 0 else 0.0
        log_likelihood = 0.0
        for j in range(len(counts)):
            misfit[j] = counts[j] / fitted[j]
            log_likelihood += counts[j] * math.log(fitted[j] / covered[operator[j]])

        largest = 1.0
        for n in range(len(share)):
            pull = expected = 0.0
            for k in range(starts[n], starts[n + 1]):
                pull += chance[unsigned(k)] * misfit[cells[unsigned(k)]]
            for m in range(len(totals)):
                expected += covers[n, m] * rate[m]
            # The first step is Bayes' rule: operators that share no section then keep their own totals.
            factor[n] = pull / (expected if step > 0 else phones) if pull > 0 else 0.0
            largest = max(largest, factor[n])

        gap = max(min(perfect - log_likelihood, phones * math.log(largest)), 0.0)
        is_converged = gap <= _ROUNDING * phones - tolerance * log_likelihood
        if step > 0 and (is_converged or step >= iterations):
            return log_likelihood, gap, step, is_converged

        run = run + 1 if step >= PLAIN_STEPS and log_likelihood >= last else 0
        momentum = run / (run + 3)
        for n in range(len(share)):
            push[n] = factor[n] * (1 + momentum * (push[n] - 1)) if run else factor[n]
            share[n] = max(share[n] * push[n], _LEAST_SHARE) if factor[n] > 0 else 0.0
        step, last = step + 1, log_likelihood
