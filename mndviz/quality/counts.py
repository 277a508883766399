"""How well counts and flows were estimated."""

import numpy as np

from mndviz.aggregation.summary import Estimates
from mndviz.runtime.arrays import Floats


def count_scores(name: str, estimates: Estimates, true: Floats, level: float) -> dict[str, float]:
    """Return the mean absolute error, the intervals' coverage, and their interval score.

    The interval score is width + 2 / (1 - level) x the distance by which the truth is missed.
    """
    lower, upper = estimates.count("lower"), estimates.count("upper")
    miss = np.maximum(lower - true, 0) + np.maximum(true - upper, 0)
    return {
        f"{name}_mae": float(np.abs(estimates.count("mean") - true).mean()),
        f"{name}_coverage": float((miss == 0).mean()),
        f"{name}_interval_score": float((upper - lower + 2 / (1 - level) * miss).mean()),
    }


def moves_score(detected: Estimates, true_moves: int) -> dict[str, float]:
    """Return estimated over true changes of region, if there were any."""
    is_move = detected.routes[:, 1] != detected.routes[:, 2]
    return {"moves_ratio": float(detected.flows[is_move, 0].sum() / true_moves)} if true_moves else {}
