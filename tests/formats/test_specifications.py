"""What each format's specification allows is read as it means, or refused with the cause."""

import csv
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import geopandas
import numpy as np
import pandas as pd
import pyarrow as pa
import pyproj
import pytest
import shapely
from pyarrow import parquet

import mndviz
from mndviz.errors import InputError
from mndviz.formats.results import csv_text
from mndviz.formats.table import read_table
from mndviz.formats.tables.options import Options
from mndviz.formats.tables.times import parse_times
from mndviz.formats.xml import read_xml
from tests.support import tables
from tests.support.tables import essence, set_aside

EVENTS, CELLS = (pd.read_csv(io.StringIO(text)) for text in (tables.EVENTS, tables.CELLS))
INSTANTS = pd.to_datetime(EVENTS.time, utc=True)
BERLIN = 'time_zone = "Europe/Berlin"'
AREAS = geopandas.GeoDataFrame({"region": ["w", "e"]}, geometry=shapely.from_wkt([tables.WEST, tables.EAST]), crs=4326)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr("mndviz.formats.tables.long_text._BLOCK_BYTES", 160)
    return lambda **files: mndviz.load_scenario(tables.write(tmp_path, **files))


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return essence(mndviz.load_scenario(tables.write(tmp_path_factory.mktemp("clean"))))


def regions_of_cells(scenario):
    x, y = np.array([(antenna.x, antenna.y) for antenna in scenario.network.antennas]).T
    return "".join(scenario.regions.labels[scenario.regions.locate(x, y)])


def test_csv_with_line_breaks_within_quotes(load, clean):
    def annotated(table):
        remarks = pd.DataFrame({"first\nremark": 'a, "b"\r\nc', "last": "d\n" * 20}, table.index)
        return pd.concat([remarks.iloc[:, :1], table, remarks.iloc[:, 1:]], axis=1).to_csv(index=False)

    scenario = load(events=annotated(EVENTS) + ",ann,soon,a,\nragged\n", cells=annotated(CELLS))
    assert essence(scenario) == clean
    assert [part.first for part in scenario.ledgers[0].set_aside] == ["line 136", "line 135"]
    with pytest.raises(InputError, match="line 47: lat 'north'"):
        load(cells=annotated(CELLS).replace("48.101", "north"))


@pytest.mark.parametrize(("name", "table"), [("events", EVENTS), ("cells", CELLS)])
@pytest.mark.parametrize("quotes", [1, 2])
def test_csv_with_a_stray_quote_loses_no_rows(load, name, table, quotes):
    text = table.assign(remark="x").to_csv(index=False).replace(",x", ',"x', quotes)
    with pytest.raises(InputError, match=f"{name}.csv, line 2: a quote is not closed"):
        load(**{name: text})


def test_csv_keeps_an_escaped_quote_and_breaks_lines_only_at_line_ends(load):
    scenario = load(events="Page 1\fof 1\n" + tables.EVENTS.replace("ann", '"ann ""A"""'))
    assert (scenario.events.device_ids.tolist(), len(scenario.events)) == (['ann "A"', "bob"], 6)


@pytest.mark.parametrize("text", ["a,b,c\n1, 2 ,3\n\n4\n5,6,7,\n8,,9", "Title\na;b;c\r1;é;\u00a0\r"])
def test_csv_reads_alike_with_and_without_quotes(tmp_path, text):
    found = []
    for one in "1", '"1"':
        (tmp_path / "table.csv").write_bytes(text.replace("1", one).encode())
        found.append(read_table(tmp_path / "table.csv", "a").cells)
    pd.testing.assert_frame_equal(*found)


@pytest.mark.parametrize("name", ["plain", "a\rb", "a\nb", 'a, "b"'])
def test_written_csv_gives_back_its_text(name):
    table = pd.DataFrame({"device": [name, None], "a,b": np.float32([0.1, np.nan]), "probability": [1 / 3, 1]})
    assert list(csv.reader(io.StringIO(csv_text(table), newline=""), strict=True)) == [
        ["device", "a,b", "probability"],
        [name, "0.1", str(1 / 3)],
        ["", "", "1"],
    ]


