"""What shaped a simulated log besides the walks and the network. It is part of the truth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shadowing:
    """Gaussian noise of `sd` dB on each mast's signal, with correlation exp(-d / `distance`) at d metres."""

    sd: float
    distance: float


@dataclass(frozen=True)
class Calls:
    """Phones are logged only when in use: `per_hour` times, scaled by the hour of day and by the region.

    With `area_updates` they are also logged on entering a location area.
    """

    per_hour: float
    hour_factors: tuple[float, ...]
    region_factors: tuple[float, ...]
    area_updates: bool


@dataclass(frozen=True)
class Conditions:
    """With these, the same walks and network always give the same events. `hysteresis` is in dB."""

    seed: int = 0
    timing_advance: bool = False
    hysteresis: float = 0
    shadowing: Shadowing | None = None
    calls: Calls | None = None
