"""Small duplicity problems, and slow answers to them."""

from functools import cache
from itertools import combinations

import numpy as np

import mndviz
from mndviz.duplicity.bayesian import Evidence


@cache
def town():
    return mndviz.load_scenario("town")


def evidence_of(ratios, record_of_device):
    """Make evidence from likelihood ratios by pair of records."""
    pairs = np.array(list(ratios), np.int64).reshape(-1, 2)
    return Evidence(pairs, np.log(np.array(list(ratios.values()), float)), np.array(record_of_device))


def random_evidence(seed, devices=8, records=5):
    generator = np.random.default_rng(seed)
    record = generator.permutation(np.append(np.arange(records), generator.integers(records, size=devices - records)))
    possible = sorted({tuple(sorted(record[[a, b]])) for a, b in combinations(range(devices), 2)})
    return evidence_of({pair: generator.lognormal(2, 2) for pair in possible if generator.random() < 0.7}, record)


def by_device(evidence, values):
    """Spread values by pair of records to a matrix (devices, devices)."""
    record = evidence.record_of_device
    matrix = np.zeros((record.max() + 1,) * 2)
    for (first, second), value in zip(evidence.pairs, values, strict=True):
        matrix[first, second] = matrix[second, first] = value
    return matrix[np.ix_(record, record)] * (1 - np.eye(len(record)))


def matchings(devices):
    """Yield every way to pair off some of the devices."""
    if not devices:
        yield []
        return
    first, *rest = devices
    yield from matchings(rest)
    for other in rest:
        for pairs in matchings([device for device in rest if device != other]):
            yield [(first, other), *pairs]
