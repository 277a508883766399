"""Settings of geolocation."""

from typing import Literal

from mndviz.settings.declaration import Section, setting


class GeolocationSettings(Section):
    """How events become location probabilities (ESSnet I.3, chapter 3)."""

    model: Literal["static", "isotropic"] = setting(
        "isotropic",
        "Geolocation model",
        "static: prior × likelihood at each time (3.2). isotropic: a hidden Markov model that moves to a side "
        "tile with chance θ1 and a corner tile with θ2, fitted to each device (appendix A).",
        published="isotropic",
    )
    speed_limit: float = setting(
        25,
        "Speed limit",
        "Each time step is padded to ceil(limit × step / tile side) moves of one tile (A.1).",
        (0.1, 400), "m/s", (5, 100, 1),
    )  # fmt: skip
