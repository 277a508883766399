"""Settings of geolocation."""

from typing import Literal

from mndviz.settings.declaration import Section, setting


class GeolocationSettings(Section):
    """How events become location probabilities (ESSnet I.3, chapter 3)."""

    model: Literal["auto", "static", "isotropic", "land_use", "distance", "heading", "track"] = setting(
        "auto",
        "Geolocation model",
        "static: prior × likelihood at each time (3.2). isotropic: a hidden Markov model that moves to a side "
        "tile with chance θ1 and a corner tile with θ2, fitted to each device (appendix A). land_use: the same, "
        "but moves into a tile depend on its land use, which may be a barrier (3.3.4). distance: devices "
        "stand still or take Normal steps of a few sizes, learnt from all of them; any gap is one step. "
        "heading: they may also travel, at a speed and in a direction that persist (3.3.2). "
        "track: a Kalman smoother of position and velocity, for real events. auto: track if the events come at "
        "irregular times, number over a million, or are sparse for over 400 devices; else heading.",
        published="isotropic",
    )
    speed_limit: float | None = setting(
        None,
        "Speed limit",
        "The isotropic and land_use models pad each time step to ceil(limit × step / tile side) moves of one tile "
        "(A.1). Unset estimates it from the events.",
        (0.1, 400), "m/s", (5, 100, 1), published=25,
    )  # fmt: skip
    start: Literal["prior", "stationary"] = setting(
        "prior",
        "Start",
        "Where the isotropic and land_use models expect a device at first. prior: the composite prior (3.8d). "
        "stationary: the distribution that their moves leave unchanged (A.4).",
    )
    land_use_contrast: float = setting(
        0.25,
        "Land-use contrast",
        "In the land_use model, the chance of moving into a tile is scaled by (its land-use weight / the largest) "
        "to this power. A tile of weight 0 is a barrier at any contrast.",
        (0, 2), slider=(0, 1, 0.05),
    )  # fmt: skip
    learn_start: bool = setting(
        True,
        "Learn the start",
        "For the distance and heading models, multiply the prior by a smooth factor fitted to all devices' first "
        "events, if cross-validation favours one.",
    )
    slip: float = setting(
        0.04,
        "Border allowance",
        "For the distance and heading models, the chance, for each of the four sides, that a whole path lies one "
        "tile further that way. It makes up for not knowing where in its tile a device is. Quick returns across a "
        "border are drawn within this allowance, also under track, so 0 leaves them out of the flows.",
        (0, 0.2), slider=(0, 0.1, 0.005),
    )  # fmt: skip
