"""Settings of the grid, and of the prior on it."""

from typing import Self

from pydantic import model_validator

from mndviz.settings.declaration import Section, setting, weight


class GridSettings(Section):
    """The tiles on which devices are located."""

    tile_size: float | None = setting(
        None,
        "Tile size",
        "Side of a square tile. Smaller tiles resolve more and cost more. Unset keeps the scenario's grid.",
        (0.1, 100_000), "m", (50, 1000, 25),
    )  # fmt: skip


class PriorSettings(Section):
    """Where devices are expected before any event (ESSnet I.3, 3.8). Weights are scaled to sum to 1."""

    uniform: float = weight(0.05, "Uniform prior", "Weight of P(tile) = 1 / tiles (3.8a).", published=1)
    land_use: float = weight(
        0.95,
        "Land-use prior",
        "Weight of P(tile) ∝ Σ class weight × share of the tile (3.8b). Without land use, it is flat on the "
        "territory and 0 outside.",
        published=0,
    )
    network: float = weight(
        0, "Network prior", "Weight of P(tile) ∝ Σ signal dominance over cells (3.8c).", published=0
    )

    @model_validator(mode="after")
    def _has_some_weight(self) -> Self:
        if self.uniform + self.land_use + self.network == 0:
            raise ValueError("needs at least one weight above 0")
        return self


class LandUseSettings(Section):
    """Relative numbers of devices per area, by class of land use (ESSnet I.3, 3.8b)."""

    urban: float = weight(0.9, "Urban", "Relative density of devices on built-up land.")
    road: float = weight(0.5, "Road", "Relative density of devices along main roads.")
    other: float = weight(0.1, "Other land", "Relative density of devices on the rest of the territory.")
    water: float = weight(0.01, "Water", "Relative density of devices on water.")
