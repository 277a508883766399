"""The quality stages."""

from mndviz.pipeline.stages.group import Group, stage
from mndviz.quality.contradictions import Contradictions, contradictions
from mndviz.quality.known import Known, known_answers
from mndviz.quality.location import LocationQuality, location_quality
from mndviz.runtime.cache import remember


class QualityStages(Group):
    """Scores against the truth, and diagnostics."""

    @stage
    def contradictions(self) -> Contradictions:
        """The events that the model cannot explain."""
        return remember(contradictions, self.run.radio.network, self.run.radio.emission, self.run.geolocation.model)

    @stage
    def known(self) -> Known | None:
        """The truth by device and region, for scores and plots; None if there is none."""
        scenario = self.scenario
        if scenario.truth is None:
            return None
        return remember(known_answers, scenario.truth, scenario.events, scenario.regions)

    @stage
    def location_quality(self) -> LocationQuality | None:
        """Posteriors against true positions; None without truth."""
        if self.known is None:
            return None
        return remember(location_quality, self.run.geolocation.model, self.run.geolocation.locations, self.known)
