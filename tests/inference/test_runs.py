"""Duplicity, aggregation and inference together, on whole scenarios."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

import mndviz
from mndviz.aggregation.summary import Estimates
from mndviz.filtering.selection import Selection
from mndviz.pipeline.stages import Stages
from mndviz.quality.counts import count_scores, moves_score
from mndviz.quality.known import of_target
from mndviz.scenario.events import Events
from mndviz.settings import Settings
from mndviz.settings.counts import InferenceModel
from mndviz.settings.duplicity import CandidateFilter, DuplicityMethod
from tests.support.twins import town

PRESETS = ["published", "recommended"]


def stages(preset, scenario=None, **changes):
    return Stages(scenario or town(), Settings.preset(preset).replace({"aggregation.draws": 200} | changes))


@pytest.mark.parametrize("preset", PRESETS)
def test_flows_and_matrices_add_up_to_the_counts(preset):
    run = stages(preset)
    for group, found in (run.aggregation, run.aggregation.detected), (run.inference, run.inference.population):
        mean, flows = found.count("mean"), np.zeros((90, 10, 10))
        flows[tuple(found.routes.T)] = found.flows[:, 0]
        np.testing.assert_allclose([flows[1:].sum(axis=2), flows[1:].sum(axis=1)], [mean[:-1], mean[1:]], atol=1e-3)
        np.testing.assert_allclose(group.origin_destination(40, 41)[..., 0], flows[41], atol=1e-3)
        matrix = group.origin_destination(5, 80)[..., 0]
        np.testing.assert_allclose([matrix.sum(axis=1), matrix.sum(axis=0)], mean[[5, 80]], atol=1e-3)
        assert np.ptp(found.draws.sum(axis=1), axis=0).max() < 1e-2
    assert run.aggregation.tiles([7]).mean.sum() == pytest.approx(
        run.aggregation.detected.count("mean")[7].sum(), abs=0.5
    )


def test_recommended_counts_whole_persons():
    run = stages("recommended")
    assert not (run.aggregation.detected.draws % 1).any()
    assert not (run.inference.population.draws % 1).any()
    assert run.duplicity.devices.second_phone_share == pytest.approx(
        run.quality.known.has_twin.sum() / 2 / run.quality.known.detected[0].sum(), abs=0.04
    )


@pytest.mark.parametrize("model", get_args(InferenceModel))
def test_every_model_finds_the_towns_population(model):
    found = stages("published").inference.by_model(model)
    assert found.point_estimates["median"].sum() == pytest.approx(500, rel=0.12)
    assert (found.start.convergence is not None) == (model == "hierarchical")


def test_the_naive_error_is_the_quotient_of_its_two_causes():
    found = stages("published").quality.decomposition
    detected, rate = (found.causes[f"Relative error of the {cause}"] for cause in ("detected", "rate"))
    np.testing.assert_allclose(1 + found.errors["naive"], (1 + detected) / (1 + rate))
    assert 0.02 < found.causes["Location error / √area"].mean() < 0.5


def test_the_truth_by_region_and_for_a_target():
    known, truth = stages("published").quality.known, town().truth
    region, belongs = town().regions.locate(truth.x, truth.y), np.arange(500) % 3 == 0
    target, expected = of_target(known, Selection(belongs)), np.zeros((2, 10, 10))
    for person in np.flatnonzero(belongs):
        expected[:, region[person, 3], region[person, 60]] += 1, person in known.owner
    np.testing.assert_array_equal([target.origin_destination(3, 60, only) for only in (False, True)], expected)
    np.testing.assert_array_equal([target.population[60], target.detected[60]], expected.sum(axis=1))
    assert target.moves + of_target(known, Selection(~belongs)).moves == known.moves > 0


def test_a_target_is_scored_against_its_own_members():
    run = stages("recommended", **{"filtering.target": "condition", "filtering.condition": "distance > 500"})
    true = run.quality.known.population[0].sum()
    assert 50 < true < 450
    assert run.inference.population.count("mean")[0].sum() == pytest.approx(true, rel=0.3)


def test_a_truth_without_roles_scores_the_selected_owners_only():
    run = stages("published", **{"filtering.target": "residents"})
    run.filtering.selection = Selection(np.arange(len(town().events.device_ids)) < 20)
    assert run.quality.known.population is None
    assert run.quality.known.detected[0].sum() == len(set(run.quality.known.owner[:20]))


def test_scores_of_counts():
    counts = np.array([[[10, 0, 0, 0, 8, 12], [5, 0, 0, 0, 4, 6]]], float)
    found = Estimates(counts, np.array([[1, 0, 0], [1, 0, 1]]), np.array([[7.0], [3]]), None, 1)
    assert list(count_scores("n", found, np.array([[12, 1]]), 0.9).values()) == pytest.approx(
        [3, 0.5, (4 + 2 + 60) / 2]
    )
    assert (moves_score(found, 2), moves_score(found, 0)) == ({"moves_ratio": 1.5}, {})


@pytest.mark.parametrize("preset", PRESETS)
def test_target_populations_add_up_to_everyone(preset):
    devices, totals = np.arange(len(town().events.device_ids)), []
    for is_selected in devices < 50, devices >= 50, devices >= 0, devices < 0:
        run = stages(preset)
        run.filtering.selection = Selection(is_selected)
        totals.append(
            np.array([run.aggregation.detected.draws.sum(axis=1), run.inference.population.draws.sum(axis=1)])
        )
    np.testing.assert_allclose(totals[0] + totals[1], totals[2], atol=0.01)
    assert totals[0].min() > 0
    assert not run.inference.population.counts.any()
    assert not run.inference.origin_destination(0, 9).any()
    assert not run.aggregation.tiles([0]).sd.any()


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("kind", ["one event each", "never moving", "one device"])
def test_meagre_events(preset, kind):
    events = town().events.serving()
    first = np.searchsorted(events.device, events.device)
    keep = {"one event each": first == np.arange(len(events)), "never moving": events.device < 30}.get(
        kind, events.device == 0
    )
    log = (events.device_ids[events.device], events.time, events.cell[first], events.code, events.timing_advance[first])
    scenario = replace(town(), events=Events.from_log(*(column[keep] for column in log)))
    result = mndviz.run(scenario, stages(preset).settings)
    assert np.isfinite(result.population.iloc[:, 2:]).all(axis=None)
    assert np.isfinite(list(result.scores.values())).all()
    devices = len(scenario.events.device_ids)
    assert devices / 2 <= result.stages.aggregation.detected.count("mean")[0].sum() <= devices + 1e-6
    for method in get_args(DuplicityMethod):
        probability = result.stages.duplicity.by_method(method).probability
        assert ((probability >= 0) & (probability <= (devices > 1))).all()
    for name in get_args(CandidateFilter):
        assert 0 <= result.stages.quality.filter_cost(name).share <= 1


def test_the_interval_of_a_drawn_region_allows_for_its_guessed_register():
    west = {"name": "strip", "corners": [(3000, 0), (4500, 0), (4500, 10_000), (3000, 10_000)]}
    both = {"name": "both", "merge": ["1", "2"]}
    run = Stages(town(), mndviz.Settings().replace({"regions.edits": [west]}))
    register, start = run.scenario.register, run.inference.start
    assert (start.detected + start.undetected)[-1].std() > 2 * 0.05 * register.persons[-1]
    assert not run.under({"regions.edits": [both]}).scenario.register.guess_variance.any()
