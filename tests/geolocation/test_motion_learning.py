"""What the recommended models learn from simulated events, and how they cope with odd input."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import mndviz
from mndviz.geolocation.model import View
from mndviz.geolocation.motion import learning, passes
from mndviz.geolocation.motion.learning import FAST, first_guess
from mndviz.geolocation.motion.model import log_likelihoods, motion_model
from mndviz.geolocation.motion.start import learnt_start
from mndviz.pipeline.stages import Stages
from mndviz.quality.location import LocationQuality
from mndviz.radio.assumed import assumed_network
from mndviz.radio.priors import uniform_prior
from mndviz.scenario.clock import Clock
from mndviz.simulation.replay import replay
from tests.support import outside
from tests.support.built import built
from tests.support.chains import toy_emission


@cache
def small_town(**choices):
    outline = {"size": 6, "sites": 24, "sector_share": 0, "persons": 300, "duration": 10} | choices
    return built(**outline)


def stages(scenario, changes=None, preset="recommended"):
    return Stages(scenario, mndviz.Settings.preset(preset).replace(changes or {}))


def scores(scenario, changes=None, preset="recommended"):
    return stages(scenario, changes, preset).quality.location_quality.scores()


@pytest.mark.parametrize("model", ["distance", "heading"])
@pytest.mark.parametrize(
    "choices",
    [{}, {"movement": "levy_flight", "overlap": 0.7}, {"call_rate": 30, "duration": 20, "step": 20}],
    ids=["drift", "leaps and holes", "calls"],
)
def test_beats_the_published_model_with_honest_regions(model, choices):
    found, published = (
        scores(small_town(**choices), {"geolocation.model": model}),
        scores(small_town(**choices), {}, "published"),
    )
    assert found["error_mean_m"] < published["error_mean_m"]
    assert found["log_score"] > published["log_score"]
    assert 0.85 < found["region90_coverage"] < 0.98


def test_learns_the_drift_and_the_speed_of_cars():
    scenario = small_town(persons=600)
    model, truth = stages(scenario).geolocation.model, scenario.truth
    steps = np.diff(truth.x) + 1j * np.diff(truth.y)
    assert model.motion.strides[FAST] == pytest.approx(np.percentile(np.abs(steps[steps != 0]), 75), rel=0.45)
    bearings = model.motion.headings @ np.exp(2j * np.pi * np.arange(8) / 8)
    for learnt, true in (bearings[2:10], steps[:, 4:20]), (bearings[18:26], steps[:, 36:52]):
        assert abs(np.angle(learnt.sum() / true.sum(), deg=True)) < 45
    everyone = model.records.of_device
    guessed = log_likelihoods(model.evidence, first_guess(model.evidence, True), everyone).sum()
    assert model.log_likelihoods[everyone].sum() > guessed + 20


def test_a_large_sparse_log_is_fitted_to_more_of_its_devices(monkeypatch):
    scenario = small_town(persons=3000, call_rate=20, duration=20, step=20)
    evidence = stages(scenario, {"grid.tile_size": 500}).geolocation.evidence
    enlarged = learning.learn_motion(evidence, with_headings=True)
    monkeypatch.setattr(learning, "_MOST_ENLARGED", 1)
    plain, everyone = learning.learn_motion(evidence, with_headings=True), evidence.records.of_device
    gain = log_likelihoods(evidence, enlarged, everyone) - log_likelihoods(evidence, plain, everyone)
    assert gain.sum() > 20


def test_visitors_whose_phones_are_off_could_be_anywhere():
    run = stages(mndviz.load_scenario("commute", 0))
    model, is_off = run.geolocation.model, run.radio.silence.is_silent[:, :10].all(axis=1)
    at_first = model.marginals(model.records.of_device[is_off])[:: len(model.records.outputs)].mean(axis=0)
    assert is_off.sum() > 20
    assert at_first.max() < 0.03
    assert model.motion.strides.max() > 2000  # commuters cross the map in a step


def test_softness_follows_shadowing():
    assert stages(small_town()).radio.softness == 0
    assert stages(small_town(shadowing=8)).radio.softness >= 2
    assert stages(small_town(shadowing=8), {"radio.softness": 0.5}).radio.softness == 0.5


def test_silence_locates_devices_in_holes():
    scenario = small_town(overlap=0.6)
    assert scores(scenario)["error_mean_m"] < 0.97 * scores(scenario, {"radio.silence": False})["error_mean_m"]
    assert stages(small_town(call_rate=30, duration=20, step=20)).radio.silence is None


def test_timing_advance_lowers_the_error():
    scenario = small_town(timing_advance="4G", sector_share=0.3)
    assert scores(scenario)["error_mean_m"] < 0.75 * scores(scenario, {"radio.timing_advance": False})["error_mean_m"]


@pytest.mark.parametrize(("height", "exponent"), [(None, None), (300, None), (None, 4.3)])
def test_the_network_fit_finds_the_true_network(height, exponent):
    scenario = small_town(sector_share=0.3)
    happened = replay(scenario, assumed_network(scenario.network, exponent, 0, height))
    fit = stages(replace(happened, network=scenario.network, truth=None)).radio.network_fit
    assert fit.path_loss_exponent == (exponent and pytest.approx(exponent, abs=0.11))
    if exponent is None:
        assert fit.height == (height and pytest.approx(height, rel=0.2))
        assert fit.gain == (fit.heights.log_likelihoods.max() if height else 0)
    assert mndviz.Settings().replace(fit.changes).radio.height == fit.height


def test_the_network_fit_does_not_take_shadowing_for_height():
    fit = stages(mndviz.load_scenario("rural", 2)).radio.network_fit
    assert (fit.height, fit.path_loss_exponent) == (None, None)


def test_the_start_is_learnt_only_where_devices_cluster():
    cells = np.kron(np.eye(16).reshape(16, 4, 4), np.ones((3, 3)))
    even, clustered = (toy_emission(cells, [[device % count] for device in range(160)]) for count in (16, 2))
    flat = uniform_prior(even.grid)
    assert (learnt_start(even, flat).probability == flat.probability).all()
    learnt = learnt_start(clustered, flat).probability
    assert learnt.sum() == pytest.approx(1)
    assert learnt[:3, :6].sum() > 0.6
    assert learnt.min() > 0


def test_a_jump_across_the_map_is_reported_as_a_restart():
    scenario = small_town()
    events, antennas = scenario.events.serving(), scenario.network.antennas
    row = 30
    here = antennas[events.cell[row]]
    cell = events.cell.copy()
    cell[row] = np.argmax([np.hypot(antenna.x - here.x, antenna.y - here.y) for antenna in antennas])
    model = stages(replace(scenario, events=replace(events, cell=cell))).geolocation.model
    assert np.flatnonzero(model.is_restart).tolist() == [row, row + 1]


def test_events_between_output_times():
    scenario = small_town()
    seldom = replace(scenario, clock=Clock(0, 70, 9), truth=None)
    dense, sparse = (stages(each).geolocation for each in (scenario, seldom))
    first, second = (found.locations.x[found.model.records.of_device] for found in (dense, sparse))
    assert np.abs(first[:, ::7] - second).mean() < 25


def test_long_silences_outgrow_the_first_room():
    scenario = small_town(call_rate=1, persons=15, duration=60)
    evidence = stages(scenario, {"grid.tile_size": 150, "radio.softness": 0}).geolocation.evidence
    model = motion_model(evidence, first_guess(evidence, with_headings=False), 0)
    assert model.filtered(0, looks_ahead=False).knots["size"].sum() > 1.5 * passes._FIRST_ROOM
    assert model.marginals(np.arange(2), View.FILTERED).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(
    "changes",
    [
        {"radio.path_loss_exponent": 10},
        {"radio.path_loss_exponent": 1},
        {"radio.power_change": -40, "prior.uniform": 0},
        {"radio.softness": 30, "geolocation.slip": 0},
        {"radio.emission": "voronoi", "geolocation.slip": 0.2},
        {"radio.emission": "dominance", "geolocation.model": "distance"},
        {"radio.emission": "strength", "prior.uniform": 0, "prior.land_use": 0, "prior.network": 1},
        {"grid.tile_size": 8000},
    ],
    ids=str,
)
def test_extreme_settings_still_give_distributions(changes):
    check_distributions(stages(small_town(persons=60, timing_advance="3G"), changes).geolocation.for_flows)


def test_one_instant_and_no_active_antenna():
    scenario = replace(small_town(persons=60), truth=None)
    moment = replace(scenario, clock=Clock(0, 10, 1), events=scenario.events.where(scenario.events.time == 0))
    check_distributions(stages(moment).geolocation.for_flows)
    switched_off = tuple(antenna.model_copy(update={"active": False}) for antenna in scenario.network.antennas)
    dark = replace(scenario, network=scenario.network.model_copy(update={"antennas": switched_off}))
    check_distributions(stages(dark).geolocation.for_flows)


def check_distributions(model):
    posterior = model.marginals(np.arange(len(model.records)))
    assert posterior.sum(axis=1) == pytest.approx(1)
    assert np.isfinite(model.log_likelihoods).all()
    assert not np.isnan(model.pair_evidence(np.array([[0, 0], [0, len(model.records) - 1]]), -10)).any()
    for tiles in model.sample_paths(0, 50, 0), model.most_probable_path(0)[:, None]:
        assert np.mean(np.take_along_axis(posterior[: len(tiles)].toarray(), tiles.astype(int), 1) > 0) > 0.999


def test_reliability_of_a_calibrated_model():
    random = np.random.default_rng(0)
    chances = -np.sort(-random.dirichlet(np.ones(12), 20_000))
    truth = (chances.cumsum(axis=1) < random.random((20_000, 1))).sum(axis=1, keepdims=True)
    at_truth, above = (np.take_along_axis(values, truth, 1) for values in (chances, chances.cumsum(axis=1) - chances))
    quality = LocationQuality(0 * at_truth, at_truth, above)
    curve = quality.reliability(np.array([0.5, 0.7, 0.9]))
    assert curve.adjusted == pytest.approx(curve.nominal, abs=0.015)
    assert (curve.actual > curve.nominal).all()
    assert curve.actual[-1] == quality.scores()["region90_coverage"]


def test_the_report_under_both_presets():
    published = scores(outside.scenario("essnet-report"), {}, "published")
    # The authors' own results score 375 m, 0.767 and -3.63.
    assert published["error_mean_m"] == pytest.approx(375, abs=2)
    assert published["region90_coverage"] == pytest.approx(0.767, abs=0.005)
    assert published["log_score"] == pytest.approx(-3.63, abs=0.02)
    found = scores(outside.scenario("essnet-report"))
    assert found["error_mean_m"] < 350
    assert 0.86 < found["region90_coverage"] < 0.95
    assert found["log_score"] > -3


def test_the_wrong_heights_are_found():
    assert 800 <= stages(outside.scenario("essnet-report-wrong-heights")).radio.network_fit.height <= 1200


def test_timing_advance_in_madrid():
    madrid = outside.scenario("madrid-sectors")
    assert scores(madrid)["error_mean_m"] < 0.75 * scores(madrid, {"radio.timing_advance": False})["error_mean_m"]


def test_a_crowd_that_turns_as_one_is_found_to_be_united():
    """The builder's drift has one heading for everyone, and another from halfway on."""
    motion = stages(small_town(call_rate=30, duration=20, step=20)).geolocation.model.motion
    early, late = motion.headings[[7, 22]] @ np.exp(2j * np.pi * np.arange(8) / 8)
    assert min(abs(early), abs(late)) > 0.65
    assert (early * late.conjugate()).real < 0
