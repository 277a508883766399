import re
import shutil

import numpy as np
import pandas as pd
import pytest

import mndviz
from mndviz.formats.zones import read_region_map
from mndviz.scenario.grid import Grid
from tests.simulation.configuration import rows
from tests.support import outside

EVENTS = "output/AntennaInfo_MNO_A.csv"
TABLES = ["regions.csv", "pop_reg.csv", "pnt_rate.csv", "output/grid.csv", "output/persons.csv", EVENTS]
EXTRAS = ["output/phones.csv", "output/labels.csv"]
DOCUMENTS = ["simulation.xml", "antennas.xml", "map.wkt"]


def edit(path, change, encoding="utf-8"):
    path.write_bytes(change(path.read_text()).encode(encoding))


def contents(folder):
    scenario = mndviz.load_scenario(folder)
    arrays = (
        scenario.truth.x,
        scenario.regions.labels,
        scenario.regions.zone,
        scenario.register.rate,
        scenario.register.persons,
    )
    return scenario.grid, scenario.network, scenario.notes, rows(scenario.events), [a.tolist() for a in arrays]


def assert_refused(folder, name, reason=""):
    with pytest.raises(mndviz.InputError, match=f"^{re.escape(str(folder / name))}.*{reason}") as refusal:
        mndviz.load_scenario(folder)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("name", outside.RUNS)
def test_every_outside_run_loads_with_all_its_events(name):
    scenario = outside.scenario(name)
    logs = [pd.read_csv(path) for path in outside.folder(name).glob("output/AntennaInfo_MNO_*.csv")]
    assert len(scenario.events) == sum(map(len, logs))
    assert set(scenario.events.device_ids) == {device for log in logs for device in log.iloc[:, 3]}
    assert scenario.truth.has_everyone == (not name.startswith("essnet-report"))


def test_the_report_has_its_published_sizes_and_register():
    scenario = outside.scenario("essnet-report")
    assert (len(scenario.events.device_ids), len(scenario.truth.person_ids)) == (218, 186)
    assert (scenario.register.persons[0], scenario.register.rate[1]) == (38, 0.4)


def test_persons_from_another_run_are_detected_and_not_used(tmp_path):
    folder = shutil.copytree(outside.folder("essnet-report"), tmp_path / "mixed", copy_function=shutil.copyfile)
    (folder / "output").chmod(0o755)
    shutil.copyfile(outside.folder("essnet-complete/output/persons.csv"), folder / "output/persons.csv")
    scenario = mndviz.load_scenario(folder)
    assert any("persons.csv is from another run" in note for note in scenario.notes)
    assert np.array_equal(scenario.truth.x, outside.scenario("essnet-report").truth.x)


@pytest.mark.parametrize("layout", ["nested-by-parent", "regions-inside"])
def test_both_layouts_of_the_region_map(layout):
    path = outside.folder(f"configs/map-xml/{layout}.xml")
    regions = read_region_map(path, Grid(0, 0, 500, 500, 20, 20))
    assert len(regions) == path.read_text().count("<spatial_unit>")
    assert regions.labels[regions.locate(np.array([1000.0, 1000]), np.array([1500.0, 4500]))].tolist() == ["1.1", "1.2"]


def test_default_regions_and_a_derived_register_are_noted(run, written):
    for name in ("regions.csv", "pop_reg.csv", "pnt_rate.csv"):
        (run / name).unlink()
    scenario = mndviz.load_scenario(run)
    assert scenario.regions.locate(np.array([1.0, 3999, 2000]), np.array([1.0, 1, 3999])).tolist() == [0, 2, 7]
    assert scenario.register.persons.sum() == 40
    assert scenario.register.persons @ scenario.register.rate >= len(scenario.events.device_ids) - 1e-9
    assert "three by three" in scenario.notes[0] and "derived from the simulated truth" in scenario.notes[1]


@pytest.mark.parametrize("blank", ["", "NA"])
def test_a_blind_copy_loads_without_truth_and_whatever_it_says_of_movement(run, written, blank):
    for name in ("persons.xml", "output/persons.csv"):
        (run / name).unlink()
    edit(run / "simulation.xml", lambda text: text.replace('"home_work"', '"teleport"'))
    pd.read_csv(run / EVENTS).assign(x=blank, y=blank, TileId=blank).to_csv(run / EVENTS, index=False)
    scenario = mndviz.load_scenario(run)
    assert scenario.truth is None
    assert rows(scenario.events) == rows(mndviz.load_scenario(written).events)


