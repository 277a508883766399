"""The geolocation stages."""

from mndviz.geolocation.locations import Locations, locate
from mndviz.geolocation.markov import fit_markov_model
from mndviz.geolocation.model import LocationModel
from mndviz.pipeline.stages.group import Group, stage
from mndviz.runtime.cache import remember


class GeolocationStages(Group):
    """From likelihoods to location probabilities."""

    @stage
    def model(self) -> LocationModel:
        """The fitted location model."""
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
