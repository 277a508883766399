"""Table scenarios as people save them: the clean file's scenario, or a message that names the cause."""

import io
import re
import shutil
import zipfile

import geopandas
import numpy as np
import pandas as pd
import pytest
import shapely

import mndviz
from mndviz.errors import InputError
from mndviz.formats.tables import long_table
from mndviz.formats.tables.projection import inspire_ids, to_degrees
from mndviz.pipeline.account import account_of
from mndviz.radio.signal import reach
from mndviz.runtime import spill
from mndviz.scenario.grid import Grid
from mndviz.scenario.sizing import at_step
from tests.support.outside import shared
from tests.support.tables import CELLS, EAST, EVENTS, REGIONS, WEST, essence, set_aside, write


@pytest.fixture(params=["whole", "in parts"])
def load(tmp_path_factory, request, monkeypatch):
    if request.param == "in parts":
        monkeypatch.setattr("mndviz.formats.tables.long_text._BLOCK_BYTES", 160)
        monkeypatch.setattr(spill, "ROWS_AT_ONCE", 4)
        monkeypatch.setattr(spill, "MOST_BYTES_IN_MEMORY", 16)
    return lambda **tables: mndviz.load_scenario(write(tmp_path_factory.mktemp("tables"), **tables))


@pytest.fixture
def clean(load):
    return essence(load())


def frame(text):
    return pd.read_csv(io.StringIO(text))


def cells_served(scenario):
    return [scenario.network.antennas[cell].id for cell in scenario.events.cell]


def reaches(scenario):
    return [reach(antenna, scenario.network.handover) for antenna in scenario.network.antennas]


def with_header(text, change):
    header, rest = text.split("\n", 1)
    return f"{change(header)}\n{rest}"


