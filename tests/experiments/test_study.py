from itertools import groupby

import pytest

from mndviz import InputError, Settings
from mndviz.experiments import Study, ready_study
from mndviz.experiments.ready import READY
from mndviz.experiments.values import VARIABLE, usual_values, value_text, values_of


@pytest.mark.parametrize(
    ("key", "text", "values"),
    [
        ("grid.tile_size", "unset, 250,500,", (None, 250, 500)),
        ("inference.rate_bias", "-0.3:0.3:4,0.5", (-0.3, -0.1, 0.1, 0.3, 0.5)),
        ("aggregation.draws", "10:12:7", (10, 11, 12)),
        ("radio.timing_advance", "true,false", (True, False)),
        ("geolocation.model", "static,isotropic", ("static", "isotropic")),
    ],
)
def test_values_are_read_as_the_setting_holds_them(key, text, values):
    assert values_of(key, text) == values


@pytest.mark.parametrize("key", VARIABLE)
def test_usual_values_are_allowed_and_read_back(key):
    if values := usual_values(key, 7):
        assert values_of(key, ",".join(map(value_text, values))) == values


@pytest.mark.parametrize(
    ("kind", "vary", "samples", "message"),
    [
        ("sweep", {}, None, "at least one setting"),
        ("sweep", {"grid.tilesize": "1"}, None, "Did you mean grid.tile_size"),
        ("sweep", {"grid.tile_size": "-1"}, None, "grid.tile_size should be greater"),
        ("sweep", {"grid.tile_size": ""}, None, "at least one value"),
        ("sweep", {"grid.tile_size": "100,100.0"}, None, "must differ"),
        ("sweep", {"grid.tile_size": "1:2"}, None, "FROM:TO:COUNT"),
        ("sweep", {"grid.tile_size": "1:inf:3"}, None, "FROM:TO:COUNT"),
        ("sweep", {"network.edits": "1"}, None, "cannot be varied"),
        ("sweep", {"seed": "1,2"}, 8, "no number of samples"),
        ("sweep", {"seed": "0:999:1000", "grid.tile_size": "1:999:999"}, None, "999,000 runs"),
        ("sobol", {"seed": "1,2"}, None, "at least two settings"),
        ("sobol", {"seed": "1,2", "grid.tile_size": "1,2"}, 24, "power of 2"),
        ("sobol", {"seed": "1,2", "grid.tile_size": "1,2"}, 2**70, "the limit"),
        ("replications", {"seed": "1,2"}, None, "only the seed"),
        ("replications", {}, 1, "at least 2"),
        ("grid", {}, None, "no kind of study"),
    ],
)
def test_a_bad_study_is_refused_with_its_cause(kind, vary, samples, message):
    with pytest.raises(InputError, match=message):
        Study.of(kind, vary, samples=samples)


def test_early_stages_change_least_often():
    study = Study.of("sweep", {"inference.rate_bias": "0,0.1,0.2", "seed": "1,2", "grid.tile_size": "500,250"})
    made = [study.runs[index] for index in study.order()]
    assert sorted(study.order()) == list(range(12))
    assert len(list(groupby(run["grid.tile_size"] for run in made))) == 2
    assert len(list(groupby(run["seed"] for run in made))) == 4


def test_sobol_runs_keep_to_their_ranges_and_finish_sample_by_sample():
    vary = {"inference.rate_bias": "0.2,-0.1", "duplicity.candidates": "3,5", "inference.model": "naive,state,negbin"}
    study = Study.of("sobol", vary, samples=16)
    assert len(study.runs) == len(study) == 80
    assert all(-0.1 <= run["inference.rate_bias"] <= 0.2 for run in study.runs)
    assert {run["duplicity.candidates"] for run in study.runs} == {3, 4, 5}
    assert {run["inference.model"] for run in study.runs} == {"naive", "state", "negbin"}
    assert sorted(study.order()[:10]) == list(range(10))


@pytest.mark.parametrize("name", READY)
def test_ready_studies_keep_the_other_settings(name):
    study = ready_study(name, Settings(seed=7))
    assert {study.settings_of(index).seed for index in range(len(study))} == {7}