def in_parquet(int96=False, **columns):
    file = io.BytesIO()
    parquet.write_table(pa.table(EVENTS.to_dict("list") | columns), file, use_deprecated_int96_timestamps=int96)
    return {"events": None, "events__parquet": file.getvalue()}


@pytest.mark.parametrize(
    ("ids", "kind", "expected"),
    [
        ([b"\xff" * 16], pa.binary(16), "ff" * 16),
        ([b"\xff" * 16], pa.uuid(), "ff" * 16),
        ([214071234567890.0], pa.float64(), 214071234567890),
    ],
)
def test_parquet_ids(load, ids, kind, expected):
    assert load(**in_parquet(device=pa.array(ids * 6, kind))).events.device_ids.tolist() == [expected]


def test_parquet_times(load, clean):
    elapsed = pa.array(INSTANTS - INSTANTS[0]).cast(pa.duration("ms"))
    assert load(**in_parquet(time=elapsed)).events.time[:2].tolist() == [0, 245]
    assert essence(load(**in_parquet(time=pa.array(INSTANTS), int96=True), scenario__toml=BERLIN)) == clean


def test_a_parquet_folder_as_spark_and_hive_leave_it(tmp_path, load):
    files = {
        "cell=007/000000_0": EVENTS[:1].drop(columns="cell").assign(device=np.int32(1)),
        "cell=b/part.parquet": EVENTS[1:2].assign(device=2**40, timing_advance=3),
        "_temporary/0/part.parquet": EVENTS.assign(device=5),
    }
    for name, rows in files.items():
        (tmp_path / "events" / name).parent.mkdir(parents=True)
        rows.to_parquet(tmp_path / "events" / name)
    (tmp_path / "events/README").write_text("March")
    events = load(events=None, cells=tables.CELLS.replace("\na,", "\n007,")).events
    assert (events.device_ids.tolist(), events.cell.tolist()) == ([1, 2**40], [0, 1])
    assert events.timing_advance.tolist() == [-1, 3]


@pytest.mark.parametrize(
    ("text", "in_utc"),
    [
        ("20240314T0805Z", "08:05"),
        ("20240314T080500,5+0100", "07:05:00.5"),
        ("2024-03-14T08+01", "07:00"),
        ("2024-03-13T24:00:00Z", "00:00"),
        ("2024-03-14T08:05:00−01:00", "09:05"),
        ("2024-03-14T08:05:00+01:00[Europe/Madrid]", "07:05"),
        ("2024-03-14T08:05.50Z", None),
        ("2024-03-14T08:05:00+15:00", None),
        ("2024-03-14T08:05:00+01:75", None),
        ("2024-03-14-08:05", None),
    ],
)
def test_iso_times(text, in_utc):
    expected = pd.Timestamp(f"2024-03-14T{in_utc}Z").timestamp() if in_utc else np.nan
    np.testing.assert_equal(parse_times(pd.Series([text]), Options(), Path()).seconds, [expected])


def test_unix_times_follow_the_time_zone(load, clean):
    events = EVENTS.assign(time=INSTANTS.map(pd.Timestamp.timestamp)).to_csv(index=False)
    assert any("in UTC, and so are days" in note for note in load(events=events).notes)
    assert essence(load(events=events, scenario__toml=BERLIN)) == clean


@pytest.mark.parametrize(
    "name", ["urn:ogc:def:crs:EPSG::25832", "urn:ogc:def:crs:EPSG:6.9:25832", "www.opengis.net/def/crs/EPSG/0/25832"]
)
def test_geojson_that_names_a_projection(load, name):
    document = AREAS.to_crs(25832).to_geo_dict() | {"crs": {"type": "name", "properties": {"name": name}}}
    assert regions_of_cells(load(regions__geojson=json.dumps(document))) == "weewee"


