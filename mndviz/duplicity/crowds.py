"""Checking the location model's evidence against the pairs that must be strangers.

A device has at most one twin, so all its candidates but one are strangers. Over strangers, a right L averages 1.
"""

from bisect import bisect_left
from dataclasses import replace

import numpy as np

from mndviz.duplicity.bayesian import Evidence

LARGEST_LOG_RATIO = 300.0  # a product of two ratios stays finite
_MODEL_DEVICES = 100  # the location model counts as much as this many devices in judging how usual a record is
_POWERS = np.geomspace(1, 0.02, 80)
_SEEN_SHARE = 0.5  # of the strangers' L, as each device's best pair is left out; chosen on simulations
# So many devices must show an excess, as a share and as a number. One bus does not discredit all the evidence.
_WITNESSES, _FEWEST_WITNESSES = 0.03, 6


def discount_crowds(evidence: Evidence) -> Evidence:
    """Weaken the evidence on devices that resemble many others, as in a village or on a bus.

    Where a device's L averages c > 1 without the pair in question, its record is c times as usual as the location
    model thinks, and L is divided by the geometric mean of the two devices' c.
    """
    record, row, candidates = evidence.candidates()
    sizes, capped = evidence.devices, np.minimum(evidence.log_ratio, LARGEST_LOG_RATIO)
    ratio = np.exp(capped)
    terms = ratio[row] * candidates
    # The largest term is kept apart, as taking it from a sum would leave only rounding error.
    largest = np.zeros(len(sizes))
    np.maximum.at(largest, record, terms)
    is_largest = terms == largest[record]
    top, rest = (np.bincount(record, terms * chosen, len(sizes)) for chosen in (is_largest, ~is_largest))
    others = (top[evidence.pairs] - ratio[:, None]) + rest[evidence.pairs]
    usual = (_MODEL_DEVICES + others) / (_MODEL_DEVICES + len(evidence.record_of_device) - 2)
    return replace(evidence, log_ratio=capped - np.log(np.maximum(usual, 1)).mean(axis=1))


def least_power(evidence: Evidence) -> float:
    """Return the power of L, at most 1, that would bring its average over strangers down to what it should be.

    A model without a memory of places takes each night in one cell for a new coincidence, and overstates L.
    """
    record, row, strangers = evidence.candidates()
    sizes, log_ratio = evidence.devices, evidence.log_ratio[row]
    by_record = np.lexsort((-log_ratio, record))
    strangers[by_record[np.diff(record[by_record], prepend=-1) != 0]] -= 1
    devices = sizes.sum()
    most_of_one = _SEEN_SHARE * (devices - 1) * min(1 / _WITNESSES, devices / _FEWEST_WITNESSES)

    def is_plausible(power: float) -> bool:
        sums = np.bincount(record, strangers * np.exp(np.minimum(power * log_ratio, LARGEST_LOG_RATIO)), len(sizes))
        return bool(sizes @ np.minimum(sums, most_of_one) <= _SEEN_SHARE * devices * (devices - 1))

    return float(_POWERS[bisect_left(_POWERS, True, hi=len(_POWERS) - 1, key=is_plausible)])
