"""The quality stages."""

from mndviz.pipeline.stages.group import Group, stage
from mndviz.quality.contradictions import Contradictions, contradictions
from mndviz.quality.known import Known, known_answers
from mndviz.quality.location import LocationQuality, location_quality
from mndviz.quality.pairs import FilterCost, filter_cost
from mndviz.runtime.cache import remember
from mndviz.settings.duplicity import CandidateFilter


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

    def filter_cost(self, name: CandidateFilter) -> FilterCost:
        """Return how many pairs a candidate filter keeps, and with the truth how many of the twins."""
        owner = None if self.known is None else self.known.owner
        return filter_cost(self.run.duplicity.by_filter(name), self.run.geolocation.model.records.of_device, owner)
