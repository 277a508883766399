"""The movement that the devices of the track model have in common."""

import numpy as np
import pytest

from mndviz.geolocation.track.drift import learn_drift
from mndviz.geolocation.track.kalman import Pace
from tests.support.readings import NOISE, readings_of

PACE, OUTPUTS = Pace(1.0, 200.0), np.arange(0, 3001, 500)


def there_and_back(time):
    return 1 - np.abs(time / 1500 - 1)


def crowd(devices, carried, events=6):
    """Return readings at random times, of devices that start anywhere and are `carried(start, time)`."""
    random = np.random.default_rng(0)
    start = random.normal(0, 3000, (devices, 2)).view(complex)
    time = np.sort(random.uniform(0, 3000, (devices, events)))
    place = start + carried(start, time) + random.normal(0, NOISE, (devices, 2 * events)).view(complex)
    return readings_of(time, place)


def way(drift, own):
    carried = drift.carry(own, PACE, OUTPUTS)
    found = np.interp(OUTPUTS, own.time, carried.at_readings) + carried.detour
    return found - found[0]


def test_a_device_seen_once_goes_with_the_crowd():
    """The prior rounds the sharp turn off a little."""
    drift = learn_drift(crowd(2000, lambda _, time: (2000 + 1000j) * there_and_back(time)), PACE)
    assert way(drift, readings_of([700], [0])) == pytest.approx((2000 + 1000j) * there_and_back(OUTPUTS), abs=200)


@pytest.mark.parametrize("place", [3000, -3000j])
def test_a_crowd_gathers_from_all_sides(place):
    """It closes in by 40%, so on average it is at 80% of its distance at the start."""
    drift = learn_drift(crowd(2000, lambda start, time: -0.4 * start * there_and_back(time)), PACE)
    assert way(drift, readings_of([700], [place])) == pytest.approx(-0.5 * place * there_and_back(OUTPUTS), abs=200)


def test_those_who_are_seen_to_stay_are_not_carried():
    drift = learn_drift(crowd(2000, lambda start, time: 4000 * (start.imag % 2 < 1) * there_and_back(time)), PACE)
    staying, going = (readings_of(OUTPUTS[:4], size * there_and_back(OUTPUTS[:4])) for size in (0, 4000))
    assert drift.variation == pytest.approx(1, abs=0.3)
    assert abs(way(drift, staying)[3]) < 400
    assert 3400 < way(drift, going)[3].real < 4000
    doubt = drift.carry(going, PACE, OUTPUTS).variance
    assert doubt[:4].max() == 0 < doubt[4] < doubt[6]


def test_devices_that_go_their_own_ways_have_next_to_no_drift():
    readings = crowd(200, lambda start, time: np.exp(1j * start.real) * time / 2)
    assert np.abs(way(learn_drift(readings, PACE), readings_of([700], [3000]))).max() < 100


@pytest.mark.parametrize(("devices", "events"), [(1, 500), (50, 1), (0, 3)])
def test_one_device_or_single_readings_show_no_drift(devices, events):
    drift = learn_drift(crowd(devices, lambda _, time: 5 * time, events), PACE)
    assert np.abs(way(drift, readings_of([700], [3000]))).max() < 1e-6


def test_trips_are_made_while_the_crowd_moves():
    drift = learn_drift(crowd(2000, lambda _, time: 3000 * ((time - 2000) / 500).clip(0, 1)), PACE)
    moments = drift.moments(np.array([0.0, -9000]), np.array([3000.0, -1000]), np.array([0.1, 0.9]))
    assert 1900 < moments[0, 0] < moments[1, 0] < 2600
    assert moments[:, 1] == pytest.approx([-8200, -1800])
