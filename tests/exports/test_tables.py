import csv
import io
import zipfile

import numpy as np
import pandas as pd
import pytest

import mndviz
from mndviz.exports import Release, table, table_csv, table_names, tables_zip
from mndviz.exports.tables import TABLES
from tests.support.names import FORMULAS, with_awkward_names


def test_the_zip_holds_every_table_and_says_why_others_are_missing(simulated):
    archive = zipfile.ZipFile(io.BytesIO(tables_zip(simulated)))
    assert set(TABLES) - set(table_names(simulated)) == {"anchors", "convergence"}
    for name in table_names(simulated):
        assert len(pd.read_csv(archive.open(f"{name}.csv"))) == len(table(simulated, name)) > 0
    assert "anchors needs a whole day" in archive.read("notes.txt").decode()


def test_tiles_and_matrices_add_up_to_the_regions(simulated):
    release = Release(simulated.result, times=(10, 50))
    detected = table(release, "detected").set_index(["time", "region"])["mean"]
    matrix, tiles = table(release, "detected_origin_destination"), table(release, "tile_counts")
    assert matrix.groupby("region_from")["mean"].sum().to_numpy() == pytest.approx(detected[100].to_numpy(), abs=1e-3)
    assert matrix.groupby("region_to")["mean"].sum().to_numpy() == pytest.approx(detected[500].to_numpy(), abs=1e-3)
    assert tiles.groupby("time")["mean"].sum()[500] == pytest.approx(detected[500].sum(), rel=0.02)


def test_device_tables_use_the_inputs_own_ids(simulated):
    release, ids = Release(simulated.result, device=7), simulated.scenario.events.device_ids
    for name in ("pairs", "paths", "indicators", "stays"):
        assert set(table(release, name)["device"]) <= set(ids)
    posterior = table(release, "posterior")
    assert set(posterior["device"]) == {ids[7]}
    assert posterior.groupby("time")["probability"].sum().to_numpy() == pytest.approx(1, abs=1e-4)


def test_the_chains_are_offered_under_the_hierarchical_model(town, quick):
    release = Release(mndviz.run(town, quick.replace({"inference.model": "hierarchical"})))
    assert table(release, "convergence")["r_hat"].between(0.9, 1.5).all()


def test_real_data_gives_single_devices_only_when_asked(real):
    assert not [name for name in table_names(real) if "device" in table(real, name)]
    with pytest.raises(mndviz.InputError, match="device-level"):
        table(real, "stays")
    asked = Release(real.result, device_level=True)
    assert len(table(asked, "stays"))
    assert "real people" in asked.notes[-1]


@pytest.mark.parametrize("name", ["detected_origin_destination", "tile_counts"])
def test_small_counts_of_real_data_are_withheld(simulated, real, name):
    each_alone = Release(mndviz.run(real.scenario, real.result.settings.replace({"disclosure.secondary": False})))
    free, controlled = (table(release, name) for release in (simulated, each_alone))
    is_withheld = controlled["mean"].isna()
    # A device stands for half a person to one.
    assert is_withheld[free["mean"] < 4.9].all()
    assert not is_withheld[free["mean"] > 10.5].any()
    assert 0 < is_withheld.sum() < len(free)
    assert controlled["sd"].isna().equals(is_withheld)
    assert controlled["mean"].dropna().to_numpy() == pytest.approx(free["mean"][~is_withheld].to_numpy())


def test_a_matrix_gives_no_small_flow_away_by_subtraction(real):
    release = Release(mndviz.run(real.scenario, real.result.settings.replace({"disclosure.min_devices": 3})))
    flows = table(release, "detected_origin_destination")
    counts = table(release, "detected").query("time == 0").set_index("region")["mean"]
    left = (counts - flows.groupby("region_from")["mean"].sum()).dropna()
    assert flows["mean"].notna().any()
    # A device stands for half a person to one.
    assert ((left < 0.5) | (left > 1.4)).all()


def test_no_amount_is_left_where_every_figure_rests_on_too_few(town, quick):
    release = Release(mndviz.run(town, quick.replace({"disclosure.min_devices": 1000})), device_level=False)
    amounts = {"mean", "sd", "lower", "upper", "count", "map", "events", "median", "relative_bias", "length", "truth"}
    for name in table_names(release):
        rows = table(release, name)
        assert rows[list(amounts & set(rows))].isna().all(axis=None), name
    assert "detected_total" not in set(table(release, "diagnostics")["name"])


def test_no_cell_becomes_a_formula(town, quick):
    release, defused = Release(mndviz.run(with_awkward_names(town), quick)), 0
    for name in table_names(release):
        for cell in {cell for row in csv.reader(io.StringIO(table_csv(release, name))) for cell in row}:
            defused += cell[1:].startswith(FORMULAS)
            assert not cell.startswith(("=", "+", "-", "@")) or not np.isnan(float(cell)), name
    assert defused > 100


@pytest.mark.parametrize("choices", [{"times": (5, 2)}, {"times": (0, 90)}, {"device": 10_000}])
def test_choices_outside_the_run_are_refused(simulated, choices):
    with pytest.raises(mndviz.InputError):
        Release(simulated.result, **choices)
