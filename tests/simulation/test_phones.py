import numpy as np
import pytest

from tests.simulation.configuration import mast, operator, phones_per_person, simulated

CROWD = {"persons": {"num_persons": 20_000}, "end_time": 10}


@pytest.mark.parametrize(
    ("operators", "shares"),
    [("A", [0.65, 0.2975, 0.0525]), ("AB", [0.440, 0.428, 0.132])],
)
def test_shares_of_persons_with_none_one_and_two(tmp_path, operators, shares):
    scenario = simulated(
        tmp_path,
        mno=[operator(name, 0.35) for name in operators],
        prob_sec_mobile_phone=0.15,
        antennas=[mast(2000, 2000, mno_name=name, attenuationfactor=3) for name in operators],
        **CROWD,
    )
    assert np.bincount(phones_per_person(scenario)) / 20_000 == pytest.approx(shares, abs=0.01)
    assert scenario.second_phone_share == pytest.approx(shares[2] / (1 - shares[0]), abs=0.003)
    assert np.array_equal(scenario.events.cell, scenario.truth.phone_operator)


def test_one_counter_numbers_persons_and_their_phones(tmp_path):
    truth = simulated(tmp_path).truth
    ids = np.sort(np.concatenate([truth.person_ids, truth.phone_ids]))
    assert np.array_equal(ids, 1 + 4 + np.arange(len(ids)))
    assert set(truth.phone_ids - truth.person_ids[truth.phone_owner]) == {1, 2}


def test_market_shares_vary_by_region(tmp_path):
    mno = operator("A", 0.2, region=[{"code": 5, "prob_mobile_phone": 0.9}])
    scenario = simulated(tmp_path, mno=mno, **CROWD)
    is_central = scenario.regions.locate(scenario.truth.x[:, 0], scenario.truth.y[:, 0]) == 4
    owns = phones_per_person(scenario) > 0
    assert [owns[is_central].mean(), owns[~is_central].mean()] == pytest.approx([0.9, 0.2], abs=0.02)


def test_the_register_has_the_bias_and_noise_asked_for(tmp_path):
    exact, biased, noisy = (
        simulated(tmp_path, register=error, **CROWD).register for error in (None, {"bias": 0.2}, {"noise": 0.1})
    )
    assert exact.persons.sum() == 20_000
    assert biased.persons == pytest.approx(1.2 * exact.persons, abs=0.5)
    assert biased.persons * biased.rate == pytest.approx(exact.persons * exact.rate)
    assert 0.04 < np.log(noisy.persons / exact.persons).std() < 0.2
