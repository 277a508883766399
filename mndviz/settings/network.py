"""Edits to single antennas, and which of the two networks changes apply to."""

from typing import Any, Literal

from pydantic import ConfigDict

from mndviz.settings.declaration import Section, setting


class AntennaEdit(Section):
    """New values for any fields of the antenna `id`. An id that the scenario lacks adds an antenna.

    A `removed` antenna is switched off, and left off the map too.
    """

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, bool | float | str]

    id: str
    removed: bool = False

    @property
    def values(self) -> dict[str, Any]:
        """The fields of the antenna that change."""
        return dict(self.model_extra or {})


class AntennaFields(Section):
    """The fields of an antenna that the editor has knobs for."""

    power: float = setting(10, "Power", "P in S = 30 + 10 log10(P) − 10 γ log10(r).", unit="W", slider=(0.5, 80, 0.5))
    path_loss_exponent: float = setting(
        4, "Path loss", "This antenna's γ. The sidebar's, if set, overrides it.", slider=(2, 6, 0.05)
    )
    height: float = setting(
        0, "Height", "z in r = sqrt(ground² + z²). The sidebar's, if set, overrides it.", unit="m", slider=(0, 200, 1)
    )
    midpoint: float = setting(
        -92.5,
        "Dominance midpoint",
        "S_mid in 1 / (1 + exp(−steepness (S − S_mid))) (3.6).",
        unit="dBm",
        slider=(-120, -50, 0.5),
    )
    steepness: float = setting(
        0.2, "Dominance slope", "The steepness in that curve (3.6).", unit="/dB", slider=(0.05, 1.5, 0.05)
    )
    directional: bool = setting(
        False, "Sector", "A sector loses signal away from its axis (3.5c); the knobs below shape it."
    )
    azimuth: float = setting(
        0, "Azimuth", "The direction of the beam, clockwise from north.", unit="°", slider=(0, 360, 5)
    )
    tilt: float = setting(0, "Tilt", "The angle of the beam below the horizon.", unit="°", slider=(-5, 20, 0.5))
    beam_horizontal: float = setting(
        65, "Horizontal beam", "The full width within 3 dB of the axis.", unit="°", slider=(10, 160, 5)
    )
    beam_vertical: float = setting(
        9, "Vertical beam", "The full height within 3 dB of the axis.", unit="°", slider=(3, 90, 1)
    )


class NetworkSettings(Section):
    """Changes to the scenario's antennas."""

    applies_to: Literal["assumed", "both"] = setting(
        "assumed",
        "Antenna changes apply to",
        "assumed: only the analyst's model changes, and the events stay (what if my model is wrong?). "
        "both: the same walks are replayed through the changed network (what if the network were different?).",
    )
    edits: tuple[AntennaEdit, ...] = setting(
        (),
        "Antenna edits",
        "One table per antenna, with its id and the fields that change. The Network page writes these.",
    )
