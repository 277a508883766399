"""The network as the analyst assumes it to be."""

from collections.abc import Sequence

from pydantic import ValidationError

from mndviz.errors import InputError, first_problem
from mndviz.scenario.network import Antenna, Network
from mndviz.settings.network import AntennaEdit
from mndviz.settings.radio import Masts


def edited_network(network: Network, edits: Sequence[AntennaEdit]) -> Network:
    """Apply edits in order. Every antenna keeps its index, as events refer to it; new ones come last."""
    if not edits:
        return network
    antennas = {antenna.id: antenna for antenna in network.antennas}
    for edit in edits:
        if edit.id not in antennas and not {"x", "y"} <= edit.values.keys():
            raise InputError(f"There is no antenna {edit.id!r} to edit; to add one, give its x and y.")
        before = (
            antennas[edit.id].model_dump() if edit.id in antennas else {"id": edit.id, "operator": network.operators[0]}
        )
        try:
            antennas[edit.id] = Antenna(**before | edit.values | ({"active": False} if edit.removed else {}))
        except ValidationError as error:
            raise InputError("Antenna {}: {} {}.".format(edit.id, *first_problem(error))) from None
        if antennas[edit.id].operator not in network.operators:
            raise InputError(f"Antenna {edit.id}: the operator must be {' or '.join(network.operators)}.")
    return network.model_copy(update={"antennas": tuple(antennas.values())})


def assumed_network(
    network: Network, path_loss_exponent: float | None, power_change: float, height: float | None, masts: Masts = "all"
) -> Network:
    """Apply the settings that act on every antenna. `power_change` is in dB; None keeps an antenna's own."""
    gain, antennas = 10 ** (power_change / 10), []
    for antenna in network.antennas:
        is_raised = masts == "all" or not antenna.directional
        changes = {
            "power": antenna.power * gain,
            "path_loss_exponent": path_loss_exponent,
            "height": height if is_raised else None,
        }
        antennas.append(
            antenna.model_copy(update={name: value for name, value in changes.items() if value is not None})
        )
    return network.model_copy(update={"antennas": tuple(antennas)})
