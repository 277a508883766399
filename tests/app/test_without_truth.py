"""Every view on real data, and the diagnostics that stand in for scores."""

from dataclasses import replace

import numpy as np
import pytest

import mndviz
from mndviz.pipeline.density import density_stages
from mndviz.pipeline.stages import Stages
from mndviz.quality.density_checks import implied_counts, misfit
from mndviz.quality.fixes import true_track
from mndviz.scenario.clock import Clock
from mndviz.scenario.truth import Fixes
from mndviz.ui.pages import PAGES
from tests.support import outside
from tests.support.tables import crowd, write
from tests.support.views import vacant_views, write_counters

TOWN = mndviz.load_scenario("town")


def views_of(*pages):
    return {f"{page}: {view.title}" for page in pages for view in PAGES[page]}


def test_events_without_truth_fill_every_view_that_their_files_allow(tmp_path):
    folder = write(tmp_path, events=crowd(a=12, b=3))
    without_register = vacant_views(folder)
    assert views_of("Population") <= without_register
    assert without_register - views_of("Population") <= {"Network: Fit to the events", "Movement: Home and work"}


def test_counters_fill_the_views_of_density(tmp_path):
    filled = views_of(*PAGES) - vacant_views(write_counters(tmp_path))
    assert filled == views_of("Density", "Lessons", "Data") - {"Density: Time", "Data: Download"}


def test_gaps_to_a_true_register_are_the_errors():
    blind, seeing = (Stages(town, mndviz.Settings()).quality for town in (replace(TOWN, truth=None), TOWN))
    assert blind.decomposition is None
    for name, errors in seeing.decomposition.errors.items():
        np.testing.assert_allclose(blind.register_gaps.errors[name], errors)


def test_an_exact_map_gives_its_counters_back_and_a_smoothed_one_does_not(tmp_path):
    exact = mndviz.Settings().replace({"density.smoothing": 0, "density.refinements": 0, "density.gamma": 0})
    stages = density_stages(write_counters(tmp_path), exact)
    np.testing.assert_allclose(implied_counts(stages.sections, stages.estimate), stages.estimate.counts, rtol=0.01)
    assert misfit(stages.sections, stages.varied(smoothing=300)) > 0.02
    # By size the area's 60 go 18, 30, 12; by activity 30, 20, 10.
    assert stages.gamma_shifts["moved"].iloc[[0, -1]].tolist() == pytest.approx([0, 12 / 120], abs=1e-3)


def test_the_static_baseline_is_the_static_model_wherever_there_is_an_event():
    stages = Stages(TOWN, mndviz.Settings.preset("published").replace({"geolocation.model": "static"}))
    events, model = stages.radio.emission.events, stages.geolocation
    at = events.device, (events.time // TOWN.clock.step).astype(int)
    expected = model.locations.rmsd[model.model.records.of_device][at]
    np.testing.assert_allclose(stages.quality.location_models.measures["dispersion"][1][at], expected, atol=1)


def test_a_track_is_known_only_near_fixes():
    fixes = Fixes(np.array([1, 1, 1]), np.array([8.0, 12, 41]), np.array([0.0, 4, 33]), np.zeros(3))
    track = true_track(fixes, 2, Clock(0, 10, 5))
    np.testing.assert_allclose(track.x, [[np.nan] * 5, [np.nan, 2, np.nan, np.nan, 32]])


def test_models_are_compared_against_gps_on_a_large_grid():
    stages = Stages(mndviz.load_scenario(outside.shared("data/real/hangzhou")), mndviz.Settings())
    tower, _, markov = np.nanmean(stages.quality.location_models.measures["error"], axis=(1, 2))
    assert markov < 0.75 * tower
