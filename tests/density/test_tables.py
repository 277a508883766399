import io
import json
import shutil

import pandas as pd
import pytest
import shapely

from mndviz.errors import InputError
from mndviz.pipeline.density import run_density
from mndviz.settings import Settings

EXACT = Settings.preset("published").replace(
    {"disclosure.min_devices": 0, "density.smoothing": 0, "density.tolerance": 0}
)
CELLS = f"""cell,x,y,location_area,footprint
01,50,50,north,"{shapely.box(0, 0, 200, 100)}"
1,250,50,north,"{shapely.box(100, 0, 300, 100)}"
far,450,50,south,"{shapely.box(400, 0, 500, 100)}"
"""
COUNTERS = "kind,id,count\ncell,01,6\ncell,1,4\ncell,far,0\narea,north,90\narea,south,7\n"
EXPECTED = [43.591, 32.817, 23.591, 0, 7]


@pytest.fixture
def write(tmp_path):
    def write(**tables):
        for name, text in ({"cells": CELLS, "counters": COUNTERS} | tables).items():
            (tmp_path / f"{name}.csv").write_text(text)
        return tmp_path

    return write


def counts(folder, **changes):
    return run_density(folder, EXACT.replace(changes)).density["count"].tolist()


def test_a_folder_of_counters_gives_a_results_folder(write):
    folder = write(
        regions=f'region,wkt\nwest,"{shapely.box(0, 0, 300, 100)}"\neast,"{shapely.box(300, 0, 500, 100)}"\n'
    )
    run_density(folder, EXACT).save(folder / "out")
    density = pd.read_csv(folder / "out/density.csv")
    assert density.to_dict("list") == {
        "x": [50, 150, 250, 350, 450], "y": [50] * 5, "count": pytest.approx(EXPECTED, abs=1e-3),
    }  # fmt: skip
    regions = pd.read_csv(folder / "out/density_regions.csv", index_col="region")
    assert regions.loc["west", ["least", "count", "most"]].tolist() == pytest.approx([100] * 3)
    assert "No cell covers 1 " in json.loads((folder / "out/summary.json").read_text())["notes"][0]


def test_parquet_and_spreadsheets_give_the_same_map(write, tmp_path_factory):
    folder = write(
        counters="Counters\r\n\r\n" + COUNTERS.replace(",", ";").replace("area;", "Area;").replace("90", "90,0")
    )
    assert counts(folder) == pytest.approx(EXPECTED, abs=1e-3)
    other = tmp_path_factory.mktemp("parquet")
    pd.read_csv(io.StringIO(CELLS), dtype={"cell": str}).to_parquet(other / "cells.parquet")
    pd.read_csv(io.StringIO(COUNTERS.replace("7", "7.125"))).to_parquet(other / "counters.parquet")
    assert counts(other) == pytest.approx([*EXPECTED[:-1], 7.125], abs=1e-3)


@pytest.mark.parametrize(("scheme", "total"), [("call_records", 10), ("register", 107), ("joint", 97)])
def test_schemes_act_on_given_counters(write, scheme, total):
    assert sum(counts(write(), **{"density.scheme": scheme})) == pytest.approx(total)


def test_a_footprint_smaller_than_a_tile_keeps_its_phones(write):
    folder = write(cells=CELLS.replace(str(shapely.box(400, 0, 500, 100)), str(shapely.box(401, 1, 402, 2))))
    assert counts(folder) == pytest.approx(EXPECTED, abs=1e-3)


def test_without_footprints_degrees_are_projected_and_the_radio_model_is_used(write):
    cells = "cell,lon,lat,azimuth\na,11.50,48.1,\nb,11.53,48.1,90\n"
    result = run_density(write(cells=cells, counters="kind,id,count\ncell,a,100\n"))
    density = result.density
    assert result.summary["crs"] == "EPSG:3035"
    assert density["count"].sum() == pytest.approx(100)
    assert 4_430_000 < (density["x"] @ density["count"]) / 100 < density["x"].mean() < 4_440_000
    assert "1 of the 2 cells have no counter" in result.notes[0]


def test_areas_of_one_name_need_their_operator(write):
    cells = CELLS.replace("south", "north").replace("\n", ",A\n").replace("footprint,A", "footprint,operator")
    cells = cells.removesuffix("A\n") + "B\n"
    with pytest.raises(InputError, match="add a column 'operator'"):
        counts(write(cells=cells, counters="kind,id,count\narea,north,5\n"))
    assert counts(write(cells=cells, counters="kind,id,count,operator\narea,north,5,B\n")) == [0, 0, 0, 0, 5]


WITHOUT_FOOTPRINT = CELLS + "bare,0,0,lone,\n"


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"counters": COUNTERS.replace(",6", ",-6")}, r"counters.csv, line 2: count '-6' is negative"),
        ({"counters": COUNTERS + "cell,001,5\n"}, r"line 7: id '001' is not one of the cells"),
        ({"counters": COUNTERS + "area,west,5\n"}, r"line 7: id 'west' is not the location_area of any cell"),
        ({"counters": COUNTERS + "cell,1,5\n"}, r"line 7: id '1' is repeated"),
        ({"counters": COUNTERS + "mast,1,5\n"}, "neither cell nor area"),
        ({"counters": COUNTERS.replace("90", "90.000")}, "ambiguous"),
        ({"counters": "kind,id,count\n"}, "no phones are counted"),
        ({"cells": WITHOUT_FOOTPRINT, "counters": COUNTERS + "cell,bare,5\n"}, "'bare' counts phones, but that cell"),
        ({"cells": WITHOUT_FOOTPRINT, "counters": COUNTERS + "area,lone,5\n"}, "none of its cells has a footprint"),
        ({"cells": CELLS + "1,0,0,north,\n"}, r"cells.csv, line 5: cell '1' has another position"),
        ({"cells": CELLS + "2,0,0,north,POLYGON\n"}, "line 5: not a WKT polygon"),
        ({"cells": "cell,x,y,power\n1,0,0,-1\n"}, "line 2: power should be greater than 0"),
        ({"cells": "cell,east,north\n1,0,0\n"}, "need the columns x and y, or lon and lat"),
    ],
)
def test_bad_tables_name_the_cause(write, tables, message):
    with pytest.raises(InputError, match=message):
        run_density(write(**tables))


def test_a_grid_that_cannot_fit_is_refused(write):
    folder = write(cells=CELLS.replace(str(shapely.box(400, 0, 500, 100)), str(shapely.box(0, 0, 1e6, 1e6))))
    with pytest.raises(InputError, match="GB of memory"):
        counts(folder, **{"grid.tile_size": 10})


def test_a_large_map_gets_large_tiles_unless_told_otherwise(write):
    folder = write(
        cells=CELLS.replace(str(shapely.box(400, 0, 500, 100)), str(shapely.box(1.6e5, 1.6e5, 1.61e5, 1.61e5)))
    )
    assert run_density(folder, EXACT).summary["grid"]["dx"] == 250


def test_a_zip_gives_the_same_map(write, tmp_path_factory):
    folder = write()
    assert counts(shutil.make_archive(str(tmp_path_factory.mktemp("zip") / "packed"), "zip", folder)) == counts(folder)
