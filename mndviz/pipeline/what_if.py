"""The scenario as the user has reshaped its network."""

from dataclasses import replace

from mndviz.radio.assumed import assumed_network, edited_network
from mndviz.runtime.cache import remember
from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings
from mndviz.simulation.replay import replay


def reshaped(scenario: Scenario, settings: Settings) -> Scenario:
    """Return the scenario with the edited antennas; if changes apply to both networks, with new events too.

    The settings that act on every antenna are left for the radio stage to apply.
    """
    edited, radio = edited_network(scenario.network, settings.network.edits), settings.radio
    if settings.network.applies_to == "both":
        changed = assumed_network(edited, radio.path_loss_exponent, radio.power_change, radio.height)
        scenario = scenario if changed == scenario.network else remember(replay, scenario, changed)
    return scenario if edited is scenario.network else replace(scenario, network=edited)
