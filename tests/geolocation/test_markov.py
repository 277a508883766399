"""The static, isotropic and land-use models against dense matrices and the enumeration of paths."""

import numpy as np
import pytest

from mndviz.geolocation.chains import merged
from mndviz.geolocation.markov import fit_markov_model
from mndviz.geolocation.model import View
from mndviz.geolocation.trellis import lay_out
from mndviz.radio.priors import uniform_prior
from mndviz.scenario.clock import Clock
from mndviz.settings.geolocation import GeolocationSettings
from tests.support.chains import events_of, exactly, likelihood_and_gradient, posterior, toy_emission, toy_model
from tests.support.dense import DenseChain, padded, transitions

SHAPES = (1, 1), (1, 9), (9, 1), (2, 2), (5, 8), (11, 7), (12, 12)


class Problem:
    """A random walk seen through small windows, with gaps, on a map that may have land use."""

    def __init__(self, seed, shape=None, times=8, most_moves=4, pace=1):
        random = np.random.default_rng(seed)
        shape = shape or SHAPES[seed % len(SHAPES)]
        self.moves = int(random.integers(1, most_moves + 1)) * pace
        self.theta = tuple(random.dirichlet([1, 1, 1])[:2] / 4 / pace)
        self.prior = random.dirichlet(np.ones(shape[0] * shape[1])).reshape(shape)
        land_use = random.uniform(0.2, 1, shape) if seed % 2 else np.ones(shape)
        self.openness = land_use / land_use.max()
        matrix, tile = transitions(self.openness, self.theta), random.integers(self.prior.size)
        self.likelihoods, self.sequence = np.zeros((times, *shape)), []
        for time in range(times):
            tile = random.choice(len(matrix), p=np.linalg.matrix_power(matrix, self.moves)[tile])
            window = tuple(
                slice(max(at - random.integers(3), 0), at + 1 + random.integers(3)) for at in divmod(tile, shape[1])
            )
            self.likelihoods[time][window] = random.uniform(0.05, 1, shape)[window]
            seen_before = [symbol for symbol in range(time) if self.likelihoods[symbol].flat[tile]]
            symbol = seen_before[-1] if seen_before and random.random() < 0.6 else time
            self.sequence.append(None if random.random() < 0.35 else symbol)
        self.weights = padded(self.likelihoods, self.sequence, self.moves)
        self.dense = self.dense_at(self.theta)
        self.model = self.fit([self.sequence], self.theta)

    def dense_at(self, theta):
        return DenseChain(self.prior, transitions(self.openness, theta), self.weights)

    def fit(self, sequences, theta=None):
        return toy_model(
            self.likelihoods, sequences, theta, self.prior, self.moves, land_use=self.openness, land_use_contrast=1
        )


@pytest.fixture(scope="module", params=range(28))
def problem(request):
    return Problem(request.param)


def test_likelihood_and_gradient(problem):
    found, gradient = likelihood_and_gradient(problem.model, events_of(problem.model, 0), problem.theta)
    assert found == pytest.approx(problem.dense.log_likelihood, abs=1e-10)
    for slope, nudge in zip(gradient, 1e-7 * np.eye(2), strict=True):
        above, below = (problem.dense_at(problem.theta + sign * nudge).log_likelihood for sign in (1, -1))
        assert slope == pytest.approx((above - below) / 2e-7, rel=1e-5, abs=1e-6)


@pytest.mark.parametrize("view", View)
def test_marginals(problem, view):
    expected = getattr(problem.dense, view.name.lower())[:: problem.moves]
    np.testing.assert_allclose(posterior(problem.model, view=view), expected, atol=1e-9)


@pytest.mark.parametrize(("first", "second"), [(0, 1), (3, 4), (1, 6), (2, 2)])
def test_joints_span_padded_steps(problem, first, second):
    expected = problem.dense.joint(first * problem.moves, second * problem.moves)
    np.testing.assert_allclose(problem.model.joint(0, first, second).toarray(), expected, atol=1e-9)


def test_sampled_paths_follow_the_joints(problem):
    draws = 20_001
    tiles = problem.model.sample_paths(0, draws, seed=3)
    for first, second in (0, 1), (3, 4), (0, 7):
        expected = problem.dense.joint(first * problem.moves, second * problem.moves) * draws
        found = np.zeros_like(expected)
        np.add.at(found, (tiles[first], tiles[second]), 1)
        assert not found[expected == 0].any()
        assert (np.abs(found - expected) < 5 * np.sqrt(expected) + 3).all()


