"""Runs on table scenarios: disclosure control, and the tables' times and positions."""

import json

import numpy as np
import pandas as pd
import pytest

import mndviz
from benchmarks.operator_day import write_day
from tests.support.outside import shared
from tests.support.tables import REGIONS, crowd, write

QUICK = mndviz.Settings().replace({"aggregation.draws": 100, "duplicity.method": "none"})
STATISTICS = ["mean", "sd", "median", "mode", "lower", "upper"]


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    """30 devices in the east, and 4 in the west that stand for 4,000 persons."""
    tables = {"pop_reg": "region,N0\neast,100\nwest,4000\n", "pnt_rate": "region,pntRate\neast,0.3\nwest,0.001\n"}
    return mndviz.load_scenario(
        write(tmp_path_factory.mktemp("crowd"), events=crowd(f=30, a=4), regions=REGIONS, **tables)
    )


def test_files_hold_nothing_that_rests_on_few_devices(scenario, tmp_path):
    mndviz.run(scenario, QUICK.replace({"disclosure.secondary": False})).save(tmp_path)
    assert not {"positions.csv", "duplicity.csv", "posterior.parquet"} & {path.name for path in tmp_path.iterdir()}
    for name in ("detected", "population"):
        counts, flows = (pd.read_csv(tmp_path / f"{name}{part}.csv") for part in ("", "_flows"))
        assert counts[counts.region == "west"][STATISTICS].isna().all(axis=None)
        assert counts[counts.region == "east"][STATISTICS].notna().all(axis=None)
        assert set(zip(flows.region_from, flows.region_to, strict=True)) == {("east", "east")}
    density, summary = pd.read_csv(tmp_path / "density.csv"), json.loads((tmp_path / "summary.json").read_text())
    assert density["count"].isna().any() and not (density["count"] < 10).any()
    assert density.inspire_id.str.fullmatch(r"\d+k?mN\d+E\d+").all()
    assert summary["min_devices"] == 10 and "detected_total" not in summary["diagnostics"]
    assert summary["rows"][0] == {"file": "events.csv", "used": 34 * 7, "set_aside": {}}


def test_a_count_goes_too_if_the_total_would_give_the_other_away(scenario):
    result = mndviz.run(scenario, QUICK)
    assert result.summary["inputs"]["devices"] == 34
    assert result.detected["mean"].isna().all() and result.population["mean"].isna().all()
    assert result.detected_flows.empty and result.population_flows.empty


def test_people_around_the_regions_do_not_count_in_them(tmp_path):
    inner = [row * 10 + column for row in (1, 2, 3) for column in (3, 4, 5, 6)]
    owners = write_day(tmp_path, 300, cells=300, side=10_000, events=30)
    for path in (tmp_path / f"{name}.csv" for name in ("regions", "pop_reg", "pnt_rate")):
        pd.read_csv(path).iloc[inner].to_csv(path, index=False)
    changes = {"time.step": 6 * 3600, "disclosure.min_devices": 0, "grid.tile_size": 500}
    result = mndviz.run(mndviz.load_scenario(tmp_path), QUICK.replace(changes))
    detected, population = (table.groupby("region")["mean"].mean() for table in (result.detected, result.population))
    true = owners[::6][inner].sum(axis=1).mean() / owners.iloc[0].sum()
    assert 1 - detected["elsewhere"] / detected.sum() == pytest.approx(true, rel=0.15)
    assert 1 - population["elsewhere"] / population.sum() == pytest.approx(true, rel=0.15)


def test_the_threshold_is_a_setting(scenario):
    def shown(least):
        result = mndviz.run(scenario, QUICK.replace({"disclosure.min_devices": least}))
        return set(result.detected.dropna().region), result.density["count"].sum()

    assert shown(0) == ({"east", "west"}, pytest.approx(34, rel=0.15))
    assert shown(2)[0] == {"east", "west"}
    assert shown(40) == (set(), 0)


def test_simulated_data_is_withheld_only_on_request():
    town, quick = mndviz.load_scenario("town"), QUICK.replace({"geolocation.model": "static"})
    assert mndviz.run(town, quick).detected_flows["mean"].min() < 1
    assert mndviz.run(town, quick.replace({"disclosure.min_devices": 5})).detected_flows["mean"].min() >= 5 - 1e-3


def test_positions_have_local_times_and_degrees(scenario, tmp_path):
    mndviz.run(scenario, QUICK.replace({"time.step": 900})).save(tmp_path, device_level=True)
    positions = pd.read_csv(tmp_path / "positions.csv")
    own = positions[positions.device == "f0"]
    assert own.time.tolist() == [f"2024-03-14T08:{minute:02}:00+01:00" for minute in (0, 15, 30, 45)]
    assert np.abs(own[["lon", "lat"]] - [11.521, 48.108]).max(axis=None) < 0.01


def test_a_table_of_tiles_is_the_prior(tmp_path):
    scenario = mndviz.load_scenario(write(tmp_path, prior="lon,lat,weight\n11.5,48.1,1\n11.503,48.1,0\n"))
    radio, mast = mndviz.run(scenario, QUICK).stages.radio, scenario.network.antennas[0]
    x, y = radio.grid.centres()
    assert radio.prior.probability.ravel()[np.hypot(x - mast.x, y - mast.y) < 400].sum() > 0.95


def test_a_real_trace_is_followed_within_180_m():
    result = mndviz.run(
        mndviz.load_scenario(shared("data/real/hangzhou")), mndviz.Settings().replace({"aggregation.draws": 50})
    )
    assert result.scores["error_mean_m"] <= 180
    assert result.detected["mean"].isna().all() and result.detected_flows.empty
