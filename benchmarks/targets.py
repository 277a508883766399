"""How often the 95% intervals of a target population hold, and their interval score, over fresh simulations.

Conditions cut each indicator at three quantiles of its true values. Arguments: the number of seeds (10 by default),
then any scenarios.
"""

import sys
from collections.abc import Iterator

import pandas as pd

from benchmarks.coverage import fresh
from mndviz.pipeline.stages import Stages
from mndviz.quality.counts import count_scores
from mndviz.runtime.bundled import bundled_scenarios
from mndviz.runtime.cache import forget_all
from mndviz.settings import Settings

INDICATORS = "length", "distance", "velocity_x", "radius_of_gyration", "straightness", "turn_sd", "sinuosity"
QUANTILES, ROLES = (0.3, 0.5, 0.7), ("residents", "commuters", "visitors")


def targets(run: Stages) -> Iterator[tuple[str, Stages]]:
    """Yield the name and the stages of each target that the scenario's truth can tell."""
    true = run.filtering.true_indicators
    assert true is not None
    for name in INDICATORS:
        for threshold in true.table[name].quantile(QUANTILES):
            if true.table[name].min() < threshold < true.table[name].max():  # if all return home, distance parts nobody
                condition = f"{name} > {threshold:f}"
                yield name, run.under({"filtering.target": "condition", "filtering.condition": condition})
    if run.filtering.routine_scores:
        yield from ((role, run.under({"filtering.target": role})) for role in ROLES)


def scores(run: Stages) -> dict[str, float]:
    """Score the detected and the population, by region and time."""
    known, population, level = run.quality.known, run.inference.population, run.settings.interval.level
    assert known is not None and known.population is not None and population is not None
    detected = count_scores("detected", run.aggregation.detected, known.detected, level)
    return detected | count_scores("population", population, known.population, level)


def main(seeds: str = "10", *names: str) -> None:
    """Print the mean scores by target and by scenario."""
    rows = []
    for name in names or bundled_scenarios():
        for seed in range(int(seeds)):
            settings = Settings(seed=seed)
            everyone = Stages(fresh(name, seed, settings.inference.register_variation), settings)
            rows += [{"scenario": name, "target": target} | scores(run) for target, run in targets(everyone)]
            forget_all()
    for key in "target", "scenario":
        print(pd.DataFrame(rows).groupby(key, sort=False).mean(numeric_only=True).round(2).to_string(), end="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
