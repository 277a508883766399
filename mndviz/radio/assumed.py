"""The network as the analyst assumes it to be."""

from mndviz.scenario.network import Network


def assumed_network(
    network: Network, path_loss_exponent: float | None, power_change: float, height: float | None
) -> Network:
    """Apply the settings that act on every antenna. `power_change` is in dB; None keeps an antenna's own."""
    common = {"path_loss_exponent": path_loss_exponent, "height": height}
    common = {name: value for name, value in common.items() if value is not None}
    gain = 10 ** (power_change / 10)
    antennas = tuple(
        antenna.model_copy(update=common | {"power": antenna.power * gain}) for antenna in network.antennas
    )
    return network.model_copy(update={"antennas": antennas})
