"""Estimated and true moves between regions, and how often their 95% intervals hold, over fresh simulations.

Moves are those of the detected between two output times, a lag apart. Arguments: the number of seeds (10 by default),
then any scenarios.
"""

import sys

import numpy as np
import pandas as pd

import mndviz
from mndviz.aggregation.summary import STATISTICS
from mndviz.pipeline.stages import Stages
from mndviz.runtime.bundled import bundled_scenarios
from mndviz.runtime.cache import forget_all

LAGS = 1, 3, 10


def moves(run: Stages, lag: int) -> pd.DataFrame:
    """Return the statistics and the truth of the move between each two regions, in every period of that length."""
    known, is_move = run.quality.known, ~np.eye(len(run.scenario.regions), dtype=bool)
    assert known is not None
    periods = []
    for first in range(run.scenario.clock.count - lag):
        found = pd.DataFrame(run.aggregation.origin_destination(first, first + lag)[is_move], columns=STATISTICS)
        periods.append(found.assign(true=known.origin_destination(first, first + lag, detected_only=True)[is_move]))
    return pd.concat(periods)


def main(seeds: str = "10", *names: str) -> None:
    """Print the moves in a run and their coverage at each lag, and from the first time to the last."""
    for name in names or bundled_scenarios():
        tables = []
        for seed in range(int(seeds)):
            run = Stages(mndviz.load_scenario(name, seed), mndviz.Settings(seed=seed))
            tables += [moves(run, lag).assign(lag=lag) for lag in (*LAGS, run.scenario.clock.count - 1)]
            forget_all()
        for lag, table in pd.concat(tables).groupby("lag"):
            # Most pairs of regions are rightly sure of no move, and would flatter the coverage.
            holds = table.true.between(table.lower, table.upper)[(table.upper > 0) | (table.true > 0)]
            found, true = table[["mean", "true"]].sum() / int(seeds)
            print(f"{name:<10}lag {lag:<5}{found:.1f} of {true:.1f} moves, coverage {holds.mean():.2f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
