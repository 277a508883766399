"""The inference stages. Each gives None without a register and rates."""

from mndviz.aggregation.summary import Estimates
from mndviz.inference.assessment import PredictiveChecks, point_estimates, predictive_checks
from mndviz.inference.parameters import deduplication
from mndviz.inference.population import Crowd, population_between, population_over_time, target_crowd
from mndviz.inference.start import Start, population_at_start
from mndviz.pipeline.stages.group import Group, stage
from mndviz.runtime.arrays import Floats
from mndviz.runtime.cache import remember
from mndviz.settings.counts import InferenceModel


class InferenceStages(Group):
    """From detected individuals to the population."""

    @stage
    def start(self) -> Start | None:
        """Draws of the whole population at the first time."""
        register, regions, settings = self.scenario.register, self.scenario.regions, self.settings
        if register is None:
            return None
        geolocation, paths, weights = self.run.geolocation, self.run.aggregation.paths, self.run.aggregation.everyone
        factors = remember(deduplication, geolocation.model, geolocation.locations, self.run.duplicity.devices, regions)
        return remember(
            population_at_start, paths, weights, factors, register, regions, settings.inference, settings.seed
        )

    @stage
    def point_estimates(self) -> dict[str, Floats] | None:
        """Every point estimate of it, and its interval, by name."""
        register, settings = self.scenario.register, self.settings
        if self.start is None or register is None:
            return None
        return point_estimates(self.start, register, settings.inference, settings.interval)

    @stage
    def checks(self) -> PredictiveChecks | None:
        """Its posterior predictive checks."""
        return None if self.start is None else predictive_checks(self.start)

    @stage
    def crowd(self) -> Crowd | None:
        """The target population, placed on the sampled paths."""
        if self.start is None:
            return None
        aggregation, selection, settings = self.run.aggregation, self.run.filtering.selection, self.settings
        return remember(
            target_crowd,
            aggregation.paths,
            aggregation.everyone,
            self.start,
            selection,
            settings.inference.flows,
            settings.seed,
        )

    @stage
    def population(self) -> Estimates | None:
        """The target population and its flows."""
        paths, interval = self.run.aggregation.paths, self.settings.interval
        return None if self.crowd is None else remember(population_over_time, paths, self.crowd, interval)

    def origin_destination(self, first: int, second: int) -> Floats | None:
        """Return the target population by its region at two output times, (regions, regions, 6)."""
        paths, interval = self.run.aggregation.paths, self.settings.interval
        return None if self.crowd is None else remember(population_between, paths, self.crowd, first, second, interval)

    def by_model(self, model: InferenceModel) -> InferenceStages:
        """Return these stages for any model under the other settings."""
        return self.run.under({"inference.model": model}).inference
