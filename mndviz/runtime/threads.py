"""Mapping work over chunks: the one place where threads, a cluster, progress and checkpoints differ.

All runs share one thread pool. Kernels release the GIL, so its threads run in parallel.
"""

import os
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from mndviz.runtime.arrays import Ints
from mndviz.runtime.checkpoints import Checkpoints

type Workers = Callable[[Callable[[Any], Any], Sequence[Any]], Generator[Any]]

THREADS = int(os.environ.get("MNDVIZ_THREADS") or min(os.process_cpu_count() or 1, 8))
_INDICES_PER_JOB, _FEWEST_JOBS = 1000, 32
_pool = ThreadPoolExecutor(THREADS, thread_name_prefix="mndviz")
_this_thread = threading.local()


def on_threads[Part](work: Callable[[Any], Part], jobs: Sequence[Any]) -> Generator[Part]:
    """Yield `work(job)` for each job in order, with only a few results waiting at a time."""
    # A thread of the pool must not wait for the pool. A lone job leaves the pool to any maps within it.
    if len(jobs) == 1 or hasattr(_this_thread, "is_pooled"):
        yield from map(work, jobs)
    else:
        yield from _pool.map(partial(_pooled, work), jobs, buffersize=2 * THREADS + 1)


@dataclass(frozen=True)
class Plan:
    """Who runs the named maps, where finished parts are kept, and who hears of (name, indices done, count)."""

    workers: Workers = on_threads
    checkpoints: Checkpoints | None = None
    progress: Callable[[str, int, int], None] = lambda *_: None


_plan: ContextVar[Plan | None] = ContextVar("plan", default=None)


@contextmanager
def following(plan: Plan) -> Iterator[None]:
    """Run this thread's named maps by a plan. Their results are the same under every plan."""
    with _plan.set(plan):
        yield


def side_by_side[Part, Other](first: Callable[[], Part], second: Callable[[], Other]) -> tuple[Part, Other]:
    """Return `first(), second()`, worked out at once, so that the maps of one fill the gaps between the other's.

    A `Plan` expects one map at a time, so under it they take turns. If both fail, the first's error is raised.
    """
    if THREADS == 1 or _plan.get() or hasattr(_this_thread, "is_pooled"):
        return first(), second()
    with ThreadPoolExecutor(1, thread_name_prefix="mndviz-aside") as aside:
        other = aside.submit(copy_context().run, second)
        return first(), other.result()


def map_chunks[Part](work: Callable[[Ints], Part], count: int, size: int, name: str = "") -> list[Part]:
    """Return all that `stream_chunks` yields."""
    return list(stream_chunks(work, count, size, name))


def stream_chunks[Part](work: Callable[[Ints], Part], count: int, size: int, name: str = "") -> Iterator[Part]:
    """Call `work` on the indices 0..count-1, `size` at a time, and yield its results in order.

    Chunks do not depend on the number of threads, so neither do sums over them. There is always at least one,
    possibly empty. A map with a `name` follows the current `Plan`, so its `work` may run in another process or not
    at all: it must be a `partial` of a module's function, and change nothing outside its result.
    """
    chunks = [range(start, min(start + size, count)) for start in range(0, max(count, 1), size)]
    plan = _plan.get() if name else None
    if plan is None:
        return (part for (part,) in on_threads(partial(_each, work), [[chunk] for chunk in chunks]))
    per_job = max(min(_INDICES_PER_JOB // size, len(chunks) // _FEWEST_JOBS), 1)
    jobs = [chunks[first : first + per_job] for first in range(0, len(chunks), per_job)]
    return _by_plan(plan, partial(_each, work), jobs, name)


def _by_plan[Part](plan: Plan, work: Callable[[Any], list[Part]], jobs: list[list[range]], name: str) -> Iterator[Part]:
    shelf = plan.checkpoints and plan.checkpoints.shelf(work, jobs)
    kept = shelf.numbers() if shelf else set()
    count = jobs[-1][-1].stop
    plan.progress(name, 0, count)
    with closing(plan.workers(work, [job for number, job in enumerate(jobs) if number not in kept])) as fresh:
        for number, job in enumerate(jobs):
            parts = shelf.take(number) if shelf and number in kept else next(fresh)
            if shelf and number not in kept:
                shelf.put(number, parts)
            plan.progress(name, job[-1].stop, count)
            yield from parts


def _each[Part](work: Callable[[Ints], Part], chunks: Sequence[range]) -> list[Part]:
    return [work(np.arange(chunk.start, chunk.stop)) for chunk in chunks]


def _pooled[Part](work: Callable[[Any], Part], job: Any) -> Part:
    _this_thread.is_pooled = True
    return work(job)
