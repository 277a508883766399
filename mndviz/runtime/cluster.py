"""Running named maps on dask.distributed."""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, islice
from threading import Lock
from typing import Any
from uuid import uuid4

from mndviz.errors import InputError
from mndviz.runtime.checkpoints import code_digest
from mndviz.runtime.threads import THREADS, Workers

LOCAL = "local"
_CONNECT_S, _WAIT_FOR_WORKER_S = 10, 120
_ATTEMPTS = 3

_unpacked: dict[str, Callable[[Any], Any]] = {}
_unpacking = Lock()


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
        yield partial(_on_cluster, client)


def _local_cluster() -> Any:
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=THREADS,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # Even without a dashboard the scheduler serves HTTP, by default on every interface.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        memory_limit=None,
        silence_logs=logging.ERROR,
    )


def _wait_for_a_worker(client: Any) -> None:
    try:
        client.wait_for_workers(1, _WAIT_FOR_WORKER_S)
    except TimeoutError:
        raise InputError(f"The Dask scheduler has had no worker for {_WAIT_FOR_WORKER_S} s.") from None


def _on_cluster(client: Any, work: Callable[[Any], Any], jobs: Sequence[Any]) -> Generator[Any, None, None]:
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
    name = uuid4().hex
    packed = client.scatter(pickle.dumps(work, pickle.HIGHEST_PROTOCOL), hash=False)
    # Left to itself, Dask would keep the jobs on the one worker that has the data.
    threads = [worker for worker, count in client.nthreads().items() for _ in range(count)]
    started = (
        client.submit(_run, name, packed, job, pure=False, workers=worker, allow_other_workers=True)
        for job, worker in zip(jobs, cycle(threads))
    )
    waiting = deque(islice(started, 2 * len(threads) + 2))
    while waiting:
        yield waiting.popleft().result()
        waiting.extend(islice(started, 1))


def _run(name: str, packed: bytes, job: Any) -> Any:
    """A worker unpacks each map's data once, and holds the latest only."""
    with _unpacking:
        if name not in _unpacked:
            _unpacked.clear()
            _unpacked[name] = pickle.loads(packed)
        work = _unpacked[name]
    return work(job)
