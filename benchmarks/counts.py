"""The speed of duplicity, aggregation and inference, each with everything upstream of it cached.

Give a scenario as the argument; the default is the bundled town.
"""

import itertools
import sys
from collections.abc import Callable
from typing import Any, get_args

import numpy as np

import mndviz
from benchmarks.timing import least_seconds, report, yardstick
from mndviz.duplicity.bayesian import by_best_pair
from mndviz.duplicity.candidates import nearest_tracks
from mndviz.duplicity.matching import by_matching
from mndviz.duplicity.trajectory import separations, weigh_tracks
from mndviz.inference.hierarchical import uncertain_register
from mndviz.pipeline.stages import Stages
from mndviz.settings import Settings
from mndviz.settings.duplicity import Statistic


def hierarchical_seconds(regions: int) -> float:
    """Time 7.9 with 7.20, diagnostics included, on regions of 50 to 5,000 people."""
    generator = np.random.default_rng(0)
    rate, register = generator.uniform(0.2, 0.5, regions), np.geomspace(50, 5000, regions)
    detected = generator.poisson(rate * register)[:, None].repeat(1000, axis=1)
    known = detected, rate, register, np.ones(regions), tuple(map(str, range(regions)))
    return least_seconds(lambda: uncertain_register(generator, *known, doubts_rates=True), repeats=2)


def main(source: str = "town") -> bool:
    """Print the times, and return whether all targets are met."""
    scenario, turns = mndviz.load_scenario(source), itertools.count(1)
    run = Stages(scenario, Settings())

    def trajectory(statistic: Statistic) -> float:
        model, locations = run.geolocation.model, run.geolocation.locations

        def work() -> object:
            found = separations(
                model, locations, nearest_tracks(model, locations, run.settings.duplicity.candidates), statistic
            )
            return by_best_pair(weigh_tracks(found, 0.5), scenario.second_phone_share)

        return least_seconds(work)

    def knob(preset: str, key: str, result: Callable[[Stages], object]) -> float:
        def work() -> object:
            changes: dict[str, Any] = {key: 0.1 + next(turns) / 1000}
            return result(Stages(scenario, Settings.preset(preset).replace(changes)))

        return least_seconds(work)

    few, many = hierarchical_seconds(10), hierarchical_seconds(200)
    verdicts = [
        *(report(f"trajectory by the {statistic}", trajectory(statistic), 2) for statistic in get_args(Statistic)),
        report(
            "Moving γ, up to the probabilities",
            knob("recommended", "duplicity.gamma", lambda run: run.duplicity.by_method("trajectory")),
        ),
        report("matching, given the evidence", least_seconds(lambda: by_matching(run.duplicity.evidence, 0.15, 0))),
        report("hierarchical, 10 regions", few, 3),
        report(f"hierarchical, 200 regions ({many / few:.1f} times)", many, 22 * few / yardstick()),
        *(
            report(
                f"An inference knob, {preset}",
                knob(preset, "inference.rate_bias", lambda run: run.inference.population),
                0.3,
            )
            for preset in ("published", "recommended")
        ),
    ]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
