"""Every combination of models, checked for soundness: `python -m benchmarks.combinations [SCENARIO...]`.

A stage is checked once for each combination of the models above it. The exit status is 1 if any is faulty.
Times include compiling, so run it twice after an edit to a kernel.
"""

import sys
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

import mndviz
from benchmarks.timing import yardstick
from mndviz.pipeline.stages import Stages
from mndviz.settings import DECLARED
from tests.support import soundness

DRAWS = 50
OUT_OF_LINE = 10  # times the median of that model on the scenario


@dataclass(frozen=True)
class Choice:
    """A setting that chooses a model, the `check` of its stage, and the choices that lie `below` it."""

    key: str
    check: Callable[[Stages], None]
    below: tuple[Choice, ...] = ()


_INFERENCE = Choice("inference.model", soundness.check_population)
_DUPLICITY = Choice("duplicity.method", soundness.check_detected, (_INFERENCE,))
_GEOLOCATION = Choice("geolocation.model", soundness.check_locations, (_DUPLICITY,))
_DENSITY = Choice("density.estimator", soundness.check_density)
_EMISSION = Choice("radio.emission", soundness.check_emission, (_GEOLOCATION, _DENSITY))


def outcomes(stages: Stages, choice: Choice, above: str = "") -> Iterator[dict[str, object]]:
    """Yield the CPU seconds and the fault, if any, of each model of `choice` and of all that lie below it."""
    for model in DECLARED[choice.key].choices:
        if model == "auto":
            continue
        chosen, models, fault = stages.under({choice.key: model}), f"{above} {model}".strip(), ""
        started = time.process_time()
        try:
            choice.check(chosen)
        except Exception as error:
            fault = f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
        seconds = time.process_time() - started
        yield {"key": choice.key, "model": model, "models": models, "seconds": seconds, "fault": fault}
        if not fault:
            for lower in choice.below:
                yield from outcomes(chosen, lower, models)


def main(*sources: str) -> int:
    """Print each scenario's faults, its times that are far out of line, and what was covered."""
    warnings.simplefilter("error", RuntimeWarning)
    settings, faults = mndviz.Settings().replace({"aggregation.draws": DRAWS}), 0
    for source in sources or ("town",):
        table = pd.DataFrame(outcomes(Stages(mndviz.load_scenario(source), settings), _EMISSION))
        table["yardsticks"] = table.pop("seconds") / yardstick()
        by_model = table.groupby(["key", "model"], sort=False)["yardsticks"]
        is_slow = table["yardsticks"] > 1 + OUT_OF_LINE * by_model.transform("median")
        counts = ", ".join(f"{count} of {key}" for key, count in table["key"].value_counts(sort=False).items())
        print(f"\n{Path(source).name}: {counts}; {table['yardsticks'].sum():.0f} yardsticks")
        print(by_model.agg(["median", "max"]).round(2).to_string())
        for row in table[is_slow].itertuples():
            print(f"SLOW {row.models}: {row.yardsticks:.1f} yardsticks")
        for row in table[table["fault"] != ""].itertuples():
            print(f"FAULT {row.models}: {row.fault}")
            faults += 1
        sys.stdout.flush()
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
