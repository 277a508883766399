"""The matching sampler against a sum over all matchings."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.special import betaln, gammaln

from mndviz.duplicity import matching
from mndviz.duplicity.bayesian import NO_PARTNER, Evidence
from mndviz.duplicity.crowds import discount_crowds, least_power
from mndviz.duplicity.matching import by_matching
from mndviz.duplicity.priors import Operators
from tests.support.twins import by_device, evidence_of, matchings, random_evidence


def exact_pair_probabilities(ratios, share):
    """Integrate the share and the expected number of owners out of each matching's weight."""
    devices, prior = len(ratios), matching._PRIOR_OWNERS
    together, total = np.zeros_like(ratios), 0
    for pairs in matchings(list(range(devices))):
        k = len(pairs)
        log_prior = gammaln(devices - k) + betaln(k + prior * share, devices - 2 * k + prior * (1 - share))
        weight = np.exp(log_prior) * np.prod([2 * ratios[pair] for pair in pairs])
        total += weight
        for pair in pairs:
            together[pair] += weight
    return (together + together.T) / total


@pytest.mark.parametrize("seed", range(4))
def test_against_enumeration(seed, monkeypatch):
    monkeypatch.setattr(matching, "_SAMPLES", 10_000)
    monkeypatch.setattr(matching, "_SHARED_ERROR", 1e-9)
    evidence = random_evidence(seed)
    expected = exact_pair_probabilities(by_device(evidence, np.exp(evidence.log_ratio)), 0.2)
    found = by_matching(evidence, 0.2, seed)
    np.testing.assert_allclose(by_device(evidence, found.pair_probability), expected, atol=0.025)
    np.testing.assert_allclose(found.probability, expected.sum(axis=1), atol=0.025)
    drawn = (found.partners[:, None] == np.arange(8)[:, None]).mean(axis=2)
    np.testing.assert_allclose(drawn, expected, atol=0.035)


def test_partners_are_mutual():
    partners = by_matching(random_evidence(1), 0.3, 0).partners
    device, sample = np.nonzero(partners != NO_PARTNER)
    assert len(device) > 0
    assert (partners[device, sample] != device).all()
    np.testing.assert_array_equal(partners[partners[device, sample], sample], device)


def test_one_of_three_equal_devices_is_alone():
    found = by_matching(evidence_of({(0, 0): 1e40}, [0, 0, 0]), 0.2, 0)
    np.testing.assert_allclose(found.probability, 2 / 3, atol=0.04)


def test_sure_pairs_trade_partners():
    ratios = {(0, 1): 1e40, (2, 3): 1e40, (0, 2): 1e40, (1, 3): 3e40}
    found = by_matching(evidence_of(ratios, range(4)), 0.2, 0)
    np.testing.assert_allclose(found.pair_probability, [0.25, 0.25, 0.75, 0.75], atol=0.07)


def test_the_share_is_learnt_from_the_evidence():
    twins = {(record, record): 1e12 for record in range(400)}
    found = by_matching(evidence_of(twins, [*range(1000), *range(400)]), 0.05, 0)
    assert found.second_phone_share == pytest.approx((400 + 5) / (1000 + 100), abs=0.005)


@pytest.mark.parametrize("seed", range(4))
def test_crowds_against_all_device_pairs(seed):
    evidence = random_evidence(seed)
    evidence = replace(evidence, log_ratio=25 * evidence.log_ratio)
    ratios = by_device(evidence, np.exp(np.minimum(evidence.log_ratio, 300)))
    usual = np.array([[max((100 + np.delete(row, other).sum()) / 106, 1) for other in range(8)] for row in ratios])
    found = discount_crowds(evidence)
    np.testing.assert_allclose(by_device(found, np.exp(found.log_ratio)), ratios / np.sqrt(usual) / np.sqrt(usual.T))


def test_a_full_bus_is_not_taken_for_twins():
    evidence = evidence_of({(0, 0): 1e30, (1, 1): 1e30}, [0] * 40 + [1, 1, *range(2, 300)])
    found = by_matching(discount_crowds(evidence), 0.1, 0).probability
    assert found[0] < 0.3
    assert found[40] > 0.99