SPELLINGS = {
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: f"Zürich, März\n{text}".replace("\n", "\r\n").encode("cp1252"),
    "header case and spaces": lambda text: with_header(text, lambda line: line.upper().replace(",", " , ")),
    "other names": lambda text: with_header(
        text, lambda line: line.replace("cell", "Cell ID").replace("lat", "Latitude")
    ),
    "empty rows": lambda text: text.replace("\n", "\n\n,,\n"),
    "titles": lambda text: f"Export of 14 March\n\n{text}",
    "trailing commas": lambda text: text.replace("\n", ",\n"),
    "quotes": lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
    "no last line end": str.rstrip,
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_files_as_people_save_them(load, clean, name):
    assert essence(load(cells=SPELLINGS[name](CELLS), events=SPELLINGS[name](EVENTS))) == clean


def test_padding_with_nul(load, clean):
    assert essence(load(events=EVENTS.replace("ann", "ann\0", 1))) == clean


def test_the_order_of_events_does_not_matter(load, clean):
    assert essence(load(events=frame(EVENTS).sample(frac=1, random_state=1).to_csv(index=False))) == clean


@pytest.mark.parametrize("load", ["whole"], indirect=True)
def test_a_windows_letter_far_down_the_file(load):
    rows = "".join(f"ann,{second},a\n" for second in range(9000))
    assert load(events=f"device,time,cell\n{rows}rené,5,b\n".encode("cp1252")).events.device_ids.tolist() == [
        "ann",
        "rené",
    ]


def test_parquet_and_excel(load, clean):
    events, workbook = frame(EVENTS).assign(time=lambda rows: pd.to_datetime(rows.time)), io.BytesIO()
    frame(CELLS).to_excel(workbook, index=False, startrow=2)
    parquet = events.astype({"cell": "category"}).to_parquet()
    assert essence(load(cells=None, events=None, cells__xlsx=workbook.getvalue(), events__parquet=parquet)) == clean
    assert essence(load(cells=None, cells__parquet=frame(CELLS).to_parquet())) == clean


def test_a_zip_of_tables(tmp_path, clean):
    write(tmp_path / "outer" / "mine")
    assert essence(mndviz.load_scenario(shutil.make_archive(tmp_path / "mine", "zip", tmp_path / "outer"))) == clean


@pytest.mark.parametrize(
    "spelling",
    ["%Y-%m-%d %H:%M:%S", "%d.%m.%Y %H:%M:%S", "%d/%m/%Y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p", "%Y/%m/%d %H:%M:%S.000",
     "%d %b %Y %H:%M:%S", "%a, %B %d, %Y %H:%M:%S", "%Y%m%dT%H%M%S", "%Y%m%d%H%M%S", "%Y-%m-%d %H:%M:%S %z"],
)  # fmt: skip
def test_other_spellings_of_dates(load, clean, spelling):
    events = frame(EVENTS).assign(time=lambda rows: pd.to_datetime(rows.time).dt.strftime(spelling))
    assert essence(load(events=events.to_csv(index=False), scenario__toml='time_zone = "Europe/Berlin"')) == clean


def test_a_date_and_a_time_in_two_columns(load, clean):
    assert essence(load(events=EVENTS.replace("time", "date,time").replace("T", ","))) == clean


def test_an_ambiguous_date_needs_an_order(load):
    events = "device,time,cell\nann,03/04/2024 08:00,a\n"
    with pytest.raises(InputError, match=r"'03/04/2024 08:00' is ambiguous.*date_order"):
        load(events=events)
    scenario = load(events=events, scenario__toml='date_order = "month_first"')
    assert scenario.clock.labels(scenario.events.time).tolist() == ["2024-03-04T08:00:00+00:00"]


def test_the_hour_that_is_repeated_in_autumn(load):
    times = ["2024-10-27T02:30:00+02:00", "2024-10-27T02:10:00+01:00"]
    scenario = load(events=f"device,time,cell\nann,{times[1]},b\nann,{times[0]},a\n")
    clock = scenario.clock
    assert cells_served(scenario) == ["a", "b"]
    assert np.diff(scenario.events.time).tolist() == [40 * 60]
    assert clock.labels(scenario.events.time).tolist() == times
    assert (clock.on_the_wall(scenario.events.time) / 60).tolist() == [150, 130]
    assert pd.to_datetime(clock.labels(clock.times), utc=True).is_monotonic_increasing


def test_local_times_around_a_change_of_clocks(load):
    events = "device,time,cell\nann,2024-10-27 01:30,a\nann,2024-10-27 02:30,b\nann,2024-10-27 03:30,c\n"
    scenario = load(events=events, scenario__toml='time_zone = "Europe/Berlin"')
    assert np.diff(scenario.events.time).tolist() == [3 * 3600]
    assert set_aside(scenario) == {"have a local time that the change of clocks repeats or skips": 1}


def test_ids_that_differ_only_in_zeros(load):
    cells = "cell,x,y\n01,0,0\n001,500,0\n1,0,500\n"
    scenario = load(cells=cells, events="device,time,cell\n7,0,1\n07,10,001\n7,20,01\n")
    assert scenario.events.device_ids.tolist() == ["07", "7"]
    assert cells_served(scenario) == ["001", "1", "01"]


def test_every_row_is_used_or_counted(load, clean):
    faults = {
        "do not have 3 fields": "ann,2024-03-14T08:00:05+01:00",
        "are empty": "",
        "lack a device or a time": ",2024-03-14T08:00:05+01:00,a",
        "have a time that cannot be read like the others": "ann,2024-02-30T08:00:00+01:00,a",
        "lie more than 400 days from the middle of the period": "ann,1970-01-01T00:00:00+01:00,a",
        "lack a cell": "ann,2024-03-14T08:02:00+01:00,",
        "name an unknown cell": "cy,2024-03-14T23:00:00+01:00,z",
        "repeat another event": "ann,2024-03-14T07:00:05Z,a",
        "put a device on a second cell at the same instant": "ann,2024-03-14T08:04:10+01:00,e",
    }
    scenario = load(events=EVENTS + "\n".join(faults.values()) + "\n")
    ledger = scenario.ledgers[0]
    assert essence(scenario) == clean
    assert [tuple(part) for part in ledger.set_aside] == [(why, 1, f"line {8 + n}") for n, why in enumerate(faults)]
    assert "15 rows read, 6 used" in account_of(scenario)[0]["events.csv "]


def test_of_simultaneous_events_the_one_that_fits_stays(load):
    assert cells_served(load(events="device,time,cell\nann,0,c\nann,10,a\nann,10,c\nann,20,b\n")) == ["c", "c", "b"]


def test_a_swapped_row_is_mended(load, clean):
    scenario = load(cells=CELLS.replace("11.510,48.100", "48.100,11.510"))
    assert essence(scenario) == clean
    assert "swapped back in 1 rows (see line 3)" in scenario.notes[0]


def test_repeated_and_unplaced_cells(load, clean):
    scenario = load(cells=CELLS + "a,11.5,48.1\ng,,\nh,0,0\n", events=EVENTS + "ann,2024-03-14T09:00:00+01:00,h\n")
    assert essence(scenario) == clean
    assert set_aside(scenario, "cells.csv") == {
        "have no position, or one far from the other cells": 2,
        "repeat a cell": 1,
    }
    assert set_aside(scenario) == {"are on a cell without a position": 1}


def test_a_range_of_0_is_unknown(load):
    learnt, ranged = reaches(load()), load(cells=frame(CELLS).assign(range=[0, 700, *[None] * 4]).to_csv(index=False))
    assert reaches(ranged) == pytest.approx([learnt[0], 700, *learnt[2:]], rel=1e-3)
    assert "1 cells have a range of 0" in ranged.notes[0]


def test_quick_handovers_widen_the_reach(load):
    cells = "cell,x,y\n" + "".join(f"{n},{100 * n},0\n" for n in range(30))

    def reach_when(seconds):
        rows = "".join(f"ann,{seconds * n},{13 * n % 30}\n" for n in range(60))  # 1,300 m east, or 1,700 m west
        return np.median(reaches(load(cells=cells, events=f"device,time,cell\n{rows}")))

    assert reach_when(5) == pytest.approx(1700, rel=0.01)
    assert reach_when(600) == pytest.approx(1.5 * 200, rel=0.01)


def test_cells_that_move_and_retire(load):
    cells = "cell,x,y,valid_from,valid_until\na,0,0,,2024-03-14\na,900,0,2024-03-15,\nb,0,900,2024-03-14,2024-03-14\n"
    moments = [
        "14T23:30:00+01:00,a",
        "15T00:30:00+01:00,a",
        "14T12:00:00+01:00,b",
        "15T12:00:00+01:00,b",
        "13T12:00:00+01:00,b",
    ]
    scenario = load(cells=cells, events="device,time,cell\n" + "".join(f"ann,2024-03-{rest}\n" for rest in moments))
    assert cells_served(scenario) == ["b", "a", "a#2"]
    assert set_aside(scenario) == {"are on a cell outside its dates of validity": 2}


def test_an_antenna_outside_every_region(load):
    far = load(regions=REGIONS, cells=CELLS + "g,12.5,48.9\n", events=EVENTS + "cy,2024-03-14T09:00:00+01:00,g\n")
    assert essence(far) == essence(load(regions=REGIONS))
    assert set_aside(far) == {"are on a cell that reaches no region": 1}


@pytest.mark.parametrize(("suffix", "crs"), [("geojson", 4326), ("gpkg", 25832), ("shp", 3035), ("parquet", 4326)])
def test_regions_from_maps(tmp_path, suffix, crs):
    shapes = geopandas.GeoDataFrame({"NAME": ["west", "east"]}, geometry=shapely.from_wkt([WEST, EAST]), crs=4326)
    path = write(tmp_path) / f"regions.{suffix}"
    shapes.to_crs(crs).to_parquet(path) if suffix == "parquet" else shapes.to_crs(crs).to_file(path)
    scenario = mndviz.load_scenario(tmp_path)
    x, y = np.array([(antenna.x, antenna.y) for antenna in scenario.network.antennas]).T
    assert scenario.regions.labels[scenario.regions.locate(x, y)].tolist() == ["west", "east", "east"] * 2


def test_land_use_register_and_rates(load):
    scenario = load(
        regions=REGIONS,
        land_use=f'class,wkt\nResidential,"{WEST}"\nmoon,"{EAST}"\n',
        pop_reg="region,N0\nwest,10\neast,20\n",
        pnt_rate="region,pntRate\neast,0.5\nwest,0.25\n",
    )
    x, y = np.array([(antenna.x, antenna.y) for antenna in scenario.network.antennas[:2]]).T
    assert scenario.land_use.labels[scenario.land_use.locate(x, y)].tolist() == ["urban", "other"]
    assert sum(set_aside(scenario, "land_use.csv").values()) == 1
    assert (scenario.register.persons.tolist(), scenario.register.rate.tolist()) == ([20, 10], [0.5, 0.25])


@pytest.mark.parametrize(
    ("lon", "lat", "crs"), [(11.5, 48.1, "EPSG:3035"), (120.1, 30.2, "EPSG:32651"), (-58.4, -34.6, "EPSG:32721")]
)
def test_projections_keep_distances(load, lon, lat, crs):
    scenario = load(cells=f"cell,lon,lat\na,{lon},{lat}\nb,{lon},{lat + 0.01}\n")
    a, b = scenario.network.antennas
    assert scenario.crs == crs
    assert np.hypot(a.x - b.x, a.y - b.y) == pytest.approx(1110, rel=0.005)
    assert to_degrees(a.x, a.y, crs) == pytest.approx((lon, lat))


def test_azimuths_are_from_true_north(load):
    a, b = load(cells="cell,lon,lat,azimuth\na,-9.14,38.72,0\nb,-9.14,38.73,\n").network.antennas
    assert a.azimuth == pytest.approx(np.degrees(np.arctan2(b.x - a.x, b.y - a.y)), abs=0.01)
    assert a.azimuth > 10 and not b.directional


def test_a_projection_that_stretches_distances_is_refused(tmp_path):
    (write(tmp_path) / "scenario.toml").write_text('crs = "EPSG:3857"')
    with pytest.raises(InputError, match=r"EPSG:3857 are off by a factor of 1\.50"):
        mndviz.load_scenario(tmp_path)


def test_inspire_codes():
    def first(side, crs="EPSG:3035"):
        return (inspire_ids(Grid(4_420_000, 2_760_000, side, side, 2, 2), crs) or [None])[:3]

    assert first(100) == ["100mN27600E44200", "100mN27600E44201", "100mN27601E44200"]
    assert (first(250)[0], first(1000)[0]) == ("250mN276000E442000", "1kmN2760E4420")
    assert first(300) == first(100, "EPSG:32651") == [None]


@pytest.mark.parametrize(
    "prior",
    [
        "x,y,phones\n4420500,2760500,3\n4421500,2760500,1\n4490500,2760500,9\n",
        "tile,weight\n1kmN2760E4420,3\nCRS3035RES1000mN2760000E4421000,1\n1kmN2760E4490,9\n",
    ],
)
def test_a_prior_from_tiles(load, prior):
    cells = "cell,x,y\na,4420500,2760500\nb,4421500,2760500\n"
    scenario = load(cells=cells, prior=prior, scenario__toml='crs = "EPSG:3035"')
    shares = scenario.tile_weights.on(Grid(4_420_000, 2_760_000, 400, 1000, 5, 1))
    assert shares.ravel() == pytest.approx([1.2, 1.2, 0.8, 0.4, 0.4])
    assert set_aside(scenario, "prior.csv") == {"lie off the map": 1}


def test_output_times_follow_the_events_or_the_setting(load):
    scenario = load(events="device,time,cell\n" + "".join(f"ann,{time},a\n" for time in (95, 160, 230, 300)))
    assert (scenario.clock.times.tolist(), scenario.is_irregular) == ([60, 120, 180, 240, 300], True)
    assert at_step(scenario, 200).clock.times.tolist() == [0, 200, 400]
    assert not load(events="device,time,cell\nann,0,a\nann,10,a\nann,20,b\n").is_irregular


def test_truth_at_every_output_time_is_whole(load):
    tables = {
        "cells": "cell,x,y\na,0,0\nb,500,0\n",
        "events": "device,time,cell\nann,0,a\nann,10,a\nann,20,a\nann,30,b\n",
    }
    whole = load(**tables, truth="device,time,x,y\nann,30,300,0\nann,0,0,0\nbob,0,5,5\n")
    assert whole.truth.x.tolist() == [[0, 100, 200, 300]]
    assert set_aside(whole, "truth.csv") == {"are about a device without events": 1}
    part = load(**tables, truth="device,time,x,y\nann,0,0,0\n")
    assert (part.truth, len(part.fixes.time)) == (None, 1)


OPENCELLID = """radio,mcc,net,area,cell,unit,lon,lat,range
LTE,262,1,10,77,0,11.50,48.10,1000
LTE,262,1,11,77,0,11.51,48.10,1000
GSM,262,2,10,78,0,11.52,48.10,1000
"""


@pytest.mark.parametrize(
    "events",
    [
        "device,time,cell\nann,0,LTE-262-1-11-77\nann,5,78\nann,9,77\n",
        "device,time,mcc,mnc,lac,cell\nann,0,262,1,11,77\nann,5,262,2,10,78\nann,9,262,1,12,77\n",
    ],
)
def test_opencellid_keys(load, events):
    scenario = load(cells=OPENCELLID, events=events)
    assert cells_served(scenario) == ["LTE-262-1-11-77", "GSM-262-2-10-78"]
    assert scenario.network.operators == ("262-1", "262-2")
    assert sum(set_aside(scenario).values()) == 1


def test_daily_snapshots_of_a_plan(tmp_path):
    plan = {
        "cell_id": "a",
        "longitude": [11.5, 11.5, 11.51],
        "latitude": 48.1,
        "year": 2024,
        "month": 3,
        "day": [1, 2, 3],
    }
    pd.DataFrame(plan).to_parquet(tmp_path / "mno_network", partition_cols=["year", "month", "day"])
    events = {"user_id": b"\x01\xff", "timestamp": [f"2024-03-0{day} 12:00:00" for day in (2, 3, 4)], "cell_id": "a"}
    pd.DataFrame(events | {"day": [2, 3, 4]}).to_parquet(tmp_path / "mno_events", partition_cols=["day"])
    scenario = mndviz.load_scenario(tmp_path)
    assert (scenario.events.device_ids.tolist(), cells_served(scenario)) == (["01ff"], ["a", "a#2", "a#2"])


def test_columns_can_be_named_in_the_options(load, clean):
    events = EVENTS.replace("device,time", "msisdn,when")
    assert essence(load(events=events, scenario__toml='[columns.events]\ndevice = "msisdn"\ntime = "When"')) == clean
    with pytest.raises(InputError, match=r"no column 'device' among msisdn, when, cell.*columns\.events"):
        load(events=events)


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"cells": CELLS + "a,11.6,48.2\n"}, r"cells.csv, line 8: cell 'a' has another position .* on line 2"),
        ({"cells": CELLS.replace("48.101", "north")}, "line 4: lat 'north' is not a number"),
        ({"cells": "cell,lon,lat\na,30.2,120.1\n"}, "lon and lat may be swapped"),
        ({"cells": CELLS.replace("lon,lat", "x,y")}, "x and y look like degrees"),
        ({"cells": "cell,x,y,power\na,0,0,-1\n"}, "line 2: power should be greater than 0"),
        ({"cells": "cell,x,y,range\na,0,0,1.500\n"}, "range '1.500' is ambiguous"),
        ({"cells": "cell,x,y\n"}, "there are no rows"),
        ({"cells": None}, "there is no cells.csv"),
        ({"cells__parquet": b""}, "there is both cells.csv and cells.parquet"),
        ({"cells": None, "cells__xlsx": b"text"}, "not an Excel workbook"),
        ({"events": "device,time,cell\n"}, "there are no rows"),
        ({"events": ""}, "the file is empty"),
        ({"events": "device,time,cell\nann,5,z\n"}, "no row can be used: 1 name an unknown cell"),
        ({"events": "device,time,cell\nann,soon,a\n"}, "line 2: the time 'soon' names no instant"),
        ({"events": "device,time,cell\nann,45365.333391,a\n"}, "spreadsheet's day number"),
        ({"events": EVENTS + "ann,2024-03-14T09:00:00,a\n"}, "some times have an offset and some have none"),
        ({"events": None, "events__parquet": b"text"}, "not a Parquet table"),
        ({"regions": 'region,wkt\na,"POLYGON ((5 45, 6 45, 6 46, 5 45))"\n'}, "no region lies near any cell"),
        ({"regions": f'{REGIONS}all,"{WEST.replace("11.505", "11.6")}"'}, "the region '(all|east)' covers much of"),
        ({"regions__geojson": "{"}, "not a file of polygons"),
        ({"truth": "device,time,lon,lat\nann,5,11.5,48.1\n"}, "both be dates, or both be seconds"),
        ({"scenario__toml": 'time_zone = "../UTC"'}, "time_zone should be a name such as"),
        ({"scenario__toml": 'crs = "EPSG:4326"'}, "not a known projection in metres"),
        ({"scenario__toml": "format = 2"}, "format should be 1"),
    ],
)
def test_messages_name_the_cause(load, tables, message):
    with pytest.raises(InputError, match=message):
        load(**tables)


