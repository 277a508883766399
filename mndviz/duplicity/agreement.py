"""Learning whether two phones in one pocket make the same choice of cell.

In a simulator they always do. Real phones near a border each pick a cell for themselves, and a model that insists on
agreement would take nearly all twins for strangers.
"""

import numpy as np

from mndviz.duplicity.candidates import Candidates
from mndviz.geolocation.motion.model import MotionModel
from mndviz.runtime.arrays import Floats, Ints

_LOOSER = (0.9, 0.5, 0.0)
_RECORDS = 150
_WITH_TWIN = 0.2  # of devices; the choice hardly depends on it
_SIGNIFICANT = 10.0  # a gain in log-likelihood, in which each pair may count twice
_NEGLIGIBLE = -5.0


def with_learnt_agreement(model: MotionModel, candidates: Candidates) -> MotionModel:
    """Return the model with the κ that best explains a sample of records, each alone or a candidate's twin."""
    records = model.records
    sample = np.unique(np.linspace(0, len(records) - 1, _RECORDS).astype(int))
    row, side = np.nonzero(np.isin(candidates.pairs, sample))
    pairs, record = candidates.pairs[row], candidates.pairs[row, side]

    def score(trial: MotionModel) -> float:
        return _gain_over_all_alone(trial.pair_evidence(pairs, _NEGLIGIBLE), record, len(records.of_device))

    trials = [model.for_pairs(agreement) for agreement in (model.motion.agreement, *_LOOSER)]
    scores = np.array([score(trial) for trial in trials])
    return trials[scores.argmax() if scores.max() > scores[0] + _SIGNIFICANT else 0]


def _gain_over_all_alone(log_ratio: Floats, record: Ints, devices: int) -> float:
    """Return Σ over records of log(1 + odds x Σ L), with the prior odds of one given twin against none."""
    log_sum = np.full(devices, -np.inf)
    np.logaddexp.at(log_sum, record, log_ratio)
    return float(np.logaddexp(0, log_sum + np.log(_WITH_TWIN / (1 - _WITH_TWIN) / devices)).sum())
