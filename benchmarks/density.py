"""Density's speed and accuracy. Give a CSV of x, y and phones at 100 m tile centres to use a real city."""

import resource
import sys
from dataclasses import replace

import numpy as np
import pandas as pd

import mndviz
from benchmarks.timing import least_seconds, report
from mndviz.density.estimate import Density, Method, estimate
from mndviz.density.likelihood import maximise
from mndviz.density.sections import tessellate
from mndviz.pipeline.density import density_stages
from mndviz.pipeline.stages import Stages
from mndviz.quality.density import total_variation
from mndviz.radio.priors import uniform_prior
from mndviz.runtime.arrays import Ints
from mndviz.runtime.cache import forget_all
from mndviz.scenario.counters import CounterScenario
from mndviz.scenario.grid import Grid
from mndviz.simulation.three_layers import layered_world
from mndviz.simulation.toy_worlds import toy_world

SETTINGS = mndviz.Settings()
METHOD = Method.of(SETTINGS.density)
REPORTS_METHOD = replace(METHOD, refinements=0)


def main() -> bool:
    """Print the figures, and return whether all targets are met."""
    world = toy_world("toy-clusters", 0)
    verdicts = [
        report("Toy world, footprints to smoothed map", least_seconds(lambda: _map(world, METHOD)), 0.5),
        report("The density stage of the town", min(_stage_seconds() for _ in range(3))),
        *_city(*(_read_city(sys.argv[1]) if len(sys.argv) > 1 else _made_up_city())),
        *_against_cvxpy(world),
        *_toy_accuracy(),
    ]
    return all(verdicts)


def _map(world: CounterScenario, method: Method) -> Density:
    return estimate(tessellate(world.maps, uniform_prior(world.maps.grid)), world.counters, method)


def _stage_seconds() -> float:
    forget_all()
    stages = Stages(mndviz.load_scenario("town"), SETTINGS)
    _ = stages.radio.footprints, stages.radio.prior
    return least_seconds(lambda: (stages.density.table, stages.density.scores), repeats=1)


def _city(phones: Ints, grid: Grid) -> list[bool]:
    world = layered_world(phones, grid, 0)
    print(f"A city of {grid.size:,} tiles, {len(world.maps.cells):,} cells and {phones.sum():,} phones")
    published = replace(REPORTS_METHOD, iterations=200, tolerance=0)
    verdicts = [
        report("  network, footprints, counters", least_seconds(lambda: layered_world(phones, grid, 0), repeats=1)),
        report("  footprints to map, 200 iterations", least_seconds(lambda: _map(world, published), repeats=2), 10),
        report("  the same, converged and refined", least_seconds(lambda: _map(world, METHOD), repeats=1)),
        _check("  peak memory of this process, GB", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20, 1),
    ]
    stages = density_stages(world, SETTINGS)
    print(stages.comparison.round(3).to_string(index=False))
    voronoi = min(stages.transport(stages.by_estimator[name]).lower for name in ("voronoi", "voronoi_centroid"))
    for name, found in (("ML", stages.estimate), ("ML after 200 iterations", _map(world, published))):
        verdicts.append(_check(f"  transport, {name} / Voronoi", stages.transport(found).upper / voronoi, 0.5))
    return verdicts


def _against_cvxpy(world: CounterScenario) -> list[bool]:
    import cvxpy  # only now, so that its memory is not counted above

    sections = tessellate(world.maps, uniform_prior(world.maps.grid))
    found = estimate(sections, world.counters, REPORTS_METHOD)
    assert found.certificate

    def solve() -> float:
        share = cvxpy.Variable(len(sections), nonneg=True)
        objective = found.counts / found.counts.sum() @ cvxpy.log(sections.chance.T @ share)
        return found.counts.sum() * cvxpy.Problem(cvxpy.Maximize(objective), [cvxpy.sum(share) == 1]).solve()

    chance, theirs = sections.chance, least_seconds(solve)
    ours = least_seconds(lambda: maximise(sections, found.counts, sections.prior, METHOD.iterations, METHOD.tolerance))
    report(f"cvxpy on {chance.shape[0]} sections, {theirs / ours:.0f} times ours", theirs)
    return [
        _check("  our time over cvxpy's", ours / theirs, 0.1),
        _check("  relative difference in log-likelihood", abs(found.certificate.log_likelihood / solve() - 1), 1e-6),
    ]


def _toy_accuracy() -> list[bool]:
    rows = []
    for seed in range(10):
        stages = density_stages("toy-clusters", SETTINGS.replace({"seed": seed}))
        maps = {name: found.phones for name, found in stages.by_estimator.items()}
        maps |= {"ml_unrefined": stages.varied(refinements=0).phones, "oracle": stages.known.oracle}
        rows.append({name: total_variation(phones, stages.known.truth) for name, phones in maps.items()})
    errors = pd.DataFrame(rows)
    print("Total variation over 10 seeds:", errors.mean().round(3).to_dict())
    errors["the better Voronoi"] = errors[["voronoi", "voronoi_centroid"]].min(axis=1)
    return [
        _check(
            f"  ML / {name} (worst seed {(errors['ml'] / errors[name]).max():.2f})",
            errors["ml"].mean() / errors[name].mean(),
            most,
        )
        for name, most in (("the better Voronoi", 0.5), ("oracle", 1.6))
    ]


def _read_city(path: str) -> tuple[Ints, Grid]:
    x, y, phones = pd.read_csv(path)[["x", "y", "phones"]].to_numpy(float).T
    grid = Grid.covering((x.min() - 50, y.min() - 50, x.max() + 50, y.max() + 50), 100, 100)
    return np.bincount(grid.tile_of(x, y), phones, grid.size).astype(np.int64), grid


def _made_up_city() -> tuple[Ints, Grid]:
    """Return 680,000 phones around 200 centres, which crowd towards the middle of a 40 km square."""
    grid, random = Grid(0, 0, 100, 100, 400, 400), np.random.default_rng(0)
    centres = 20_000 + random.laplace(0, 4500, (200, 2))
    x, y = random.normal(random.choice(centres, 680_000), 400).T
    return np.bincount(grid.tile_of(x, y), minlength=grid.size), grid


def _check(name: str, value: float, most: float) -> bool:
    print(f"{name:<52}{value:9.3g}  target {most:g}: {'met' if value <= most else 'MISSED'}")
    return value <= most


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
