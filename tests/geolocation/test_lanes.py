"""Each operation on vectors against NumPy."""

import numba
import numpy as np
import pytest

from mndviz.geolocation.motion.lanes import LANES, above, copy_some, get, put, spread, summed, where_near
from mndviz.geolocation.motion.steps import aligned

VALUES = np.random.default_rng(0).normal(size=3 * LANES).astype(np.float32)


def test_arithmetic_on_unaligned_runs():
    @numba.njit
    def work(values, result):
        one, other = get(values, 1), get(values, LANES + 3)
        total = spread(2)
        total += (0.5 * one - other) / 4
        put(result, 0, total)
        put(result, LANES, above(one, 0.25))
        put(result, 2 * LANES, where_near(one, 0.5, other))
        return summed(one)

    result, one, other = np.empty_like(VALUES), VALUES[1:][:LANES], VALUES[LANES + 3 :][:LANES]
    assert work(VALUES, result) == pytest.approx(one.sum(), abs=1e-5)
    expected = [2 + (0.5 * one - other) / 4, one * (one > 0.25), other * (np.abs(one) < 0.5)]
    assert result == pytest.approx(np.concatenate(expected), abs=1e-6)


def test_a_partial_copy_touches_nothing_else():
    copy = numba.njit(lambda source, result, count: copy_some(source, 2, result, 5, count))
    for count in (0, 3, LANES, LANES + 4):
        result, expected = np.zeros_like(VALUES), np.zeros_like(VALUES)
        copy(VALUES, result, count)
        expected[5:][: min(count, LANES)] = VALUES[2:][: min(count, LANES)]
        assert result.tolist() == expected.tolist()


def test_aligned_arrays_start_on_a_cache_line():
    assert {(len(array), array.ctypes.data % 64) for array in [aligned(48) for _ in range(20)]} == {(48, 0)}