def test_it_is_learnt_that_twins_use_different_operators():
    """Device 400 is equally like 401, on the other operator, and 402, on its own."""
    ratios = {(device, device + 1): 1e12 for device in range(0, 400, 2)} | {(400, 401): 1e6, (400, 402): 1e6}
    found = by_matching(evidence_of(ratios, range(1000)), 0.2, 0, Operators(np.arange(1000) % 2))
    np.testing.assert_allclose(found.pair_probability[-2:], [205 / 210, 5 / 210], atol=0.01)


def overstated(times):
    """Of 600 devices, 120 are twins. A right log L is Normal(±4.5, 3²), and is given so many `times` over."""
    generator = np.random.default_rng(0)
    first, second = np.triu_indices(600, 1)
    is_twin = (first < 120) & (first % 2 == 0) & (second == first + 1)
    log_ratio = generator.normal(np.where(is_twin, 4.5, -4.5), 3)
    kept = log_ratio > 0
    return Evidence(np.column_stack([first, second])[kept], times * log_ratio[kept], np.arange(600))


@pytest.mark.parametrize("times", [2, 5])
def test_overstated_evidence_is_found_out_and_makes_no_extra_twins(times):
    evidence, share = overstated(times), 60 / 540
    power = least_power(evidence)
    assert 0.7 < power * times < 1.1
    assert by_matching(evidence, share, 0).probability.sum() / 2 > 2 * 60
    assert by_matching(evidence, share, 0, least_power=power).probability.sum() / 2 == pytest.approx(60, abs=20)


def test_credible_evidence_and_the_prior_both_have_their_say():
    evidence, share = overstated(2), 60 / 540
    power = least_power(evidence)
    by_prior, by_evidence, by_both = (
        (by_matching(evidence, share, 0, **options).partners != NO_PARTNER).sum(axis=0) / 2
        for options in ({"least_power": power}, {}, {"least_power": power, "is_credible": True})
    )
    assert by_both.min() < by_prior.mean() < by_both.mean() < by_evidence.mean() < by_both.max()


def weak_ring(candidates):
    """Each of 3,000 devices may be the twin of its 24 neighbours. Only a share of those pairs are `candidates`."""
    first = np.arange(3000).repeat(12)
    pairs = np.sort(np.column_stack([first, (first + np.tile(np.arange(1, 13), 3000)) % 3000]))
    kept = np.random.default_rng(0).random(len(pairs)) < candidates
    return Evidence(pairs[kept], np.full(kept.sum(), np.log(3000 / 24)), np.arange(3000))


def test_the_number_of_twins_allows_for_those_that_the_candidates_miss():
    """Of 3,000 devices 600 are twins. L is right and weak, and 3 in 10 pairs are no candidates."""
    twins = (by_matching(weak_ring(0.7), 300 / 2700, 0).partners != NO_PARTNER).sum(axis=0) / 2
    assert np.quantile(twins, 0.025) < 300 < np.quantile(twins, 0.975) < 450


def test_a_rougher_model_is_less_sure_of_the_number_of_twins():
    evidence = weak_ring(1)
    exact, rough = ((by_matching(evidence, 0.1, 0, misfit=m).partners != NO_PARTNER).sum(axis=0) for m in (1, 2.5))
    assert rough.std() > 1.3 * exact.std()


@pytest.mark.parametrize(("riders", "devices"), [(3, 60), (25, 1000)])
def test_one_car_or_bus_does_not_discredit_the_evidence(riders, devices):
    aboard = dict.fromkeys(combinations(range(riders), 2), 1e40)
    twins = {(first, first + 1): 1e20 for first in range(40, 60, 2)}
    assert least_power(evidence_of(aboard | twins, range(devices))) == 1


def test_evidence_is_not_weakened_where_it_gives_fewer_twins_than_the_prior():
    evidence = evidence_of({(first, first + 1): 1e4 for first in range(0, 20, 2)}, range(200))
    free, bound = (by_matching(evidence, 0.3, 0, least_power=power).probability for power in (0.1, 1))
    assert free == pytest.approx(bound)
