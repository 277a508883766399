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
        pairs = self.true_positives[-1] * self.false_positives[-1]
        return float(np.trapezoid(self.true_positives, self.false_positives) / pairs)


def roc(score: Floats, is_positive: Bools) -> Roc:
    """Return the receiver operating characteristic of `score`."""
    values, rank = np.unique(-score, return_inverse=True)
    true, false = (
        np.bincount(rank[chosen] + 1, minlength=len(values) + 1).cumsum() for chosen in (is_positive, ~is_positive)
    )
    return Roc(np.concatenate([[np.inf], -values]), true, false)


def duplicity_scores(probability: Floats, has_twin: Bools) -> dict[str, float]:
    """Return the Brier score, and the AUC if there are both twins and lone devices."""
    curve = roc(probability, has_twin)
    area = {"duplicity_auc": curve.area} if curve.has_both_classes else {}
    return area | {"duplicity_brier": float(np.mean((probability - has_twin) ** 2))}
