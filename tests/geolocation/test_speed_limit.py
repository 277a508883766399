"""The speed limit that events suggest."""

import numpy as np
import pytest

from mndviz.geolocation.speed_limit import FASTEST, estimate_speed_limit
from tests.support.chains import exactly, toy_emission


def travelling(seconds_per_tile):
    return [second // seconds_per_tile for second in range(200)]


@pytest.mark.parametrize("seconds_per_tile", [4, 10, 25])
def test_the_limit_is_a_little_above_the_fastest_device(seconds_per_tile):
    limit = estimate_speed_limit(toy_emission(exactly(1, 50), [travelling(seconds_per_tile), travelling(100), [0]]))
    assert 1 < limit / (100 / seconds_per_tile) < 2


def test_one_faulty_device_does_not_set_the_limit():
    sound = [travelling(10)] * 100
    limits = [estimate_speed_limit(toy_emission(exactly(1, 50), devices)) for devices in (sound, [*sound, [0, 49]])]
    assert limits[0] == limits[1]


def test_the_limit_is_bounded():
    assert estimate_speed_limit(toy_emission(exactly(1, 50), [[0, 49]])) == FASTEST


@pytest.mark.parametrize("sequence", [[None], [0], [0, 1] * 10])
def test_switching_between_overlapping_cells_proves_no_move(sequence):
    overlapping = np.array([[[1, 1, 1, 0]], [[0, 1, 1, 1]]])
    assert estimate_speed_limit(toy_emission(overlapping, [sequence])) == 0
