"""The error of location that all devices share."""

import numpy as np
import pytest

from mndviz.aggregation.crowding import log_crowding
from mndviz.aggregation.detected import detected_between, detected_individuals
from mndviz.aggregation.region_paths import sample_region_paths
from mndviz.aggregation.tally import in_own_draw
from mndviz.aggregation.tilts import SharedError, deal_by_tilt, draw_tilts
from mndviz.geolocation.locations import locate
from mndviz.inference.followers import on_other_draws
from mndviz.scenario.sampling import FEW_DEVICES
from mndviz.settings.counts import IntervalSettings
from tests.support.chains import exactly, toy_model
from tests.support.paths import one_each, strip

EVEN = SharedError(1, np.zeros(2, np.float32))
EITHER, WEST = 0, 1


def between_two(events, devices, error, theta=(0, 0)):
    """Return the paths of equal devices on two tiles, each a region, and their counts."""
    model = toy_model([[[1, 1]], [[1, 0]]], [events] * devices, theta=theta)
    paths = sample_region_paths(model, strip([0, 1]), 400, 0, shared_error=error)
    return paths, detected_individuals(paths, one_each(devices, paths.origin.shape[1]), IntervalSettings())


def dealt(visited):
    paths = visited.shape[1]
    tilts = draw_tilts(SharedError(3, np.zeros(3, np.float32)), 3, paths, paths, 0)
    return deal_by_tilt(tilts, visited.astype(np.uint32), visited.astype(np.uint16), np.arange(paths), 123456789012345)


@pytest.mark.parametrize("draws", [10, 11, 400])
def test_a_device_keeps_all_its_moves(draws):
    visited = np.random.default_rng(0).integers(3, size=(12, draws))
    visited[[3, 4, 9]] = [[0], [2], [1]]
    found = dealt(visited)
    assert (found != visited).any()
    np.testing.assert_array_equal(np.sort(3 * found[:-1] + found[1:]), np.sort(3 * visited[:-1] + visited[1:]))


def test_a_doubt_that_returns_is_settled_alike():
    """Two nights in one phase, at a home that is in either of two regions."""
    visited = np.full((12, 400), 2)
    visited[[0, 2]] = np.arange(400) % 2
    found = dealt(visited)
    np.testing.assert_array_equal(found[0], found[2])


@pytest.mark.parametrize("devices", [400, FEW_DEVICES + 400])
@pytest.mark.parametrize(("crowding", "sd"), [(None, 0), ([0, 0], 0.2), ([0, 0.6], np.hypot(0.2, 3.5 * 0.3**2))])
def test_a_tilt_adds_the_square_of_the_variance(devices, crowding, sd):
    """Each device stays in one of two regions, at even odds. Their log odds then err by √2 sd."""
    _, found = between_two([EITHER] * 2, devices, crowding and SharedError(1, np.float32(crowding)))
    variance = devices / 4
    assert found.count("mean") == pytest.approx(np.full((2, 2), devices / 2), rel=0.01)
    assert found.count("sd")[1, 0] == pytest.approx(np.sqrt(variance + 2 * (sd * variance) ** 2), rel=0.2)
    assert (found.draws.sum(axis=1) == devices).all()


def test_intervals_hold_a_slightly_wrong_model_however_often_the_doubt_returns():
    """Thousands of devices are in doubt twenty times over, and the model has the odds wrong by a third each time."""
    devices, events = FEW_DEVICES + 400, [WEST, EITHER] * 20
    paths, found = between_two(events, devices, EVEN, theta=(0.2, 0))
    east = found.count("mean")[1::2, 1]
    for odds in (0.75 * east / (devices - east), east / (devices - east) / 0.75):
        true = devices * odds / (1 + odds)
        assert ((found.count("lower")[1::2, 1] < true) & (true < found.count("upper")[1::2, 1])).all()
    assert (found.count("sd")[::2] == 0).all()
    between = detected_between(paths, one_each(devices, 100), 1, 39, IntervalSettings())
    assert between[:, 1, 0].sum() == pytest.approx(east[-1])


def test_followers_share_the_tilt_but_not_the_path():
    paths, _ = between_two([WEST, EITHER], 3, EVEN, theta=(0.2, 0))
    own = in_own_draw(np.ones(paths.origin.shape, np.float32))
    for _, draw in on_other_draws(paths, np.ones(paths.origin.shape, np.float32), own.draw):
        assert (draw != own.draw).all()
        assert (draw % paths.period == own.draw % paths.period).mean() > 0.6


def test_a_crowd_is_uneven_and_a_few_devices_are_none():
    def contrast(west, east):
        model = toy_model(exactly(1, 2), [[0]] * west + [[1]] * east, theta=(0, 0))
        return -np.diff(log_crowding(model, locate(model), 0)).item()

    assert contrast(300, 300) == pytest.approx(0, abs=1e-6)
    assert contrast(400, 100) == pytest.approx(np.log(4), rel=0.1)
    assert contrast(4, 1) < 0.7 * np.log(4)


def test_the_number_of_unseen_moves_is_in_doubt_however_many_devices_make_them():
    def moves(error):
        paths, _ = between_two([WEST, *[EITHER] * 8, WEST], FEW_DEVICES, error, theta=(0.2, 0))
        return np.bincount(paths.mover % paths.draws)

    alone, shared = moves(None), moves(EVEN)
    assert shared.mean() == pytest.approx(alone.mean(), rel=0.01)
    assert alone.std() < 0.03 * alone.mean() and shared.std() > 0.15 * shared.mean()
