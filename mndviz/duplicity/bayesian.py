"""Duplicity probabilities from the likelihood ratios of pairs (ESSnet I.3, 4.2)."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import expit, logit

from mndviz.duplicity.candidates import Candidates
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.threads import map_chunks
from mndviz.scenario.sampling import FEW_DEVICES

# No prior lifts a pair with a lower log likelihood ratio to a probability that matters.
_NEGLIGIBLE_EVIDENCE = -10.0
_PAIRS_PER_CHUNK = 16_000
NO_PARTNER = -1


@dataclass(frozen=True, eq=False)
class Evidence:
    """The possible `pairs` (n, 2) of records, with each one's log likelihood ratio of one owner against two.

    Devices with the same record cannot be told apart, so a row stands for all their pairs.
    """

    pairs: Ints
    log_ratio: Floats
    record_of_device: Ints

    @property
    def devices(self) -> Ints:
        """The number of devices with each record."""
        return np.bincount(self.record_of_device)

    def both_ways(self) -> tuple[Ints, Ints, Ints]:
        """List each pair once from each record's side: the record, its partner and the row in `pairs`."""
        differ = np.flatnonzero(self.pairs[:, 0] != self.pairs[:, 1])
        record, partner = np.vstack([self.pairs, self.pairs[differ, ::-1]]).T
        return record, partner, np.concatenate([np.arange(len(self.pairs)), differ])

    def candidates(self) -> tuple[Ints, Ints, Ints]:
        """List the same as the record, the row, and how many devices that offers to each one with the record."""
        record, partner, row = self.both_ways()
        return record, row, self.devices[partner] - (partner == record)


@dataclass(frozen=True, eq=False)
class Duplicity:
    """Each device's `probability` that its owner carries another.

    `pair_probability` is, for each row of `evidence.pairs`, the chance that two given devices with those
    records share an owner; for all other pairs it is 0. `second_phone_share` is the share of owners with two
    that was assumed or estimated. `partners` (devices, samples), from `matching` only, holds joint draws of
    each device's twin or `NO_PARTNER`.
    """

    probability: Floats
    evidence: Evidence
    pair_probability: Floats
    second_phone_share: float
    partners: Ints | None = None


def weigh_pairs(model: LocationModel, candidates: Candidates) -> Evidence:
    """Return the evidence on each candidate pair that one path could explain."""
    pairs = candidates.pairs
    # Given all pairs of a few records at once, a model spreads them over the threads more evenly.
    size = _PAIRS_PER_CHUNK if len(model.records) > FEW_DEVICES else max(len(pairs), 1)
    log_ratio = np.concatenate(map_chunks(partial(_weigh, model, pairs), len(pairs), size, "Comparing pairs"))
    is_possible = log_ratio > -np.inf
    return Evidence(pairs[is_possible], log_ratio[is_possible], model.records.of_device)


def _weigh(model: LocationModel, pairs: Ints, chunk: Ints) -> Floats:
    return model.pair_evidence(pairs[chunk], _NEGLIGIBLE_EVIDENCE)


def no_duplicity(devices: int) -> Duplicity:
    """Take every device to be its owner's only one."""
    nothing = Evidence(np.zeros((0, 2), np.int64), np.zeros(0), np.zeros(devices, np.int64))
    return Duplicity(np.zeros(devices), nothing, np.zeros(0), 0)


def pair_prior(devices: int, owners: float) -> float:
    """Return the chance that two given devices share an owner: (devices - owners) / C(devices, 2) (4.11)."""
    return (devices - owners) / max(devices * (devices - 1) / 2, 1)


def by_best_pair(evidence: Evidence, second_phone_share: float) -> Duplicity:
    """Give each device the probability of its most probable pair (4.4 and 4.5, or 4.16 and 4.17)."""
    devices = len(evidence.record_of_device)
    of_pair = _posterior(pair_prior(devices, devices / (1 + second_phone_share)), evidence.log_ratio)
    record, _, row = evidence.both_ways()
    best = np.zeros(devices)
    np.maximum.at(best, record, of_pair[row])
    return Duplicity(best[evidence.record_of_device], evidence, of_pair, second_phone_share)


def by_all_partners(evidence: Evidence, second_phone_share: float) -> Duplicity:
    """Weigh "no partner" against all partners at once: odds = (1 - s) / (s (D - 1)) x Σ L.

    s is the prior chance that a device is its owner's only one, and D the number of devices. A device
    shares its probability among its partners in proportion to L, and a pair gets the lesser of its two shares.
    """
    devices = len(evidence.record_of_device)
    record, row, candidates = evidence.candidates()
    log_sum = np.full(devices, -np.inf)
    np.logaddexp.at(log_sum, record, evidence.log_ratio[row] + np.log(candidates))
    of_record = _posterior(2 * second_phone_share / (1 + second_phone_share), log_sum - np.log(max(devices - 1, 1)))
    shares = of_record[evidence.pairs] * np.exp(evidence.log_ratio[:, None] - log_sum[evidence.pairs])
    return Duplicity(of_record[evidence.record_of_device], evidence, shares.min(axis=1), second_phone_share)


def top_pairs(duplicity: Duplicity, count: int) -> tuple[Ints, Floats]:
    """Return up to `count` pairs (n, 2) of devices, the most probable first, and their probabilities."""
    evidence = duplicity.evidence
    found: list[tuple[int, int]] = []
    rows: list[int] = []
    for row in np.lexsort((-evidence.log_ratio, -duplicity.pair_probability)):
        first, second = (np.flatnonzero(evidence.record_of_device == record) for record in evidence.pairs[row])
        for one in first[:count].tolist():
            others = second[second > one] if first[0] == second[0] else second
            found += [(min(one, other), max(one, other)) for other in others[: count - len(found)]]
        rows += [row] * (len(found) - len(rows))
        if len(found) == count:
            break
    return np.array(found, np.int64).reshape(-1, 2), duplicity.pair_probability[rows]


def _posterior(prior: float, log_ratio: Floats) -> Floats:
    """A prior of 0 stands against any evidence, and one of 1 yields to an impossible pair."""
    return expit(logit(min(prior, 1 - 1e-12)) + log_ratio) if prior > 0 else np.zeros(len(log_ratio))
