from functools import partial
from typing import get_args

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mndviz.density.estimate import estimate, iterates
from mndviz.density.likelihood import maximise
from mndviz.density.projection import project
from mndviz.density.smoothing import smooth
from mndviz.errors import InputError
from mndviz.pipeline.density import density_stages
from mndviz.scenario.grid import Grid
from mndviz.settings import Settings
from mndviz.settings.density import Estimator
from tests.density.worlds import TWO_CELLS, cells, counters, method, sections


def phones(model, in_cell, in_area=(0,), **changes):
    return estimate(model, counters(in_cell, in_area), method(**changes)).phones


def random_problem(seed, operators=1):
    random = np.random.default_rng(seed)
    weight = (random.random((12, 48)) < 0.2) * (random.random((12, 48)) if seed % 2 else 1.0)
    weight[np.arange(12), random.choice(48, 12)] = 1
    operator = np.arange(12) % operators
    of_cells = {"operator": operator, "area": 2 * operator + np.arange(12) // 6, "x": random.uniform(0, 800, 12)}
    return sections(weight, random.random(48), rows=6, **of_cells), random.integers(0, 4, 12) * 50.0


@pytest.mark.parametrize(
    ("estimator", "expected"),
    [
        ("simple_bayes", [40, 33.333, 26.667]),
        ("ml", [43.591, 32.817, 23.591]),
        ("data_first", [43.333, 33.333, 23.333]),
    ],
)
def test_two_overlapping_cells(estimator, expected):
    assert_allclose(phones(sections(TWO_CELLS), [60, 40], estimator=estimator), expected, atol=1e-3)


def test_the_start_decides_among_equally_likely_maps():
    model = sections([[1] * 9 + [0], [0] + [1] * 9])
    assert len(model) == 3
    assert_allclose(model.gather(phones(model, [60, 40])), [23.2430, 73.5139, 3.2430], atol=1e-4)
    assert_allclose(phones(sections(TWO_CELLS, prior=[1, 8, 1]), [60, 40]), [23.2430, 73.5139, 3.2430], atol=1e-4)
    assert phones(sections([[1, 1, 1, 0], [0, 1, 1, 1]]), [60, 40])[1:3].sum() == pytest.approx(48.6323, abs=1e-4)


def test_sections_group_tiles_that_do_not_touch():
    assert sections([[1, 1, 1, 0], [0, 1, 0, 0]]).of_tile.tolist() == [0, 1, 0, -1]


def test_a_phone_chooses_among_its_own_operators_cells():
    weight, counts = [[1, 1], [1, 0], [1, 0], [0, 1]], [900, 25, 25, 50]
    assert_allclose(phones(sections(weight, operator=[0, 1, 1, 1]), counts), [500, 500])
    assert_allclose(phones(sections(weight), counts), [134.465, 865.535], atol=1e-3)


def test_an_operator_that_covers_part_of_the_map():
    model = sections([[1, 0], [0, 1], [1, 0]], operator=[0, 0, 1])
    assert_allclose(phones(model, [50, 50, 100]), [100, 100], atol=1e-4)
    assert_allclose(phones(model, [50, 50, 100], fusion="summed"), [150, 50])


def test_operators_that_share_no_tile_keep_their_totals():
    assert_allclose(phones(sections([[1, 0], [0, 1]], operator=[0, 1]), [900, 100]), [900, 100])


def test_projection_mixes_activity_and_size():
    sizes = np.array([1.0, 3])
    assert_allclose(project(counters([30, 10], [100]), cells(2), sizes, 0.4), [30 + 30 + 15, 10 + 10 + 45])
    assert_allclose(project(counters([0, 0], [100]), cells(2), sizes, 1), [25, 75])


@pytest.mark.parametrize(("cell_size", "expected"), [("area", [75, 75, 150]), ("expected", [100, 100, 100])])
def test_gamma_zero_is_neutral_only_with_expected_sizes(cell_size, expected):
    found = phones(sections([[1, 1, 1], [0, 0, 1]]), [0, 0], [300], gamma=0, cell_size=cell_size)
    assert_allclose(found, expected, atol=1e-3)


def test_counts_without_a_footprint_are_refused():
    model = sections([[1, 1], [0, 0]], area=[0, 1])
    assert_allclose(phones(model, [10, 0], [0, 0]), [5, 5])
    with pytest.raises(InputError, match="Cell 'c1' counts phones but has no footprint"):
        phones(model, [10, 1], [0, 0])
    with pytest.raises(InputError, match="area of cell 'c1'"):
        phones(model, [10, 0], [0, 1])


def test_counters_outrank_a_prior_of_zero():
    assert_allclose(phones(sections([[1, 1, 0], [0, 0, 1]], prior=[1, 0, 0]), [10, 7]), [10, 0, 7], atol=1e-6)


def test_voronoi_by_mast_and_by_centroid():
    model = sections([[1, 1, 1, 1, 1, 1], [0, 0, 0, 0, 1, 1]], x=[0.0, 200])
    assert_allclose(phones(model, [60, 40], estimator="voronoi"), [60, 8, 8, 8, 8, 8])
    # The centroids are at 300 and 500 m, and the footprints hold 60 / 5 and 40 / 1 phones a tile.
    assert_allclose(phones(model, [60, 40], estimator="voronoi_centroid"), [9.375] * 4 + [31.25] * 2)


def test_smoothing_keeps_a_corner_and_leaves_closed_tiles_empty():
    grid, corner, room = Grid(0, 0, 1, 1, 9, 9), 100 * np.eye(81)[0], np.ones(81)
    room[1] = 0
    found = smooth(corner, room, grid, 1)
    assert found.sum() == pytest.approx(100)
    assert found[1] == 0
    assert found[9] / found[0] == pytest.approx(np.exp(-0.5))


@pytest.mark.parametrize("estimator", get_args(Estimator))
@pytest.mark.parametrize("fusion", ["joint", "summed"])
def test_every_step_keeps_the_total(estimator, fusion):
    for seed in range(8):
        model, counts = random_problem(seed, operators=2)
        changes = {"gamma": seed / 7, "smoothing": 40 * seed, "refinements": seed % 3, "tolerance": 1e-6}
        found = estimate(
            model, counters(counts, [70, 0, 5, 300]), method(estimator=estimator, fusion=fusion, **changes)
        )
        assert_allclose([found.counts.sum(), found.phones.sum()], counts.sum() + 375)
        assert found.phones.min() >= 0
        assert not found.phones[model.of_tile < 0].any()


@pytest.mark.parametrize("estimator", get_args(Estimator))
def test_no_phones_give_an_empty_map(estimator):
    assert not phones(sections(TWO_CELLS), [0, 0], estimator=estimator, smoothing=None, refinements=1).any()


@pytest.mark.parametrize("seed", range(4))
def test_the_kernel_is_plain_em(seed):
    model, counts = random_problem(seed)
    q, share = model.chance.toarray(), model.prior
    for _ in range(7):
        share = share * (q @ np.divide(counts, share @ q, out=np.zeros(12), where=counts > 0)) / counts.sum()
    found, certificate = maximise(model, counts, model.prior, 7, 0)
    assert_allclose(found, share * counts.sum(), atol=1e-9)
    assert certificate.log_likelihood == pytest.approx(counts[counts > 0] @ np.log((share @ q)[counts > 0]))


@pytest.mark.parametrize("seed", range(4))
def test_data_first_is_the_pseudo_inverse_formula(seed):
    model, counts = random_problem(seed)
    p, a = model.chance.toarray().T, model.prior * counts.sum()
    u = np.maximum(a + a * (p.T @ np.linalg.pinv(p * a @ p.T) @ (counts - p @ a)), 1e-6 * a)
    assert_allclose(
        model.gather(phones(model, counts, [0, 0], estimator="data_first")), u * (counts / (p @ u) @ p), atol=0.02
    )


def convex_optimum(model, counts):
    cvxpy = pytest.importorskip("cvxpy")
    share, counted = cvxpy.Variable(len(model), nonneg=True), counts > 0
    objective = counts[counted] / counts.sum() @ cvxpy.log(model.chance.T.tocsr()[counted] @ share)
    return counts.sum() * cvxpy.Problem(cvxpy.Maximize(objective), [cvxpy.sum(share) == 1]).solve()


@pytest.mark.parametrize("world", ["toy-clusters", "toy-thin-coverage"])
@pytest.mark.parametrize("footprint_error", [0, 400])
def test_the_likelihood_is_a_convex_solvers(world, footprint_error):
    stages = density_stages(world, Settings().replace({"density.footprint_error": footprint_error}))
    certificate = stages.estimate.certificate
    assert certificate.is_converged
    assert certificate.log_likelihood == pytest.approx(convex_optimum(stages.sections, stages.estimate.counts), 1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_the_certificate_bounds_the_optimum_at_every_step(seed):
    model, counts = random_problem(seed)
    best = convex_optimum(model, counts)
    for steps in (1, 3, 30, 250):
        certificate = maximise(model, counts, model.prior, steps, 0)[1]
        assert -1e-4 <= best - certificate.log_likelihood <= certificate.gap + 1e-4


def test_the_iterations_run_from_simple_bayes_to_the_estimate():
    (model, counts), chosen = random_problem(0), method(tolerance=1e-6, refinements=2)
    labels, steps = zip(*iterates(partial(estimate, model, counters(counts, [0, 0])), chosen), strict=True)
    assert (labels[0], labels[-1]) == ("Iteration 1", "Refinement 2")
    assert_allclose(steps[0].phones, phones(model, counts, [0, 0], estimator="simple_bayes"))
    assert_allclose(steps[-1].phones, estimate(model, counters(counts, [0, 0]), chosen).phones)
