"""Memberships that share their doubt, and paths that stray within their tiles."""

import numpy as np
import pytest

from mndviz.filtering.doubt import draw_members, shared_sd
from mndviz.filtering.indicators import path_indicators
from mndviz.filtering.straying import straying_paths
from mndviz.scenario.grid import Grid

GRID = Grid(x0=1000, y0=2000, dx=100, dy=50, nx=40, ny=40)


def strayed(tiles, degrees):
    return straying_paths(np.array(tiles), GRID, np.radians(np.full(len(tiles), degrees)), np.random.default_rng(0))


def test_every_device_keeps_its_chance():
    chance = np.array([0, 0.1, 0.5, 0.9, 1])
    members = draw_members(chance, 20_000, np.random.default_rng(0))
    assert members.mean(axis=1) == pytest.approx(chance, abs=0.01)
    assert not members[0].any()
    assert members[-1].all()


@pytest.mark.parametrize("chance", [0, 0.1, 0.5, 1])
def test_the_shared_doubt_does_not_average_out(chance):
    members = draw_members(np.full(500, chance), 4000, np.random.default_rng(0))
    assert members.mean(axis=0).std() == pytest.approx(shared_sd(np.array([chance]))[0], abs=0.01)


def test_the_shared_variance_of_an_even_chance():
    """Two devices both belong with the chance 1/4 + arcsin(ρ) / 2π, and arcsin averages π/2 - 1."""
    assert shared_sd(np.array([0.5]))[0] ** 2 == pytest.approx((np.pi / 2 - 1) / (2 * np.pi), rel=0.002)


@pytest.mark.parametrize("degrees", [0, 45, 89])
def test_points_keep_to_their_tiles(degrees):
    tiles = np.random.default_rng(0).integers(GRID.size, size=(5, 10)).repeat(3, axis=1)
    paths, (x, y) = strayed(tiles, degrees), GRID.centres()
    assert np.abs(paths.x - x[tiles]).max() <= 50
    assert np.abs(paths.y - y[tiles]).max() <= 25


def test_a_staircase_of_tiles_is_a_straight_course():
    step = np.arange(40).repeat(3)
    table = path_indicators(strayed([step // 2 * 40 + (step + 1) // 2], 0), 10, None).table
    assert table.straightness[0] > 0.99


def test_straying_lengthens_a_step_by_the_secant():
    paths = strayed([np.arange(40).repeat(20)] * 20, 60)
    steps = np.hypot(np.diff(paths.x), np.diff(paths.y))[:, 20:-20]
    assert np.sqrt(np.mean(steps**2)) == pytest.approx(2 * 100 / 20, rel=0.05)


@pytest.mark.parametrize("times", [1, 5])
def test_a_device_that_keeps_its_tile_is_at_rest(times):
    paths = strayed([[41] * times], 80)
    assert (paths.x.tolist(), paths.y.tolist()) == ([[1150] * times], [[2075] * times])
