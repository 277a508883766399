"""From counters to a map, by any estimator (JRC 2015, figure 3.1)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from typing import Literal, Self

import numpy as np

from mndviz.density.likelihood import PLAIN_STEPS, Certificate, maximise
from mndviz.density.projection import project
from mndviz.density.rivals import data_first, simple_bayes, voronoi
from mndviz.density.sections import Sections
from mndviz.density.smoothing import smooth, usual_sigma
from mndviz.errors import InputError
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.scenario.counters import Counters
from mndviz.settings.density import DensitySettings, Estimator, Fusion

_REFINEMENT_WIDTH = 2  # in usual sigmas
_FILM_WORK, _FEWEST_ITERATIONS = 400_000_000, 5  # the work counts entries of q times iterations
_PRIOR_SHARE = 1e-4  # of a refinement's start, which must be positive everywhere


@dataclass(frozen=True)
class Method:
    """The settings that act on given counters. Apart from the others, they make a narrow key for the cache."""

    estimator: Estimator
    gamma: float
    cell_size: Literal["expected", "area"]
    fusion: Fusion
    iterations: int
    refinements: int
    tolerance: float
    smoothing: float | None
    start: float | None
    end: float | None

    @classmethod
    def of(cls, settings: DensitySettings) -> Self:
        """Pick them from the settings."""
        return cls(**settings.model_dump(include=set(cls.__annotations__)))

    def period(self, times: Ints) -> Bools:
        """Say which times are averaged. Counters of a single time are taken whatever it is."""
        start, end = -np.inf if self.start is None else self.start, np.inf if self.end is None else self.end
        is_within = (times >= start) & (times <= end) | (len(times) == 1)
        if not is_within.any():
            raise InputError(
                f"No output time lies between density.start and density.end; they run from {times[0]} to {times[-1]} s."
            )
        return is_within


@dataclass(frozen=True, eq=False)
class Density:
    """`phones` (tiles,) after smoothing by `sigma` metres, from the projected `counts` (cells,).

    Only maximum likelihood has a `certificate`.
    """

    phones: Floats
    counts: Floats
    sigma: float
    certificate: Certificate | None


def estimate(sections: Sections, counters: Counters, method: Method) -> Density:
    """Return the map of the counters averaged over the period."""
    counts = projected(sections, counters.at(method.period(counters.times)), method)
    return _map_of(sections, counts, method)


def through_time(sections: Sections, counters: Counters, method: Method) -> Floats:
    """Return a map for each time, (times, tiles), all smoothed like their average.

    The maps share a budget of work, so on a large problem they stop before they converge.
    """
    counts = np.array(
        [projected(sections, counters.at(row), method) for row in np.arange(len(counters.times))[:, None]]
    )
    affordable = _FILM_WORK // (sections.chance.nnz * len(counts) * (1 + method.refinements))
    method = replace(method, iterations=min(method.iterations, max(affordable, _FEWEST_ITERATIONS)))
    if method.smoothing is None:
        method = replace(method, smoothing=usual_sigma(sections, counts.mean(axis=0)))
    return np.array([_map_of(sections, row, method).phones.astype(np.float32) for row in counts])


def iterates(solve: Callable[[Method], Density], method: Method) -> Iterator[tuple[str, Density]]:
    """Yield named maps on the way to maximum likelihood: iterations 1, 2, 3, 4, 6, 9, ..., then refinements.

    `solve` gives a method's map. Each refinement but the last is the short one that the next starts from.
    """
    method, steps = replace(method, estimator="ml"), 1
    while True:
        density = solve(replace(method, iterations=steps, refinements=0))
        assert density.certificate
        yield f"Iteration {density.certificate.iterations}", density
        if steps == method.iterations or density.certificate.is_converged:
            break
        steps = min(steps + (max(steps // 2, 1) if steps < PLAIN_STEPS else 3 * steps), method.iterations)
    for rounds in range(1, method.refinements + 1):
        steps = method.iterations if rounds == method.refinements else min(method.iterations, PLAIN_STEPS)
        yield f"Refinement {rounds}", solve(replace(method, iterations=steps, refinements=rounds))


def projected(sections: Sections, counters: Counters, method: Method) -> Floats:
    """Return the counters of 3.4, averaged over time to (cells,)."""
    maps = sections.maps
    sizes = sections.prior @ sections.chance if method.cell_size == "expected" else maps.sizes.astype(float)
    return project(counters, maps.cells, sizes, method.gamma)


def by_operator(sections: Sections, counts: Floats) -> list[Floats]:
    """Split counters (cells,) into one set per operator, with zeros for the others' cells."""
    cells = sections.maps.cells
    return [np.where(cells.operator == operator, counts, 0) for operator in range(cells.operators)]


def _map_of(sections: Sections, counts: Floats, method: Method) -> Density:
    parts = by_operator(sections, counts) if method.fusion == "summed" else [counts]
    room, usual, certificate = sections.tile_prior, usual_sigma(sections, counts), None
    if method.estimator == "ml":
        fits = [_most_likely(sections, part, method, _REFINEMENT_WIDTH * usual) for part in parts]
        by_section, certificate = (reduce(add, column) for column in zip(*fits, strict=True))
        phones = sections.spread(by_section)
    elif method.estimator in ("simple_bayes", "data_first"):
        solve = simple_bayes if method.estimator == "simple_bayes" else data_first
        phones = sections.spread(reduce(add, (solve(sections, part) for part in parts)))
    else:
        phones, room = voronoi(sections, counts, method.estimator == "voronoi_centroid"), np.sign(room)
    sigma = usual if method.smoothing is None else method.smoothing
    return Density(smooth(phones, room, sections.maps.grid, sigma), counts, sigma, certificate)


def _most_likely(sections: Sections, counts: Floats, method: Method, width: float) -> tuple[Floats, Certificate]:
    """A map that is only blurred into the next start need not converge: the slow tail of EM sharpens it."""
    start = sections.prior
    for _ in range(method.refinements):
        phones = maximise(sections, counts, start, min(method.iterations, PLAIN_STEPS), method.tolerance)[0]
        blurred = smooth(sections.spread(phones), sections.tile_prior, sections.maps.grid, width)
        start = sections.gather(blurred) + _PRIOR_SHARE * counts.sum() * sections.prior
    return maximise(sections, counts, start, method.iterations, method.tolerance)
