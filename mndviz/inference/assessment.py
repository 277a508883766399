"""Point estimates and model checks for the whole population at the first time (ESSnet I.3, 7.1 and 7.5)."""

from dataclasses import dataclass

import numpy as np

from mndviz.aggregation.summary import STATISTICS, summarise
from mndviz.inference.start import Start
from mndviz.inference.undetected import most_probable
from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.auxiliary import Register
from mndviz.settings.counts import InferenceSettings, IntervalSettings


@dataclass(frozen=True, eq=False)
class PredictiveChecks:
    """How the detected count would come out again, for the `regions` in which at least half a person was detected.

    `relative_bias` is ppRB (7.3a) and `relative_variance` ppRV (7.3b).
    """

    regions: Ints
    relative_bias: Floats
    relative_variance: Floats


def point_estimates(
    start: Start, register: Register, settings: InferenceSettings, interval: IntervalSettings
) -> dict[str, Floats]:
    """Return, each as (regions,), the `naive` estimate n / P (7.2a), the `map` and the `STATISTICS` of the draws.

    `map` is the report's formula at the rounded mean of n, where it gives one, and otherwise the draws' mode.
    """
    found = dict(zip(STATISTICS, summarise(start.detected + start.undetected, interval, 1).T, strict=True))
    detected, best = start.detected.mean(axis=1), found["mode"]
    if settings.model in ("negbin", "beta_negbin", "state"):
        whole, doubts = np.rint(detected).astype(np.int64), (settings.register_bias, settings.register_variation)
        best = whole + most_probable(settings.model, whole, start.rate, register.persons, *doubts)
    return {"naive": detected / start.rate, "map": best} | found


def predictive_checks(start: Start) -> PredictiveChecks:
    """Compare n with a replicate from Binomial(N, p). Its moments are exact given each draw of N and p."""
    detected = start.detected.mean(axis=1)
    expected = (start.detected + start.undetected) * start.chance
    excess = expected - start.detected
    variance = excess.var(axis=1) + (expected * (1 - start.chance)).mean(axis=1)
    regions = np.flatnonzero(detected >= 0.5)
    return PredictiveChecks(
        regions, excess.mean(axis=1)[regions] / detected[regions], variance[regions] / detected[regions] ** 2
    )
