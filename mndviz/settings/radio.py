"""Settings of the radio model."""

from typing import Literal

from mndviz.settings.declaration import Section, setting

EmissionModel = Literal["voronoi", "dominance", "strength", "best_server"]
Masts = Literal["all", "omnidirectional"]


class RadioSettings(Section):
    """The assumed network, and how it turns into the chance of an event."""

    path_loss_exponent: float | None = setting(
        None,
        "Path-loss exponent",
        "γ in S = 30 + 10 log10(P) − 10 γ log10(r): 2 in free space, 4 in a city (ESSnet I.3, 3.5a). "
        "Unset keeps each antenna's own.",
        (1, 10), slider=(2, 6, 0.05),
    )  # fmt: skip
    power_change: float = setting(
        0,
        "Power change",
        "Added to every antenna's signal; 3 dB doubles P in S = 30 + 10 log10(P) − 10 γ log10(r).",
        (-40, 40), "dB", (-15, 15, 0.5),
    )  # fmt: skip
    height: float | None = setting(
        None,
        "Mast height",
        "z in the distance r = sqrt(ground² + z²), for every antenna. Unset keeps each antenna's own.",
        (0, 10_000), "m", (0, 1200, 5),
    )  # fmt: skip
    height_of: Masts = setting(
        "all",
        "Masts given that height",
        "A sector's tilt is chosen for its height, so raising it alone aims its beam elsewhere. omnidirectional "
        "leaves sectors as they are.",
    )
    emission: EmissionModel = setting(
        "best_server",
        "Emission model",
        "P(cell | tile). voronoi: the share of the tile nearest to the site (3.3). dominance: in proportion to "
        "signal dominance (3.7). strength: in proportion to 10^dBm. best_server: the share of the tile in "
        "which the cell wins the handover.",
        published="strength",
    )
    timing_advance: bool = setting(
        True,
        "Timing advance",
        "Where events carry it, multiply P(cell | tile) by the share of the tile that its ring covers (3.4).",
        published=False,
    )
    softness: float | None = setting(
        None,
        "Handover softness",
        "Under best_server, a cell whose signal is this far behind another's has 1 / e of its chance. It allows for "
        "shadowing and a wrong plan. Unset learns it from the handovers.",
        (0, 30), "dB", (0, 12, 0.25),
    )  # fmt: skip
    side_events: bool = setting(
        True,
        "Refusals and detachments",
        "Use event codes 3 and 1 too. A full antenna that refuses a phone has it in range, and the best server is "
        "among those that refuse. Both codes may carry timing advance.",
        published=False,
    )
    silence: bool = setting(
        True,
        "Silence as evidence",
        "If the log names each phone's cell at nearly every instant, take silence to point to a coverage hole. "
        "Only the distance and heading models use it.",
        published=False,
    )
