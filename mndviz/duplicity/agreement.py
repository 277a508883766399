"""Learning whether two phones in one pocket make the same choice of cell.

In a simulator they always do. Real phones near a border each pick a cell for themselves, and a model that insists on
agreement would take nearly all twins for strangers.
"""

import numpy as np

from mndviz.duplicity.candidates import Candidates
from mndviz.geolocation.motion.model import MotionModel
from mndviz.runtime.arrays import Floats, Ints

_LOOSER = (0.9, 0.5, 0.0)
_RECORDS, _LEAST_RECORDS, _EVENTS = 150, 30, 15_000
_WITH_TWIN = 0.2  # of devices; the choice hardly depends on it
_SIGNIFICANT = 3.0  # a gain in log-likelihood
_NEGLIGIBLE = -5.0


def with_learnt_agreement(model: MotionModel, candidates: Candidates) -> MotionModel:
    """Return the model with the κ that best explains a sample of records, each alone or a candidate's twin."""
    records = model.records
    count = np.clip(_EVENTS * len(records) // max(len(records.chains.events), 1), _LEAST_RECORDS, _RECORDS)
    sample = np.unique(np.linspace(0, len(records) - 1, count).astype(int))
    row, side = np.nonzero(np.isin(candidates.pairs, sample))
    pairs, record = candidates.pairs[row], candidates.pairs[row, side]

    def score(trial: MotionModel) -> float:
        return _gain_over_all_alone(trial.pair_evidence(pairs, _NEGLIGIBLE), record, len(records.of_device))

    chosen = model.for_pairs(model.motion.agreement)
    best = score(chosen)
    for looser in map(model.for_pairs, _LOOSER):
        if (found := score(looser)) < best + _SIGNIFICANT:
            break
        chosen, best = looser, found
    return chosen


def _gain_over_all_alone(log_ratio: Floats, record: Ints, devices: int) -> float:
    """Return Σ over records of log(1 + odds x Σ L), with the prior odds of one given twin against none."""
    log_sum = np.full(devices, -np.inf)
    np.logaddexp.at(log_sum, record, log_ratio)
    return float(np.logaddexp(0, log_sum + np.log(_WITH_TWIN / (1 - _WITH_TWIN) / devices)).sum())
