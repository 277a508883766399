from dataclasses import replace

import numpy as np
import pytest

import mndviz
from mndviz.experiments import Findings, Study, carry_out, ready_study, run_study
from mndviz.experiments.analysis import over_seeds
from mndviz.experiments.engine import can_resimulate
from mndviz.pipeline.stages import geolocation
from tests.support import outside


def test_a_row_equals_a_run_of_its_settings(town, quick):
    table = run_study(Study.of("sweep", {"inference.rate_bias": "0.2,0", "seed": "1,2"}, quick), town).table()
    alone = mndviz.run(town, quick.replace({"inference.rate_bias": 0, "seed": 1})).scores
    assert table.iloc[:, :2].to_numpy().tolist() == [[0.2, 1], [0.2, 2], [0, 1], [0, 2]]
    assert table.loc[2, list(alone)].to_dict() == alone


def test_runs_share_early_stages_and_random_numbers(town, quick, monkeypatch):
    calls, locate = [], geolocation.locate
    monkeypatch.setattr(geolocation, "locate", lambda model: calls.append(model) or locate(model))
    table = run_study(Study.of("sweep", {"inference.rate_bias": "0:0.2:3"}, quick), town).table()
    assert len(calls) == 1
    assert table["detected_mae"].nunique() == 1
    assert table["population_mae"].nunique() == 3


def test_a_run_that_cannot_work_is_recorded_and_the_study_goes_on(town, quick):
    table = run_study(Study.of("sweep", {"grid.tile_size": "0.5,500"}, quick), town).table()
    assert "GB of memory" in table.loc[0, "problem"]
    assert table["error_mean_m"].isna().tolist() == [True, False]


def test_without_truth_there_are_diagnostics_and_no_regions(town, quick):
    findings = run_study(Study.of("sweep", {"inference.rate_bias": "0,0.3"}, quick), replace(town, truth=None))
    assert "error_mean_m" not in findings.measures
    assert np.diff(findings.values("start_total")) < 0
    assert findings.region_table().empty


def test_a_study_refuses_another_scenario(town, quick):
    findings = Findings.begin(Study.of("replications", settings=quick), town)
    with pytest.raises(mndviz.InputError, match="begun on town"):
        next(carry_out(findings, mndviz.load_scenario("town", seed=99)))


def test_replications_simulate_new_people_and_measure_coverage(town, quick):
    assert can_resimulate(town, "town")
    assert not can_resimulate(town, None)
    anew, again = (
        run_study(Study.of("replications", settings=quick, samples=4, resimulate=flag), town, "town")
        for flag in (True, False)
    )
    assert [findings.table()["error_mean_m"].nunique() for findings in (anew, again)] == [4, 1]
    coverage = over_seeds(anew).set_index("measure").loc["population_coverage"]
    assert 0.8 < coverage["mean"] <= 1
    assert coverage["sd"] > 0


def test_the_assumed_exponent_does_best_near_the_true_one(town):
    settings = mndviz.Settings().replace({"aggregation.draws": 10, "duplicity.method": "none"})
    table = run_study(Study.of("sweep", {"radio.path_loss_exponent": "3:5:5"}, settings), town).table()
    best = table.loc[table["error_mean_m"].idxmin(), "radio.path_loss_exponent"]
    assert best == pytest.approx(np.median([antenna.path_loss_exponent for antenna in town.network.antennas]), abs=0.25)


def test_the_assumed_power_does_best_near_the_true_one_on_outside_events():
    settings = mndviz.Settings().replace({"aggregation.draws": 10, "duplicity.method": "none"})
    study = Study.of("sweep", {"radio.power_change": "-12:12:5"}, settings)
    assert run_study(study, outside.scenario("essnet-report")).values("error_mean_m").argmin() == 2


@pytest.mark.parametrize(("name", "direction"), [("figure-7.9-bias", 1), ("figure-7.10", -1)])
@pytest.mark.parametrize("source", ["town", "essnet-complete"])
def test_biases_move_the_estimates_as_section_7_5_reports(town, quick, source, name, direction):
    findings = run_study(ready_study(name, quick), town if source == "town" else outside.scenario(source))
    assert (direction * np.diff(findings.values("start_relative_error")) > 0).all()
    by_region = findings.region_table().groupby("region")["estimate"]
    assert (direction * by_region.diff().dropna() >= 0).all()


def test_intervals_move_with_the_register_and_widen_with_its_variation(town, quick):
    findings = run_study(ready_study("figure-7.11", quick), town)
    assert (np.diff(findings.values("start_interval_width").reshape(5, 3), axis=1) > 0).all()
    lower = findings.region_table().groupby(findings.study.keys)["lower"].mean().unstack()
    assert (np.diff(lower, axis=0) > 0).all()


def test_a_timed_study_reuses_no_stage(town, quick, monkeypatch):
    calls, locate = [], geolocation.locate
    monkeypatch.setattr(geolocation, "locate", lambda model: calls.append(model) or locate(model))
    mndviz.run(town, quick)
    run_study(Study.of("sweep", {"inference.rate_bias": "0,0.1"}, quick, score="seconds"), town)
    assert len(calls) == 1 + 2


def test_the_share_that_follows_activity_moves_the_density_error(town, quick):
    assert run_study(ready_study("activity-share", quick), town).table()["density_error"].nunique() == 11


def test_under_disclosure_control_no_total_or_region_is_recorded(town, quick):
    findings = run_study(Study.of("sweep", {"inference.rate_bias": "0,0.3"}, quick), replace(town, is_simulated=False))
    assert "interval_width" in findings.measures
    assert not {"detected_total", "start_total"} & set(findings.measures)
    assert findings.region_table().empty
