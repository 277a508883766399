"""For each of our readers, a small input that it accepts."""

import io
import json
import shutil
from contextlib import contextmanager
from random import Random

import pandas as pd
import shapely

import mndviz
from mndviz.experiments import Study, run_study
from mndviz.experiments.study_file import read_study, study_files, study_text
from mndviz.formats.counter_tables import read_counter_tables
from mndviz.formats.lessons import lesson_files, read_lesson
from mndviz.formats.links import Link, read_link
from mndviz.formats.saved_results import read_results
from mndviz.formats.settings_file import read_settings, settings_text
from mndviz.formats.simulator.writer import simulate_to_folder
from mndviz.formats.xml import document
from mndviz.formats.zipping import zipped
from tests.fuzzing.mutations import spoilt
from tests.simulation.configuration import PATTERNS, configure, mast, operator
from tests.support import tables

QUICK = mndviz.Settings().replace({"aggregation.draws": 20, "density.iterations": 20})
_EDITED = QUICK.replace(
    {
        "grid.tile_size": 500,
        "radio.height": 20,
        "network.edits": [{"id": "2", "power": 20}, {"id": "new", "x": 300, "y": 900, "azimuth": 90}],
        "regions.edits": [{"name": "a", "merge": ["1", "2"]}, {"name": "b", "corners": [[0, 0], [3e3, 0], [0, 3e3]]}],
    }
)
_CELLS = """cell,lon,lat,power,height,azimuth,tilt,beam_horizontal,range,technology,operator,valid_from,valid_until
a,11.500,48.100,10,30,90,5,65,900,LTE,A,2024-01-01,2024-12-31
b,11.510,48.100,5,20,,,,,3G,A,,
c,11.520,48.101,,,270,4,120,1200,LTE,A,2024-03-14T00:00:00+01:00,
d,11.500,48.108,10,30,,,,,3G,B,,
e,11.511,48.107,10,30,,,,800,3G,B,,
f,11.521,48.108,10,30,,,,800,3G,B,,
"""


def _configuration(folder, pattern="home_work", **changes):
    sector = {"type": "directional", "direction": 90, "tilt": 5, "beam_h": 65, "beam_v": 9, "mno_name": "B"}
    antennas = [mast(1000, 1000, power=10, Smin=-90), mast(3000, 3000, Qmin=0.3, Smid=-80), mast(500, 3000, **sector)]
    common = {
        "start_time": 0,
        "end_time": 50,
        "random_seed": 1,
        "mno": [operator("A", 0.5), operator("B", 0.3)],
        "prob_sec_mobile_phone": 0.2,
        "conn_threshold": -90,
        "event_type": "cellIDTA",
        "movement_pattern": PATTERNS[pattern],
    }
    configure(folder, {"num_persons": 12, "land_use_density": {"urban": 4}}, antennas, **common | changes)
    west, east = (shapely.box(x, 0, x + 2000, 4000).wkt for x in (0, 2000))
    units = [{"name_code": code, "sp_spec": wkt} for code, wkt in enumerate([west, east], start=1)]
    (folder / "map.xml").write_bytes(document("map", {"spatial_unit": units}))
    (folder / "land_use.csv").write_text(f'class,wkt\nurban,"{west}"\n')
    return folder


def _moving(pattern, **changes):
    return lambda folder: _configuration(folder, pattern, **changes)


def _calls(folder):
    calls = {"per_hour": 200, "hour_factors": "1 " * 24, "area_updates": True, "region": {"code": 1, "factor": 2}}
    more = {"shadowing": {"sd": 4, "distance": 200}, "register": {"bias": 0.1, "noise": 0.1}}
    _configuration(folder, "daily_routine", calls=calls, hysteresis=3, location_areas=2, **more)


def _version_2020(folder):
    old = {"movement_pattern": None, "movement_type": "levy_flight", "time_stay": 20, "interval_between_stays": 90}
    configure(folder, {"num_persons": 12, "speed_walk": 2, "speed_car": 8, "min_age": 10}, end_time=50, **old)


def _output(folder):
    simulate_to_folder(_configuration(folder.with_suffix(".config")), folder)
    for unread in "Antenna[0-9C]*", "Signal*", "antennas.csv":
        for path in folder.glob(f"output/{unread}"):
            path.unlink()


def _zip(folder):
    files = {f"run/{path.name}": path.read_bytes() for path in _configuration(folder.with_suffix(".config")).iterdir()}
    (folder / "run.zip").write_bytes(zipped(files))


