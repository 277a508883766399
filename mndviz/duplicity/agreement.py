"""Learning whether two phones in one pocket make the same choice of cell.

In a simulator they always do. Real phones near a border each pick a cell for themselves, and a model that insists on
agreement would take nearly all twins for strangers.
"""

from functools import cache

import numpy as np
import pandas as pd

from mndviz.duplicity.candidates import Candidates
from mndviz.geolocation.motion.evidence import Evidence
from mndviz.geolocation.motion.model import MotionModel
from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.sampling import evenly_spaced

_LOOSER = (0.9, 0.5, 0.0)
_RECORDS, _LEAST_RECORDS, _EVENTS = 150, 30, 15_000
_PARTNERS = 2
_WITH_TWIN = 0.2  # of devices; the choice hardly depends on it
_SIGNIFICANT = 3.0  # a gain in log-likelihood
_NEGLIGIBLE = -5.0


def with_learnt_agreement(model: MotionModel, candidates: Candidates) -> MotionModel:
    """Return the model with the κ that best explains a sample of records, each alone or a candidate's twin."""
    devices = len(model.records.of_device)
    record, partner = _likeliest_twins(model.evidence, candidates.pairs)
    pairs, row = np.unique(np.sort([record, partner], axis=0).T, axis=0, return_inverse=True)

    def score(trial: MotionModel) -> float:
        return _gain_over_all_alone(trial.pair_evidence(np.ascontiguousarray(pairs), _NEGLIGIBLE)[row], record, devices)

    chosen = model.for_pairs(model.motion.agreement)
    best = score(chosen)
    for looser in map(model.for_pairs, _LOOSER):
        if (found := score(looser)) < best + _SIGNIFICANT:
            break
        chosen, best = looser, found
    return chosen


def _likeliest_twins(evidence: Evidence, pairs: Ints) -> tuple[Ints, Ints]:
    """Pair each of a sample of records with the few candidates that most often report the same at the same time."""
    starts, events = evidence.records.chains

    @cache
    def reports(record: int) -> set[tuple[int, ...]]:
        return set(map(tuple, events[starts[record] : starts[record + 1], :2].tolist()))

    count = np.clip(_EVENTS * len(evidence.records) // max(len(events), 1), _LEAST_RECORDS, _RECORDS)
    row, side = np.nonzero(np.isin(pairs, evenly_spaced(pd.unique(evidence.by_mobility), count)))
    found = pd.DataFrame({"record": pairs[row, side], "partner": pairs[row, 1 - side]})
    found["shared"] = [len(reports(record) & reports(partner)) for record, partner in found.to_numpy().tolist()]
    best = found[found.shared > 0].sort_values("shared", kind="stable").groupby("record").tail(_PARTNERS)
    return best.record.to_numpy(), best.partner.to_numpy()


def _gain_over_all_alone(log_ratio: Floats, record: Ints, devices: int) -> float:
    """Return Σ over records of log(1 + odds x Σ L), with the prior odds of one given twin against none."""
    log_sum = np.full(devices, -np.inf)
    np.logaddexp.at(log_sum, record, log_ratio)
    return float(np.logaddexp(0, log_sum + np.log(_WITH_TWIN / (1 - _WITH_TWIN) / devices)).sum())
