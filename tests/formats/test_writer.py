from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
import shapely

import mndviz
from mndviz.formats.simulator.writer import simulate_to_folder
from mndviz.runtime.bundled import bundled_scenarios
from mndviz.simulation.replay import replay
from tests.simulation.configuration import configure, mast, operator, positions_at, rows
from tests.support import outside


def assert_same(first, second):
    for name in ("grid", "clock", "network", "territory", "second_phone_share", "description"):
        assert getattr(first, name) == getattr(second, name)
    for name in ("events", "truth", "regions", "land_use", "register"):
        for field in fields(getattr(first, name)):
            if field.name != "source":
                values = (getattr(getattr(scenario, name), field.name) for scenario in (first, second))
                np.testing.assert_equal(*values, err_msg=f"{name}.{field.name}")


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_written_folder_loads_back_the_same_and_replays(name, tmp_path):
    simulate_to_folder(name, tmp_path, seed=5)
    loaded = mndviz.load_scenario(tmp_path)
    assert_same(loaded, mndviz.load_scenario(name, seed=5))
    assert loaded.notes == ()
    assert rows(replay(loaded, loaded.network).events) == rows(loaded.events)


@pytest.mark.parametrize("name", ["v2020-dataset3", "v2020-dataset2"])
def test_a_2020_configuration_is_written_as_1_3_and_repeats_from_there(name, tmp_path):
    first = simulate_to_folder(outside.folder(f"configs/{name}"), tmp_path / "first", seed=3)
    text = (tmp_path / "first/simulation.xml").read_text()
    assert "<movement_pattern" in text and "<movement_type" not in text
    assert rows(simulate_to_folder(tmp_path / "first", tmp_path / "second").events) == rows(first.events)


def test_another_seed_does_not_reuse_the_earlier_register(written, tmp_path):
    scenario = simulate_to_folder(written, tmp_path, seed=9)
    region = scenario.regions.locate(scenario.truth.x[:, 0], scenario.truth.y[:, 0])
    assert np.array_equal(scenario.register.persons, np.bincount(region, minlength=9))
    assert not np.array_equal(scenario.register.persons, mndviz.load_scenario(written).register.persons)


def test_headers_are_those_of_the_essnet_simulator(written):
    for name in ("grid", "persons", "antennas", "AntennaInfo_MNO_{}", "AntennaCells_{}"):
        ours = written / "output" / f"{name.format('A')}.csv"
        theirs = outside.folder("madrid-sectors/output") / f"{name.format('MNO1')}.csv"
        assert ours.read_text().splitlines()[0] == theirs.read_text().splitlines()[0]


@pytest.mark.parametrize(
    ("measure", "threshold", "at_1000_m"),
    [("strength", -80, -65), ("quality", 0.3, 1 / (1 + np.exp(-0.2 * 27.5))), ("power", 1e-11, 10 * 1000**-3.5)],
)
def test_the_signal_file_includes_the_grid_origin(tmp_path, measure, threshold, at_1000_m):
    config = configure(
        tmp_path / "config",
        territory=shapely.box(600_000, 0, 604_000, 4000).wkt,
        antennas=[mast(601_250, 250, z=0)],
        connection_type=measure,
        conn_threshold=threshold,
    )
    simulate_to_folder(config, tmp_path / "out")
    assert pd.read_csv(tmp_path / "out/output/SignalMeasure_A.csv").Tile0[0] == pytest.approx(
        at_1000_m, rel=1e-5, abs=0
    )


def test_a_sector_outline_holds_its_events_and_an_idle_operator_gets_headers(tmp_path):
    sector = mast(2000, 2000, type="directional", direction=90, attenuationfactor=3.8)
    config = configure(tmp_path / "config", antennas=[sector], mno=[operator("A", 0.3), operator("B", 0.3)])
    scenario = simulate_to_folder(config, tmp_path / "out")
    outline = shapely.from_wkt(pd.read_csv(tmp_path / "out/output/AntennaCells_A.csv").iloc[0, 1])
    assert outline.is_valid and outline.centroid.x > 2200
    assert shapely.contains_xy(outline.buffer(30), *positions_at(scenario, scenario.events.serving())).all()
    assert pd.read_csv(tmp_path / "out/output/AntennaInfo_MNO_B.csv").empty
    assert rows(mndviz.load_scenario(tmp_path / "out").events) == rows(scenario.events)


def test_a_configuration_is_not_overwritten_by_its_own_run(tmp_path):
    before = (configure(tmp_path) / "simulation.xml").read_bytes()
    with pytest.raises(mndviz.InputError, match="did not write this"):
        simulate_to_folder(tmp_path, tmp_path)
    assert (tmp_path / "simulation.xml").read_bytes() == before and not (tmp_path / "output").exists()
