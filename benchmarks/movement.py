"""The speed of path indicators, stays and Viterbi paths. Give a scenario, or the bundled town is used."""

import sys

import mndviz
from benchmarks.timing import least_seconds, report
from mndviz.filtering.indicators import path_indicators
from mndviz.filtering.stays import find_stays
from mndviz.geolocation.paths import most_probable_tile_paths, viterbi_paths
from mndviz.pipeline.stages import Stages


def main(name: str = "town") -> bool:
    """Print the times, and return whether all targets are met."""
    run = Stages(mndviz.load_scenario(name), mndviz.Settings.preset("published"))
    model, paths, clock, step = run.geolocation.model, run.filtering.paths, run.scenario.clock, run.radio.grid.dx / 2
    verdicts = [
        report("All path indicators", least_seconds(lambda: path_indicators(paths, clock.step, step)), 0.25),
        report(
            "The same, with finding the most probable tiles",
            least_seconds(lambda: path_indicators(most_probable_tile_paths(model), clock.step, step)),
            0.25,
        ),
        report("Stays", least_seconds(lambda: find_stays(paths, clock, 1, 500, 120))),
        report("Viterbi paths", least_seconds(lambda: viterbi_paths(model))),
    ]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
