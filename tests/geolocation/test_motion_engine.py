"""The kernels of the distance and heading models against dense matrices."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from mndviz.geolocation.locations import locate
from mndviz.geolocation.model import View
from mndviz.geolocation.motion.dynamics import tile_shares
from mndviz.geolocation.motion.layout import Tally
from mndviz.geolocation.motion.passes import backward
from tests.support.motion import TIMES, Dense, random_model

SEEDS = range(15)
FIRST = np.array([0])


@cache
def solved(seed):
    model = random_model(seed)
    return model, Dense(model, 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_likelihood_and_all_three_views(seed):
    model, dense = solved(seed)
    assert model.log_likelihoods[0] == pytest.approx(np.log(dense.likelihood), abs=1e-3)
    for view, beliefs in zip(View, (dense.smoothed, dense.filtered, dense.predicted), strict=True):
        assert model.marginals(FIRST, view).toarray() == pytest.approx(dense.by_tile(beliefs), abs=2e-4)


@pytest.mark.parametrize("seed", SEEDS)
def test_pair_evidence(seed):
    model, dense = solved(seed)
    for other in range(len(model.records)):
        expected = np.log(Dense(model, 0, other).likelihood / dense.likelihood / Dense(model, other).likelihood)
        assert model.pair_evidence(np.array([[0, other], [other, 0]]), -np.inf) == pytest.approx(expected, abs=2e-3)
        assert model.pair_evidence(np.array([[0, other]]), expected + 0.1) == -np.inf


@pytest.mark.parametrize("seed", SEEDS)
def test_sampled_paths_have_the_joint_distribution(seed):
    (model, dense), draws = solved(seed), 40_000
    paths, tiles = model.sample_paths(0, draws, seed).astype(int), model.grid.size
    for first, second in (0, 1), (2, 3), (1, TIMES - 1):
        found = np.bincount(paths[first] * tiles + paths[second], minlength=tiles**2).reshape(tiles, tiles)
        expected = draws * dense.joint(first, second)
        assert (np.abs(found - expected) < 4.5 * np.sqrt(expected) + 3).all()
        assert not found[expected == 0].any()


@pytest.mark.parametrize("seed", SEEDS)
def test_no_path_beats_the_most_probable(seed):
    model, dense = solved(seed)
    assert dense.best_chance(model.most_probable_path(0)) == pytest.approx(dense.best_chance(), rel=1e-3)


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_expected_changes_of_mode(seed):
    model, dense = solved(seed)
    dynamics, modes, tiles = model.dynamics, len(model.motion.gait_of), model.grid.size
    tally = Tally(*np.zeros((2, *dynamics.hold.shape[:2], modes)), np.zeros(dynamics.change.shape))
    backward(model.evidence.world, dynamics, model.filtered(0), tally)
    steps = zip(dense.filtered, dense.switches, dense.moves, dense.future[1:], strict=False)
    by_state = sum(before[:, None] * switch * (move @ after) for before, switch, move, after in steps)
    expected = by_state.reshape(modes, tiles, modes, tiles).sum(axis=(1, 3)) / dense.likelihood
    held, entered, changed = (counts.sum(axis=(0, 1)) for counts in tally)
    member = np.eye(len(changed))[model.motion.gait_of]
    assert held + entered == pytest.approx(expected.sum(axis=0), abs=1e-3)
    assert changed + np.diag(held @ member) == pytest.approx(member.T @ expected @ member, abs=1e-3)


@pytest.mark.parametrize("wavering", [0.0, 0.2, 1.0])
def test_slip_spreads_marginals_and_paths_alike(wavering):
    plain, slipping = random_model(4), random_model(4, slip=0.1)
    slipping = replace(slipping, slip=slipping.slip._replace(wavering=wavering))
    is_open, shape = plain.evidence.world.openness >= 0.25, plain.grid.shape
    before = plain.marginals(FIRST).toarray().reshape(TIMES, *shape)
    expected = 0.6 * before
    for here in np.ndindex(shape):
        for side in (0, 1), (0, -1), (1, 0), (-1, 0):
            there = tuple(np.clip(np.add(here, side), 0, np.subtract(shape, 1)))
            expected[:, *(there if is_open[there] else here)] += 0.1 * before[:, *here]
    assert slipping.marginals(FIRST).toarray() == pytest.approx(expected.reshape(TIMES, -1), abs=1e-6)
    shares = [np.bincount(tiles, minlength=plain.grid.size) / 40_000 for tiles in slipping.sample_paths(0, 40_000, 1)]
    assert shares == pytest.approx(expected.reshape(TIMES, -1), abs=0.01)


def test_kept_posteriors_equal_recomputed_ones():
    model, _ = solved(3)
    assert model.smoothed[0] is not None
    assert (replace(model, smoothed=(None, None)).marginals(FIRST) != model.marginals(FIRST)).nnz == 0


def test_the_seed_fixes_the_paths():
    model, _ = solved(3)
    assert (model.sample_paths(0, 100, 7) == model.sample_paths(0, 100, 7)).all()
    assert (model.sample_paths(0, 100, 7) != model.sample_paths(0, 100, 8)).any()


def test_entropy():
    model, dense = solved(3)
    chances = dense.by_tile(dense.smoothed)
    assert locate(model).entropy[0] == pytest.approx(-(chances * np.log(chances + 1e-300)).sum(axis=1), abs=1e-3)


@pytest.mark.parametrize(("shift", "blur"), [(0, 0), (0.3, 0), (0, 0.2), (-2.6, 0.5), (1, 3)])
def test_tile_shares_against_simulated_steps(shift, blur):
    random, offsets = np.random.default_rng(0), np.arange(-20, 21)
    ends = np.floor(random.random(200_000) + random.normal(shift, blur, 200_000))
    shares = tile_shares(np.array(shift), np.array(blur), offsets)
    assert shares == pytest.approx([np.mean(ends == offset) for offset in offsets], abs=0.004)
    assert shares @ offsets == pytest.approx(shift, abs=1e-6)
