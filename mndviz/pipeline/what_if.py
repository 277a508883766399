"""The scenario as the user has reshaped its network and regions."""

from dataclasses import replace

from mndviz.radio.assumed import assumed_network, edited_network
from mndviz.radio.priors import land_use_density
from mndviz.runtime.cache import remember
from mndviz.scenario import rezoning
from mndviz.scenario.auxiliary import Register
from mndviz.scenario.network import Network
from mndviz.scenario.scenario import Scenario
from mndviz.scenario.sizing import at_step
from mndviz.scenario.zones import Zones
from mndviz.settings import Settings
from mndviz.settings.priors import LandUseSettings
from mndviz.settings.regions import RegionEdit
from mndviz.simulation.replay import replay


def reshaped(scenario: Scenario, settings: Settings) -> Scenario:
    """Return the scenario with edited antennas and regions; if changes apply to both networks, with new events too.

    The settings that act on every antenna are left for the radio stage to apply.
    """
    if settings.time.step:
        scenario = remember(at_step, scenario, settings.time.step)
    edited, radio = edited_network(scenario.network, settings.network.edits), settings.radio
    if settings.network.applies_to == "both":
        changed = assumed_network(edited, radio.path_loss_exponent, radio.power_change, radio.height, radio.height_of)
        scenario = scenario if changed == scenario.network else remember(replay, scenario, changed)
    if edited is not scenario.network:
        scenario = remember(_with_network, scenario, edited)
    if settings.regions.edits:
        scenario = remember(_with_regions, scenario, settings.regions.edits)
    return scenario


def _with_network(scenario: Scenario, network: Network) -> Scenario:
    return replace(scenario, network=network)


def _with_regions(scenario: Scenario, edits: tuple[RegionEdit, ...]) -> Scenario:
    regions = scenario.regions
    for edit in edits:
        regions = (
            rezoning.merged(regions, edit.name, edit.merge)
            if edit.merge
            else rezoning.carved(regions, edit.name, edit.corners)
        )
    return replace(scenario, regions=regions, register=_register_for(scenario, regions))


def _register_for(scenario: Scenario, regions: Zones) -> Register | None:
    if scenario.register is None:
        return None
    density = land_use_density(scenario.land_use, regions.raster, LandUseSettings()).ravel()
    return rezoning.shared_out(scenario.register, scenario.regions, regions, density)
