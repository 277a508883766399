"""The candidate filters, and the scores of pairs."""

from itertools import combinations

import numpy as np
import pytest

from mndviz.duplicity import candidates
from mndviz.duplicity.bayesian import by_all_partners, no_duplicity
from mndviz.errors import InputError
from mndviz.geolocation.locations import locate
from mndviz.pipeline.stages import Stages
from mndviz.quality.classification import calibration, duplicity_scores, roc
from mndviz.quality.pairs import filter_cost, pair_roc
from mndviz.settings import Settings
from tests.support.chains import toy_model
from tests.support.twins import by_device, random_evidence, town


def test_nearest_tracks_lose_nothing_against_all_pairs():
    nearest, every = (
        Stages(town(), Settings.preset("published").replace({"duplicity.filter": name}))
        for name in ("nearest_tracks", "all")
    )
    assert np.abs(nearest.duplicity.devices.probability - every.duplicity.devices.probability).max() < 0.02
    assert every.quality.filter_cost("all").share == 1


@pytest.mark.parametrize("name", ["nearest_tracks", "antennas", "sampled_times"])
def test_filters_keep_the_twins_and_drop_most_pairs(name):
    cost = Stages(town(), Settings.preset("published")).quality.filter_cost(name)
    assert cost.recall > 0.95
    assert cost.share < 0.25


def test_near_antennas_against_all_pairs():
    run = Stages(town(), Settings.preset("published"))
    events, record = run.radio.emission.events, run.geolocation.model.records.of_device
    sites = np.array([antenna.x + 1j * antenna.y for antenna in town().network.antennas])
    is_always_heard = np.bincount(events.device) == town().clock.count
    tracks = {record[device]: sites[events.cell[events.device == device]] for device in np.flatnonzero(is_always_heard)}
    expected = {(a, b) for a, b in combinations(sorted(tracks), 2) if np.sum(abs(tracks[a] - tracks[b]) <= 1500) >= 63}
    found = {(a, b) for a, b in run.duplicity.by_filter("antennas").pairs if a != b and {a, b} <= tracks.keys()}
    assert len(expected) > 100
    assert found == expected


@pytest.mark.parametrize(
    ("share", "expected"), [(0.5, [[0, 0], [0, 1], [1, 2]]), (0.75, [[0, 0], [0, 1]]), (1, [[0, 0]])]
)
def test_near_at_sampled_times(share, expected):
    model = toy_model(np.eye(6)[:, None], [[0, 0, 0, 0], [0, 0, 0, 0], [1, 1, 1, 4], [5, 5, 2, 5]], model="static")
    assert candidates.near_at_sampled_times(model, locate(model), 150, share, 0).pairs.tolist() == expected


@pytest.mark.parametrize("name", ["nearest_tracks", "antennas", "sampled_times", "all"])
def test_too_many_pairs_are_refused(name, monkeypatch):
    monkeypatch.setattr(candidates, "MOST_PAIRS", 100)
    monkeypatch.setattr(candidates, "_FEW_NEIGHBOURS", 0)
    changes = {"duplicity.filter_distance": 1e5, "duplicity.candidates": 99, "geolocation.model": "static"}
    with pytest.raises(InputError, match="the limit is 100"):
        Stages(town(), Settings().replace(changes)).duplicity.by_filter(name)


@pytest.mark.parametrize("seed", range(5))
def test_pair_scores_against_listed_pairs(seed):
    found, owner = by_all_partners(random_evidence(seed), 0.2), np.array([0, 1, 2, 0, 3, 1, 4, 4])
    first, second = np.triu_indices(8, 1)
    score, is_twin = by_device(found.evidence, found.pair_probability)[first, second], owner[first] == owner[second]
    assert pair_roc(found, owner).area == pytest.approx(roc(score, is_twin).area)
    cost = filter_cost(candidates.Candidates(found.evidence.pairs), found.evidence.record_of_device, owner)
    assert (cost.pairs, cost.recall) == (np.count_nonzero(score), pytest.approx(np.mean(score[is_twin] > 0)))
    assert pair_roc(no_duplicity(8), owner).area == 0.5


def test_area_counts_ties_as_half():
    generator = np.random.default_rng(0)
    score, is_positive = generator.integers(5, size=60) / 4, generator.random(60) < 0.3
    wins = np.sign(score[is_positive, None] - score[~is_positive])
    assert roc(score, is_positive).area == pytest.approx((wins.mean() + 1) / 2)


def test_precision_recall_and_calibration():
    curve = roc(np.array([1, 0.9, 0.9, 0.2, 0]), np.array([True, True, False, True, False]))
    np.testing.assert_allclose(curve.recall, [0, 1 / 3, 2 / 3, 1, 1])
    np.testing.assert_allclose(curve.precision, [1, 1, 2 / 3, 3 / 4, 3 / 5])
    assert curve.average_precision == pytest.approx((1 + 2 / 3 + 3 / 4) / 3)
    found = calibration(curve, bins=4)
    np.testing.assert_allclose([found.predicted, found.observed, found.cases], [[0.1, 2.8 / 3], [0.5, 2 / 3], [2, 3]])


def test_without_twins_there_is_no_area():
    assert duplicity_scores(np.array([0.5, 0]), np.zeros(2, bool)) == {"duplicity_brier": 0.125}
