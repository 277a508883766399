"""What can be said of a density map without the truth. Maps are (tiles,), and counters (cells,)."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from mndviz.density.estimate import Density, Method, projected
from mndviz.density.projection import ratio
from mndviz.density.sections import Sections
from mndviz.quality.density import total_variation
from mndviz.runtime.arrays import Floats
from mndviz.scenario.counters import Counters


def implied_counts(sections: Sections, density: Density) -> Floats:
    """Return the counters that a map would give, each operator's scaled to the total that it counted."""
    implied = sections.gather(density.phones) @ sections.chance
    return implied * ratio(sections.totals(density.counts), sections.totals(implied))[sections.maps.cells.operator]


def misfit(sections: Sections, density: Density) -> float:
    """Return the share of the phones that a map would put in another cell than the one that counted them."""
    return total_variation(implied_counts(sections, density), density.counts)


def disagreement(maps: Iterable[Density]) -> Floats:
    """Return each tile's highest estimate minus its lowest."""
    return np.ptp([density.phones for density in maps], axis=0)


def moved_by_gamma(sections: Sections, counters: Counters, method: Method, gammas: Floats) -> Floats:
    """Return the share of the phones that each γ would project to another cell than the method's own γ does."""
    counters = counters.at(method.period(counters.times))
    own, *others = (projected(sections, counters, replace(method, gamma=gamma)) for gamma in (method.gamma, *gammas))
    return np.array([total_variation(other, own) for other in others])
