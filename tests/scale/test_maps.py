"""Maps over chunks under a plan: progress, checkpoints and a cluster."""

import errno
import os
import signal
import socket
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from mndviz.errors import InputError
from mndviz.runtime import cluster
from mndviz.runtime.checkpoints import Checkpoints
from mndviz.runtime.threads import THREADS, Plan, following, map_chunks, stream_chunks

CALLS = []
VALUES = np.arange(1000.0)


def total(values, chunk):
    CALLS.append(chunk[0])
    return values[chunk].sum()


def slowly(chunk):
    time.sleep(0.02)
    return int(chunk[0]), os.getpid()


def totals(plan, values=VALUES):
    """Return the results, and how many chunks had to be computed."""
    CALLS.clear()
    with following(plan):
        return map_chunks(partial(total, values), len(values), 10, "Adding"), len(CALLS)


def test_progress_counts_up_to_all_and_only_for_named_maps():
    heard = []
    plan = Plan(progress=lambda *news: heard.append(news))
    with following(plan):
        expected = map_chunks(partial(total, VALUES), 1000, 10)
    assert not heard
    assert totals(plan) == (expected, 100)
    assert heard == [("Adding", done, 1000) for done in (*range(0, 1000, 30), 1000)]


def test_a_map_within_a_map_does_not_wait_for_the_pool():
    assert map_chunks(lambda outer: sum(map_chunks(np.sum, int(outer[0]), 2)), 40, 1) == [*np.cumsum([0, *range(39)])]


def test_a_stream_runs_only_a_little_ahead():
    CALLS.clear()
    parts = stream_chunks(partial(total, VALUES), 1000, 1)
    next(parts)
    time.sleep(0.05)
    assert len(CALLS) <= 2 * THREADS + 2


def test_an_interrupted_map_resumes(tmp_path):
    def interrupt(name, done, count):
        if done >= 600:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        totals(Plan(checkpoints=Checkpoints(tmp_path), progress=interrupt))
    time.sleep(0.05)
    expected, plan = totals(Plan())[0], Plan(checkpoints=Checkpoints(tmp_path))
    assert totals(plan) == (expected, 40)
    assert totals(plan, VALUES.copy()) == (expected, 0)

    part = next(tmp_path.glob("*/3-*"))
    part.write_bytes(part.read_bytes()[:-1])
    assert totals(plan) == (expected, 3)
    assert totals(plan, VALUES + (VALUES == 999)) == ([*expected[:-1], expected[-1] + 1], 100)


def test_a_full_disk_costs_only_the_checkpoints(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert totals(Plan(checkpoints=Checkpoints(tmp_path))) == totals(Plan())


def test_missing_dask_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"mndviz\[dask\]"), cluster.cluster_at("local"):
        pass


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_S", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(InputError, match=f"Cannot use the Dask scheduler {address}"), cluster.cluster_at(address):
            pass


def test_a_local_cluster_keeps_to_loopback_and_survives_the_loss_of_every_worker(monkeypatch):
    pytest.importorskip("distributed")
    psutil = pytest.importorskip("psutil")
    monkeypatch.setattr(cluster, "THREADS", 2)
    with cluster.cluster_at("local") as workers, following(Plan(workers)):
        parts = stream_chunks(slowly, 60, 1, "Waiting")
        found = [next(parts) for _ in range(10)]
        pids = {pid for _, pid in found}
        assert len(pids) == 2
        assert workers.args[0].scheduler.address.startswith("tls://127.0.0.1")
        sockets = [one for pid in (os.getpid(), *pids) for one in psutil.Process(pid).net_connections()]
        assert {one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        for pid in pids - {os.getpid()}:
            os.kill(pid, signal.SIGKILL)
        found += parts
    assert [first for first, _ in found] == list(range(60))
    assert found[-1][1] not in pids
