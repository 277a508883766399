"""When the track model has a device move in a long gap."""

import numpy as np
import pytest

from mndviz.geolocation.track.drift import NO_DRIFT
from mndviz.geolocation.track.trips import DEPARTURES, timetable_of
from tests.support.readings import readings_of

HOUR = 3600


def followed(time, place, outputs):
    """Return the filter's time at each output time and departure."""
    timetable = timetable_of(readings_of(time, place), outputs, NO_DRIFT)
    return timetable.times[timetable.at]


def test_short_gaps_are_left_to_the_filter():
    outputs = np.arange(0, 2400, 60)
    assert (followed([500, 1500, 1600], [0, 900, 900], outputs) == outputs[:, None]).all()


def test_a_device_stays_makes_one_trip_and_stays():
    """9 km take half an hour, at any time in five hours."""
    outputs = np.arange(0, 5 * HOUR + 1, 60)
    time = followed([0, 5 * HOUR], [0, 9000], outputs)
    assert (np.diff(time, axis=0) >= 0).all()
    assert ((time > 0) & (time < 5 * HOUR)).sum(axis=0) == pytest.approx(np.full(DEPARTURES, 30), abs=1)
    assert (time == 0).mean(axis=1) == pytest.approx((1 - outputs / (4.5 * HOUR)).clip(0), abs=1 / DEPARTURES)


def test_a_device_that_seldom_moves_probably_stays_after_its_last_reading():
    """It made a trip in 16 hours, so at most one in 8, and is silent for the last 2."""
    time = followed(np.arange(17) * HOUR, [0] * 8 + [5000] * 9, np.array([0, 18 * HOUR]))
    assert (time[-1] > 16 * HOUR).mean() == pytest.approx(2 / 8, abs=1 / DEPARTURES)


def test_each_gap_has_its_own_departure():
    outputs = np.arange(0, 9) * HOUR
    assert (
        timetable_of(readings_of([0, 9000, 9100, 9e4], [0, 1, 2, 3]), outputs, NO_DRIFT).gap.tolist()
        == [0] * 3 + [1] * 6
    )
