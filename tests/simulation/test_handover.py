from collections import Counter

import numpy as np
import pytest

from mndviz.radio.signal import appeal, strength
from mndviz.scenario.conditions import Conditions, Shadowing
from mndviz.scenario.events import EventCode
from mndviz.scenario.network import Antenna, Handover
from mndviz.simulation import handover
from mndviz.simulation.location_areas import with_location_areas
from mndviz.simulation.shadowing import ShadowField
from tests.simulation.configuration import ROUTINE, mast, positions_at, rows, simulated


def antenna(x, y=0, **more):
    return Antenna(id="1", operator="A", x=x, y=y, **{"path_loss_exponent": 3.5} | more)


def naive_events(scenario, hysteresis):
    truth, network = scenario.truth, scenario.network
    held, events = {}, []
    for instant, time in enumerate(scenario.clock.times):
        x, y = truth.x[truth.phone_owner, instant], truth.y[truth.phone_owner, instant]
        scores = [appeal(each, network.handover, x, y, strength(each, x, y)) for each in network.antennas]
        for phone, score in zip(truth.phone_ids, np.transpose(scores), strict=True):
            before = held.pop(phone, None)
            if before is not None:
                score[before] += hysteresis
            for cell in np.argsort(-score, kind="stable")[: np.isfinite(score).sum()]:
                if list(held.values()).count(cell) < network.antennas[cell].capacity:
                    held[phone] = cell
                    events.append((phone, time, cell, 2 if cell == before else 0, -1))
                    break
                events.append((phone, time, cell, 3, -1))
            if before is not None and held.get(phone) != before:
                events.append((phone, time, before, 1, -1))
    return events


@pytest.mark.parametrize(
    ("measure", "threshold", "hysteresis", "in_appeal"),
    [("strength", -72, 0, 0), ("strength", -72, 3, 3), ("quality", 0.985, 3, 0.6), ("power", 7e-11, 0, 0)],
)
def test_events_agree_with_a_slow_obvious_version(tmp_path, monkeypatch, measure, threshold, hysteresis, in_appeal):
    monkeypatch.setattr(handover, "_SCORES_AT_ONCE", 2000)
    antennas = [mast(x, y, maxconnections=12) for x in (1200, 2800) for y in (1200, 2800)]
    antennas.append(mast(2000, 2000, type="directional", direction=45, maxconnections=3))
    scenario = simulated(
        tmp_path, antennas=antennas, connection_type=measure, conn_threshold=threshold, hysteresis=hysteresis
    )
    assert set(scenario.events.code) == set(EventCode)
    assert Counter(map(tuple, rows(scenario.events))) == Counter(naive_events(scenario, in_appeal))


def test_hysteresis_delays_a_handover_until_the_lead_is_reached():
    x = np.arange(1.0, 1000)[:, None]
    service = handover.serve([antenna(0), antenna(1000)], Handover(), Conditions(hysteresis=6), x, 0 * x)
    ratio = 10 ** (6 / 35)
    assert x[service.serving == 1].min() == np.ceil(1000 * ratio / (1 + ratio))


def test_a_full_antenna_keeps_its_phone_and_the_next_best_takes_the_other():
    x = np.zeros((3, 2))
    antennas = [antenna(900), antenna(10, capacity=1), antenna(500)]
    service = handover.serve(antennas, Handover(), Conditions(), x, x)
    assert service.serving.tolist() == [[1, 2]] * 3
    assert service.refusals.T.tolist() == [[instant, 1, 1] for instant in range(3)]


@pytest.mark.parametrize(("technology", "width"), [("3G", 554), ("4G", 78.07)])
def test_timing_advance_is_the_ring_of_the_true_position(tmp_path, technology, width):
    scenario = simulated(tmp_path, event_type="cellIDTA", antennas=[mast(2000, 2000, network_type=technology)])
    x, y = positions_at(scenario, scenario.events)
    assert np.array_equal(scenario.events.timing_advance, np.hypot(x - 2000, y - 2000) // width)


def test_shadowing_has_its_spread_and_exponential_correlation():
    x, y = np.random.default_rng(0).uniform(-5000, 5000, (2, 2000))
    fields = [ShadowField(Shadowing(6, 200), antenna(100 * index), seed=1) for index in range(20)]
    gains = np.array([[field.at(x + lag, y) for field in fields] for lag in (0, 50, 200, 800)])
    assert gains[0].std() == pytest.approx(6, rel=0.03)
    assert np.corrcoef(gains.reshape(4, -1))[0, 1:] == pytest.approx(np.exp([-0.25, -1, -4]), abs=0.04)
    assert abs(np.corrcoef(gains[0, :10].ravel(), gains[0, 10:].ravel())[0, 1]) < 0.05
    same_mast = ShadowField(Shadowing(6, 200), antenna(0, directional=True), seed=1)
    assert np.array_equal(same_mast.at(x, y), gains[0, 0])


def test_shadowing_adds_handovers_and_hysteresis_removes_them(tmp_path):
    shadowing = {"sd": 6, "distance": 100}
    plain, shadowed, damped = (
        (simulated(tmp_path, **changes).events.code == EventCode.DETACHED).sum()
        for changes in ({}, {"shadowing": shadowing}, {"shadowing": shadowing, "hysteresis": 8})
    )
    assert shadowed > 2 * plain and shadowed > 2 * damped


def test_calls_follow_the_hour_and_the_region(tmp_path):
    calls = {"per_hour": 0.5, "hour_factors": "0 " * 6 + "1 " * 18, "region": {"code": 1, "factor": 3}}
    every, sparse = (simulated(tmp_path, **ROUTINE, calls=choice) for choice in (None, calls))
    assert set(map(tuple, rows(sparse.events))) < set(map(tuple, rows(every.events.serving())))
    assert sparse.events.time.min() == (sparse.events.time % 86_400).min() == 6 * 3600

    def by_place(events):
        by_day = events.where(events.time % 86_400 >= 6 * 3600)
        return np.bincount(every.regions.locate(*positions_at(every, by_day)) == 0)

    shares = by_place(sparse.events) / by_place(every.events.serving())
    assert shares == pytest.approx(1 - np.exp([-0.25, -0.75]), abs=0.02)


def test_area_updates_log_each_change_of_location_area(tmp_path):
    every, updates = (
        simulated(tmp_path, location_areas=2, calls=calls) for calls in (None, {"per_hour": 0, "area_updates": True})
    )
    served = every.events.serving()
    area = np.array([each.location_area for each in every.network.antennas])[served.cell]
    changes = np.r_[True, (area[1:] != area[:-1]) | (np.diff(served.device) != 0)]
    assert changes.sum() > len(served.device_ids)
    assert rows(updates.events) == rows(served.where(changes))


def test_location_areas_are_compact_keep_masts_whole_and_respect_given_ones():
    antennas = (*(antenna(x) for x in (0, 900, 100, 100, 500, 1000, 600)), antenna(50, location_area="port"))
    areas = [each.location_area for each in with_location_areas(antennas, 3)]
    assert areas == ["A-1", "A-3", "A-1", "A-1", "A-2", "A-3", "A-2", "port"]
