"""Tallies and origin-destination matrices against sums over every path."""

import numpy as np
import pytest

from mndviz.aggregation.origin_destination import along_chain, along_paths
from mndviz.aggregation.tally import Riders, count_at_start, in_own_draw, tally
from mndviz.errors import InputError
from tests.support.paths import paths_of, random_regions

TIMES = [(0, 4), (1, 2), (2, 2), (3, 1)]


def problem(seed):
    region, generator = random_regions(seed), np.random.default_rng(seed)
    weights = generator.choice(np.array([0, 0.5, 1], np.float32), (7, 30))
    paths = paths_of(region, 4)
    return region, paths, weights, count_at_start(paths, weights) + generator.integers(9, size=(4, 30))


def carried(paths, weights, start=None, in_proportion=False):
    on_paths = count_at_start(paths, weights)
    return tally(
        paths, [in_own_draw(weights)], on_paths if start is None else start, on_paths if in_proportion else None
    )


def slow_flows(region, weights, first, second):
    """Return (from, to, draws)."""
    flows = np.zeros((4, 4, 30))
    for device, draw in np.ndindex(weights.shape):
        flows[region[device, first, draw], region[device, second, draw], draw] += weights[device, draw]
    return flows


def slow_shares(region, weights, time):
    """Return τ of 7.24 for the step after `time`. An empty origin keeps its people."""
    flows = slow_flows(region, weights, time, time + 1)
    flows += np.eye(4)[..., None] * (flows.sum(axis=1, keepdims=True) == 0)
    return flows / flows.sum(axis=1, keepdims=True)


def step_matrices(found):
    """Return (times - 1, from, to, draws)."""
    flows = np.eye(4)[..., None] * found.staying[:, None]
    flows[found.routes[:, 0] - 1, found.routes[:, 1], found.routes[:, 2]] = found.moving
    return flows


def dense(cells, persons):
    matrix = np.zeros((16, 30))
    matrix[cells] = persons
    return matrix.reshape(4, 4, 30)


@pytest.mark.parametrize("seed", range(3))
def test_flows_against_every_path(seed):
    region, paths, weights, _ = problem(seed)
    expected = [slow_flows(region, weights, time, time + 1) for time in range(4)]
    np.testing.assert_array_equal(step_matrices(carried(paths, weights)), expected)


@pytest.mark.parametrize("seed", range(3))
def test_chained_counts_against_matrix_products(seed):
    region, paths, weights, persons = problem(seed)
    found = carried(paths, weights, persons, True)
    for time in range(4):
        persons = np.einsum("sd,srd->rd", persons, slow_shares(region, weights, time))
        np.testing.assert_allclose(found.counts[time + 1], persons, atol=1e-4)


@pytest.mark.parametrize("in_proportion", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_flows_add_up_at_both_ends_and_nobody_is_lost(seed, in_proportion):
    _, paths, weights, start = problem(seed)
    found = carried(paths, weights, start, in_proportion)
    flows = step_matrices(found)
    np.testing.assert_allclose(flows.sum(axis=2), found.counts[:-1], atol=1e-4)
    np.testing.assert_allclose(flows.sum(axis=1), found.counts[1:], atol=1e-4)
    np.testing.assert_allclose(found.counts.sum(axis=1), np.tile(start.sum(axis=0), (5, 1)), atol=1e-4)


@pytest.mark.parametrize(("first", "second"), TIMES)
def test_origin_destination_along_paths(first, second):
    region, paths, weights, start = problem(0)
    np.testing.assert_array_equal(
        dense(*along_paths(paths, [in_own_draw(weights)], first, second)), slow_flows(region, weights, first, second)
    )
    found, counts = (
        dense(*along_paths(paths, [in_own_draw(weights)], first, second, start - count_at_start(paths, weights))),
        carried(paths, weights, start).counts,
    )
    np.testing.assert_array_equal([found.sum(axis=1), found.sum(axis=0)], counts[[first, second]])


@pytest.mark.parametrize(("first", "second"), TIMES)
def test_origin_destination_along_the_chain(first, second):
    region, paths, weights, start = problem(0)
    chain, (early, late) = carried(paths, weights, start, True), sorted((first, second))
    expected = np.eye(4)[..., None] * chain.counts[early]
    for time in range(early, late):
        expected = np.einsum("osd,srd->ord", expected, slow_shares(region, weights, time))
    found = dense(*along_chain(chain, first, second))
    np.testing.assert_allclose(found, expected if first <= second else expected.swapaxes(0, 1), atol=1e-4)


def test_riders_are_counted_in_the_draw_that_they_name():
    region, paths, weights, _ = problem(0)
    riders, expected = (
        [Riders(weights.ravel(), 29 - in_own_draw(weights).draw)],
        slow_flows(region, weights, 0, 1)[..., ::-1],
    )
    np.testing.assert_array_equal(step_matrices(tally(paths, riders, expected.sum(axis=1)))[0], expected)
    np.testing.assert_array_equal(dense(*along_paths(paths, riders, 0, 1)), expected)


@pytest.mark.parametrize("time", [-1, 5])
def test_a_time_outside_the_clock_is_refused(time):
    _, paths, weights, _ = problem(0)
    with pytest.raises(InputError, match="from 0 to 4"):
        along_paths(paths, [in_own_draw(weights)], 0, time)
    with pytest.raises(InputError, match="from 0 to 4"):
        along_chain(carried(paths, weights), time, 0)