def _tables(folder):
    tables.write(
        folder,
        cells=_CELLS,
        regions=tables.REGIONS,
        land_use=f'class,wkt\nurban,"{tables.WEST}"\n',
        prior="lon,lat,weight\n11.500,48.100,3\n11.510,48.100,1\n11.500,48.108,2\n",
        truth="device,time,lon,lat\nann,2024-03-14T08:00:05+01:00,11.501,48.1\nbob,2024-03-14T08:07:30+01:00,11.51,48.1\n",
        pop_reg="region,N0\nwest,40\neast,25\n",
        pnt_rate="region,pntRate\nwest,0.4\neast,0.3\n",
        subscribers="device,group\nann,1\nbob,2\n",
        scenario__toml='time_zone = "Europe/Madrid"\ncrs = "EPSG:3035"\nsecond_phone_share = 0.1\n'
        '[columns.events]\ndevice = "device"\n',
        events=tables.EVENTS.replace("T13", "T08"),
    )


def _tables_in_metres(folder):
    cells = "cell,x,y\na,0,0\nb,900,0\nc,0,900\n"
    events = "device,time,cell,timing_advance\n1,0,a,1\n1,65,b,\n1,130,b,0\n2,10,c,2\n2,100,a,0\n"
    tables.write(folder, cells=cells, events=events, prior="x,y,weight\n50,50,1\n150,50,2\n50,150,1\n")


def _stored_tables(folder):
    cells, events = (pd.read_csv(io.StringIO(text)) for text in (tables.CELLS, tables.EVENTS.replace("T13", "T08")))
    cells.to_excel(folder / "cells.xlsx", index=False)
    events.assign(time=pd.to_datetime(events["time"])).to_parquet(folder / "events.parquet")
    outline = shapely.geometry.mapping(shapely.from_wkt(tables.WEST))
    features = [{"type": "Feature", "properties": {"name": "west"}, "geometry": outline}]
    (folder / "regions.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))


def _counters(folder):
    west, east = shapely.box(0, 0, 200, 100), shapely.box(100, 0, 300, 100)
    tables.write(
        folder,
        events=None,
        cells=f'cell,x,y,location_area,footprint\n1,50,50,north,"{west}"\n2,250,50,north,"{east}"\n',
        counters="kind,id,count\ncell,1,6\ncell,2,4\narea,north,90\n",
        regions=f'region,wkt\nwest,"{west}"\n',
    )


def _small_scenario(folder):
    return mndviz.load_scenario(_configuration(folder.with_suffix(".config"), end_time=30, grid_dim_tile_x=2000))


def _study(folder):
    study = Study.of("sweep", {"inference.model": "naive,negbin", "inference.rate_bias": "0.1"}, QUICK)
    (folder / "study.json").write_text(study_text(run_study(study, _small_scenario(folder))))


def _read_link(folder):
    link = read_link((folder / "link").read_text(errors="replace"))
    assert read_link(link.query).settings == link.settings
    return link.settings


# For each kind of input: what writes it into an empty folder, and what reads that folder.
READERS = {
    **{pattern: (_moving(pattern), mndviz.load_scenario) for pattern in PATTERNS if pattern != "daily_routine"},
    "calls": (_calls, mndviz.load_scenario),
    "version_2020": (_version_2020, mndviz.load_scenario),
    "output": (_output, mndviz.load_scenario),
    "zip": (_zip, lambda folder: mndviz.load_scenario(folder / "run.zip")),
    "tables": (_tables, mndviz.load_scenario),
    "tables_in_metres": (_tables_in_metres, mndviz.load_scenario),
    "stored_tables": (_stored_tables, mndviz.load_scenario),
    "counters": (_counters, lambda folder: read_counter_tables(folder, "counters")),
    "settings": (
        lambda folder: (folder / "settings.toml").write_text(settings_text(_EDITED)),
        lambda folder: read_settings(folder / "settings.toml", QUICK),
    ),
    "link": (lambda folder: (folder / "link").write_text(Link({"page": "Counts"}, _EDITED).query), _read_link),
    "lesson": (
        lambda folder: shutil.copy(lesson_files()[0], folder / "lesson.toml"),
        lambda folder: read_lesson(folder / "lesson.toml"),
    ),
    "study": (_study, lambda folder: study_files(read_study(folder))),
    "results": (lambda folder: mndviz.run(_small_scenario(folder), QUICK).save(folder), read_results),
}


def written(kind, parent):
    """Write one kind of input, and return its folder."""
    folder = parent / kind
    folder.mkdir()
    READERS[kind][0](folder)
    return folder


@contextmanager
def with_spoilt_file(folder, seed):
    """Yield the path of a file that is spoilt, or now and then missing, until the block ends."""
    random = Random(f"{folder.name} {seed}")
    path = random.choice(sorted(path for path in folder.rglob("[!.]*") if path.is_file()))
    original = path.read_bytes()
    path.write_bytes(spoilt(original, random))
    if random.random() < 0.01 and path.name != "link":
        path.unlink()
    try:
        yield path
    finally:
        path.write_bytes(original)
