"""How often the default 95% intervals hold the truth, over fresh simulations of each bundled scenario.

Each register is made wrong by the variation that the settings state for it. Arguments: the number of seeds
(50 by default), then any scenarios.
"""

import sys
from dataclasses import replace

import numpy as np
import pandas as pd

import mndviz
from mndviz.pipeline.stages import Stages
from mndviz.quality.counts import count_scores
from mndviz.runtime.bundled import bundled_scenarios
from mndviz.runtime.cache import forget_all
from mndviz.scenario.scenario import Scenario, register_from_truth
from mndviz.settings import Settings
from mndviz.simulation.recipe import RegisterError
from mndviz.simulation.register import miscounted

TARGET = 0.92, 0.98


def fresh(name: str, seed: int, variation: float) -> Scenario:
    """Simulate a scenario anew, with a register that is off by `variation` in each region."""
    scenario = mndviz.load_scenario(name, seed)
    assert scenario.truth is not None
    exact = register_from_truth(scenario.truth, scenario.events, scenario.regions)
    return replace(scenario, register=miscounted(exact, RegisterError(bias=0, noise=variation), seed))


def coverage(run: Stages) -> dict[str, float]:
    """Return the share of regions and times whose interval holds the truth, and whether the territory's does."""
    known, population, level = run.quality.known, run.inference.population, run.settings.interval.level
    assert known is not None and known.population is not None and population is not None
    lower, upper = np.quantile(population.draws[0].sum(axis=0), [(1 - level) / 2, (1 + level) / 2])
    return {
        "detected": count_scores("n", run.aggregation.detected, known.detected, level)["n_coverage"],
        "population": count_scores("n", population, known.population, level)["n_coverage"],
        "territory": float(lower <= known.population[0].sum() <= upper),
    }


def main(seeds: str = "50", *names: str) -> bool:
    """Print each scenario's coverage with its standard error, and return whether the regions' meet the target."""
    verdicts = []
    for name in names or bundled_scenarios():
        rows = []
        for seed in range(int(seeds)):
            settings = Settings(seed=seed)
            rows.append(coverage(Stages(fresh(name, seed, settings.inference.register_variation), settings)))
            forget_all()
        table = pd.DataFrame(rows)
        verdicts.append(table[["detected", "population"]].mean().between(*TARGET).all())
        figures = "  ".join(f"{column} {table[column].mean():.3f} ± {table[column].sem():.3f}" for column in table)
        print(f"{name:<10}{figures}  {'met' if verdicts[-1] else 'MISSED'}", flush=True)
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
