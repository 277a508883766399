"""Reading a results folder back."""

import shutil

import numpy as np
import pandas as pd
import pytest
import shapely

import mndviz
from benchmarks.operator_day import write_day
from mndviz.errors import InputError
from mndviz.formats.saved_results import holds_results, read_results
from mndviz.ui import server


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A day on which the clocks change, with some counts withheld."""
    day, out = tmp_path_factory.mktemp("day"), tmp_path_factory.mktemp("out")
    write_day(day, 400, cells=90, side=10_000)
    events = pd.read_csv(day / "events.csv")
    events.assign(time=pd.Timestamp("2024-03-30T23:00Z") + pd.to_timedelta(events["time"], "s")).to_csv(
        day / "events.csv"
    )
    (day / "scenario.toml").write_text('crs = "EPSG:3035"\ntime_zone = "Europe/Madrid"\n')
    changes = {"time.step": 3600, "grid.tile_size": 500, "aggregation.draws": 50}
    result = mndviz.run(mndviz.load_scenario(day), mndviz.Settings().replace(changes))
    result.save(out)
    return result, day, out


def test_what_was_saved_comes_back(saved):
    result, _, out = saved
    found, clock = read_results(out), result.scenario.clock
    assert (found.settings, found.grid) == (result.settings, result.stages.radio.grid)
    assert found.clock.labels(found.clock.times).tolist() == clock.labels(clock.times).tolist()
    assert shapely.equals(found.regions.shapes, result.scenario.regions.shapes).all()
    assert 0 < result.population["mean"].isna().mean() < 1
    for name, estimates in found.estimates.items():
        counts, flows = getattr(result, name), getattr(result, f"{name}_flows")
        np.testing.assert_allclose(estimates.counts.reshape(-1, 6), counts.iloc[:, 2:], atol=1e-4)
        np.testing.assert_allclose(estimates.flows, flows.iloc[:, 4:], atol=1e-4)
        assert found.regions.labels[estimates.routes[:, 2]].tolist() == flows["region_to"].astype(str).tolist()
    assert list(found.estimates) == ["detected", "population"]
    np.testing.assert_allclose(found.density.ravel(), result.density["count"], atol=1e-4)


def test_a_scenario_is_not_taken_for_results(saved, tmp_path):
    _, day, out = saved
    assert [holds_results(source) for source in (out, day, "town", "x" * 999)] == [True, False, False, False]
    for folder in (day, out):
        shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    assert not holds_results(tmp_path)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("summary.json", '{"format": 2}', "format 1, not 2"),
        ("summary.json", "[", "damaged"),
        ("density.csv", "x,y,count\n1,2,3\n", "damaged"),
        ("region_shapes.csv", "region,wkt\n0,POINT (0 0)\n", "differ between"),
        ("detected_flows.csv", None, "detected_flows.csv: No such file"),
    ],
)
def test_damage_is_named(saved, tmp_path, name, text, message):
    shutil.copytree(saved[2], tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text(text) if text else (tmp_path / name).unlink()
    with pytest.raises(InputError, match=message):
        read_results(tmp_path)


def test_results_are_served_alone_and_beyond_loopback_only_with_a_password(saved, monkeypatch):
    monkeypatch.delenv("MNDVIZ_PASSWORD", raising=False)
    monkeypatch.setattr(server.pn, "serve", lambda *_, **__: pytest.fail("a server was started"))
    with pytest.raises(InputError, match="on their own"):
        server.serve_app([str(saved[2]), "town"], 1, "127.0.0.1")
    with pytest.raises(InputError, match="only with a password"):
        server.serve_app([str(saved[2])], 1, "0.0.0.0")
