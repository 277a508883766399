from dataclasses import replace

import pytest

from mndviz.errors import InputError
from mndviz.formats import uploads
from mndviz.formats.uploads import Upload
from tests.support.tables import CELLS, EVENTS, REGIONS


def upload(**files):
    return Upload().adding({name.replace("__", "."): text.encode() for name, text in files.items()})


def test_files_are_recognised_by_name_and_gathered():
    first = upload(**{"March events.csv": EVENTS, "cell_plan.CSV": CELLS, "notes.pdf": ""})
    both = first.adding({"regions.csv": REGIONS.encode(), "cells v2.csv": CELLS.encode()})
    assert both.roles == {"March events.csv": "events", "regions.csv": "regions", "cells v2.csv": "cells"}
    assert both.load().counts() | {"events": 6, "regions": 2} == both.load().counts()


def test_files_and_columns_can_be_chosen():
    unclear = upload(a__csv=EVENTS.replace("device", "who"), b__csv=CELLS)
    with pytest.raises(InputError, match="Choose which of the files"):
        unclear.load()
    chosen = replace(unclear, chosen={"events": "a.csv", "cells": "b.csv"})
    survey = chosen.survey()
    assert (survey.names["events"], survey.matches["events"]) == (
        ["who", "time", "cell"],
        {"time": "time", "cell": "cell"},
    )
    with pytest.raises(InputError, match=r"^events\.csv: there is no column 'device'"):
        chosen.load()
    assert len(replace(chosen, options={"columns": {"events": {"device": "who"}}}).load().events) == 6


def test_a_name_is_never_a_path(tmp_path):
    names = {str(tmp_path / "events.csv"): EVENTS.encode(), "..\\..\\cells.csv": CELLS.encode()}
    assert len(Upload().adding(names).load().events) == 6
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", ["geojson", "gpkg", "shp"])
def test_a_map_cannot_point_at_another_file(tmp_path, suffix):
    (tmp_path / "regions.csv").write_text(REGIONS)
    source = f"<SrcDataSource>{tmp_path / 'regions.csv'}</SrcDataSource>"
    link = f'<OGRVRTDataSource><OGRVRTLayer name="regions">{source}</OGRVRTLayer></OGRVRTDataSource>'
    with pytest.raises(InputError, match=r"an upload must be|not a file of polygons"):
        upload(events__csv=EVENTS, cells__csv=CELLS, **{f"regions.{suffix}": link}).load()


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="either one zip, or loose tables"):
        upload(a__zip="", cells__csv=CELLS)
    monkeypatch.setattr(uploads, "MOST_UPLOAD_BYTES", len(EVENTS))
    with pytest.raises(InputError, match="An upload may hold"):
        upload(events__csv=EVENTS).adding({"cells.csv": b"x"})


def test_counters_stand_in_for_events():
    counted = upload(cells__csv=CELLS, **{"cell counters.csv": "kind,id,count\ncell,a,40\ncell,f,2\n"})
    assert counted.load().counters.in_cell.toarray().tolist() == [[40, 0, 0, 0, 0, 2]]
    assert len(counted.adding({"events.csv": EVENTS.encode()}).load().events) == 6
