import errno
import json
import subprocess
import sys

import pytest

from mndviz.errors import InputError
from mndviz.formats import output_folder
from mndviz.formats.moving import move_all
from mndviz.formats.output_folder import replacing


def write(out, files, kind="results", then=None):
    with replacing(out, kind) as folder:
        for name, text in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        if then:
            raise then


def listing(out):
    paths = (path for path in out.rglob("*") if not path.match(".mndviz-*.json"))
    return {path.relative_to(out).as_posix(): path.is_file() and path.read_text() for path in paths}


def test_a_new_run_removes_our_stale_files_and_leaves_the_rest(tmp_path):
    write(tmp_path, {"a": "1", "old/b": "1", "edited": "1"})
    write(tmp_path, {"scenario": "1"}, kind="scenario")
    for name in ("notes", "edited"):
        (tmp_path / name).write_text("mine")
    write(tmp_path, {"a": "2"})
    assert listing(tmp_path) == {"a": "2", "notes": "mine", "edited": "mine", "scenario": "1"}


@pytest.mark.parametrize("name", ["foreign", "b"])
def test_a_foreign_or_edited_file_in_the_way_stops_the_run(tmp_path, name):
    write(tmp_path, {"a": "1", "b": "1"})
    (tmp_path / name).write_text("mine")
    before = listing(tmp_path)
    with pytest.raises(InputError, match=f"{name}: mndviz did not write this"):
        write(tmp_path, {"a": "2", name: "2"})
    assert listing(tmp_path) == before


def test_a_failure_leaves_no_new_folder_and_earlier_results_whole(tmp_path):
    write(tmp_path, {"a": "1"})
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "deep/out", {"a": "2"}, then=KeyboardInterrupt())
    with pytest.raises(InputError, match="No space"):
        write(tmp_path, {"a": "2"}, then=OSError(errno.ENOSPC, "No space left on device"))
    assert listing(tmp_path) == {"a": "1"}


def test_a_failure_while_moving_files_is_rolled_back(tmp_path, monkeypatch):
    write(tmp_path, {"a": "1"})
    impossible = str(tmp_path / "absent"), str(tmp_path / "b")
    with monkeypatch.context() as patch, pytest.raises(InputError, match="No such file"):
        patch.setattr(output_folder, "move_all", lambda moves: move_all([*moves, impossible]))
        write(tmp_path, {"a": "2", "sub/b": "2"})
    assert listing(tmp_path) == {"a": "1"}
    write(tmp_path, {"c": "3"})
    assert listing(tmp_path) == {"c": "3"}


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(InputError, match="cannot write there"):
        write(tmp_path / "out", {"a": "1"})
    assert listing(tmp_path) == {"out": "mine"}


def test_a_manifest_cannot_claim_files_outside_its_folder(tmp_path):
    write(tmp_path, {"a": "1"})
    digest = json.loads((tmp_path / ".mndviz-results.json").read_text())["files"]["a"]
    (tmp_path / "out").mkdir()
    (tmp_path / "out/.mndviz-results.json").write_text(json.dumps({"files": {"../a": digest}}))
    write(tmp_path / "out", {"b": "2"})
    assert (tmp_path / "a").read_text() == "1"


def test_a_process_that_dies_while_writing_leaves_earlier_results_whole(tmp_path):
    with replacing(tmp_path) as folder:
        (folder / "a.csv").write_text("old")
    dying = f"""
import os, pathlib
from mndviz.formats.output_folder import replacing
with replacing(pathlib.Path({str(tmp_path)!r})) as folder:
    (folder / "a.csv").write_text("half")
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    assert (tmp_path / "a.csv").read_text() == "old"
    with replacing(tmp_path) as folder:
        (folder / "a.csv").write_text("new")
    assert (tmp_path / "a.csv").read_text() == "new"
