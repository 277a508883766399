"""The inference stages."""

from mndviz.aggregation.summary import Estimates
from mndviz.inference.parameters import deduplication
from mndviz.inference.population import Start, population_at_start, population_over_time
from mndviz.pipeline.stages.group import Group, stage
from mndviz.runtime.cache import remember


class InferenceStages(Group):
    """From detected individuals to the population."""

    @stage
    def start(self) -> Start | None:
        """Draws of the population at the first time; None without a register and rates."""
        register, regions, settings = self.scenario.register, self.scenario.regions, self.settings
        if register is None:
            return None
        factors = remember(
            deduplication,
            self.run.geolocation.model,
            self.run.geolocation.locations,
            self.run.duplicity.devices,
            regions,
        )
        return remember(
            population_at_start,
            self.run.aggregation.paths,
            self.run.aggregation.weights,
            factors,
            register,
            regions,
            settings.inference,
            settings.seed,
        )

    @stage
    def population(self) -> Estimates | None:
        """The population and its flows; None without a register and rates."""
        if self.start is None:
            return None
        settings = self.settings
        return remember(
            population_over_time,
            self.run.aggregation.paths,
            self.run.aggregation.weights,
            self.start,
            settings.inference.flows,
            settings.interval,
            settings.seed,
        )
