"""The trajectory method."""

import numpy as np
import pytest

from mndviz.duplicity.bayesian import Evidence, by_best_pair
from mndviz.duplicity.candidates import all_pairs
from mndviz.duplicity.trajectory import Separations, separations, signed_distances, weigh_tracks
from mndviz.geolocation.locations import locate
from tests.support.chains import toy_model


def still_model(*maps):
    """One device for each map, seen once."""
    return toy_model(maps, [[symbol] for symbol in range(len(maps))], model="static")


def slow_distribution(first, second, places):
    """Sum over every pair of tiles (4.13)."""
    size = places.max() + 1
    return np.bincount((places[:, None] - places + size - 1).ravel(), np.outer(first, second).ravel())


def test_equal_distributions_are_not_degenerate():
    x, y = signed_distances(still_model([[0.5, 0.5]], [[0.5, 0.5]]), 0, 1)
    assert x.metres.tolist() == [-100, 0, 100]
    np.testing.assert_allclose(x.probability, [[0.25, 0.5, 0.25]])
    np.testing.assert_allclose(y.probability, [[1]])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("maps", "statistic", "tiles"),
    [
        (([[0.5, 0, 0.5]], [[0, 1, 0]]), "mode", 1),
        (([[0.5, 0, 0.5]], [[0, 1, 0]]), "median", 0),
        (([[0.5, 0, 0, 0.5]], [[0, 1, 0, 0]]), "mode", 1),
    ],
)
def test_ties_go_to_the_least_magnitude(maps, statistic, tiles, order):
    model = still_model(*maps[::order])
    locations = locate(model)
    found = separations(model, locations, all_pairs(model), statistic)
    assert found.threshold[0, 0] * locations.rmsd.max() == pytest.approx(100 * tiles)


@pytest.mark.parametrize("statistic", ["mode", "mean", "median"])
def test_against_sums_over_all_tiles(statistic):
    generator = np.random.default_rng(0)
    maps = generator.random((6, 4, 7)) ** 6 * (generator.random((6, 4, 7)) < 0.4)
    model = toy_model(maps, generator.integers(6, size=(5, 4)).tolist(), model="static")
    locations, posterior = locate(model), model.marginals(np.arange(5)).toarray().reshape(5, 4, 28)
    found = separations(model, locations, all_pairs(model), statistic)
    assert len(found.pairs) == 10
    for (first, second), thresholds in zip(found.pairs, found.threshold, strict=True):
        for time, threshold in enumerate(thresholds):
            typical = []
            for places, axis in zip(
                np.divmod(np.arange(28), 7)[::-1], signed_distances(model, first, second), strict=True
            ):
                mass = slow_distribution(posterior[first, time], posterior[second, time], places)
                np.testing.assert_allclose(axis.probability[time], mass, atol=1e-12)
                mode, median = axis.metres[[mass.argmax(), np.searchsorted(mass.cumsum(), 0.5)]]
                typical.append(abs({"mode": mode, "median": median, "mean": mass @ axis.metres}[statistic]))
            assert threshold == pytest.approx(max(typical) / locations.rmsd[[first, second], time].max(), abs=1e-5)


@pytest.mark.parametrize(("matches", "expected"), [(0, 0), (45, 0.001353), (89, 0.107598), (90, 1)])
def test_matches_out_of_ninety(matches, expected):
    threshold = np.where(np.arange(90) < matches, 0.5, 0.6)[None]
    evidence = weigh_tracks(Separations(np.array([[0, 1]]), threshold, np.arange(218)), 0.5)
    assert by_best_pair(evidence, 218 / 186 - 1).probability[:3] == pytest.approx([expected, expected, 0], abs=5e-7)
    assert not by_best_pair(evidence, 0).probability.any()


def test_smoothing_the_share_of_matches_would_cap_the_probability():
    smoothed = Evidence(np.array([[0, 1]]), np.log([90.5 / 0.5]), np.arange(218))
    assert by_best_pair(smoothed, 218 / 186 - 1).probability[0] == pytest.approx(0.197, abs=5e-4)


def test_devices_without_dispersion():
    model = still_model([[1, 0]], [[1, 0]], [[0, 1]])
    evidence = weigh_tracks(separations(model, locate(model), all_pairs(model), "mode"), 2)
    assert by_best_pair(evidence, 0.2).probability.tolist() == [1, 1, 0]
