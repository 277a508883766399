"""The geolocation stages."""

from mndviz.geolocation.locations import Locations, locate
from mndviz.geolocation.markov import fit_markov_model
from mndviz.geolocation.model import LocationModel
from mndviz.geolocation.motion.evidence import Evidence, evidence_of
from mndviz.geolocation.motion.learning import learn_motion
from mndviz.geolocation.motion.model import motion_model
from mndviz.pipeline.stages.group import Group, stage
from mndviz.runtime.cache import remember


class GeolocationStages(Group):
    """From likelihoods to location probabilities."""

    @stage
    def evidence(self) -> Evidence:
        """What the `distance` and `heading` models are fitted to."""
        radio = self.run.radio
        return remember(evidence_of, radio.emission, radio.prior, radio.territory, self.scenario.clock)

    @stage
    def model(self) -> LocationModel:
        """The fitted location model."""
        if self.settings.geolocation.model in ("distance", "heading"):
            motion = remember(learn_motion, self.evidence, self.settings.geolocation.model == "heading")
            return remember(motion_model, self.evidence, motion)
        return remember(
            fit_markov_model,
            self.run.radio.emission,
            self.run.radio.prior,
            self.scenario.clock,
            self.settings.geolocation,
        )

    @stage
    def locations(self) -> Locations:
        """Centres and dispersions."""
        return remember(locate, self.model)
