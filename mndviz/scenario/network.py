"""Antennas, and the rule by which phones choose among them."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Measure = Literal["strength", "dominance", "power"]


class Antenna(BaseModel):
    """One cell. Metres, watts, dBm and degrees; the defaults are the ESSnet simulator's."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    id: str
    operator: str
    x: float
    y: float
    height: float = Field(0, ge=0, le=10_000)
    power: float = Field(10, gt=0, le=1e6)
    path_loss_exponent: float = Field(2, ge=1, le=10)
    min_strength: float = Field(-80, ge=-300, le=100, description="Sets the range under the strength rule.")
    min_dominance: float = Field(0.3, ge=0, le=1, description="Sets the range under the dominance rule.")
    midpoint: float = Field(-92.5, ge=-300, le=100, description="The strength at which dominance is one half.")
    steepness: float = Field(0.2, gt=0, le=100, description="Slope of the dominance curve, per dB.")
    directional: bool = False
    azimuth: float = Field(0, ge=-360, le=720, description="Clockwise from north.")
    tilt: float = Field(0, ge=-90, le=90, description="Downwards.")
    beam_horizontal: float = Field(65, gt=0, le=360, description="Full width at 3 dB loss.")
    beam_vertical: float = Field(9, gt=0, le=360, description="Full width at 3 dB loss.")
    back_horizontal: float = Field(-30, ge=-200, lt=0, description="Gain straight behind, in dB.")
    back_vertical: float = Field(-30, ge=-200, lt=0, description="Gain straight behind, in dB.")
    capacity: int = Field(100, ge=0, description="Phones held at once.")
    technology: Literal["3G", "4G"] = "3G"
    location_area: str | None = None
    active: bool = True


class Handover(BaseModel):
    """A phone asks the antenna in range with the highest `measure`, if that exceeds `threshold`.

    The threshold is in the measure's unit: dBm, dominance from 0 to 1, or watts.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    measure: Measure = "strength"
    threshold: float = -80


class Network(BaseModel):
    """All operators' antennas. Events name a cell by its index in `antennas`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    operators: tuple[str, ...]
    antennas: tuple[Antenna, ...]
    handover: Handover = Handover()

    def cells_of(self, operator: str) -> list[int]:
        """Return the indices of an operator's active antennas."""
        return [cell for cell, antenna in enumerate(self.antennas) if antenna.operator == operator and antenna.active]
