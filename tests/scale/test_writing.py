"""A real kill at every step of writing, a disk that really fills, and input that is really too large."""

import subprocess
import sys
from itertools import count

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
KILLED = f"""
import itertools, os, pathlib, sys
from mndviz.formats.output_folder import replacing
steps, rename = itertools.count(), pathlib.Path.rename
def step():
    if next(steps) == int(sys.argv[2]):
        os.kill(os.getpid(), 9)
pathlib.Path.rename = lambda *paths: (rename(*paths), step())
with replacing(pathlib.Path(sys.argv[1])) as folder:
    for name, text in {LATER}.items():
        (folder / name).write_text(text)
    step()
"""
CAPPED = """
import resource, time, mndviz.cli, mndviz.formats.loading
used = 1024 * int(open("/proc/self/status").read().split("VmData:")[1].split()[0])
resource.setrlimit(resource.RLIMIT_DATA, (used + 2**29,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 4,) * 2)
mndviz.cli.main()
"""


def test_a_kill_at_any_step_leaves_one_whole_set_of_files(tmp_path):
    outcomes = []
    for step in count():
        write(out := tmp_path / str(step), EARLIER)
        if not subprocess.run([sys.executable, "-c", KILLED, out, str(step)], check=False).returncode:
            break
        if step == 0:
            assert listing(out).items() > EARLIER.items()
        recover(out)
        outcomes.append(listing(out))
        write(out, {"a": "3"})
        assert listing(out) == {"a": "3"}
    assert outcomes == [EARLIER] * 8 + [LATER]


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
        zeros = np.zeros(MOST_ROWS + 1, np.int8)
        parquet.write_table(pa.table(dict.fromkeys(("device", "time", "cell"), zeros)), tmp_path / "events.parquet")
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, "check", tmp_path], capture_output=True, text=True, check=False
    )
    assert done.returncode == 2, done.stderr
    assert f"events.{kind}" in done.stderr
    assert "limit" in done.stderr
