from typing import get_args

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from mndviz.density.intervals import region_bounds
from mndviz.errors import InputError
from mndviz.pipeline.density import density_stages, run_density
from mndviz.quality.density import error_ccdf, total_variation
from mndviz.scenario.grid import Grid
from mndviz.scenario.zones import Zones
from mndviz.settings import Settings
from mndviz.settings.density import DensitySettings
from mndviz.simulation.three_layers import layered_world
from mndviz.simulation.toy_worlds import CLUSTERS, GRID, TOY_WORLDS, draw_counters
from tests.density.worlds import TWO_CELLS, counters, method, sections
from tests.support import outside


def toy(name="toy-clusters", seed=0, **changes):
    return density_stages(name, Settings().replace({"seed": seed} | {f"density.{k}": v for k, v in changes.items()}))


def error(stages, **changes):
    return total_variation(stages.varied(**changes).phones, stages.known.truth)


def test_the_worlds_have_the_reports_sizes():
    assert get_args(DensitySettings.model_fields["world"].annotation)[1:] == tuple(TOY_WORLDS)
    for name, cells in (("toy-clusters", 56), ("toy-thin-coverage", 117)):
        source = toy(name).source
        assert (len(source.maps.cells), source.maps.cells.areas) == (cells, 5)
        assert source.counters.in_cell.sum() + source.counters.in_area.sum() == 650_000
        assert source.counters.in_cell.sum() / 650_000 == pytest.approx(0.22, abs=0.003)


def test_over_ten_seeds_maximum_likelihood_is_far_better_than_voronoi_and_near_the_oracle():
    worlds = [toy(seed=seed) for seed in range(10)]
    ml, *voronois = (
        np.mean([error(w, estimator=name) for w in worlds]) for name in ("ml", "voronoi", "voronoi_centroid")
    )
    assert ml <= 0.5 * min(voronois)
    assert ml <= 1.6 * np.mean([world.scores["density_quantisation_error"] for world in worlds])


@pytest.mark.parametrize("seed", range(5))
def test_thin_coverage_loses_a_cluster_even_for_the_oracle(seed):
    x, y, sd, _ = CLUSTERS[-1]
    core = np.linalg.norm(np.column_stack(GRID.centres()) - (x, y), axis=1) < sd
    usual, thin = (toy(name, seed).known for name in ("toy-clusters", "toy-thin-coverage"))
    assert thin.oracle[core].sum() / thin.truth[core].sum() < 0.5 < usual.oracle[core].sum() / usual.truth[core].sum()


@pytest.mark.parametrize("seed", range(3))
def test_the_best_gamma_is_below_one_only_where_activity_is_uneven(seed):
    even, uneven = (
        toy(name, seed).gamma_curve.set_index("gamma")["total_variation"].idxmin()
        for name in ("toy-clusters", "toy-uneven-activity")
    )
    assert 0 < uneven < even == 1


def test_each_flaw_adds_estimation_error():
    clean = toy().scores
    for flaw, value in (("footprint_error", 200), ("machine_share", 0.1), ("customer_skew", 0.5)):
        assert toy(**{flaw: value}).scores["density_estimation_error"] > 1.5 * clean["density_estimation_error"]
    assert toy(machine_share=0.1).scores["density_total_error"] == pytest.approx(0.1)


def test_uneven_customer_bases_break_the_joint_map_but_not_the_sum():
    stages = toy(operators=2, customer_skew=0.5)
    assert error(stages, fusion="summed") < error(toy()) < error(stages, fusion="joint")


def test_phones_pick_cells_by_weight():
    weight = sparse.csr_array([[1.0, 3, 0], [0, 1, 0]])
    active, idle = draw_counters(weight, np.full(3, 10**6), np.array([1, 0.5, 1]), np.random.default_rng(0))
    assert [*active, *idle] == pytest.approx([1_375_000, 125_000, 375_000, 125_000], rel=0.01)


def test_ambiguity_spans_every_map_that_gives_the_counters():
    model = sections(TWO_CELLS)
    regions = Zones(np.arange(3), model.maps.grid, np.arange(3), ())
    bounds = region_bounds(model, counters([6e5, 4e5]), regions, method(), 0.95)
    assert bounds.least == pytest.approx([2e5, 0, 0], abs=1)
    assert bounds.most == pytest.approx([6e5, 8e5, 4e5], abs=1)
    assert bounds.upper[0] - 6e5 == pytest.approx(1.96 * np.sqrt(1e6 * 0.6 * 0.4), rel=0.01)


def test_intervals_cover_the_noise_where_nothing_is_ambiguous():
    model, truth, random = sections(np.eye(4)), np.array([50, 200, 400, 1350]), np.random.default_rng(0)
    regions, covered = Zones(np.arange(2), model.maps.grid, np.array([0, 0, 1, 1]), ()), []
    for _ in range(100):
        active = random.binomial(truth, 0.22)
        bounds = region_bounds(model, counters(active, [truth.sum() - active.sum()]), regions, method(), 0.8)
        covered.append(bounds.lower[0] <= 250 <= bounds.upper[0])
    assert 0.75 <= np.mean(covered) <= 0.95


@pytest.mark.parametrize("operators", [1, 2])
def test_intervals_hold_the_truth_and_the_estimate(operators):
    table = toy(operators=operators).regions
    for name in ("truth", "count"):
        assert table[name].between(table["lower"], table["upper"]).all()
    assert (table["upper"] < 0.6 * 650_000).all()


def test_the_ccdf_counts_tiles_with_at_least_each_error():
    errors, shares = error_ccdf(np.array([0.0, -3, 1, 1]))
    assert dict(zip(errors, shares, strict=True)) == {0: 1, 1: 0.75, 3: 0.25}


def test_any_prior_can_be_the_start():
    plain = run_density("toy-clusters")
    informed = run_density("toy-clusters", prior=plain.stages.known.truth.reshape(GRID.shape))
    assert informed.scores["density_error"] < plain.scores["density_error"]
    with pytest.raises(InputError, match="100 rows by 100 columns"):
        run_density("toy-clusters", prior=np.ones(3))


def test_the_world_setting_replaces_a_scenario():
    assert run_density("rural", Settings().replace({"density.world": "toy-clusters"})).scores == (
        run_density("toy-clusters").scores
    )


def transport_ratio(phones, grid):
    stages = density_stages(layered_world(phones, grid, 0), Settings())
    ml, *voronois = (stages.transport(stages.varied(estimator=name)) for name in ("ml", "voronoi", "voronoi_centroid"))
    return ml.upper / min(found.lower for found in voronois)


def test_three_layers_over_the_toy_phones():
    assert transport_ratio(toy().known.truth.astype(int) // 10, GRID) <= 0.5


def test_three_layers_over_munich():
    table, grid = (
        pd.read_csv(outside.shared("data/real/munich-phones.csv")),
        Grid(4_420_000, 2_760_000, 100, 100, 400, 400),
    )
    phones = np.bincount(grid.tile_of(table["x"].to_numpy(), table["y"].to_numpy()), table["phones"], grid.size)
    assert transport_ratio(phones.astype(int), grid) <= 0.5
