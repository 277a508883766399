"""Our simulator against runs of the ESSnet simulator."""

import shutil

import numpy as np
import pandas as pd
import pytest
from lxml import etree
from scipy import stats

import mndviz
from mndviz.simulation.replay import replay
from tests.simulation.configuration import phones_per_person, speeds
from tests.support import outside

SATURATED = {"commute-manhattan", "manhattan-saturated"}
CONFIGURATIONS = [f"v1.3-dataset{number}" for number in range(1, 8)] + [
    f"v2020-dataset{number}" for number in range(1, 5)
]


def served(events):
    events = events.serving()
    index = [events.device_ids[events.device], events.time]
    return pd.DataFrame({"cell": events.cell, "ring": events.timing_advance}, index)


@pytest.mark.parametrize("name", sorted(set(outside.RUNS) - SATURATED - {"essnet-report-wrong-heights"}))
def test_true_paths_give_the_logged_antenna_and_timing_advance(name):
    scenario = outside.scenario(name)
    logged = served(scenario.events)
    ours = served(replay(scenario, scenario.network).events).reindex(logged.index)
    agrees = ours.cell == logged.cell
    assert agrees.mean() >= 0.99
    assert (ours.ring == logged.ring)[agrees].all()


def resimulated(name, folder):
    """Simulate the run's configuration with 2,000 persons."""
    for path in outside.folder(name).glob("*.*"):
        shutil.copyfile(path, folder / path.name)
    persons, simulation = (etree.parse(folder / f"{root}.xml") for root in ("persons", "simulation"))
    persons.find("num_persons").text = "2000"
    # There, these are the squared semi-axes of an ellipse; here, standard deviations.
    for sd in simulation.xpath("//work/*[contains(name(), '_sd')] | //anchor_point/*[contains(name(), '_sd')]"):
        sd.text = str((float(sd.text) / 6) ** 0.5)
    persons.write(folder / "persons.xml")
    simulation.write(folder / "simulation.xml")
    return mndviz.load_scenario(folder)


@pytest.mark.parametrize("name", sorted(set(outside.RUNS) - {"essnet-report", "essnet-report-wrong-heights"}))
def test_speeds_pauses_and_phones_match_in_distribution(name, tmp_path):
    theirs, ours = outside.scenario(name), resimulated(name, tmp_path)
    # Their Manhattan model freezes some persons for good; ours does not.
    their_speed, our_speed = (speed[speed.any(axis=1)] for speed in map(speeds, (theirs, ours)))
    # Persons are the independent units, so the allowance shrinks with the root of their number.
    allowance = 0.5 / len(their_speed) ** 0.5
    assert (our_speed == 0).mean() == pytest.approx((their_speed == 0).mean(), abs=allowance + 0.01)
    distance = stats.wasserstein_distance(their_speed[their_speed > 0], our_speed[our_speed > 0])
    assert distance / their_speed[their_speed > 0].mean() < 0.15
    their_phones, our_phones = (np.bincount(phones_per_person(run), minlength=3) for run in (theirs, ours))
    assert stats.chi2_contingency([their_phones, our_phones]).pvalue > 0.01


@pytest.mark.parametrize("name", CONFIGURATIONS)
def test_every_example_configuration_simulates_inside_its_map(name):
    scenario = mndviz.load_scenario(outside.folder(f"configs/{name}"))
    west, south, east, north = scenario.territory.bounds
    truth = scenario.truth
    assert ((west <= truth.x) & (truth.x <= east) & (south <= truth.y) & (truth.y <= north)).all()
    assert len(scenario.events.serving()) > 0.5 * len(scenario.events.device_ids) * scenario.clock.count
