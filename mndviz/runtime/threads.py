"""The thread pool that all runs share. Kernels release the GIL, so its threads run in parallel."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from mndviz.runtime.arrays import Ints

Part = TypeVar("Part")

THREADS = int(os.environ.get("MNDVIZ_THREADS") or min(os.cpu_count() or 1, 8))
_pool = ThreadPoolExecutor(THREADS, thread_name_prefix="mndviz")


def map_chunks(work: Callable[[Ints], Part], count: int, size: int) -> list[Part]:
    """Call `work` on the indices 0..count-1, `size` at a time, and return its results in order.

    Chunks do not depend on the number of threads, so neither do sums over them. There is always at
    least one, possibly empty. `work` must not call `map_chunks` itself.
    """
    chunks = [np.arange(start, min(start + size, count)) for start in range(0, max(count, 1), size)]
    return list(_pool.map(work, chunks))
