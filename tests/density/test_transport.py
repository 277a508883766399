import numpy as np
import pytest

from mndviz.quality.transport import transport_distance
from mndviz.scenario.grid import Grid


@pytest.mark.parametrize("shape", [(12, 9), (1, 7), (2, 2), (30, 2)])
@pytest.mark.parametrize("dy", [100, 170])
def test_the_bounds_hold_a_dense_solvers_distance(shape, dy):
    ot = pytest.importorskip("ot")
    grid, random = Grid(0, 0, 100, dy, *shape), np.random.default_rng(shape)
    centres = np.column_stack(grid.centres())
    for spikiness in (1, 8):
        first, second = random.random((2, grid.size)) ** spikiness
        exact = ot.emd2(first / first.sum(), second / second.sum(), ot.dist(centres, metric="euclidean"))
        found = transport_distance(first, second, grid)
        assert found.lower <= exact <= found.upper * (1 + 1e-5)
        assert found.error <= (0.02 if dy == 100 else 0.04) * found.metres


def test_one_phone_moved_across_the_map():
    grid, (first, second) = Grid(0, 0, 100, 100, 60, 60), np.zeros((2, 3600))
    first[0], second[40 * 60 + 30] = 1, 5
    found = transport_distance(first, second, grid)
    assert found.lower <= 5000 <= found.upper <= 5300


def test_equal_maps_are_no_distance_apart():
    assert transport_distance(np.ones(4), np.full(4, 3.0), Grid(0, 0, 1, 1, 2, 2)).upper == 0
