"""The density stages of a source without events: tables of counters, or a toy world."""

from typing import cast

import numpy as np

from mndviz.pipeline.counter_sources import from_tables, from_toy_world
from mndviz.pipeline.stages import Stages
from mndviz.pipeline.stages.density import DensityStages
from mndviz.pipeline.stages.group import Workings, stage
from mndviz.radio.priors import Prior, composite_prior, uniform_prior
from mndviz.runtime.cache import remember
from mndviz.scenario.counter_tables import CounterTables
from mndviz.scenario.counters import CellMaps, CounterScenario
from mndviz.settings import Settings
from mndviz.settings.priors import PriorSettings


def shown_stages(run: Stages) -> DensityStages:
    """Return a run's density stages, or those of the toy world that its settings ask for instead."""
    world = run.settings.density.world
    return run.density if world == "scenario" else CounterStages(world, run.settings)


class CounterStages(DensityStages):
    """The density stages for counters that come without events, and so outside the stage graph."""

    def __init__(self, given: CounterTables | CounterScenario | str, settings: Settings) -> None:
        self.given, self.settings, self.run = given, settings, cast(Stages, Workings())

    @stage
    def source(self) -> CounterScenario:
        """The cells' maps and counters."""
        if isinstance(self.given, str):
            return from_toy_world(self.given, self.settings)
        return from_tables(self.given, self.settings) if isinstance(self.given, CounterTables) else self.given

    @stage
    def prior(self) -> Prior:
        """There is no land use, so that prior is flat. The network prior counts the cells that cover a tile."""
        return remember(_prior_of, self.source.maps, self.settings.prior)


def _prior_of(maps: CellMaps, mix: PriorSettings) -> Prior:
    cover = np.bincount(maps.weight.indices, minlength=maps.grid.size).reshape(maps.grid.shape)
    return composite_prior(mix, maps.grid, uniform_prior(maps.grid), Prior(cover / np.maximum(cover.sum(), 1)))
