"""Whole runs: accuracy, blindness to the truth, contradictions, the cache and repeatability."""

import gc
import json
import re
import runpy
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import mndviz
from mndviz import InputError, Settings
from mndviz.runtime import threads
from mndviz.runtime.cache import forget_all
from mndviz.settings import PRESETS
from tests.support import outside

TABLES = ("detected", "detected_flows", "population", "population_flows", "positions", "duplicity")
PUBLISHED = Settings.preset("published")


@pytest.fixture(scope="module")
def town():
    return mndviz.load_scenario("town")


@pytest.fixture(scope="module")
def scorer():
    return runpy.run_path(str(outside.shared("tools/score.py")))


def assert_whole(result):
    """Every device has a finite position and a posterior that sums to 1 at every time."""
    devices, times = len(result.scenario.events.device_ids), result.scenario.clock.count
    for name in TABLES:
        assert np.isfinite(getattr(result, name).select_dtypes("number")).all(axis=None), name
    assert len(result.positions) == devices * times
    model = result.stages.geolocation.model
    np.testing.assert_allclose(model.marginals(np.arange(len(model.records))).sum(axis=1), 1, atol=2e-3)


def assert_same(first, second):
    for name in TABLES:
        pd.testing.assert_frame_equal(getattr(first, name), getattr(second, name), check_exact=True, obj=name)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", outside.RUNS)
def test_every_outside_scenario_runs(name, preset):
    assert_whole(mndviz.run(outside.scenario(name), Settings.preset(preset).replace({"aggregation.draws": 100})))


def test_published_reproduces_the_authors_accuracy_and_our_scores_agree_with_the_outside_scorer(scorer, tmp_path):
    report = outside.folder("essnet-report")
    scorer["blind"](report, tmp_path / "blind")
    mndviz.run(mndviz.load_scenario(tmp_path / "blind"), PUBLISHED).save(tmp_path / "out", device_level=True)
    scores = scorer["score"](report, tmp_path / "out")
    assert scores.pop("located_share") == 1
    assert scores["error_mean_m"] == pytest.approx(374, abs=8)
    assert scores["duplicity_auc"] >= 0.98
    assert scores["detected_mae"] <= 1.6
    assert json.loads((tmp_path / "out/summary.json").read_text())["scores"] == {}
    ours = mndviz.run(outside.scenario("essnet-report"), PUBLISHED).scores
    assert {name: ours[name] for name in scores} == pytest.approx(scores, rel=2e-3)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_blind_copy_gives_identical_estimates_whatever_it_says_about_movement(scorer, tmp_path, preset):
    scorer["blind"](outside.folder("essnet-complete"), tmp_path / "blind")
    (tmp_path / "blind/persons.xml").write_text("<persons><speed_car>900</speed_car></persons>")
    plan = tmp_path / "blind/simulation.xml"
    plan.write_text(
        re.sub("<movement_type>.*</movement_type>", "<movement_type>levy_flight</movement_type>", plan.read_text())
    )
    blind = mndviz.load_scenario(tmp_path / "blind")
    assert blind.truth is None
    assert_same(
        *(mndviz.run(scenario, Settings.preset(preset)) for scenario in (blind, outside.scenario("essnet-complete")))
    )


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    "changes",
    [
        {"radio.path_loss_exponent": 7},
        {
            "prior.uniform": 0,
            "prior.land_use": 1,
            "land_use.urban": 0,
            "land_use.road": 0,
            "land_use.other": 0,
            "geolocation.model": "static",
        },
        {
            "geolocation.model": "isotropic",
            "radio.power_change": -25,
            "geolocation.speed_limit": 1,
            "grid.tile_size": 125,
        },
        {"network.edits": [{"id": str(number), "active": False} for number in range(1, 30)]},
    ],
    ids=["no footprints", "zero prior", "too fast", "switched off"],
)
def test_events_that_contradict_the_model_are_survived_and_counted(town, preset, changes):
    result = mndviz.run(town, Settings.preset(preset).replace({"aggregation.draws": 50, **changes}))
    assert_whole(result)
    assert result.diagnostics["unexplained_share"] > 0
    assert any(re.match(r"[\d,]+ events", note) for note in result.notes)


def test_a_tile_size_that_would_not_fit_is_refused_with_the_estimate(town):
    with pytest.raises(InputError, match=r"Tiles of 1 x 1 m .* about [\d,.]+ GB"):
        mndviz.run(town, Settings().replace({"grid.tile_size": 1}))


def test_a_knob_reruns_only_what_lies_downstream(town):
    forget_all()
    first = mndviz.run(town, PUBLISHED).stages
    inference, prior = first.under({"inference.model": "negbin"}), first.under({"prior.network": 1})
    assert inference.aggregation.detected is first.aggregation.detected
    assert inference.inference.population is not first.inference.population
    assert prior.radio.emission is first.radio.emission
    assert prior.geolocation.model is not first.geolocation.model


@pytest.mark.parametrize("preset", PRESETS)
def test_the_seed_alone_fixes_the_numbers(town, preset, monkeypatch):
    settings, results = Settings.preset(preset), []
    for count in (1, 3):
        forget_all()
        with ThreadPoolExecutor(count) as pool, monkeypatch.context() as patch:
            patch.setattr(threads, "_pool", pool)
            results.append(mndviz.run(town, settings))
    assert_same(*results)
    assert not mndviz.run(town, settings.replace({"seed": 1})).detected.equals(results[0].detected)


def test_changing_a_table_leaves_later_runs_alone(town):
    table = mndviz.run(town, PUBLISHED).detected
    table.loc[:, "mean"] = -1.0
    assert mndviz.run(town, PUBLISHED).detected["mean"].min() >= 0


def test_a_run_is_freed_without_waiting_for_a_collection(town):
    gc.disable()
    try:
        stages = weakref.ref(mndviz.run(town, PUBLISHED).stages)
        assert stages() is None
    finally:
        gc.enable()
