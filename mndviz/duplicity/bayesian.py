"""Duplicity probabilities from the likelihood ratios of pairs (ESSnet I.3, 4.2)."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from mndviz.duplicity.candidates import Candidates
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Floats, Ints

# No prior lifts a pair with a lower log likelihood ratio to a probability that matters.
_NEGLIGIBLE_EVIDENCE = -10.0


@dataclass(frozen=True, eq=False)
class Evidence:
    """The possible `pairs` (n, 2) of records, with each one's log likelihood ratio of one owner against two."""

    pairs: Ints
    log_ratio: Floats
    record_of_device: Ints


@dataclass(frozen=True, eq=False)
class Duplicity:
    """Each device's `probability` that its owner carries another."""

    probability: Floats


def weigh_pairs(model: LocationModel, candidates: Candidates) -> Evidence:
    """Return the evidence on each candidate pair that one path could explain."""
    log_ratio = model.pair_evidence(candidates.pairs, _NEGLIGIBLE_EVIDENCE)
    is_possible = log_ratio > -np.inf
    return Evidence(candidates.pairs[is_possible], log_ratio[is_possible], model.records.of_device)


def no_duplicity(devices: int) -> Duplicity:
    """Take every device to be its owner's only one."""
    return Duplicity(np.zeros(devices))


def pair_prior(devices: int, owners: float) -> float:
    """Return the chance that two given devices share an owner: (devices - owners) / C(devices, 2) (4.11)."""
    return (devices - owners) / max(math.comb(devices, 2), 1)


def by_best_pair(evidence: Evidence, second_phone_share: float) -> Duplicity:
    """Give each device the probability of its most probable pair (4.5)."""
    devices = len(evidence.record_of_device)
    prior = pair_prior(devices, devices / (1 + second_phone_share))
    record, _, log_ratio = _both_ways(evidence)
    best = np.full(devices, -np.inf)
    np.maximum.at(best, record, log_ratio)
    return _with_prior(prior, best[evidence.record_of_device])


def by_all_partners(evidence: Evidence, second_phone_share: float) -> Duplicity:
    """Weigh "no partner" against all partners at once: odds = (1 - s) / (s (D - 1)) x Σ L.

    s is the prior chance that a device is its owner's only one, and D the number of devices.
    """
    devices = len(evidence.record_of_device)
    record, partner, log_ratio = _both_ways(evidence)
    partners = np.bincount(evidence.record_of_device)[partner] - (partner == record)
    log_mean = np.full(devices, -np.inf)
    np.logaddexp.at(log_mean, record, log_ratio + np.log(partners / max(devices - 1, 1)))
    return _with_prior(2 * second_phone_share / (1 + second_phone_share), log_mean[evidence.record_of_device])


def _both_ways(evidence: Evidence) -> tuple[Ints, Ints, Floats]:
    """List each pair once from each record's side: record, partner and log likelihood ratio."""
    differ = evidence.pairs[:, 0] != evidence.pairs[:, 1]
    record, partner = np.vstack([evidence.pairs, evidence.pairs[differ, ::-1]]).T
    return record, partner, np.concatenate([evidence.log_ratio, evidence.log_ratio[differ]])


def _with_prior(prior: float, log_ratio: Floats) -> Duplicity:
    log_odds = logit(min(prior, 1 - 1e-12))  # a certain prior must still yield to an impossible pair
    return Duplicity(expit(log_odds + log_ratio))
