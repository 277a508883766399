"""Logs that are too long for memory, imitated by very short chunks."""

import os
import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import mndviz
from benchmarks.operator_day import write_day
from mndviz.errors import InputError
from mndviz.formats.tables import long_text
from mndviz.geolocation.track import fitting, model, sequences
from mndviz.radio.readings import observe
from mndviz.runtime import cache, spill
from mndviz.runtime.checkpoints import Checkpoints

CHANGES = {"time.step": 6 * 3600, "grid.tile_size": 2000, "aggregation.draws": 100, "disclosure.min_devices": 0}
SETTINGS = mndviz.Settings().replace(CHANGES)
TABLES = "detected", "detected_flows", "population", "density", "duplicity", "positions"


def shorten(monkeypatch, rows):
    monkeypatch.setattr(spill, "ROWS_AT_ONCE", rows)
    monkeypatch.setattr(spill, "MOST_BYTES_IN_MEMORY", rows)
    monkeypatch.setattr(long_text, "_BLOCK_BYTES", 8 * rows)


def test_a_spilled_array_reads_like_any_other(monkeypatch):
    shorten(monkeypatch, 7)
    whole = np.arange(90).reshape(30, 3)
    spilled = spill.joined(np.split(whole, [0, 4, 4, 17]))
    assert (spilled == whole).all()
    for array in (spilled, spilled[:], whole):
        assert (spill.pieces(array, np.array([20, 3, 3]), np.array([22, 3, 5])) == whole[[20, 21, 3, 4]]).all()
        assert (np.vstack([block for (block,) in spill.blocks(array)]) == whole).all()
    assert (spill.piece(spilled[10:], slice(2, 4)) == whole[12:14]).all()


@pytest.mark.skipif(os.name != "posix", reason="reads a file's mode")
def test_its_file_has_no_name_and_goes_with_it(monkeypatch):
    shorten(monkeypatch, 7)
    spilled = spill.joined([np.arange(30)])
    file = spilled.base.file
    assert (os.fstat(file.fileno()).st_nlink, os.fstat(file.fileno()).st_mode & 0o077) == (0, 0)
    del spilled
    assert file.closed


def test_no_room_for_it_is_named(monkeypatch, tmp_path):
    shorten(monkeypatch, 7)
    monkeypatch.setattr(spill.tempfile, "tempdir", str(tmp_path / "absent"))
    with pytest.raises(InputError, match=r"absent: cannot write temporary files.*TMPDIR"):
        spill.joined([np.arange(30)])


def test_checkpoints_know_it_by_its_contents(monkeypatch, tmp_path):
    shorten(monkeypatch, 7)
    one, same, other = (Checkpoints(tmp_path).shelf(spill.joined([np.arange(30) % n])) for n in (29, 29, 28))
    assert one == same != other


def test_refusals_and_detachments_are_read_alike_in_chunks(monkeypatch):
    events = mndviz.load_scenario("city").events
    whole = observe(events, True, True)
    shorten(monkeypatch, 3000)
    parted = observe(events, True, True)
    assert np.array_equal(parted.events.columns, whole.events.columns)
    assert [parted.distinct[symbol] for symbol in parted.symbol] == [whole.distinct[symbol] for symbol in whole.symbol]


def test_chunks_do_not_change_the_results(monkeypatch, tmp_path):
    write_day(tmp_path, 200, cells=60)
    pd.read_csv(tmp_path / "events.csv").sample(frac=1, random_state=0).to_csv(tmp_path / "events.csv", index=False)
    whole = mndviz.run(scenario := mndviz.load_scenario(tmp_path), SETTINGS)
    expected = {name: getattr(whole, name) for name in TABLES}
    shorten(monkeypatch, 700)
    events = mndviz.load_scenario(tmp_path).events
    assert len(events.spans()) > 10 and np.array_equal(events.columns, scenario.events.columns)
    # The reach is learnt from a chunk's worth of events, so the plan is kept.
    parted = mndviz.run(replace(scenario, events=events), SETTINGS)
    for name, table in expected.items():
        pd.testing.assert_frame_equal(getattr(parted, name), table, rtol=1e-5, atol=1e-5)


def test_memory_does_not_grow_with_events(monkeypatch, tmp_path):
    def peak(events):
        write_day(tmp_path, 100, cells=30, events=events)
        with cache.bypassed():
            tracemalloc.start()
            mndviz.run(mndviz.load_scenario(tmp_path), SETTINGS.replace({"duplicity.candidates": 2})).save(
                tmp_path / "out"
            )
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return most

    shorten(monkeypatch, 10_000)
    for module in (fitting, model, sequences):
        monkeypatch.setattr(module, "_SAMPLE_ROWS", 2000)
    peak(10)  # imports and compiles
    assert peak(4000) - peak(500) < 2 * 100 * 3500  # holding the further events would take 20 times as much
