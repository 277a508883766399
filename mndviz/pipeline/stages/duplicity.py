"""The duplicity stages."""

from mndviz.duplicity import bayesian
from mndviz.duplicity.candidates import nearest_tracks
from mndviz.pipeline.stages.group import Group, stage
from mndviz.runtime.cache import remember


class DuplicityStages(Group):
    """From pairs of devices to probabilities of duplicity."""

    @stage
    def evidence(self) -> bayesian.Evidence:
        """The likelihood ratios of candidate pairs."""
        candidates = remember(
            nearest_tracks,
            self.run.geolocation.model,
            self.run.geolocation.locations,
            self.settings.duplicity.candidates,
        )
        return remember(bayesian.weigh_pairs, self.run.geolocation.model, candidates)

    @stage
    def devices(self) -> bayesian.Duplicity:
        """Each device's probability of having a twin."""
        settings = self.settings.duplicity
        if settings.method == "none":
            return remember(bayesian.no_duplicity, len(self.scenario.events.device_ids))
        share = self.scenario.second_phone_share if settings.second_phone_share is None else settings.second_phone_share
        return remember(
            bayesian.by_best_pair if settings.method == "pairs" else bayesian.by_all_partners, self.evidence, share
        )
