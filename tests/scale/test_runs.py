"""Whole runs on more devices than have paths of their own: on threads, on Dask, and interrupted."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest

import mndviz
from benchmarks.operator_day import write_day
from mndviz.errors import InputError
from mndviz.pipeline import budget
from mndviz.pipeline.stages import Stages
from mndviz.runtime import cache, spill
from mndviz.runtime.cluster import cluster_at
from mndviz.runtime.threads import Plan, following
from mndviz.scenario.sampling import FEW_DEVICES

CHANGES = {"time.step": 4 * 3600, "grid.tile_size": 500, "aggregation.draws": 500, "duplicity.candidates": 8}
SETTINGS = mndviz.Settings().replace(CHANGES)
TABLES = "detected", "detected_flows", "population", "population_flows", "density", "duplicity", "positions"


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    folder = tmp_path_factory.mktemp("day")
    return folder, write_day(folder, FEW_DEVICES + 100, cells=300, side=10_000)


@pytest.fixture(scope="module")
def result(day):
    return mndviz.run(mndviz.load_scenario(day[0]), SETTINGS)


@contextmanager
def command(scenario, out, cache_home):
    changes = [part for key, value in CHANGES.items() for part in ("--set", f"{key}={value}")]
    # Only the checkpoints move; the compiled kernels stay where they are.
    code = "import sys, pathlib, platformdirs as p, mndviz.cli as c; h = sys.argv.pop(1); "
    code += "p.user_cache_path = lambda _: pathlib.Path(h); c.main()"
    arguments = [sys.executable, "-c", code, cache_home, "run", scenario, "--out", out, *changes]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        yield process


def test_many_devices_are_counted_well(day, result):
    stages, true = result.stages, day[1].to_numpy()[::4]
    assert stages.aggregation.paths.origin.shape == stages.aggregation.weights.persons.shape == (2100, 100)
    assert stages.duplicity.devices.partners.shape == (2100, 100)
    detected = stages.aggregation.detected
    assert detected.draws.shape == (7, 50, 500)
    assert detected.count("mean").sum(axis=1) == pytest.approx(stages.aggregation.weights.mean.sum(), rel=0.005)
    assert np.corrcoef(detected.count("mean").ravel(), true.ravel())[0, 1] > 0.95
    # So dense a day has many neighbours on the same cells, who must not pass for twins.
    assert detected.count("mean")[0].sum() == pytest.approx(true[0].sum(), rel=0.025)
    totals = stages.inference.population.draws.sum(axis=1)
    assert (totals == totals[0]).all()


def test_two_dask_workers_give_the_same_numbers_though_one_is_killed(result, monkeypatch):
    monkeypatch.setattr(spill, "MOST_BYTES_IN_MEMORY", 0)  # so that the workers need copies of every long array
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        victims, names = [cluster.workers[0].pid], set()

        def kill_midway(name, done, count):
            names.add(name)
            if name == "Sampling paths" and done > count / 3 and victims:
                os.kill(victims.pop(), signal.SIGKILL)

        address = cluster.scheduler_address
        with cluster_at(address) as workers, following(Plan(workers, progress=kill_midway)), cache.bypassed():
            found = mndviz.run(result.scenario, SETTINGS)
    assert not victims
    assert len(names) == 5
    # A kernel that has just been compiled may round its last bit differently from the same one read from disk.
    for name in TABLES:
        pd.testing.assert_frame_equal(
            getattr(found, name), getattr(result, name), check_exact=False, rtol=1e-9, atol=1e-9
        )


def test_a_killed_run_resumes_and_gives_the_same_files(day, result, tmp_path):
    out, home = tmp_path / "out", tmp_path / "cache"
    with command(day[0], out, home) as process:
        next(line for line in process.stderr if line.startswith("Counting the population"))
        process.kill()
    assert not out.exists()
    assert (home / "unfinished").stat().st_mode & 0o077 == 0
    kept = {path: path.stat().st_mtime_ns for path in home.glob("unfinished/*/*/*")}
    assert len({path.parent for path in kept}) >= 4

    with command(day[0], out, home) as process:
        assert process.stderr.readline().startswith("Resuming")
        next(line for line in process.stderr if line.startswith("Counting the population"))
        process.send_signal(signal.SIGSTOP)
        now = {path: path.stat().st_mtime_ns for path in home.glob("unfinished/*/*/*")}
        process.send_signal(signal.SIGCONT)
        process.communicate()
    assert process.returncode == 0
    assert len({path.parent for path in now}) <= 5  # no map has started afresh
    assert sum(now.get(path) != written for path, written in kept.items()) <= 1  # the kill may have cut one short
    assert not list(home.glob("unfinished/*"))
    result.save(tmp_path / "whole")
    for table in (tmp_path / "whole").glob("*.csv"):
        pd.testing.assert_frame_equal(pd.read_csv(out / table.name), pd.read_csv(table), rtol=0, atol=2e-4)


def test_too_many_devices_or_flows_are_refused_before_the_work(result, monkeypatch):
    monkeypatch.setattr(budget, "_BYTES_PER_DEVICE", 10_000_000)
    with pytest.raises(InputError, match=r"2,100 devices would need about 2\d\.\d GB.*Run fewer devices"):
        mndviz.run(result.scenario, SETTINGS)
    monkeypatch.undo()
    stages = Stages(result.scenario, SETTINGS)
    assert stages.radio.grid
    monkeypatch.setattr(budget, "LIMIT_GB", 0.6)
    with pytest.raises(InputError, match="flows with 500 draws"):
        assert stages.aggregation.detected