def test_sampled_paths_depend_only_on_the_seed():
    model = Problem(4).model
    assert (model.sample_paths(0, 50, 1) == model.sample_paths(0, 50, 1)).all()
    assert (model.sample_paths(0, 50, 1) != model.sample_paths(0, 50, 2)).any()


def test_viterbi_path_is_the_most_probable(problem):
    on_path = problem.weights.copy()
    on_path[:: problem.moves] *= np.eye(problem.prior.size)[problem.model.most_probable_path(0)]
    assert problem.dense.best_chance(on_path) / problem.dense.best_chance(problem.weights) == pytest.approx(1)


def test_the_fit_beats_a_grid_of_thetas(problem):
    model = problem.fit([problem.sequence])
    sides = np.linspace(1e-4, 0.249, 12)
    thetas = [(side, corner) for side in sides for corner in sides if side + corner <= 0.25]
    best = max(likelihood_and_gradient(model, events_of(model, 0), theta)[0] for theta in thetas)
    assert model.log_likelihoods[0] >= best - 1e-6
    assert model.log_likelihoods[0] == pytest.approx(problem.dense_at(model.thetas[0]).log_likelihood, abs=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_thinned_legs_equal_padded_ones(seed):
    problem = Problem(seed, shape=(5, 6), times=6, most_moves=2, pace=50)
    model, dense, events = problem.model, problem.dense, events_of(problem.model, 0)
    knots = lay_out(model.world, events, model.records.outputs, 0, 4 * sum(problem.theta)).knots
    assert 2 * knots["moves"].sum() <= knots["steps"].sum()

    found, gradient = likelihood_and_gradient(model, events, problem.theta)
    assert found == pytest.approx(dense.log_likelihood, abs=1e-5)
    for slope, nudge in zip(gradient, 1e-8 * np.eye(2), strict=True):
        above, below = (problem.dense_at(problem.theta + sign * nudge).log_likelihood for sign in (1, -1))
        assert slope == pytest.approx((above - below) / 2e-8, rel=1e-3, abs=1e-2)
    for view in View:
        expected = getattr(dense, view.name.lower())[:: problem.moves]
        np.testing.assert_allclose(posterior(model, view=view), expected, atol=1e-5)

    tiles, pairs = model.sample_paths(0, 20_001, seed=3), np.zeros((30, 30))
    np.add.at(pairs, (tiles[2], tiles[3]), 1)
    expected = dense.joint(2 * problem.moves, 3 * problem.moves) * 20_001
    assert (np.abs(pairs - expected) < 5 * np.sqrt(expected) + 3).all()

    fitted = problem.fit([problem.sequence])
    assert fitted.log_likelihoods[0] >= dense.log_likelihood
    assert fitted.log_likelihoods[0] == pytest.approx(problem.dense_at(fitted.thetas[0]).log_likelihood, abs=1e-4)


def test_a_pair_multiplies_its_likelihoods(problem):
    other = [None, *problem.sequence[1:-1], None]
    model = problem.fit([problem.sequence, other])
    both = merged(*(events_of(model, record) for record in model.records.of_device))
    weights = problem.weights * padded(problem.likelihoods, other, problem.moves)
    expected = DenseChain(problem.prior, problem.dense.matrix, weights).log_likelihood
    assert likelihood_and_gradient(model, both, problem.theta)[0] == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("seed", range(6))
def test_against_every_path(seed):
    problem = Problem(seed, shape=(2, 3), times=3, most_moves=2)
    model, (paths, chance) = problem.model, problem.dense.every_path()
    at_outputs = paths[:, :: problem.moves]
    assert likelihood_and_gradient(model, events_of(model, 0), problem.theta)[0] == pytest.approx(np.log(chance.sum()))
    expected = [np.bincount(tiles, chance) / chance.sum() for tiles in at_outputs.T]
    np.testing.assert_allclose(posterior(model), expected, atol=1e-9)
    assert model.most_probable_path(0).tolist() == at_outputs[chance.argmax()].tolist()


def test_the_static_model_is_prior_times_likelihood(problem):
    model = toy_model(problem.likelihoods, [problem.sequence], prior=problem.prior, moves=3, model="static")
    joint = problem.prior.ravel() * problem.weights[:: problem.moves]
    np.testing.assert_allclose(posterior(model), joint / joint.sum(axis=1, keepdims=True), atol=1e-9)
    assert model.log_likelihoods[0] == pytest.approx(np.log(joint.sum(axis=1)).sum())
    assert model.most_probable_path(0).tolist() == joint.argmax(axis=1).tolist()


def assert_all_views_are_sound(model):
    for view in View:
        np.testing.assert_allclose(posterior(model, view=view).sum(axis=1), 1, atol=1e-6)
    assert (np.take_along_axis(posterior(model), model.sample_paths(0, 200, 0), axis=1) > 0).all()
    assert np.isfinite(model.log_likelihoods).all()


@pytest.mark.parametrize("gap", [0, 2])
def test_a_jump_past_the_speed_limit_restarts_the_chain(gap):
    sequence = [0, 1, *[None] * gap, 9, 8]
    model = toy_model(exactly(1, 10), [sequence])
    assert model.is_restart.tolist() == [False, False, True, False]
    assert model.most_probable_path(0)[[0, 1, -2, -1]].tolist() == [0, 1, 9, 8]
    assert model.log_likelihoods[0] == pytest.approx(2 * np.log(0.1 * 0.25), abs=1e-6)
    assert_all_views_are_sound(model)


def test_padding_allows_the_jump():
    assert not toy_model(exactly(1, 5), [[0, 4]], moves=4).is_restart.any()
    assert toy_model(exactly(1, 5), [[0, 4]], moves=3).is_restart.any()


@pytest.mark.parametrize("model", ["static", "isotropic"])
@pytest.mark.parametrize("sequence", [[4, 4, 4], [None, 4, 4]])
def test_an_event_where_the_prior_is_zero_is_believed(model, sequence):
    fitted = toy_model(exactly(1, 5), [sequence], prior=[[0.5, 0.5, 0, 0, 0]], model=model)
    assert fitted.is_restart[0]
    np.testing.assert_allclose(posterior(fitted)[1:, 4], 1)
    assert_all_views_are_sound(fitted)


def test_a_pair_that_cannot_be_one_path_has_no_evidence():
    model = toy_model(exactly(1, 6), [[0, 1, 1], [5, 5, 5], [0, 1, None]])
    apart, together = model.pair_evidence(model.records.of_device[[[0, 1], [0, 2]]], -np.inf)
    assert apart == -np.inf
    assert together == pytest.approx(np.log(6 / 0.25), abs=1e-2)


@pytest.mark.parametrize("other", [[None] * 60, [60] + [None] * 59, [60] * 59 + [None]])
def test_a_plausible_pair_is_not_given_up_on_long_padded_steps(other):
    model = toy_model(exactly(11, 11), [[60] * 60, other], moves=30)
    expected = 0 if other[0] is None else np.log(121)
    assert model.pair_evidence(np.array([[0, 1]]), -10) == pytest.approx(expected, abs=1e-2)


def test_a_long_jump_after_a_long_rest_is_fitted():
    model = toy_model(exactly(1, 100), [[0] * 300 + [99]], moves=99)
    assert not model.is_restart.any()
    assert_all_views_are_sound(model)


def test_a_device_without_events_keeps_the_start():
    model = toy_model(exactly(2, 3), [[None] * 3, [0, 1, 2]])
    np.testing.assert_allclose(posterior(model), 1 / 6)
    assert model.log_likelihoods[model.records.of_device[0]] == 0
    assert_all_views_are_sound(model)


def test_no_events_at_all():
    np.testing.assert_allclose(posterior(toy_model(exactly(2, 2), [[None] * 2])), 0.25)


def test_long_gaps_and_long_records_do_not_underflow():
    sequence = [0, *[None] * 400, 59, *[58, 59] * 600]
    model = toy_model(1e-6 * exactly(1, 60), [sequence], moves=4)
    assert not model.is_restart.any()
    assert model.most_probable_path(0)[401:].tolist() == sequence[401:]
    assert_all_views_are_sound(model)


def test_events_outside_the_output_times_still_count():
    observed = toy_emission(exactly(1, 5), [[0, None, None, None, 4]])
    settings = GeolocationSettings(model="isotropic", speed_limit=100)
    model = fit_markov_model(observed, uniform_prior(observed.grid), Clock(2, 1, 2), settings)
    np.testing.assert_allclose(posterior(model), np.eye(5)[[2, 3]], atol=1e-9)


def test_equal_sequences_share_a_record():
    model = toy_model(exactly(1, 3), [[0, 1], [2, 2], [0, 1]])
    assert model.records.of_device.tolist() == [0, 1, 0]


@pytest.mark.parametrize("land_use", [None, [[1, 0.25, 0.5], [0.1, 1, 0.7]]])
def test_the_stationary_start_does_not_change(land_use):
    prior = [[1, 0, 0], [0, 0, 0]]
    beliefs = posterior(
        toy_model(exactly(2, 3), [[None] * 4], (0.1, 0.05), prior, land_use=land_use, start="stationary")
    )
    np.testing.assert_allclose(beliefs, beliefs[[0] * 4])
    assert beliefs.min() > 0
