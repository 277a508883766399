"""Path indicators against worked numbers, the R package trajr, and a slow twin."""

import numpy as np
import pytest

from mndviz.filtering.indicators import INDICATORS, path_indicators
from mndviz.filtering.polylines import polylines_of, rediscretise
from mndviz.geolocation.paths import Paths
from tests.support import outside

STAIRS = [(0, 0), (100, 0), (100, 300), (200, 300), (200, 600)]


def paths_of(*points):
    return Paths(*np.moveaxis(np.array(points, float), -1, 0))


def measure(points, step=None, convention="report"):
    return path_indicators(paths_of(points), 10, step, convention).table.iloc[0]


def cut(points, step):
    lines = rediscretise(polylines_of(paths_of(points)), step)
    return np.column_stack([lines.x, lines.y])


def random_walks(count, seed=0):
    return np.random.default_rng(seed).normal(10, 40, (count, 30, 2)).cumsum(axis=1)


def test_worked_numbers():
    found = path_indicators(paths_of(STAIRS), 10, None)
    expected = {
        "points": 5,
        "length": 800,
        "distance": 632.455532,
        "duration": 40,
        "velocity_x": 5,
        "velocity_y": 15,
        "radius_of_gyration": 236.643191,
        "straightness": 0.790569,
        "r": 1 / 3,
        "emax_a": 0,
        "sinuosity2": 0.126491,
        "directional_change_mean": np.pi / 60,
    }
    assert list(found.table) == list(INDICATORS)
    assert found.table.iloc[0][list(expected)].to_dict() == pytest.approx(expected, abs=1e-6)
    np.testing.assert_allclose(found.turning_angles[0], np.array([np.nan, 1, -1, 1, np.nan]) * np.pi / 2)
    np.testing.assert_allclose(found.directional_changes, found.turning_angles / 10)


def test_sinuosity_takes_the_rediscretised_path_and_sinuosity2_the_raw_one():
    found = measure(STAIRS, step=100)
    turns = np.array([1, 0, 0, -1, 1, 0, 0]) * np.pi / 2
    assert found.sinuosity == pytest.approx(1.18 * turns.std() / 10)
    assert (found.emax_a, found.emax_b) == pytest.approx((4 / 3, 400 / 3))
    assert found.sinuosity2 == pytest.approx(0.126491, abs=1e-6)


def test_reference_values():
    paths = outside.reference("paths")
    for _, row in outside.reference("path_indicators").iterrows():
        points = paths[paths.person == row.person][["x", "y"]].to_numpy()
        expected = row.drop(["person", "step_m"]).dropna()
        found = measure(cut(points, row.step_m) if row.step_m else points, convention="trajr")
        assert found[expected.index].to_dict() == pytest.approx(expected.to_dict(), rel=1e-9)
        even = ["r", "emax_a", "emax_b", "sinuosity"]
        np.testing.assert_allclose(measure(points, row.step_m, "trajr")[even], expected[even], rtol=1e-9)


@pytest.mark.parametrize("step", [15, 60, 200])
def test_rediscretisation_against_a_walk_in_tiny_steps(step):
    (points,) = random_walks(1, seed=step)
    fine = np.column_stack([np.interp(np.linspace(0, 29, 120_000), np.arange(30), axis) for axis in points.T])
    expected = [fine[0]]
    while (is_beyond := np.hypot(*(fine - expected[-1]).T) >= step).any():
        fine = fine[is_beyond.argmax() :]
        expected.append(fine[0])
    np.testing.assert_allclose(cut(points, step), expected, atol=1)


def test_a_path_at_rest_has_no_direction():
    found = path_indicators(paths_of([(5, 5), (5, 5 + 1e-9), (5, 5)]), 10, 50)
    summary = found.summary()
    assert found.table.length[0] == 0
    assert set(summary.index[summary.undefined == 1]) == set(summary.index[summary.needs.str.contains("move|step")])


def test_a_single_time_has_no_velocity():
    found = measure([(1, 2)], step=10)
    assert found.length == 0
    assert np.isnan(found.velocity_x)


def test_a_straight_path():
    found = measure([(4e5 + 31.7 * k, 4e6 + 13.1 * k) for k in range(20)], step=25)
    assert (found.emax_a, found.emax_b, found.sinuosity2) == (np.inf, np.inf, 0)
    assert (found.straightness, found.r) == pytest.approx((1, 1))


def test_pauses_are_dropped_before_turns_are_taken():
    paused = [point for point in STAIRS for _ in range(2)]
    spatial = ["length", "mean_turn", "r", "sinuosity", "sinuosity2"]
    np.testing.assert_allclose(measure(paused)[spatial], measure(STAIRS)[spatial])
    assert np.isnan(measure(paused, convention="trajr").r)


def test_a_u_turn_is_plus_pi():
    angles = path_indicators(paths_of([(0, 0), (1, 0), (0, 0), (1, 0)]), 1, None).turning_angles
    assert angles[0, 1:3].tolist() == [np.pi, np.pi]


def test_paths_do_not_affect_each_other_and_the_origin_does_not_matter():
    walks = random_walks(1100)
    together = path_indicators(paths_of(*walks + 1e6), 10, 50).table
    for row in 0, 1, 1023, 1024, 1099:
        np.testing.assert_allclose(together.iloc[row], measure(walks[row], 50), rtol=1e-6)


def test_correlations_skip_constant_undefined_and_infinite_values():
    walks = random_walks(40)
    walks[0], walks[1] = 0, 50 * np.arange(30)[:, None]
    found = path_indicators(paths_of(*walks), 10, 50)
    correlations = found.correlations()
    assert "duration" not in correlations
    assert np.isfinite(correlations.to_numpy()).all()
    assert correlations.r.emax_a == pytest.approx(np.corrcoef(found.table.r[2:], found.table.emax_a[2:])[0, 1])