def test_geojson_of_one_feature_with_any_properties(load):
    feature = AREAS.to_geo_dict()["features"][0] | {"properties": {"name": "w", "geometry": "surveyed"}}
    assert load(regions__geojson=json.dumps(feature)).regions.labels.tolist() == ["w"]


def test_an_edge_in_degrees_follows_its_parallel(load):
    halves = [shapely.box(10, 47, 13, 48.104), shapely.box(10, 48.104, 13, 49)]
    areas = geopandas.GeoDataFrame({"region": ["s", "n"]}, geometry=halves, crs=4326)
    assert regions_of_cells(load(regions__geojson=areas.to_json())) == "sssnnn"


def test_a_geopackage_of_several_layers(tmp_path, load):
    for layer in "provinces", "districts":
        AREAS.assign(region=layer).to_file(tmp_path / "regions.gpkg", layer=layer)
    with pytest.raises(InputError, match="layers provinces, districts; keep one, or name it 'regions'"):
        load()
    AREAS.to_file(tmp_path / "regions.gpkg", layer="Regions")
    assert regions_of_cells(load()) == "weewee"


def test_a_geopackage_with_an_undefined_system_that_is_open_elsewhere(tmp_path, load):
    AREAS.to_file(tmp_path / "regions.gpkg")
    with closing(sqlite3.connect(tmp_path / "regions.gpkg")) as database:
        database.executescript(
            "PRAGMA journal_mode = WAL;"
            "UPDATE gpkg_geometry_columns SET srs_id = -1; UPDATE gpkg_contents SET srs_id = -1"
        )
        assert regions_of_cells(load()) == "weewee"


def test_a_projection_that_lists_the_northing_first(load):
    north, east = pyproj.Transformer.from_crs(4326, 31468).transform(CELLS.lat, CELLS.lon)

    def with_axes(x, y):
        cells = CELLS[["cell"]].assign(x=x, y=y).to_csv(index=False)
        return load(cells=cells, regions__geojson=AREAS.to_json(), scenario__toml='crs = "EPSG:31468"')

    assert regions_of_cells(with_axes(east, north)) == "weewee"
    with pytest.raises(InputError, match="x and y look swapped"):
        with_axes(north, east)
    with pytest.raises(InputError, match="EPSG:2053 counts westwards"):
        load(scenario__toml='crs = "EPSG:2053"')


def test_network_codes_match_with_or_without_leading_zeros(load):
    cells = CELLS.assign(mcc=262, net=1, area=5, cell=range(6)).to_csv(index=False)
    events = EVENTS.assign(mcc=262, mnc="01", lac="00005", cell=[0, 1, 2, 3, 4, "05"]).to_csv(index=False)
    scenario = load(cells=cells, events=events)
    assert (scenario.events.cell.tolist(), set_aside(scenario)) == ([0, 1, 2, 3, 4], {"name an unknown cell": 1})


def test_times_in_utc_without_saying_so_as_multimno_has_them(load, clean):
    events = EVENTS.assign(time=INSTANTS.dt.tz_localize(None)).to_csv(index=False)
    assert essence(load(events=events, scenario__toml=f"{BERLIN}\nwritten_in_utc = true")) == clean


def test_a_multimno_cell_without_a_beam(load):
    cells = CELLS.assign(directionality=False, azimuth_angle=0.0, horizontal_beam_width=0.0).to_parquet()
    assert not any(antenna.directional for antenna in load(cells=None, cells__parquet=cells).network.antennas)


def test_markup_within_an_xml_value_does_not_cut_it_short(tmp_path):
    path = tmp_path / "a.xml"
    path.write_text("<a><x>1<!-- b -->2<?c d?>3<![CDATA[4]]>&#53;</x></a>")
    assert read_xml(path, "a").number("x") == 12345
    path.write_text('<!DOCTYPE a [<!ENTITY k "000">]><a><x>5&k;</x></a>')
    with pytest.raises(InputError, match="line 1: write out the entity &k;"):
        read_xml(path, "a")
