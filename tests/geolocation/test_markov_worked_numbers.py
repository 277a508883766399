"""Small cases of ESSnet I.3, chapter 3, appendix A and section 5.1, worked out by hand."""

import numpy as np
import pytest

from mndviz.geolocation.locations import locate
from mndviz.geolocation.paths import most_probable_tile_paths, viterbi_paths
from mndviz.radio.coverage import strength_map
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Antenna
from tests.support.chains import events_of, exactly, likelihood_and_gradient, posterior, toy_model


def test_identity_transitions_are_not_the_static_model():
    likelihoods = [[[0.9, 0.1]], [[0.2, 0.8]]]
    assert posterior(toy_model(likelihoods, [[0, 1]], (0, 0)))[:, 0] == pytest.approx([0.692308] * 2, abs=1e-6)
    assert posterior(toy_model(likelihoods, [[0, 1]], model="static"))[:, 0] == pytest.approx([0.9, 0.2])


def test_ten_watts_at_a_kilometre():
    antenna = Antenna(id="a", operator="o", x=-950, y=50, power=10, path_loss_exponent=4)
    assert strength_map(antenna, Grid(0, 0, 100, 100, 1, 1)).item() == pytest.approx(-80, abs=1e-4)


def test_centre_and_dispersion():
    found = locate(toy_model([[[0.25, 0.75]]], [[0]]))
    assert (found.x.item(), found.y.item(), found.rmsd.item()) == pytest.approx((125, 50, 100 * np.sqrt(3 / 16)))


def test_the_first_event_counts():
    assert toy_model([[[0.9, 0.3]]], [[0]], prior=[[0.25, 0.75]]).log_likelihoods[0] == pytest.approx(np.log(0.45))


def test_likelihood_and_gradient_of_a_walk_seen_exactly():
    model = toy_model(exactly(3, 3), [[0, 0, 1, 4, 4, 8]])
    value, gradient = likelihood_and_gradient(model, events_of(model, 0), (0.1, 0.05))
    assert (value, *gradient) == pytest.approx((-11.002100, 7.333333, 8.666667), abs=1e-6)


def test_the_fit_heeds_the_edges():
    """A tile of a 1 x 2 grid has one neighbour, so one move in ten gives θ1 = 1/10, not a quarter of that."""
    assert toy_model(exactly(1, 2), [[0] * 5 + [1] * 6]).thetas[0, 0] == pytest.approx(0.1, abs=1e-5)


def test_the_transition_matrix_of_sixteen_tiles():
    matrix = 16 * toy_model(exactly(4, 4), [[None, None]], (0.1, 0.03)).joint(0, 0, 1).toarray()
    assert (np.count_nonzero(matrix), np.isclose(matrix, 0.1).sum(), np.isclose(matrix, 0.03).sum()) == (100, 48, 36)
    assert np.diag(matrix)[[0, 1, 5]] == pytest.approx([1 - 0.2 - 0.03, 1 - 0.3 - 0.06, 1 - 0.4 - 0.12])


def test_the_joint_is_not_that_of_the_last_padded_step():
    assert toy_model(exactly(1, 2), [[0, 1]], (0.1, 0), moves=2).joint(0, 0, 1)[0, 1] == pytest.approx(1)
    assert toy_model(exactly(1, 2), [[0, None, 1]], (0.1, 0)).joint(0, 1, 2)[0, 1] == pytest.approx(0.5)


def test_the_most_probable_tiles_may_make_a_forbidden_move():
    model = toy_model([[[0.2, 0.1, 0.3]], [[0.6, 0.4, 0.4]]], [[0, 1]], (0.4, 0))
    assert most_probable_tile_paths(model).x.tolist() == [[250, 50]]
    assert viterbi_paths(model).x.tolist() in ([[50, 50]], [[250, 250]])  # both have the chance 0.072 / 3
