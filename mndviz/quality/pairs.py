"""How well pairs of devices were judged, without ever listing all pairs."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mndviz.duplicity.bayesian import Duplicity
from mndviz.duplicity.candidates import Candidates
from mndviz.quality.classification import Roc, grouped_roc
from mndviz.runtime.arrays import Ints


@dataclass(frozen=True)
class FilterCost:
    """The `pairs` of devices that a filter keeps, and their `share` of all.

    `recall` is the share of true twins among them; None without the truth, or if there are no twins.
    """

    pairs: int
    share: float
    recall: float | None


def pair_roc(duplicity: Duplicity, owner: Ints) -> Roc:
    """Return the curve over all pairs of devices (ESSnet I.3, figure 4.2). Those not compared score 0."""
    rows, record = duplicity.evidence.pairs, duplicity.evidence.record_of_device
    twins, pairs = _twins_in(rows, record, owner), _pairs_in(rows, record)
    twins = np.append(twins, _all_twins(owner) - twins.sum())
    pairs = np.append(pairs, math.comb(len(owner), 2) - pairs.sum())
    return grouped_roc(np.append(duplicity.pair_probability, 0), twins, pairs - twins)


def filter_cost(candidates: Candidates, record: Ints, owner: Ints | None) -> FilterCost:
    """Count what a filter keeps, given each device's `record` and, if known, its `owner`."""
    kept, recall = int(_pairs_in(candidates.pairs, record).sum()), None
    if owner is not None and _all_twins(owner):
        recall = float(_twins_in(candidates.pairs, record, owner).sum() / _all_twins(owner))
    return FilterCost(kept, kept / max(math.comb(len(record), 2), 1), recall)


def _pairs_in(rows: Ints, record: Ints) -> Ints:
    """Count the pairs of devices that each pair of records stands for."""
    first, second = np.bincount(record)[rows.T]
    return np.where(rows[:, 0] == rows[:, 1], first * (first - 1) // 2, first * second)


def _twins_in(rows: Ints, record: Ints, owner: Ints) -> Ints:
    """Count those of them that share an owner."""
    if not len(rows):
        return np.zeros(0, np.int64)
    carried = csr_array((np.ones(len(owner), np.int64), (owner, record)))
    shared = (carried.T @ carried)[rows[:, 0], rows[:, 1]]
    return np.where(rows[:, 0] == rows[:, 1], (shared - np.bincount(record)[rows[:, 0]]) // 2, shared)


def _all_twins(owner: Ints) -> int:
    phones = np.bincount(owner)
    return int(phones @ (phones - 1)) // 2
