"""The speed of a sweep of 50 inference settings, from an empty cache.

Give a scenario as the argument; the default is the bundled town.
"""

import sys

import mndviz
from benchmarks.timing import least_seconds, report
from mndviz.experiments import Study, run_study
from mndviz.runtime.cache import forget_all

_VARY = {"inference.register_bias": "-0.2:0.2:5", "inference.rate_bias": "-0.45:0.45:10"}


def main(source: str = "town") -> bool:
    """Print the times, and return whether all targets are met."""
    scenario = mndviz.load_scenario(source)

    def sweep(preset: str) -> float:
        def work() -> None:
            forget_all()
            if problems := run_study(Study.of("sweep", _VARY, mndviz.Settings.preset(preset)), scenario).problems:
                raise mndviz.InputError(problems[0])

        return least_seconds(work, repeats=3)

    verdicts = [report(f"50 inference settings, {name}", sweep(name), 25) for name in ("recommended", "published")]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
