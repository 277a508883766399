"""The stage graph: which pure function makes each intermediate result, and from what.

Every stage is computed on first use, through the shared cache. Its arguments are its whole key, so
a changed setting re-runs only what lies downstream of it.
"""

from collections.abc import Mapping
from typing import Any

from mndviz.pipeline.budget import is_small
from mndviz.pipeline.stages.aggregation import AggregationStages
from mndviz.pipeline.stages.density import DensityStages
from mndviz.pipeline.stages.duplicity import DuplicityStages
from mndviz.pipeline.stages.filtering import FilteringStages
from mndviz.pipeline.stages.geolocation import GeolocationStages
from mndviz.pipeline.stages.group import Workings, group_of
from mndviz.pipeline.stages.inference import InferenceStages
from mndviz.pipeline.stages.quality import QualityStages
from mndviz.pipeline.stages.radio import RadioStages
from mndviz.pipeline.what_if import reshaped
from mndviz.runtime.threads import side_by_side
from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings


class Stages(Workings):
    """The intermediate results of one scenario under one set of settings."""

    radio = group_of(RadioStages)
    geolocation = group_of(GeolocationStages)
    duplicity = group_of(DuplicityStages)
    filtering = group_of(FilteringStages)
    aggregation = group_of(AggregationStages)
    inference = group_of(InferenceStages)
    density = group_of(DensityStages)
    quality = group_of(QualityStages)

    def __init__(self, scenario: Scenario, settings: Settings, is_reshaped: bool = False) -> None:
        super().__init__()
        self.scenario, self.settings = scenario if is_reshaped else reshaped(scenario, settings), settings
        self._given, self._is_reshaped = scenario, is_reshaped

    def work_ahead(self) -> None:
        """Work out the stages that every result needs, where possible two at a time.

        The maps of a small run are so short that the work between them would leave all cores but one idle.
        """
        if is_small(self.scenario, self.settings):
            _ = self.geolocation.model  # both sides need it, and its learning has a use for every core
            side_by_side(
                lambda: (self.aggregation.weights, self.inference.population),
                lambda: (self.aggregation.paths, self.quality.location_quality, self.aggregation.detected),
            )

    def under(self, changes: Mapping[str, Any]) -> Stages:
        """Return the stages of the same scenario with some settings changed."""
        return Stages(self._given, self.settings.replace(changes), self._is_reshaped)

    def on(self, variant: Scenario) -> Stages:
        """Return the stages of a variant of `scenario`, to which the settings' edits are not applied a second time."""
        return Stages(variant, self.settings, is_reshaped=True)
