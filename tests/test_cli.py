"""The command line."""

import json
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from mndviz.cli import main
from mndviz.runtime.bundled import SCENARIOS

QUICK = ("--preset", "published", "--set", "aggregation.draws=50")
STATISTICS = ["mean", "sd", "median", "mode", "lower", "upper"]


@pytest.fixture
def command(monkeypatch, capsys):
    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["mndviz", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            main()
        return exit_.value.code, capsys.readouterr()

    return call


def test_run_writes_the_tables_and_settings_that_repeat_it(command, tmp_path):
    assert command("run", "town", "--out", tmp_path / "a", *QUICK, "--set", "radio.height=60")[0] == 0
    assert (
        command("run", "town", "--out", tmp_path / "b", "--settings", tmp_path / "a/settings.toml", "--device-level")[0]
        == 0
    )
    for name in ("detected", "population", "detected_flows", "population_flows"):
        assert (tmp_path / f"a/{name}.csv").read_bytes() == (tmp_path / f"b/{name}.csv").read_bytes()
    assert list(pd.read_csv(tmp_path / "a/population.csv")) == ["time", "region", *STATISTICS]
    assert json.loads((tmp_path / "a/summary.json").read_text())["format"] == 1
    extra = {path.name for path in (tmp_path / "b").iterdir()} - {path.name for path in (tmp_path / "a").iterdir()}
    assert extra >= {"positions.csv", "posterior.parquet", "duplicity.csv"}


def test_a_simulated_folder_checks_and_gives_a_density(command, tmp_path):
    assert command("simulate", "town", "--out", tmp_path / "town", "--seed", 3)[0] == 0
    status, printed = command("check", tmp_path / "town")
    assert status == 0 and "500 persons" in printed.out
    assert command("density", tmp_path / "town", "--out", tmp_path / "map")[0] == 0
    assert pd.read_csv(tmp_path / "map/density.csv")["count"].sum() > 100


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "nowhere: not a folder"),
        (["town", "--set", "grid.tilesize=5"], "Did you mean grid.tile_size?"),
        (["town", "--set", "grid.tile_size=2"], "GB of memory"),
        (["town", "--set", "radio.emission=magic"], "radio.emission should be"),
        (["town", "--set", "seed"], "Expected KEY=VALUE"),
        (["town", "--preset", "best"], "no preset 'best'"),
        (["town", "--settings", "absent.toml"], "absent.toml: No such file"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(command, tmp_path, arguments, message):
    status, printed = command("run", *arguments, "--out", tmp_path / "out")
    assert status == 2 and message in printed.err and printed.err.count("\n") == 1
    assert not (tmp_path / "out").exists()


def test_a_truncated_file_is_named(command, tmp_path):
    antennas = shutil.copytree(SCENARIOS / "town", tmp_path / "town") / "antennas.xml"
    antennas.write_bytes(antennas.read_bytes()[:2000])
    status, printed = command("check", tmp_path / "town")
    assert status == 2 and "antennas.xml: malformed or truncated" in printed.err


def test_out_never_replaces_a_file_of_the_users(command, tmp_path):
    (tmp_path / "detected.csv").write_text("mine")
    assert command("run", "town", "--out", tmp_path, *QUICK)[0] == 2
    assert (tmp_path / "detected.csv").read_text() == "mine"


def test_help_imports_nothing_heavy():
    probe = "import sys, mndviz.cli; print({'numba', 'pandas', 'panel'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout == "set()\n"
