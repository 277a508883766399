"""The aggregation stages."""

from collections.abc import Iterable

from mndviz.aggregation.detected import TileCounts, detected_between, detected_by_tile, detected_individuals
from mndviz.aggregation.region_paths import RegionPaths, sample_region_paths
from mndviz.aggregation.summary import Estimates
from mndviz.aggregation.tilts import SharedError, shared_error_of
from mndviz.aggregation.weights import Weights, half_weights, of_selected, whole_weights
from mndviz.pipeline.budget import check_routes
from mndviz.pipeline.stages.group import Group, stage
from mndviz.runtime.arrays import Floats
from mndviz.runtime.cache import remember
from mndviz.scenario.presence import Presence, presence_of
from mndviz.scenario.sampling import samples_per_device


class AggregationStages(Group):
    """From devices to detected individuals."""

    @stage
    def presence(self) -> Presence | None:
        """The days on which each device counts; None if all count throughout."""
        if self.scenario.is_simulated or self.settings.time.presence == "throughout":
            return None
        return remember(presence_of, self.scenario.events, self.scenario.clock)

    @stage
    def shared_error(self) -> SharedError | None:
        """The size of the error of location that devices share; None if they share none."""
        geolocation, scale = self.run.geolocation, self.settings.aggregation.shared_error
        if scale == 0:
            return None
        return remember(shared_error_of, geolocation.model, geolocation.locations, scale, self.settings.seed)

    @stage
    def paths(self) -> RegionPaths:
        """Sampled paths through the regions."""
        paths = remember(
            sample_region_paths,
            self.run.geolocation.for_flows,
            self.scenario.regions,
            self.settings.aggregation.draws,
            self.settings.seed,
            self.settings.aggregation.draws_per_path,
            self.presence,
            self.shared_error,
        )
        check_routes(paths)
        return paths

    @stage
    def everyone(self) -> Weights:
        """The persons that each device stands for, whatever the target population."""
        settings = self.settings.aggregation
        weigh = half_weights if settings.weights == "half" else whole_weights
        samples = samples_per_device(len(self.scenario.events.device_ids), settings.draws)
        return remember(weigh, self.run.duplicity.devices, samples, self.settings.seed)

    @stage
    def weights(self) -> Weights:
        """The persons of the target population that each device stands for."""
        selection = self.run.filtering.selection
        return self.everyone if selection.chance.min() == 1 else remember(of_selected, self.everyone, selection)

    @stage
    def detected(self) -> Estimates:
        """Detected individuals and their flows."""
        return remember(detected_individuals, self.paths, self.weights, self.settings.interval)

    def tiles(self, times: Iterable[int]) -> TileCounts:
        """Return the detected individuals in each tile at these output times, given as indices."""
        return remember(
            detected_by_tile, self.run.geolocation.model, self.weights, tuple(map(int, times)), self.presence
        )

    def origin_destination(self, first: int, second: int) -> Floats:
        """Return the detected individuals by their region at two output times, (regions, regions, 6)."""
        return remember(detected_between, self.paths, self.weights, first, second, self.settings.interval)