def test_oversized_input_is_refused_unread(tmp_path, load, monkeypatch):
    with (write(tmp_path) / "events.csv").open("ab") as file:
        file.truncate(long_table.MOST_BYTES + 1)  # a sparse file, which takes no room
    with pytest.raises(InputError, match="too large"):
        mndviz.load_scenario(tmp_path)
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(65 * 2**20))
    monkeypatch.setattr(long_table, "MOST_ROWS", 5)
    parquet = {"events": None, "events__parquet": frame(EVENTS).to_parquet()}
    for tables in ({}, parquet, {"cells": None, "cells__xlsx": workbook.getvalue()}):
        with pytest.raises(InputError, match="too large"):
            load(**tables)


def test_too_many_devices_are_refused(load, monkeypatch):
    monkeypatch.setattr("mndviz.formats.tables.events.MOST_DEVICES", 1)
    with pytest.raises(InputError, match="too large, at 2 devices"):
        load()


def test_cells_alone_can_be_checked_but_not_run(tmp_path):
    scenario = mndviz.load_scenario(write(tmp_path) / "cells.csv")
    assert (scenario.counts()["antennas"], scenario.counts()["events"]) == (6, 0)
    with pytest.raises(InputError, match="has cells but no events"):
        mndviz.run(scenario)


def test_the_multimno_sample():
    scenario = mndviz.load_scenario(shared("data/real/multimno"))
    assert (scenario.ledgers[0].rows, len(scenario.events)) == (1823, 620)
    assert list(set_aside(scenario, "mno_events").values()) == [594, 409, 200]


def test_the_opencellid_sample():
    assert len(mndviz.load_scenario(shared("data/real/opencellid-san-francisco.csv")).network.antennas) == 1999
