"""Filtering on whole scenarios, scored against the simulator's routines."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import mndviz
from mndviz.errors import InputError
from mndviz.pipeline.stages import Stages
from mndviz.quality.routines import selection_scores

scenario = cache(mndviz.load_scenario)


def filtering(name, preset="recommended", model=None, **rules):
    changes = {f"filtering.{key}": value for key, value in rules.items()} | (
        {"geolocation.model": model} if model else {}
    )
    return Stages(scenario(name), mndviz.Settings.preset(preset).replace(changes)).filtering


def test_commuters_and_their_places_are_found():
    scores = filtering("commute").routine_scores
    for score in "home_region_accuracy", "work_region_accuracy", "commuter_f1", "resident_f1", "visitor_f1":
        assert scores[score] >= 0.9, score


@pytest.mark.parametrize(("target", "share"), [("residents", 0.9), ("commuters", 0.55), ("visitors", 0.1)])
def test_targets_by_role(target, share):
    stages = filtering("commute", target=target)
    assert stages.true_members.is_selected.mean() == pytest.approx(share)
    assert stages.selection_scores["selection_f1"] >= 0.9


def test_the_truth_changes_no_selection():
    stages = filtering("commute", target="commuters")
    blind = Stages(replace(stages.scenario, truth=None), stages.settings).filtering
    assert (blind.selection.is_selected == stages.selection.is_selected).all()
    assert (blind.true_members, blind.true_indicators, blind.routine_scores) == (None, None, {})


def test_the_present_population_needs_no_geolocation():
    stages = filtering("town")
    assert stages.selection.is_selected.all()
    assert "geolocation" not in stages.run.seconds


@pytest.mark.parametrize("path", ["centre", "most_probable_tile", "viterbi"])
def test_estimated_paths_resemble_the_true_ones(path):
    stages = filtering("town", model="isotropic", path=path)
    assert stages.indicators.table.distance.corr(stages.true_indicators.table.distance) > 0.85


def test_a_condition_selects_by_indicator():
    stages = filtering("town", target="condition", condition="distance > 2000", judged_on="path")
    assert (stages.selection.is_selected == (stages.indicators.table.distance > 2000)).all()
    assert stages.selection_scores["selection_f1"] > 0.7
    assert stages.selection.notes == ()


def test_sampled_paths_undo_the_bias_of_a_smooth_one_and_widen_the_intervals():
    condition = {"target": "condition", "condition": "length > 5000"}
    sampled, smooth = (filtering("city", judged_on=judge, **condition).run for judge in ("posterior", "path"))
    true = sampled.quality.known.detected[0].sum()
    totals = [run.aggregation.detected.draws[0].sum(axis=0) for run in (sampled, smooth)]
    assert abs(np.median(totals[0]) - true) < abs(np.median(totals[1]) - true) / 2
    assert totals[0].std() > 1.5 * totals[1].std()
    standard_error = totals[0].std() / np.sqrt(len(totals[0]))
    assert totals[0].mean() == pytest.approx(sampled.aggregation.weights.mean.sum(), abs=3 * standard_error)
    assert (sampled.inference.population.draws >= sampled.aggregation.detected.draws).all()


@pytest.mark.parametrize("condition", ["length > 6000", "straightness > 0.12", "turn_sd > 1.2"])
def test_the_total_of_a_target_lies_in_its_interval_though_the_model_errs_alike_for_all(condition):
    run = filtering("town", target="condition", condition=condition).run
    lower, upper = np.quantile(run.aggregation.detected.draws[0].sum(axis=0), [0.025, 0.975])
    assert lower < run.quality.known.detected[0].sum() < upper


def test_commuters_who_work_near_home_are_made_up_for():
    stages = filtering("commute", target="commuters")
    true = stages.true_members.is_selected[stages.run.quality.known.owner].sum()
    assert abs(stages.selection.chance.sum() - true) < abs(stages.selection.is_selected.sum() - true) / 2
    assert "too near their home" in stages.selection.notes[0]


def test_undefined_indicators_are_reported():
    stages = filtering("town", "published", "isotropic", target="condition", condition="not straightness > 2")
    at_rest = stages.indicators.table.length == 0
    assert (stages.selection.is_selected == ~at_rest).all()
    assert f"leaves out {at_rest.sum()} of" in stages.selection.notes[0]


def test_selecting_nobody_is_reported():
    stages = filtering("town", target="condition", condition="length < 0")
    assert stages.selection.notes == ("No device meets the condition length < 0, so nobody is detected.",)
    assert stages.selection_scores == {}


def test_a_short_scenario_has_no_commuters():
    stages = filtering("town", target="commuters")
    assert stages.routine_scores == {}
    with pytest.raises(InputError, match="covers 15 minutes"):
        _ = stages.selection


def test_selection_scores():
    selected, belongs = np.array([[1, 1, 0, 0, 0], [1, 0, 1, 1, 0]], bool)
    assert selection_scores("a", selected, belongs) == pytest.approx(
        {"a_precision": 1 / 2, "a_recall": 1 / 3, "a_f1": 0.4}
    )
    assert selection_scores("a", selected & False, belongs) == {"a_recall": 0, "a_f1": 0}
