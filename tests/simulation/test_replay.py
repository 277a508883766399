from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import mndviz
from mndviz.runtime.bundled import bundled_scenarios
from mndviz.scenario.scenario import count_at_start, register_from_truth
from mndviz.simulation.replay import replay
from tests.simulation.configuration import mast, rows, simulated

bundled = cache(mndviz.load_scenario)


def edited(network, cells, **changes):
    antennas = [
        each.model_copy(update=changes) if cell in cells else each for cell, each in enumerate(network.antennas)
    ]
    return network.model_copy(update={"antennas": tuple(antennas)})


@pytest.mark.parametrize("name", bundled_scenarios())
def test_an_unchanged_network_gives_the_same_events(name):
    scenario = bundled(name)
    again = replay(scenario, scenario.network)
    assert again.truth is scenario.truth
    assert rows(again.events) == rows(scenario.events)
    assert np.array_equal(again.register.rate, scenario.register.rate)


@pytest.mark.parametrize("name", ["town", "calls"])
def test_switching_an_antenna_off_moves_only_its_own_events(name):
    scenario = bundled(name)
    before = scenario.events.serving()
    busiest = np.bincount(before.cell).argmax()
    after = replay(scenario, edited(scenario.network, [busiest], active=False)).events.serving()
    assert np.array_equal(after.time, before.time)
    assert np.array_equal(after.cell != before.cell, before.cell == busiest)


def test_a_new_antenna_finds_unseen_phones_and_the_rates_follow(tmp_path):
    scenario = simulated(tmp_path, antennas=[mast(500, 500)], persons={"num_persons": 1000})
    first = scenario.network.antennas[0]
    added = first.model_copy(update={"id": "new", "x": 2000, "y": 2000, "power": 100})
    wider = replay(scenario, scenario.network.model_copy(update={"antennas": (first, added)}))
    assert len(scenario.events.device_ids) < len(wider.events.device_ids) == len(wider.truth.phone_ids)
    assert np.array_equal(wider.register.persons, scenario.register.persons)
    expected = register_from_truth(wider.truth, wider.events, wider.regions).rate
    had_devices = count_at_start(scenario.truth, scenario.events, scenario.regions)[1] > 0
    assert wider.register.rate[had_devices] == pytest.approx(expected[had_devices])
    assert wider.register.rate == pytest.approx(expected, abs=0.05)


def test_refusals_give_the_reason():
    town = bundled("town")
    with pytest.raises(mndviz.InputError, match="no true positions"):
        replay(replace(town, truth=None), town.network)
    with pytest.raises(mndviz.InputError, match="no phone is ever in range"):
        replay(town, edited(town.network, range(70), active=False))
