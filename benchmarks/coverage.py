"""How often the default 95% intervals hold the truth, over fresh simulations of each bundled scenario.

Each register is made wrong by the variation that the settings state for it.
"""

import argparse
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import mndviz
from mndviz.aggregation.summary import STATISTICS, Estimates
from mndviz.formats.loading import scenario_folder
from mndviz.formats.xml import put, read_xml, to_bytes
from mndviz.pipeline.stages import Stages
from mndviz.quality.counts import count_scores
from mndviz.runtime.arrays import Floats, Ints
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


def write_variant(name: str, folder: Path, persons: int, calls: float | None) -> Path:
    """Write a scenario's configuration with so many times the `persons`, and perhaps only so many `calls` an hour.

    The antennas' capacity grows with the persons, or most would be full.
    """
    with scenario_folder(name) as (source, _):
        shutil.copytree(source, folder, ignore=shutil.ignore_patterns("output"))
    roots = {root: read_xml(folder / f"{root}.xml", root).element for root in ("persons", "antennas", "simulation")}
    for count in (*roots["persons"].iter("num_persons"), *roots["antennas"].iter("maxconnections")):
        count.text = str(persons * int(count.text))
    if calls:
        put(roots["simulation"], {"calls": {"per_hour": calls}})
    for root, element in roots.items():
        (folder / f"{root}.xml").write_bytes(to_bytes(element))
    return folder


def with_ties_shared(draws: Floats, true: Floats, level: float) -> float:
    """Return the coverage if a truth that equals some draws takes a random rank among them.

    For right draws it is the level, where intervals that end on whole persons hold more.
    """
    below, up_to = (draws < true[..., None]).mean(axis=-1), (draws <= true[..., None]).mean(axis=-1)
    ranks = np.linspace(below, up_to, 100)
    return float((np.abs(ranks - 0.5) <= level / 2).mean())


def moves_coverage(estimates: Estimates, region: Ints) -> float:
    """Return the coverage of the moves from one time to the next that occur or that an interval allows."""
    shape = *estimates.counts.shape[:2], estimates.counts.shape[1]
    true, lower, upper = np.zeros((3, *shape))
    np.add.at(true, (np.arange(1, shape[0]), region[:, :-1], region[:, 1:]), 1)
    routes = tuple(estimates.routes.T)
    lower[routes], upper[routes] = (estimates.flows[:, STATISTICS.index(end)] for end in ("lower", "upper"))
    counts = ~np.eye(shape[1], dtype=bool) & ((upper > 0) | (true > 0))
    return float(((lower <= true) & (true <= upper))[counts].mean())


def coverage(run: Stages) -> dict[str, float]:
    """Return the share of each kind of interval that holds the truth, and the interval score of the detected."""
    known, population, level = run.quality.known, run.inference.population, run.settings.interval.level
    assert known is not None and known.population is not None and population is not None
    detected, scores = run.aggregation.detected, count_scores("n", run.aggregation.detected, known.detected, level)
    lower, upper = np.quantile(population.draws[0].sum(axis=0), [(1 - level) / 2, (1 + level) / 2])
    return {
        "detected": scores["n_coverage"],
        "ties shared": with_ties_shared(detected.draws, known.detected, level),
        "score": scores["n_interval_score"],
        "moves": moves_coverage(detected, known.region[known.is_detected]),
        "population": count_scores("n", population, known.population, level)["n_coverage"],
        "its moves": moves_coverage(population, known.region),
        "territory": float(lower <= known.population[0].sum() <= upper),
    }


def main() -> bool:
    """Print each scenario's coverage with its standard error, and return whether the regions' meet the target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="?", type=int, default=50)
    parser.add_argument("scenarios", nargs="*", default=bundled_scenarios())
    parser.add_argument("--persons", type=int, default=1, help="simulate so many times the persons")
    parser.add_argument("--calls", type=float, help="log phones only at calls, so many an hour")
    parser.add_argument("--model", default="auto", help="the location model")
    given, verdicts = parser.parse_args(), []
    for name in given.scenarios:
        rows = []
        with TemporaryDirectory(prefix="mndviz-") as scratch:
            folder = write_variant(name, Path(scratch, "variant"), given.persons, given.calls)
            for seed in range(given.seeds):
                settings = Settings(seed=seed).replace({"geolocation.model": given.model})
                rows.append(coverage(Stages(fresh(str(folder), seed, settings.inference.register_variation), settings)))
                forget_all()
        table = pd.DataFrame(rows)
        verdicts.append(table[["detected", "population"]].mean().between(*TARGET).all())
        figures = "  ".join(f"{column} {table[column].mean():.3f} ± {table[column].sem():.3f}" for column in table)
        print(f"{name:<10}{figures}  {'met' if verdicts[-1] else 'MISSED'}", flush=True)
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
