"""Stays."""

import numpy as np

from mndviz.filtering.stays import find_stays
from mndviz.geolocation.paths import Paths
from mndviz.scenario.clock import Clock


def stays_of(*xs, radius=500, duration=20):
    x = np.array(xs, float)
    return find_stays(Paths(x, 0 * x), Clock(100, 10, x.shape[1]), 1, radius, duration)


def test_slow_spells_that_last_are_stays():
    found = stays_of([0, 3, 6, 100, 200, 200, 300, 300, 300], [300] * 9)
    assert found.table.to_numpy().tolist() == [[0, 100, 120, 3, 0], [0, 160, 180, 300, 0], [1, 100, 180, 300, 0]]
    assert found.is_staying[0].tolist() == [True] * 3 + [False] * 3 + [True] * 3


def test_a_slow_drift_is_cut_by_the_radius():
    drift = 5 * np.arange(12)
    assert len(stays_of(drift).table) == 1
    assert stays_of(drift, radius=14).table.start.tolist() == [100, 150]


def test_a_single_point_is_no_stay():
    assert stays_of([0, 100, 200], duration=0).table.empty
    assert stays_of([0], duration=0).table.empty
