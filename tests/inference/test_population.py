"""Carrying the population through time."""

import numpy as np
import pytest

from mndviz.aggregation.tally import count_at_start
from mndviz.filtering.selection import Selection, everyone
from mndviz.inference.followers import share_out
from mndviz.inference.population import population_between, population_over_time, target_crowd
from mndviz.inference.start import Start
from mndviz.settings.counts import IntervalSettings
from tests.support.paths import one_each, paths_of, random_regions, sure_paths

INTERVAL = IntervalSettings()


def crowd_of(paths, undetected, flows, is_selected=None):
    devices, draws = paths.origin.shape
    weights, selection = one_each(devices, draws), everyone(devices) if is_selected is None else Selection(is_selected)
    missed = np.broadcast_to(np.reshape(undetected, (paths.regions, -1)), (paths.regions, draws))
    start = Start(count_at_start(paths, weights.persons), missed, None, None, ())
    return target_crowd(paths, weights, start, selection, flows, 0)


def means(paths, *arguments):
    return population_over_time(paths, crowd_of(paths, *arguments), INTERVAL).count("mean")


@pytest.mark.parametrize("flows", ["chained", "direct"])
def test_leavers_are_subtracted_once(flows):
    paths = sure_paths([[0, 0]] * 90 + [[0, 1]] * 10 + [[1, 0]] * 5, 2, 10)
    assert means(paths, [0, 0], flows)[:, 0].tolist() == [100, 95]


@pytest.mark.parametrize("flows", ["chained", "direct"])
def test_an_empty_origin_keeps_its_undetected(flows):
    assert means(sure_paths([[0, 1]], 3, 10), [4, 0, 7], flows)[:, 2].tolist() == [7, 7]


@pytest.mark.parametrize(("flows", "share"), [("chained", 0), ("direct", 0.5 / 2.5)])
def test_the_undetected_may_stay_where_all_the_detected_leave(flows, share):
    found = means(sure_paths([[0, 1]] * 2, 2, 10_000), [40, 0], flows)
    assert found[1] == pytest.approx([40 * share, 42 - 40 * share], abs=0.3)


@pytest.mark.parametrize(("flows", "expected"), [("chained", [333.33, 1666.67]), ("direct", [1000, 1000])])
def test_a_round_trip(flows, expected):
    paths = sure_paths([[0, 1, 0]] * 100 + [[1, 1, 1]] * 500, 2, 10)
    assert means(paths, [900, 500], flows)[2] == pytest.approx(expected, abs=0.01)
    matrix = population_between(paths, crowd_of(paths, [900, 500], flows), 0, 2, INTERVAL)[..., 0]
    np.testing.assert_allclose([matrix.sum(axis=1), matrix.sum(axis=0)], [[1000, 1000], expected], atol=0.01)


@pytest.mark.parametrize("flows", ["chained", "direct"])
def test_every_draw_keeps_its_people(flows):
    paths = paths_of(random_regions(0), 4)
    found = population_over_time(paths, crowd_of(paths, [3, 0, 50, 1000], flows), INTERVAL)
    np.testing.assert_allclose(found.draws.sum(axis=1), 7 + 1053, rtol=1e-6)
    assert flows == "chained" or not (found.draws % 1).any()


def test_followers_keep_their_origin_and_their_device():
    paths = paths_of(random_regions(1), 4)
    crowd, device = crowd_of(paths, [3, 0, 50, 1000], "direct").only, np.arange(7).repeat(30)
    counted = np.zeros((7, 30))
    for persons, draw in crowd.riders(paths):
        np.testing.assert_array_equal(paths.origin[device, draw], paths.origin.ravel())
        np.add.at(counted, (device, draw), persons)
    np.testing.assert_array_equal(counted, crowd.detected + crowd.followers)


def test_followers_do_not_multiply_the_noise_of_locations():
    """200 devices and 200 undetected people each end in either region, as if by the toss of a coin."""
    region = np.random.default_rng(0).integers(2, size=(200, 2, 2000)) * np.array([[0], [1]])
    paths = paths_of(region, 2)
    found = population_over_time(paths, crowd_of(paths, [200, 0], "direct"), INTERVAL)
    assert found.count("sd")[1, 0] ** 2 == pytest.approx(400 / 4, rel=0.2)


def test_followers_cover_independent_movers_and_copies_do_not():
    generator, origin = np.random.default_rng(0), np.arange(5).repeat(1000)
    direct, copied = [], []
    for _ in range(60):
        destination = (origin + generator.integers(1, 5, 5000) * (generator.random(5000) < 0.3)) % 5
        is_seen, true = generator.random(5000) < 0.3, np.bincount(destination)
        paths = sure_paths(np.column_stack([origin, destination])[is_seen], 5, 200)
        missed = generator.negative_binomial(np.bincount(origin[is_seen])[:, None] + 1, 0.3, (5, 200))
        for hits, flows in (direct, "direct"), (copied, "chained"):
            found = population_over_time(paths, crowd_of(paths, missed, flows), INTERVAL)
            hits.append((found.count("lower")[1] <= true) & (true <= found.count("upper")[1]))
    assert np.mean(direct) == pytest.approx(0.95, abs=0.03)
    assert np.mean(copied) == pytest.approx(0.84, abs=0.05)


@pytest.mark.parametrize("flows", ["chained", "direct"])
def test_a_target_population_keeps_its_share_and_its_own_movement(flows):
    paths, is_selected = sure_paths([[0, 1]] * 5 + [[0, 0]] * 15, 3, 4000), np.arange(20) < 5
    staying = 20 * 0.5 / 20.5 if flows == "direct" else 0
    expected = [[25, 0, 10], [staying, 25 - staying, 10]]
    np.testing.assert_allclose(means(paths, [80, 0, 40], flows, is_selected), expected, atol=0.5)
    assert not means(paths, [80, 0, 40], flows, np.zeros(20, bool)).any()


@pytest.mark.parametrize("people", [12, 5000])
def test_followers_are_dirichlet_multinomial(people):
    weights, draws = np.float32([1, 0.5, 0, 1, 1]), 20_000
    origin = np.tile(np.int16([[0], [0], [0], [0], [1]]), draws)
    undetected = np.tile([[people], [7], [3]], draws)
    followers, left = share_out(np.random.default_rng(0), origin, np.tile(weights[:, None], draws), undetected)
    share = weights[:4] / 2.5
    np.testing.assert_allclose(followers[:4].mean(axis=1), people * share, rtol=0.03)
    variance = people * share * (1 - share) * (people + 2.5) / 3.5
    np.testing.assert_allclose(followers[:4].var(axis=1), variance, rtol=0.05)
    assert (followers[4] == 7).all() and (left.T == [0, 0, 3]).all()
