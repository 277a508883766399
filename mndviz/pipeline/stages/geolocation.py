"""The geolocation stages."""

from mndviz.geolocation.locations import Locations, locate
from mndviz.geolocation.markov import fit_markov_model
from mndviz.geolocation.model import LocationModel
from mndviz.geolocation.motion.evidence import Evidence, evidence_of
from mndviz.geolocation.motion.learning import learn_motion
from mndviz.geolocation.motion.model import MotionModel, motion_model
from mndviz.geolocation.motion.start import learnt_start
from mndviz.geolocation.returns import track_with_returns, with_returns
from mndviz.geolocation.track.model import TrackModel, fit_track_model
from mndviz.pipeline.auto import location_model
from mndviz.pipeline.stages.group import Group, stage
from mndviz.radio.servers import Servers, servers_of
from mndviz.runtime.cache import remember


class GeolocationStages(Group):
    """From likelihoods to location probabilities."""

    @property
    def kind(self) -> str:
        """The chosen model, with `auto` decided."""
        return location_model(self.scenario, self.settings)

    @stage
    def evidence(self) -> Evidence:
        """What the `distance` and `heading` models are fitted to."""
        radio = self.run.radio
        start = (
            remember(learnt_start, radio.emission, radio.prior)
            if self.settings.geolocation.learn_start
            else radio.prior
        )
        return remember(evidence_of, radio.emission, radio.silence, start, radio.territory, self.scenario.clock)

    @stage
    def model(self) -> LocationModel:
        """The fitted location model."""
        if self.kind == "track":
            radio = self.run.radio
            return remember(fit_track_model, radio.emission, radio.network, radio.prior, self.scenario.clock)
        if self.kind in ("distance", "heading"):
            motion = remember(learn_motion, self.evidence, self.kind == "heading")
            return remember(motion_model, self.evidence, motion, self.settings.geolocation.slip)
        return remember(
            fit_markov_model,
            self.run.radio.emission,
            self.run.radio.prior,
            self.scenario.clock,
            self.settings.geolocation,
            self.run.radio.land_use_prior if self.settings.geolocation.model == "land_use" else None,
        )

    @stage
    def for_flows(self) -> LocationModel:
        """The same model, whose sampled paths also make the quick returns that the events show."""
        model, radio = self.model, self.run.radio
        if isinstance(model, MotionModel):
            return remember(with_returns, model, radio.emission, self._servers())
        # A real log under `track` has no events at the output times to learn from, or too many to hold.
        if isinstance(model, TrackModel) and self.scenario.is_simulated:
            slip = self.settings.geolocation.slip
            return remember(track_with_returns, model, radio.emission, self._servers(), radio.territory, slip)
        return model

    @stage
    def locations(self) -> Locations:
        """Centres and dispersions."""
        return remember(locate, self.model)

    def _servers(self) -> Servers:
        return remember(servers_of, self.run.radio.network, self.run.radio.footprints)
