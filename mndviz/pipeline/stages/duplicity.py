"""The duplicity stages."""

from mndviz.duplicity import bayesian, priors, trajectory
from mndviz.duplicity.agreement import with_learnt_agreement
from mndviz.duplicity.candidates import (
    Candidates,
    all_pairs,
    near_antennas,
    near_at_sampled_times,
    nearest_tracks,
    seen_together,
)
from mndviz.duplicity.crowds import discount_crowds, least_power
from mndviz.duplicity.matching import by_matching
from mndviz.geolocation.motion.model import MotionModel
from mndviz.pipeline.stages.group import Group, stage
from mndviz.runtime.cache import remember
from mndviz.settings.duplicity import CandidateFilter, DuplicityMethod


class DuplicityStages(Group):
    """From pairs of devices to probabilities of duplicity."""

    @stage
    def candidates(self) -> Candidates:
        """The pairs worth comparing."""
        near, presence = self.by_filter(self.settings.duplicity.filter), self.run.aggregation.presence
        return remember(seen_together, near, self.run.geolocation.model, presence) if presence else near

    @stage
    def evidence(self) -> bayesian.Evidence:
        """The likelihood ratios of candidate pairs."""
        model, radio = self.run.geolocation.model, self.settings.radio
        is_sharp = radio.emission == "best_server" and self.run.radio.softness == 0  # then one spot has one cell
        if isinstance(model, MotionModel) and not is_sharp:
            model = remember(with_learnt_agreement, model, self.candidates)
        return self._with_subscribers(remember(bayesian.weigh_pairs, model, self.candidates))

    @stage
    def separations(self) -> trajectory.Separations:
        """How far apart candidate pairs are at each time."""
        geolocation, statistic = self.run.geolocation, self.settings.duplicity.statistic
        return remember(trajectory.separations, geolocation.model, geolocation.locations, self.candidates, statistic)

    @stage
    def devices(self) -> bayesian.Duplicity:
        """Each device's probability of having a twin."""
        return self.by_method(self.settings.duplicity.method)

    def by_method(self, method: DuplicityMethod) -> bayesian.Duplicity:
        """Return what any method gives under the other settings."""
        match method:
            case "none":
                return remember(bayesian.no_duplicity, len(self.scenario.events.device_ids))
            case "pairs":
                return remember(bayesian.by_best_pair, self.evidence, self._prior_share())
            case "one_to_one":
                return remember(bayesian.by_all_partners, self.evidence, self._prior_share())
            case "trajectory":
                evidence = remember(trajectory.weigh_tracks, self.separations, self.settings.duplicity.gamma)
                return remember(bayesian.by_best_pair, self._with_subscribers(evidence), self._prior_share())
            case "matching":
                model, evidence = self.run.geolocation.model, remember(discount_crowds, self.evidence)
                power = remember(least_power, self.evidence)
                operators = remember(priors.operators_of, self.scenario.events, self.scenario.network)
                share, seed = self._prior_share(), self.settings.seed
                return remember(
                    by_matching, evidence, share, seed, operators, power, model.misfit, model.remembers_places
                )

    def by_filter(self, name: CandidateFilter) -> Candidates:
        """Return the pairs that any filter keeps under the other settings."""
        settings, radio = self.settings.duplicity, self.run.radio
        model, locations = self.run.geolocation.model, self.run.geolocation.locations
        near = settings.filter_distance, settings.filter_share
        match name:
            case "nearest_tracks":
                return remember(nearest_tracks, model, locations, settings.candidates)
            case "antennas":
                return remember(near_antennas, model, radio.emission, radio.network, self.scenario.clock, *near)
            case "sampled_times":
                return remember(near_at_sampled_times, model, locations, *near, self.settings.seed)
            case "all":
                return remember(all_pairs, model)

    def _prior_share(self) -> float:
        settings = self.settings.duplicity
        if settings.owners is not None:
            return priors.share_from_count(len(self.scenario.events.device_ids), settings.owners)
        return self.scenario.second_phone_share if settings.second_phone_share is None else settings.second_phone_share

    def _with_subscribers(self, evidence: bayesian.Evidence) -> bayesian.Evidence:
        subscribers = self.scenario.subscribers
        if subscribers is None or not self.settings.duplicity.use_subscribers:
            return evidence
        return remember(priors.with_subscribers, evidence, subscribers)
