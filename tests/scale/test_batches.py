"""Sums over batches of devices whose draws share a few paths."""

from dataclasses import replace

import numpy as np
import pytest

from mndviz.aggregation import batches
from mndviz.aggregation.detected import detected_between, detected_individuals
from mndviz.aggregation.region_paths import Sharing, sample_region_paths
from mndviz.aggregation.weights import whole_weights
from mndviz.duplicity.bayesian import Duplicity
from mndviz.filtering.selection import Selection, everyone
from mndviz.geolocation import locations
from mndviz.inference.population import population_between, population_over_time, target_crowd
from mndviz.inference.start import Start
from mndviz.scenario import sampling
from mndviz.settings.counts import IntervalSettings
from tests.aggregation.test_counts import wandering_model
from tests.support.paths import one_each, paths_of, random_regions, strip

INTERVAL = IntervalSettings()


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "PATHS_PER_BATCH", 20_000)


def shared(region, regions, draws, seed=0):
    return replace(paths_of(region, regions), sharing=Sharing(draws, seed))


def dealt_out(paths):
    """Return every device's region in every draw, (devices, times, draws)."""
    parts = batches._map_batches(paths, lambda batch: [batch.paths.regions_at(time) for time in range(paths.times)])
    return np.concatenate(list(parts), axis=1).transpose(1, 0, 2)


def crowd_of(paths, undetected, flows, selection=None):
    weights = one_each(*paths.origin.shape)
    start = Start(None, np.repeat(np.array(undetected)[:, None], paths.draws, axis=1), None, None, ())
    return target_crowd(paths, weights, start, selection or everyone(len(paths.origin)), flows, 0)


def test_each_round_of_draws_holds_each_whole_path_once():
    region = random_regions(0, devices=150, draws=30)
    rounds = dealt_out(shared(region, 4, 300)).reshape(150, 5, 10, 30)
    code = 4 ** np.arange(5)
    assert (np.sort(np.einsum("dtrk,t->drk", rounds, code)) == np.sort(code @ region)[:, None]).all()


@pytest.mark.parametrize("draws", [300, 317])
def test_batches_add_up_to_what_one_would_give(draws):
    paths = shared(random_regions(1, devices=150, draws=30), 4, draws)
    weights = replace(one_each(150, 30), persons=np.random.default_rng(0).integers(3, size=(150, 30)).astype("f"))
    whole, wide = paths_of(dealt_out(paths), 4), replace(weights, persons=weights.persons[:, np.arange(draws) % 30])
    found, expected = detected_individuals(paths, weights, INTERVAL), detected_individuals(whole, wide, INTERVAL)
    np.testing.assert_array_equal(found.draws, expected.draws)
    np.testing.assert_array_equal(found.flows, expected.flows)
    np.testing.assert_array_equal(
        detected_between(paths, weights, 1, 4, INTERVAL), detected_between(whole, wide, 1, 4, INTERVAL)
    )


def test_a_hundred_paths_give_nearly_the_exact_spread_and_coverage():
    """Each device is in region 1 with a chance of its own at each time, and the truth is one more such path."""
    generator, chance = np.random.default_rng(0), np.random.default_rng(1).random((200, 400, 1))
    paths = shared((generator.random((200, 400, sampling.SAMPLES_OF_MANY)) < chance).astype(np.int8), 2, 1000)
    found = detected_individuals(paths, one_each(*paths.origin.shape), INTERVAL)
    exact_sd = np.sqrt((chance * (1 - chance)).sum(axis=0)).ravel()
    assert (found.count("sd")[:, 1] / exact_sd).mean() == pytest.approx(0.995, abs=0.005)
    assert ((found.count("mean")[:, 1] - chance.sum(axis=0).ravel()) / exact_sd).std() == pytest.approx(0.1, abs=0.015)
    # As many distinct outcomes as draws, not as paths.
    assert np.unique(found.draws[:, 1], axis=1).shape[1] == 1000
    true = (generator.random((200, 400, 200)) < chance).sum(axis=0)
    is_covered = (found.count("lower")[:, 1:] <= true) & (true <= found.count("upper")[:, 1:])
    assert 0.945 < is_covered.mean() < 0.965  # whole numbers widen an interval a little


def test_twins_in_different_batches_count_once_in_every_draw():
    partners = np.arange(150)[::-1, None]
    weights = whole_weights(Duplicity(np.ones(150), None, None, 1, partners), 30, 0)
    found = detected_individuals(shared(random_regions(2, devices=150, draws=30), 4, 300), weights, INTERVAL)
    assert (found.draws.sum(axis=1) == 75).all()


@pytest.mark.parametrize("flows", ["chained", "direct"])
@pytest.mark.parametrize("is_targeted", [False, True])
def test_the_population_has_the_law_that_one_batch_would_give(flows, is_targeted):
    region = np.sort(random_regions(3, devices=60, draws=50), axis=0)  # batches differ, and nobody is in region 4
    paths, missed = shared(region, 5, 4000), [3, 0, 50, 1000, 70]
    selection, whole = Selection(np.arange(60) % 3 > 0) if is_targeted else None, paths_of(dealt_out(paths), 5)
    crowd, one_crowd = crowd_of(paths, missed, flows, selection), crowd_of(whole, missed, flows, selection)
    found, expected = population_over_time(paths, crowd, INTERVAL), population_over_time(whole, one_crowd, INTERVAL)
    np.testing.assert_allclose(found.count("mean"), expected.count("mean"), rtol=0.02, atol=0.5)
    # Where 1,000 follow a few the tails are heavy, and the sd varies by 8% from seed to seed.
    np.testing.assert_allclose(found.count("sd"), expected.count("sd"), rtol=0.15, atol=0.5)
    between = population_between(paths, crowd, 0, 3, INTERVAL)[..., 0]
    np.testing.assert_allclose([between.sum(axis=1), between.sum(axis=0)], found.count("mean")[[0, 3]], rtol=1e-4)
    if not is_targeted:
        np.testing.assert_allclose(found.draws.sum(axis=1), 60 + sum(missed), rtol=1e-6)


def test_only_many_devices_share_paths(monkeypatch):
    model, regions = wandering_model(12), strip([0, 0, 0, 1, 1, 1])
    assert sample_region_paths(model, regions, 1000, 0).origin.shape == (12, 1000)
    monkeypatch.setattr(sampling, "FEW_DEVICES", 11)
    paths = sample_region_paths(model, regions, 1000, 0)
    assert (paths.origin.shape, paths.draws) == ((12, 100), 1000)
    assert sample_region_paths(model, regions, 40, 0).sharing is None


def test_thinned_starts_keep_their_sum(monkeypatch):
    model = wandering_model(200)
    whole = locations.locate(model).at_start
    monkeypatch.setattr(locations, "FEW_DEVICES", 1)
    thinned = locations.locate(model).at_start
    np.testing.assert_allclose(thinned.sum(axis=1), 1)
    np.testing.assert_allclose(thinned.mean(axis=0), whole.mean(axis=0), atol=0.004)
    assert 0 < abs(thinned - whole).max() <= 1 / 32
