"""Running named maps on dask.distributed."""

import io
import logging
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import cycle, islice
from threading import Lock
from typing import Any
from uuid import uuid4

from mndviz.errors import InputError
from mndviz.runtime.arrays import Array
from mndviz.runtime.checkpoints import code_digest
from mndviz.runtime.spill import PicklerApart, Spill, blocks
from mndviz.runtime.threads import THREADS, Workers

LOCAL = "local"
_CONNECT_S, _WAIT_FOR_WORKER_S = 10, 120
_ATTEMPTS = 5

_unpacked: dict[str, Callable[[Any], Any]] = {}
_unpacking = Lock()
# A worker's copies of spilled arrays, by their client's id and their name.
_copies: dict[tuple[str, str], Array] = {}
_arriving: dict[tuple[str, str], Spill] = {}


@contextmanager
def cluster_at(address: str) -> Iterator[Workers]:
    """Yield the workers of a Dask scheduler. `local` starts a process per thread, on loopback, for the duration.

    Raises:
        InputError: if Dask is not installed, nobody answers, or the workers have another mndviz.
    """
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'mndviz[dask]'.") from None
    with ExitStack() as stack:
        try:
            target = stack.enter_context(_local_cluster()) if address == LOCAL else address
            client = stack.enter_context(distributed.Client(target, timeout=_CONNECT_S, set_as_default=False))
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot use the Dask scheduler {address}: {error}") from None
        _wait_for_a_worker(client)
        if others := [
            name for name, found in client.run(code_digest, on_error="return").items() if found != code_digest()
        ]:
            raise InputError(f"The Dask worker {others[0]} lacks this version of mndviz; install the same everywhere.")
        try:
            yield partial(_on_cluster, client)
        finally:
            with suppress(CancelledError, OSError):
                client.run(_keep_only, client.id, [], on_error="ignore")


def _local_cluster() -> Any:
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=THREADS,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # Even without a dashboard the scheduler serves HTTP, by default on every interface.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        security=True,  # throw-away TLS keys, or every account on this machine could run code on the cluster
        protocol="tls",
        memory_limit=None,
        silence_logs=logging.ERROR,
    )


def _wait_for_a_worker(client: Any) -> None:
    try:
        client.wait_for_workers(1, _WAIT_FOR_WORKER_S)
    except TimeoutError:
        raise InputError(f"The Dask scheduler has had no worker for {_WAIT_FOR_WORKER_S} s.") from None


def _on_cluster(client: Any, work: Callable[[Any], Any], jobs: Sequence[Any]) -> Generator[Any]:
    """Dask repeats a lost worker's jobs by itself, but not the sending of `work`, which holds the data."""
    from distributed import KilledWorker

    left, failures = deque(jobs), 0
    while left:
        try:
            for result in _attempt(client, work, list(left)):
                left.popleft()
                failures = 0
                yield result
        except (CancelledError, KilledWorker, OSError) as error:
            if (failures := failures + 1) == _ATTEMPTS or client.status != "running":
                raise InputError(f"The Dask cluster keeps failing; do its workers lack memory? {error}") from None


def _attempt(client: Any, work: Callable[[Any], Any], jobs: Sequence[Any]) -> Iterator[Any]:
    _wait_for_a_worker(client)
    name, pickler = uuid4().hex, PicklerApart(pickled := io.BytesIO())
    pickler.dump(work)
    _send_spilled(client, pickler.spilled)
    packed = client.scatter(pickled.getvalue(), hash=False)
    # Left to itself, Dask would keep the jobs on the one worker that has the data.
    threads = [worker for worker, count in client.nthreads().items() for _ in range(count)]
    started = (
        client.submit(_run, client.id, name, packed, job, pure=False, workers=worker, allow_other_workers=True)
        for job, worker in zip(jobs, cycle(threads))
    )
    waiting = deque(islice(started, 2 * len(threads) + 2))
    while waiting:
        yield waiting.popleft().result()
        waiting.extend(islice(started, 1))


def _send_spilled(client: Any, spilled: dict[str, Array]) -> None:
    """Give each worker those arrays that it lacks, a block at a time. It spills them in its turn."""
    held = client.run(_keep_only, client.id, list(spilled))
    for name, array in spilled.items():
        if lacking := [worker for worker, names in held.items() if name not in names]:
            for (block,) in blocks(array):
                client.run(_receive, (client.id, name), block, len(array), workers=lacking)


def _keep_only(owner: str, names: list[str]) -> list[str]:
    """Drop a client's other arrays, and return which of these the worker holds."""
    _unpacked.clear()
    for key in [key for key in _arriving if key[0] == owner]:
        del _arriving[key]
    for key in [key for key in _copies if key[0] == owner and key[1] not in names]:
        del _copies[key]
    return [name for name in names if (owner, name) in _copies]


def _receive(key: tuple[str, str], block: Array, rows: int) -> None:
    _arriving.setdefault(key, Spill()).append(block)
    if len(_arriving[key]) == rows:
        _copies[key] = _arriving.pop(key).array()


class _Unpickler(pickle.Unpickler):
    """Undoes `PicklerApart` with the arrays that an `owner` has sent."""

    owner: str

    def persistent_load(self, name: str) -> Array:
        if (self.owner, name) not in _copies:
            raise OSError("A worker joined after the events were sent.")
        return _copies[self.owner, name]


def _run(owner: str, name: str, packed: bytes, job: Any) -> Any:
    """A worker unpacks each map's data once, and holds the latest only."""
    with _unpacking:
        if (work := _unpacked.get(name)) is None:
            _unpacked.clear()
            unpickler = _Unpickler(io.BytesIO(packed))
            unpickler.owner = owner
            work = _unpacked[name] = unpickler.load()
    return work(job)
