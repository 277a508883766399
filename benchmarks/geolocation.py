"""The speed of `recommended`, with all that it learns. Give a scenario, or the bundled town is used."""

import sys
from collections.abc import Callable

import mndviz
from benchmarks.timing import least_seconds, report
from mndviz.pipeline.stages import Stages
from mndviz.runtime.cache import forget_all


def main(name: str = "town") -> bool:
    """Print the times, and return whether the target is met."""
    scenario, settings = mndviz.load_scenario(name), mndviz.Settings()
    mndviz.run(scenario, settings)  # compiles the kernels

    def afresh(work: Callable[[], object], repeats: int = 3) -> float:
        def once() -> None:
            forget_all()
            work()

        return least_seconds(once, repeats=repeats)

    report("Emission, with its softness", afresh(lambda: Stages(scenario, settings).radio.emission))
    report("That, learning the motion, and locating", afresh(lambda: Stages(scenario, settings).geolocation.locations))
    report("Fitting the network", afresh(lambda: Stages(scenario, settings).radio.network_fit, repeats=1))
    return report("The whole run", afresh(lambda: mndviz.run(scenario, settings)), 8)


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
