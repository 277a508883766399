import json

import pandas as pd
import pytest

from mndviz import InputError, Settings
from mndviz.experiments import command, engine
from mndviz.experiments.command import sweep_command
from mndviz.experiments.study_file import read_study

VARY = [("inference.rate_bias", "-0.2:0.2:5")]


@pytest.fixture(autouse=True)
def _loaded_once(town, monkeypatch):
    monkeypatch.setattr(command, "load_scenario", lambda _: town)


def rows(folder):
    return pd.read_csv(folder / "sweep.csv").drop(columns="seconds")


def count_runs(monkeypatch, interrupt_at=None):
    made = []

    def run(*arguments, real=engine.run):
        made.append(arguments)
        if len(made) == interrupt_at:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(engine, "run", run)
    return made


@pytest.mark.parametrize("by_file", [True, False])
def test_an_interrupted_study_keeps_its_runs_and_goes_on(tmp_path, quick, monkeypatch, by_file):
    whole, parts = tmp_path / "whole", tmp_path / "parts"
    sweep_command("town", whole, quick, VARY)
    made = count_runs(monkeypatch, interrupt_at=4)
    with pytest.raises(SystemExit, match="130"):
        sweep_command("town", parts, quick, VARY)
    assert len(rows(parts)) == 3
    if by_file:
        sweep_command("town", parts, Settings(), resume=parts / "study.json")
    else:
        sweep_command("town", parts, quick, VARY)
    assert len(made) == 4 + 2
    assert rows(parts).equals(rows(whole))
    assert list(rows(whole))[:2] == ["inference.rate_bias", "error_mean_m"]


@pytest.mark.parametrize(
    ("name", "vary", "samples"),
    [
        ("tornado", [("inference.rate_bias", "-0.2,0.2"), ("inference.model", "naive,state")], None),
        ("sobol", [("inference.rate_bias", "-0.2,0.2"), ("inference.register_bias", "-0.2,0.2")], 8),
        ("replications", [], 2),
    ],
)
def test_each_kind_writes_its_table_and_reads_back(tmp_path, quick, name, vary, samples):
    sweep_command("town", tmp_path, quick, vary, name, samples)
    assert "population_mae" in set(pd.read_csv(tmp_path / f"{name}.csv")["measure"])
    findings = read_study(tmp_path)
    assert findings.is_complete
    assert findings.study.settings == quick


def test_a_study_in_which_nothing_works_writes_nothing(tmp_path, quick):
    with pytest.raises(InputError, match=r"No run could work.*memory"):
        sweep_command("town", tmp_path / "out", quick, [("grid.tile_size", "0.2,0.3")])
    assert not (tmp_path / "out").exists()


def test_a_file_of_the_users_is_left_alone(tmp_path, quick):
    (tmp_path / "sweep.csv").write_text("mine")
    with pytest.raises(InputError, match="did not write"):
        sweep_command("town", tmp_path, quick, VARY)
    assert (tmp_path / "sweep.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda tree: tree | {"format": 2}, "format 1, not 2"),
        (lambda tree: tree | {"vary": {"inference.rate_bias": [0.1]}}, "does not belong"),
        (lambda tree: tree | {"samples": "many"}, "samples should be"),
        (lambda tree: tree | {"fingerprint": "0"}, "inputs differ"),
        (lambda tree: [tree], "format 1"),
    ],
)
def test_a_damaged_study_file_is_refused(tmp_path, quick, damage, message):
    sweep_command("town", tmp_path, quick, VARY)
    (tmp_path / "other.json").write_text(json.dumps(damage(json.loads((tmp_path / "study.json").read_text()))))
    with pytest.raises(InputError, match=message):
        sweep_command("town", tmp_path, Settings(), resume=tmp_path / "other.json")


def test_small_and_negative_values_read_back(tmp_path, quick):
    sweep_command("town", tmp_path, quick, [("inference.register_variation", "1e-6"), ("inference.rate_bias", "-0.1")])
    assert rows(tmp_path).iloc[0, :2].tolist() == [1e-6, -0.1]
