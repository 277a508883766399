"""How well probabilities tell two classes apart."""

from dataclasses import dataclass

import numpy as np

from mndviz.runtime.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Roc:
    """The cases called positive at each falling `threshold`: those with a score at or above it.

    The first threshold is infinite, so the curve starts at the origin.
    """

    threshold: Floats
    true_positives: Ints
    false_positives: Ints

    @property
    def has_both_classes(self) -> bool:
        """Whether rates and the area are defined."""
        return bool(self.true_positives[-1] and self.false_positives[-1])

    @property
    def area(self) -> float:
        """The area under the curve: the chance that a positive outscores a negative, ties counting half."""
        pairs = float(self.true_positives[-1]) * float(self.false_positives[-1])
        return float(np.trapezoid(self.true_positives.astype(float), self.false_positives) / pairs)

    @property
    def recall(self) -> Floats:
        """The share of positives that each threshold finds; 0 if there are none."""
        return self.true_positives / max(self.true_positives[-1], 1)

    @property
    def false_positive_rate(self) -> Floats:
        """The share of negatives that each threshold calls positive; 0 if there are none."""
        return self.false_positives / max(self.false_positives[-1], 1)

    @property
    def precision(self) -> Floats:
        """The share of those called positive that are; 1 while none is called."""
        called = self.true_positives + self.false_positives
        return np.divide(self.true_positives, called, out=np.ones(len(called)), where=called > 0)

    @property
    def average_precision(self) -> float:
        """The area under the precision-recall curve, taken in steps."""
        return float(np.diff(self.recall) @ self.precision[1:])


@dataclass(frozen=True, eq=False)
class Calibration:
    """For each bin of probability that has `cases`: their mean `predicted` chance and the share `observed`."""

    predicted: Floats
    observed: Floats
    cases: Ints


def roc(score: Floats, is_positive: Bools) -> Roc:
    """Return the receiver operating characteristic of `score`."""
    return grouped_roc(score, is_positive.astype(np.int64), (~is_positive).astype(np.int64))


def grouped_roc(score: Floats, positives: Ints, negatives: Ints) -> Roc:
    """Return the curve of groups of cases, each with one `score` and so many `positives` and `negatives`."""
    values, rank = np.unique(-score, return_inverse=True)
    true, false = (np.bincount(rank + 1, cases, 1).astype(np.int64).cumsum() for cases in (positives, negatives))
    return Roc(np.concatenate([[np.inf], -values]), true, false)


def calibration(curve: Roc, bins: int = 10) -> Calibration:
    """Return the reliability diagram of a curve whose scores are probabilities, in bins of equal width."""
    score, positives = curve.threshold[1:], np.diff(curve.true_positives)
    at_score = positives + np.diff(curve.false_positives)
    bin_of = np.minimum(score * bins, bins - 1).astype(np.int64)
    cases, predicted, observed = (np.bincount(bin_of, values) for values in (at_score, at_score * score, positives))
    used = cases > 0
    return Calibration(predicted[used] / cases[used], observed[used] / cases[used], cases[used].astype(np.int64))


def duplicity_scores(probability: Floats, has_twin: Bools) -> dict[str, float]:
    """Return the Brier score, and the AUC if there are both twins and lone devices."""
    curve = roc(probability, has_twin)
    area = {"duplicity_auc": curve.area} if curve.has_both_classes else {}
    return area | {"duplicity_brier": float(np.mean((probability - has_twin) ** 2))}
