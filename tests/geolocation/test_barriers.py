"""Moves that depend on land use."""

import numpy as np
import pytest
from scipy import ndimage

from mndviz.errors import InputError
from mndviz.geolocation.barriers import openness_of
from mndviz.geolocation.model import View
from tests.support.chains import exactly, posterior, toy_model

RIVER = np.where(np.arange(5) == 2, 0.0, np.ones((5, 5)))


def test_openness_follows_the_contrast():
    density = np.array([[0.8, 0.2, 0]])
    assert openness_of(density, 0.5)[0] == pytest.approx([1, 0.5, 0])
    assert openness_of(density, 0)[0] == pytest.approx([1, 1, 0])


@pytest.mark.parametrize("seed", range(10))
def test_corner_moves_join_nothing_that_side_moves_do_not(seed):
    random = np.random.default_rng(seed)
    is_open = openness_of(random.random((9, 9)) * (random.random((9, 9)) > 0.25), 1) > 0
    assert ndimage.label(is_open)[1] == ndimage.label(is_open, np.ones((3, 3)))[1]


@pytest.mark.parametrize(
    ("land_use", "start", "far_side"), [(RIVER, 0, np.s_[:, 2:]), (1 - np.eye(5), 4, np.tri(5) > 0)]
)
def test_a_barrier_is_not_crossed(land_use, start, far_side):
    model = toy_model(exactly(5, 5), [[start, *[None] * 20]], (0.1, 0.1), moves=2, land_use=land_use)
    last = posterior(model)[-1].reshape(5, 5)
    assert last[far_side].sum() == 0
    assert last.max() < 0.5


def test_paths_take_the_bridge():
    bridged = RIVER.copy()
    bridged[4, 2] = 1
    model = toy_model(exactly(5, 5), [[0, *[None] * 9, 4]], land_use=bridged)
    paths = np.column_stack([model.sample_paths(0, 100, 0), model.most_probable_path(0)])
    assert not model.is_restart.any()
    assert (paths == 22).any(axis=0).all()


@pytest.mark.parametrize("sequence", [[1, 2, 2, 3], [2, 2, 7, 7], [1, None, None, 3]])
def test_events_inside_or_beyond_a_barrier_restart_the_chain(sequence):
    model = toy_model(exactly(5, 5), [sequence], land_use=RIVER)
    assert model.is_restart.any()
    assert posterior(model)[-1, sequence[-1]] == pytest.approx(1)
    for view in View:
        np.testing.assert_allclose(posterior(model, view=view).sum(axis=1), 1, atol=1e-6)


def test_a_prior_inside_the_barrier_is_refused():
    with pytest.raises(InputError, match="inside barriers"):
        toy_model(exactly(5, 5), [[0]], prior=(1 - RIVER) / 5, land_use=RIVER)
