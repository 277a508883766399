"""The quality stages."""

from mndviz.pipeline.stages.group import Group, stage
from mndviz.quality.contradictions import Contradictions, contradictions
from mndviz.quality.decomposition import Decomposition, decompose
from mndviz.quality.known import Known, known_answers, of_selected_owners, of_target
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
    def everyone(self) -> Known | None:
        """The truth by device and region, whatever the target population; None if there is none."""
        scenario = self.scenario
        if scenario.truth is None:
            return None
        return remember(known_answers, scenario.truth, scenario.events, scenario.regions)

    @stage
    def known(self) -> Known | None:
        """The truth, with counts of the target population, for scores and plots; None if there is none."""
        if self.everyone is None or self.settings.filtering.target == "present":
            return self.everyone
        members = self.run.filtering.true_members
        if members is None:
            return remember(of_selected_owners, self.everyone, self.run.filtering.selection)
        return remember(of_target, self.everyone, members)

    @stage
    def decomposition(self) -> Decomposition | None:
        """The errors at the first time beside their causes; None without a register or everyone's truth."""
        start, points, geolocation = self.run.inference.start, self.run.inference.point_estimates, self.run.geolocation
        if start is None or points is None or self.everyone is None:
            return None
        paths, record = self.run.aggregation.paths, geolocation.model.records.of_device
        return decompose(start, points, paths, geolocation.locations, record, self.everyone, self.scenario.regions)

    @stage
    def location_quality(self) -> LocationQuality | None:
        """Posteriors against true positions; None without truth."""
        if self.everyone is None:
            return None
        return remember(location_quality, self.run.geolocation.model, self.run.geolocation.locations, self.everyone)

    def filter_cost(self, name: CandidateFilter) -> FilterCost:
        """Return how many pairs a candidate filter keeps, and with the truth how many of the twins."""
        owner = None if self.everyone is None else self.everyone.owner
        return filter_cost(self.run.duplicity.by_filter(name), self.run.geolocation.model.records.of_device, owner)
