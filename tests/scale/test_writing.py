"""A real kill at every step of writing, a disk that really fills, and input that is really too large."""

import subprocess
import sys

import numpy as np
import pyarrow as pa
import pytest
from pyarrow import parquet

from mndviz.errors import InputError
from mndviz.formats.output_folder import recover, replacing
from mndviz.formats.tables.long_table import MOST_BYTES, MOST_ROWS
from tests.formats.test_output_folder import listing, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals, limits and /proc")

EARLIER, LATER = {"a": "1", "b": "1", "same": "0"}, {"a": "2", "c": "2", "same": "0"}
# The mover is made to stop after so many renames, and then either the program's group is killed or the mover too.
KILLED = f"""
import pathlib, subprocess, sys
from mndviz.formats.output_folder import replacing
SLOWED = '''
import itertools, os, runpy, sys, time
steps, rename, program = itertools.count(), os.rename, os.getppid()
def step(*paths):
    if next(steps) == int(sys.argv[2]):
        os.killpg(program, 9)
        time.sleep(0.02)
        if sys.argv[3] == "both":
            os.kill(os.getpid(), 9)
    rename(*paths)
os.rename = step
runpy.run_path(sys.argv[1], run_name="__main__")
'''
start = subprocess.Popen
subprocess.Popen = lambda command, **how: start([*command[:-1], "-c", SLOWED, command[-1], *sys.argv[2:]], **how)
with replacing(pathlib.Path(sys.argv[1])) as folder:
    for name, text in {LATER}.items():
        (folder / name).write_text(text)
"""
CAPPED = """
import resource, time, mndviz.cli, mndviz.formats.loading
used = 1024 * int(open("/proc/self/status").read().split("VmData:")[1].split()[0])
resource.setrlimit(resource.RLIMIT_DATA, (used + 2**29,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 4,) * 2)
mndviz.cli.main()
"""


def killed(out, step, whom):
    """Return whether a writer was killed. Its output stays open until the mover has ended too."""
    write(out, EARLIER)
    command = [sys.executable, "-c", KILLED, out, str(step), whom]
    return subprocess.run(command, stdout=subprocess.PIPE, start_new_session=True, check=False).returncode == -9


@pytest.mark.parametrize("step", [0, 2, 5, 7])
def test_a_kill_among_the_renames_leaves_a_whole_set_of_files(tmp_path, step):
    assert killed(tmp_path, step, "program")
    assert {path.name: path.read_text() for path in tmp_path.glob("[!.]*")} == LATER
    write(tmp_path, {"a": "3"})
    assert listing(tmp_path) == {"a": "3"}


def test_after_a_power_cut_at_any_step_the_earlier_files_are_put_back(tmp_path):
    for step in range(8):
        out = tmp_path / str(step)
        assert killed(out, step, "both")
        recover(out)
        assert listing(out) == EARLIER


def test_a_second_writer_makes_the_first_fail_and_not_land_a_part(tmp_path):
    with pytest.raises(InputError, match="cannot write there"), replacing(tmp_path) as folder:
        (folder / "a").write_text("1")
        write(tmp_path, LATER)
    assert listing(tmp_path) == LATER


def test_a_file_that_cannot_grow_leaves_earlier_results_whole(tmp_path):
    import resource

    write(tmp_path, EARLIER)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2**24, limits[1]))
    try:
        with pytest.raises(InputError, match="File too large"):
            write(tmp_path, {"a": "2", "b": "2" * 2**25})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert listing(tmp_path) == EARLIER


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_too_many_events_are_refused_within_half_a_gigabyte_and_seconds(tmp_path, kind):
    (tmp_path / "cells.csv").write_text("cell,x,y\n0,0,0\n")
    if kind == "csv":
        with (tmp_path / "events.csv").open("w") as file:
            file.write("device,time,cell\n" + "0,0,0\n" * 20_000)
            file.truncate(MOST_BYTES + 1)
    else:
        (folder := tmp_path / "events.parquet").mkdir()
        zeros = np.zeros(MOST_ROWS // 500, np.int8)
        parquet.write_table(pa.table(dict.fromkeys(("device", "time", "cell"), zeros)), folder / "first.parquet")
        for number in range(500):
            (folder / f"{number}.parquet").hardlink_to(folder / "first.parquet")
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, "check", tmp_path], capture_output=True, text=True, check=False
    )
    assert done.returncode == 2, done.stderr
    assert f"events.{kind}" in done.stderr
    assert "limit" in done.stderr
