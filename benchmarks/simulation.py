"""The simulator's speed on the bundled town, and how it grows with the number of persons."""

import sys
from dataclasses import replace

import mndviz
from benchmarks.timing import least_seconds, report, yardstick
from mndviz.formats.loading import load_scenario_bytes
from mndviz.formats.simulator.builder import blueprint_zip
from mndviz.formats.simulator.plan import read_plan
from mndviz.formats.simulator.recipe import read_recipe
from mndviz.runtime.bundled import SCENARIOS
from mndviz.simulation.blueprint import Blueprint
from mndviz.simulation.replay import replay
from mndviz.simulation.simulate import simulate


def main() -> bool:
    """Print the times, and return whether all targets are met."""
    town = mndviz.load_scenario("town")
    recipe = read_recipe(read_plan(SCENARIOS / "town"), town.regions)

    def seconds_for(persons: int) -> float:
        sized = replace(recipe, persons=persons)
        return least_seconds(
            lambda: simulate(sized, town.territory, town.land_use, town.regions, town.clock, town.network)
        )

    small, large = seconds_for(500), seconds_for(5000)
    verdicts = [
        report("Simulate 500 persons x 90 steps x 70 antennas", small, 0.25),
        report(f"The same with 5,000 persons ({large / small:.1f} times)", large, 11 * small / yardstick()),
        report("Load the town: read its files and simulate", least_seconds(lambda: mndviz.load_scenario("town"))),
        report("Replay the town", least_seconds(lambda: replay(town, town.network))),
        report(
            "Build and load the default blueprint",
            least_seconds(lambda: load_scenario_bytes(blueprint_zip(Blueprint()), "built.zip")),
        ),
    ]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
