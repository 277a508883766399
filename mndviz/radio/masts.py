"""A common height for some of the masts."""

from mndviz.scenario.network import Network
from mndviz.settings.radio import Masts


def with_height(network: Network, height: float | None, masts: Masts) -> Network:
    """Give the chosen masts a height in metres; None keeps their own."""
    if height is None:
        return network
    antennas = tuple(
        antenna if masts == "omnidirectional" and antenna.directional else antenna.model_copy(update={"height": height})
        for antenna in network.antennas
    )
    return network.model_copy(update={"antennas": antennas})
