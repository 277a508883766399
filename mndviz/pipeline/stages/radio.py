"""The radio stages."""

from mndviz.errors import InputError
from mndviz.geolocation.calibration import learn_softness
from mndviz.geolocation.network_fit import NetworkFit, fit_network
from mndviz.pipeline.budget import check_memory
from mndviz.pipeline.stages.group import Group, stage
from mndviz.radio import priors
from mndviz.radio.assumed import assumed_network
from mndviz.radio.emission import Emission, emission
from mndviz.radio.footprints import LEAST_CHANCE, Footprints, footprints
from mndviz.radio.silence import Silence, silence_of, with_phones_off
from mndviz.radio.territory import Territory, territory_of
from mndviz.runtime.cache import remember
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Network

_USUAL_SOFTNESS_DB = 2.0  # enough for the cells of one mast to share its ground


class RadioStages(Group):
    """From antennas to likelihoods and priors."""

    @stage
    def network(self) -> Network:
        """The assumed network."""
        radio = self.settings.radio
        changes = radio.path_loss_exponent, radio.power_change, radio.height, radio.height_of
        return remember(assumed_network, self.scenario.network, *changes)

    @stage
    def grid(self) -> Grid:
        """The model's tiles, provided that a run on them fits in memory."""
        grid, side = self.scenario.grid, self.settings.grid.tile_size
        grid = grid if side is None else Grid.covering(grid.bounds, side, side)
        check_memory(self.scenario, self.network, grid, self.settings)
        return grid

    @stage
    def territory(self) -> Territory:
        """The part of each tile in which devices can be."""
        return remember(territory_of, self.scenario.land_use, self.grid)

    @stage
    def softness(self) -> float:
        """How soft the handover is taken to be, in dB."""
        radio = self.settings.radio
        if radio.emission != "best_server" or radio.softness is not None:
            return radio.softness or 0.0
        if self.scenario.is_irregular and self.run.geolocation.kind not in ("distance", "heading"):
            return _USUAL_SOFTNESS_DB  # learning it would cost far more than these models do
        known = self.scenario.events, self.network, self.grid, self.territory, self.scenario.clock
        return remember(learn_softness, *known, radio.timing_advance)

    @stage
    def footprints(self) -> Footprints:
        """P(cell | location) for every cell."""
        return remember(footprints, self.network, self.grid, self.settings.radio.emission, LEAST_CHANCE, self.softness)

    @stage
    def emission(self) -> Emission:
        """P(event | tile) for every event."""
        radio, known = self.settings.radio, (self.scenario.events, self.network, self.footprints)
        return remember(emission, *known, radio.timing_advance, radio.side_events, self.territory)

    @stage
    def silence(self) -> Silence | None:
        """P(no event | tile); None if silence says nothing."""
        if not self.settings.radio.silence:
            return None
        known = self.scenario.events, self.network, self.footprints
        in_holes = remember(silence_of, *known, self.territory, self.scenario.clock)
        return remember(with_phones_off, in_holes, self.territory)

    @stage
    def network_fit(self) -> NetworkFit:
        """The common height and path-loss exponent that fit the events, whatever those two settings now are."""
        scenario, power_change = self.scenario, self.settings.radio.power_change
        if scenario.is_irregular:
            raise InputError("Heights and path loss can be fitted only to a log with events at regular times.")
        return remember(
            fit_network, scenario.events, scenario.network, power_change, self.grid, self.territory, scenario.clock
        )

    @stage
    def land_use_prior(self) -> priors.Prior:
        """The prior from land use, or from the scenario's table of tiles if it has one."""
        if self.scenario.tile_weights:
            return remember(priors.table_prior, self.scenario.tile_weights, self.grid)
        return remember(priors.land_use_prior, self.scenario.land_use, self.grid, self.settings.land_use)

    @stage
    def network_prior(self) -> priors.Prior:
        """The prior from signal dominance."""
        return remember(priors.network_prior, self.network, self.grid)

    @stage
    def prior(self) -> priors.Prior:
        """The composite prior."""
        mix = self.settings.prior
        parts = self.land_use_prior if mix.land_use else None, self.network_prior if mix.network else None
        return remember(priors.composite_prior, mix, self.grid, *parts)
