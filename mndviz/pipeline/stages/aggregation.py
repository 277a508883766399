"""The aggregation stages."""

from mndviz.aggregation.detected import Weights, detected_individuals, half_weights
from mndviz.aggregation.region_paths import RegionPaths, sample_region_paths
from mndviz.aggregation.summary import Estimates
from mndviz.pipeline.stages.group import Group, stage
from mndviz.runtime.cache import remember


class AggregationStages(Group):
    """From devices to detected individuals."""

    @stage
    def paths(self) -> RegionPaths:
        """Sampled paths through the regions."""
        return remember(
            sample_region_paths,
            self.run.geolocation.model,
            self.scenario.regions,
            self.settings.aggregation.draws,
            self.settings.seed,
        )

    @stage
    def weights(self) -> Weights:
        """The persons that each device stands for."""
        return remember(half_weights, self.run.duplicity.devices, self.settings.aggregation.draws, self.settings.seed)

    @stage
    def detected(self) -> Estimates:
        """Detected individuals and their flows."""
        return remember(detected_individuals, self.paths, self.weights, self.settings.interval)
