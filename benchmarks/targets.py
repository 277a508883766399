"""How often the intervals of a target population hold: `python -m benchmarks.targets [FOLDER...]`."""

import sys
from collections.abc import Iterator

import numpy as np
import pandas as pd

import mndviz
from mndviz.pipeline.stages import Stages
from mndviz.quality.counts import count_scores

BUNDLED = "town", "city", "rural", "calls"
INDICATORS, QUANTILES = ("length", "distance", "radius_of_gyration", "straightness"), (0.3, 0.5, 0.7)


def scores(source: str) -> Iterator[dict[str, object]]:
    """Yield the scores of the detected for each condition, judged in both ways."""
    settings = mndviz.Settings().replace({"aggregation.draws": 300, "filtering.target": "condition"})
    stages = Stages(mndviz.load_scenario(source), settings)
    for name in INDICATORS:
        for threshold in np.nanquantile(stages.filtering.true_indicators.table[name], QUANTILES):
            for judge in "path", "posterior":
                run = stages.under({"filtering.judged_on": judge, "filtering.condition": f"{name} > {threshold:f}"})
                found = count_scores("detected", run.aggregation.detected, run.quality.known.detected, 0.95)
                yield {"indicator": name, "judged_on": judge} | found


def main(*folders: str) -> None:
    """Print the mean coverage and error by indicator."""
    table = pd.DataFrame(row for source in (*BUNDLED, *folders) for row in scores(source))
    print(table.pivot_table(["detected_coverage", "detected_mae"], "indicator", "judged_on").round(2).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
