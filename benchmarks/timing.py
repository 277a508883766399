"""Times in yardsticks, a unit that carries over between machines, and a table of them against targets."""

import time
from collections.abc import Callable
from functools import cache

import numpy as np
from scipy import sparse


def least_seconds(
    work: Callable[[], object], clock: Callable[[], float] = time.process_time, repeats: int = 5
) -> float:
    """Return the least time that `work` takes: CPU time of all threads, unless given another clock."""

    def once() -> float:
        start = clock()
        work()
        return clock() - start

    return min(once() for _ in range(repeats))


@cache
def yardstick() -> float:
    """Return the CPU seconds of a scipy.sparse forward pass: 218 devices, 90 steps, 40 x 40 tiles."""
    band = sparse.diags_array([0.2, 0.6, 0.2], offsets=[-1, 0, 1], shape=(40, 40))
    moves = sparse.csr_matrix(sparse.kron(band, band))
    generator = np.random.default_rng(0)
    likelihoods, records = generator.random((70, 1600)), generator.integers(70, size=(218, 90))

    def filter_all() -> None:
        for record in records:
            state = np.full(1600, 1 / 1600)
            for cell in record:
                state = (moves @ state) * likelihoods[cell]
                state /= state.sum()

    return least_seconds(filter_all)


def report(name: str, seconds: float, target: float | None = None) -> bool:
    """Print one time beside its target in yardsticks, and return whether it is met."""
    yardsticks = seconds / yardstick()
    is_met = target is None or yardsticks <= target
    verdict = "" if target is None else f"  target {target:g}: {'met' if is_met else 'MISSED'}"
    print(f"{name:<52}{1000 * seconds:9.1f} ms{yardsticks:8.2f} yardsticks{verdict}")
    return is_met
