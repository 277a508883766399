"""Counts of detected individuals against exact distributions."""

import numpy as np
import pytest
from scipy import stats

from mndviz.aggregation.detected import detected_between, detected_by_tile, detected_individuals
from mndviz.aggregation.region_paths import sample_region_paths
from mndviz.aggregation.summary import summarise
from mndviz.aggregation.weights import half_weights, of_selected, whole_weights
from mndviz.duplicity.bayesian import NO_PARTNER, Duplicity
from mndviz.errors import InputError
from mndviz.filtering.selection import Selection
from mndviz.settings.counts import IntervalSettings
from tests.support.chains import toy_model
from tests.support.paths import one_each, strip

INTERVAL, DRAWS = IntervalSettings(), 30_000


def duplicity_of(probability, partners=None):
    return Duplicity(np.array(probability, float), None, None, 0, partners)


def wandering_model(devices=12):
    generator = np.random.default_rng(0)
    return toy_model(generator.random((5, 1, 6)) ** 3, generator.integers(5, size=(devices, 4)).tolist(), (0.2, 0))


def marginals_of(model):
    records = model.records.of_device
    return model.marginals(records).toarray().reshape(len(records), -1, model.grid.size)


def assert_same_distribution(found, exact):
    counts, probability = found
    np.testing.assert_allclose(probability, exact(counts), atol=0.01)
    assert exact(counts).sum() > 0.999


def test_counts_are_poisson_binomial():
    model, zone = wandering_model(), [0, 0, 1, 1, 1, 2]
    found = detected_individuals(sample_region_paths(model, strip(zone), DRAWS, 0), one_each(12, DRAWS), INTERVAL)
    chances = marginals_of(model) @ np.eye(3)[zone]
    for time, region in np.ndindex(4, 3):
        assert_same_distribution(found.distribution(time, region), stats.poisson_binom(chances[:, time, region]).pmf)


def test_half_weights_give_the_exact_distribution_in_halves():
    model, twin = wandering_model(), np.linspace(0, 1, 12)
    paths = sample_region_paths(model, strip([0, 0, 0, 1, 1, 1]), DRAWS, 0)
    found = detected_individuals(paths, half_weights(duplicity_of(twin), DRAWS, 0), INTERVAL)
    exact = np.ones(1)
    for inside, chance in zip(marginals_of(model)[:, 2, :3].sum(axis=1), twin, strict=True):
        exact = np.convolve(exact, [1 - inside, inside * chance, inside * (1 - chance)])
    assert_same_distribution(found.distribution(2, 0), lambda counts: exact[(2 * counts).astype(int)])


@pytest.mark.parametrize(
    ("weigh", "is_matched", "twin", "variance"),
    [
        (half_weights, False, 1, 0.125),
        (half_weights, False, 0.5, 0.34375),
        (whole_weights, True, 1, 0.25),
        (whole_weights, True, 0.5, 0.4375),
        (whole_weights, False, 1, 0.375),
        (whole_weights, False, 0.5, 0.46875),
    ],
)
def test_variance_of_one_pair(weigh, is_matched, twin, variance):
    model = toy_model([[[1, 1]]], [[0], [0]], model="static")
    partners = np.array([[1, 1 if twin == 1 else NO_PARTNER], [0, 0 if twin == 1 else NO_PARTNER]])
    weights = weigh(duplicity_of([twin, twin], partners if is_matched else None), DRAWS, 0)
    drawn = detected_individuals(sample_region_paths(model, strip([0, 1]), DRAWS, 0), weights, INTERVAL).draws[0, 0]
    assert (drawn.mean(), drawn.var()) == pytest.approx((1 - twin / 2, variance), abs=0.012)
    assert not (drawn % weights.unit).any()
    by_tile = detected_by_tile(model, weights, (0,))
    assert (by_tile.mean[0, 0, 0], by_tile.sd[0, 0, 0] ** 2) == pytest.approx((1 - twin / 2, variance))


def test_tile_moments_against_draws():
    model, selection = wandering_model(40), Selection(np.arange(40) % 3 > 1, probability=np.arange(40) % 3 / 2)
    weights = of_selected(half_weights(duplicity_of(np.linspace(0, 1, 40)), DRAWS, 0), selection)
    drawn = detected_individuals(sample_region_paths(model, strip(range(6)), DRAWS, 0), weights, INTERVAL)
    found = detected_by_tile(model, weights, (3, 1))
    np.testing.assert_allclose(found.mean[:, 0], drawn.count("mean")[[3, 1]], atol=0.03)
    np.testing.assert_allclose(found.sd[:, 0], drawn.count("sd")[[3, 1]], atol=0.03)
    with pytest.raises(InputError, match="no output time number 4"):
        detected_by_tile(model, weights, (4,))


def test_expected_flows_are_the_joint_not_the_conditional():
    model = toy_model([[[1, 1]]], [[0, 0]], theta=(0.1, 0), prior=[[0.8, 0.2]])
    paths, weights = sample_region_paths(model, strip([0, 1]), DRAWS, 0), one_each(1, DRAWS)
    np.testing.assert_allclose(
        detected_individuals(paths, weights, INTERVAL).flows[:, 0], [0.72, 0.08, 0.02, 0.18], atol=0.008
    )
    np.testing.assert_allclose(
        detected_between(paths, weights, 0, 1, INTERVAL)[..., 0], [[0.72, 0.08], [0.02, 0.18]], atol=0.008
    )


def test_region_paths_against_the_joint_of_distant_times():
    model, zone = wandering_model(1), [0, 0, 1, 1, 1, 2]
    found = detected_between(sample_region_paths(model, strip(zone), DRAWS, 0), one_each(1, DRAWS), 0, 3, INTERVAL)
    member = np.eye(3)[zone]
    np.testing.assert_allclose(found[..., 0], member.T @ model.joint(0, 0, 3).toarray() @ member, atol=0.01)


def test_a_shared_tile_is_split_by_area_and_standing_still_is_no_move():
    model = toy_model([[[1]]], [[0, 0, 0]])
    paths = sample_region_paths(model, strip([0, 1, 1, 1], side=25), 160, 0)
    assert (paths.origin.mean(), len(paths.mover)) == (0.75, 0)


@pytest.mark.parametrize("level", [0.5, 0.95])
def test_summaries_against_numpy(level):
    draws = np.random.default_rng(0).negative_binomial(2, 0.4, (300, 200)).astype(np.float32)
    mean, sd, median, mode, lower, upper = summarise(draws, IntervalSettings(level=level), 1).T
    np.testing.assert_allclose([mean, sd], [draws.mean(axis=1), draws.std(axis=1, ddof=1)], rtol=1e-5)
    np.testing.assert_array_equal([median, mode], [np.median(draws, axis=1), stats.mode(draws, axis=1).mode])
    ordered, inside = np.sort(draws), round(200 * level)
    np.testing.assert_array_equal([lower, upper], ordered.T[[100 - inside // 2, 99 + inside // 2]])
    lower, upper = summarise(draws, IntervalSettings(level=level, kind="highest_density"), 1).T[4:]
    np.testing.assert_array_equal(upper - lower, (ordered[:, inside - 1 :] - ordered[:, : 201 - inside]).min(axis=1))
    assert (((draws >= lower[:, None]) & (draws <= upper[:, None])).sum(axis=1) >= inside).all()


def test_the_mode_of_a_wide_distribution_is_not_noise():
    draws = np.random.default_rng(0).normal(50_000, 1000, (50, 1000)).round()
    assert np.abs(summarise(draws, INTERVAL, 1)[:, 3] - 50_000).mean() < 300
