"""The quality stages."""

from mndviz.pipeline.stages.group import Group, stage
from mndviz.quality.baselines import nearest_tower, static_positions
from mndviz.quality.comparison import ModelComparison, compare_models, positions_of
from mndviz.quality.contradictions import Contradictions, contradictions
from mndviz.quality.decomposition import Decomposition, against_register, against_truth
from mndviz.quality.fixes import Track, true_track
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
        return against_truth(start, points, paths, geolocation.locations, record, self.everyone, self.scenario.regions)

    @stage
    def register_gaps(self) -> Decomposition | None:
        """The same with the register in place of the truth; None without a register."""
        start, points, register = self.run.inference.start, self.run.inference.point_estimates, self.scenario.register
        if start is None or points is None or register is None:
            return None
        geolocation, paths = self.run.geolocation, self.run.aggregation.paths
        dispersion = geolocation.locations.rmsd[geolocation.model.records.of_device, 0]
        return against_register(start, points, paths, dispersion, register, self.scenario.regions)

    @stage
    def true_positions(self) -> Known | Track | None:
        """Where devices were at the output times, from a simulation or as far as fixes tell."""
        scenario = self.scenario
        if self.everyone is not None or scenario.fixes is None:
            return self.everyone
        return remember(true_track, scenario.fixes, len(scenario.events.device_ids), scenario.clock)

    @stage
    def location_models(self) -> ModelComparison:
        """Nearest tower, static and hidden Markov model: the chosen one, or the default if static is chosen."""
        radio, clock, is_static = self.run.radio, self.scenario.clock, self.settings.geolocation.model == "static"
        moving = (self.run.under({"geolocation.model": "auto"}) if is_static else self.run).geolocation
        return remember(
            compare_models,
            radio.emission,
            remember(nearest_tower, radio.emission, radio.network, clock),
            remember(static_positions, radio.emission, radio.prior, clock),
            remember(positions_of, moving.model, moving.locations),
            self.true_positions,
        )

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
