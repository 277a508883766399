"""The pairs and one_to_one methods, and the priors."""

from dataclasses import replace

import numpy as np
import pytest

from mndviz.duplicity.bayesian import by_all_partners, by_best_pair, no_duplicity, pair_prior, top_pairs
from mndviz.duplicity.matching import by_matching
from mndviz.duplicity.priors import share_from_count, with_subscribers
from mndviz.errors import InputError
from mndviz.formats.subscribers import read_subscribers
from mndviz.pipeline.stages import Stages
from mndviz.quality.classification import roc
from mndviz.scenario.subscribers import UNKNOWN, Subscribers
from mndviz.settings import Settings
from tests.support import outside
from tests.support.twins import by_device, evidence_of, random_evidence, town

METHODS = [by_best_pair, by_all_partners, lambda evidence, share: by_matching(evidence, share, 0)]


def ratios_of(evidence):
    return by_device(evidence, np.exp(evidence.log_ratio))


def test_the_reports_prior():
    prior = pair_prior(218, 186)
    assert (prior, prior / (1 - prior)) == pytest.approx((0.00135289, 0.00135473), abs=5e-9)


@pytest.mark.parametrize("seed", range(5))
def test_best_pair_against_all_device_pairs(seed):
    evidence = random_evidence(seed)
    odds = ratios_of(evidence) * 2 / (28 - 2)  # 8 devices and 6 owners make 2 of the 28 pairs twins
    found = by_best_pair(evidence, share_from_count(8, 6))
    np.testing.assert_allclose(by_device(evidence, found.pair_probability), odds / (1 + odds))
    np.testing.assert_allclose(found.probability, (odds / (1 + odds)).max(axis=1))


@pytest.mark.parametrize("seed", range(5))
def test_all_partners_against_all_device_pairs(seed):
    evidence, lone = random_evidence(seed), 0.8 / 1.2
    odds = (1 - lone) / (lone * 7) * ratios_of(evidence)
    shares = odds / (1 + odds.sum(axis=1, keepdims=True))
    found = by_all_partners(evidence, 0.2)
    np.testing.assert_allclose(found.probability, shares.sum(axis=1))
    np.testing.assert_allclose(by_device(evidence, found.pair_probability), np.minimum(shares, shares.T))


def test_one_to_one_agrees_with_the_authors_result():
    scenario = outside.scenario("essnet-report")
    theirs = outside.reference("published_duplicity").set_index("deviceID").dupP[scenario.events.device_ids].to_numpy()
    ours = Stages(scenario, Settings.preset("published")).duplicity.devices.probability
    assert np.mean((ours > 0.5) == (theirs > 0.5)) > 0.95
    assert np.abs(ours - theirs).mean() < 0.04


@pytest.mark.parametrize("method", METHODS)
def test_extreme_priors_and_no_pairs(method):
    evidence = evidence_of({(0, 1): 1e300}, [0, 1, 2])
    assert method(evidence, 0).probability.tolist() == [0, 0, 0]
    np.testing.assert_allclose(method(evidence, 1).probability, [1, 1, 0])
    assert method(evidence_of({}, [0]), 0.2).probability.tolist() == [0]


def test_top_pairs_are_pairs_of_devices_in_falling_order():
    found = by_all_partners(random_evidence(3), 0.2)
    matrix = by_device(found.evidence, found.pair_probability)
    pairs, probability = top_pairs(found, 100)
    assert sorted(pairs.tolist()) == np.argwhere(np.triu(matrix)).tolist()
    np.testing.assert_array_equal(probability, np.sort(matrix[tuple(pairs.T)])[::-1])
    np.testing.assert_array_equal(top_pairs(found, 3)[0], pairs[:3])
    assert top_pairs(no_duplicity(4), 3)[0].shape == (0, 2)


@pytest.mark.parametrize("owners", [108, 219])
def test_an_impossible_count_of_owners_is_refused(owners):
    with pytest.raises(InputError, match="from 109 to 218"):
        share_from_count(218, owners)


def test_an_external_count_replaces_the_share():
    devices = len(town().events.device_ids)
    found = Stages(town(), Settings().replace({"duplicity.owners": devices - 9})).duplicity.by_method("pairs")
    assert found.second_phone_share == pytest.approx(9 / (devices - 9))


@pytest.mark.parametrize("seed", range(5))
def test_groups_against_all_device_pairs(seed):
    evidence, group = random_evidence(seed), np.array([0, 0, 0, 1, 1, 2, UNKNOWN, UNKNOWN])
    lift = np.ones((8, 8))
    lift[:6, :6] = 0
    lift[:3, :3], lift[3:5, 3:5] = 5 / 2, 5 / 1
    np.testing.assert_allclose(ratios_of(with_subscribers(evidence, Subscribers(group))), ratios_of(evidence) * lift)


def test_unknown_groups_change_nothing():
    evidence = random_evidence(0)
    found = with_subscribers(evidence, Subscribers(np.full(8, UNKNOWN)))
    np.testing.assert_allclose(ratios_of(found), ratios_of(evidence))


def test_reading_subscribers(tmp_path):
    ids, path = np.array([3, 5, 8, 9]), tmp_path / "subscribers.csv"
    assert read_subscribers(tmp_path, ids) is None
    path.write_text("Device;Group\n9;north\n5;\n3;north\n77;south\n")
    group = read_subscribers(tmp_path, ids).group
    assert group[0] == group[3] != UNKNOWN == group[1] == group[2]
    for rows, complaint in [("3,a\n3,b", "line 3: device '3' is repeated"), ("4,a", "none of its devices")]:
        path.write_text(f"device,group\n{rows}\n")
        with pytest.raises(InputError, match=complaint):
            read_subscribers(tmp_path, ids)


@pytest.mark.parametrize("method", ["pairs", "one_to_one", "trajectory", "matching"])
def test_every_method_finds_the_towns_twins(method):
    run = Stages(town(), Settings())
    assert roc(run.duplicity.by_method(method).probability, run.quality.known.has_twin).area > 0.85


@pytest.mark.parametrize("method", ["pairs", "one_to_one", "trajectory", "matching"])
def test_customer_records_clear_the_lone_devices(method):
    known = Stages(town(), Settings()).quality.known
    run = Stages(replace(town(), subscribers=Subscribers(known.owner)), Settings())
    assert not run.duplicity.by_method(method).probability[~known.has_twin].any()
    assert run.duplicity.by_method(method).probability[known.has_twin].mean() > 0.95
    assert (
        run.under({"duplicity.use_subscribers": False}).duplicity.by_method(method).probability[~known.has_twin].any()
    )