def test_per_antenna_files_stand_in_for_the_merged_one(written, tmp_path):
    folder = shutil.copytree(written, tmp_path / "run", ignore=shutil.ignore_patterns("AntennaInfo*"))
    assert contents(folder) == contents(written)


def reversed_rows(text):
    header, *lines = text.splitlines()
    return "\n".join([header, *lines[::-1]])


SPELLINGS = {
    "semicolons and decimal commas": (lambda text: text.replace(",", ";").replace(".", ","), "cp1252"),
    "tabs in UTF-16": (lambda text: text.replace(",", "\t"), "utf-16"),
    "a mark, a title, CRLF and empty rows": (lambda text: "Title\r\n" + text.replace("\n", "\r\n\r\n"), "utf-8-sig"),
    "rows in another order": (reversed_rows, "utf-8"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_tables_as_spreadsheets_save_them(run, written, spelling):
    for name in TABLES + EXTRAS:
        edit(run / name, *SPELLINGS[spelling])
    assert contents(run) == contents(written)


def test_region_numbers_with_a_point_and_a_column_of_remarks(run, written):
    for name in ("regions.csv", "pop_reg.csv"):
        pd.read_csv(run / name).astype(float).assign(remarks="checked").to_csv(run / name, index=False)
    assert contents(run) == contents(written)


@pytest.mark.parametrize("name", [*DOCUMENTS, "output/grid.csv", EVENTS])
def test_a_missing_file_is_named(run, name):
    (run / name).unlink()
    assert_refused(run, name, "No such file")


@pytest.mark.parametrize("name", DOCUMENTS + TABLES + EXTRAS)
@pytest.mark.parametrize("damage", ["empty", "binary", "cut in a row", "cut between rows"])
def test_a_damaged_file_is_named(run, name, damage):
    data = (run / name).read_bytes()
    half = data[: len(data) // 2]
    damaged = {
        "empty": b"",
        "binary": bytes(range(256)),
        "cut in a row": half,
        "cut between rows": half.rpartition(b"\n")[0],
    }
    (run / name).write_bytes(damaged[damage])
    assert_refused(run, name)


@pytest.mark.parametrize(
    ("name", "column", "value", "reason"),
    [
        (EVENTS, "AntennaId", "99", "is not in the antennas"),
        (EVENTS, "EventCode", "7", "is not 0, 1, 2 or 3"),
        (EVENTS, "t", "3", "is not one of the instants"),
        (EVENTS, "TA", "-2", "is not a timing advance"),
        ("regions.csv", "tile", "０", "is not a number"),
        ("regions.csv", "tile", "64", "is not on the grid"),
        ("pop_reg.csv", "N0", "1.234", "is ambiguous"),
        ("pop_reg.csv", "N0", "-1", "is negative"),
        ("pnt_rate.csv", "pntRate", "35", "at most 2"),
        ("output/phones.csv", "MNO ID", "1", "is not an operator"),
    ],
)
def test_a_bad_cell_is_named_with_its_line(run, name, column, value, reason):
    table = pd.read_csv(run / name, dtype=str)
    table.loc[2, column] = value
    table.to_csv(run / name, index=False)
    assert_refused(run, name, f"line 4: .*{reason}")


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        ("map.wkt", "4000 4000", "4000 1e308", "a coordinate is not a number within"),
        ("output/grid.csv", "500.000000", "1e-9", "their sides must be from 1"),
        ("output/grid.csv", "0.000000", "90000", "lies off the map"),
        ("simulation.xml", "<grid_dim_tile_x>500", "<grid_dim_tile_x>1", "over 20 times the other"),
        ("pnt_rate.csv", "1,0.", "1," + "9" * 400, "is too large"),
    ],
    ids=["far corner", "tiny tiles", "other grid", "slivers", "endless number"],
)
def test_absurd_sizes_are_refused(run, name, old, new, reason):
    edit(run / name, lambda text: text.replace(old, new, 1))
    assert_refused(run, name, reason)
