"""The few choices from which the scenario builder makes a whole configuration."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from mndviz.scenario.clock import Clock

# Tighter than the simulator's own limits, because the builder runs on a server that others share.
MOST_INSTANTS = 5_000
MOST_POSITIONS = 2_000_000


class Blueprint(BaseModel):
    """A scenario in outline. Each title ends with the field's unit."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    size: float = Field(8, ge=1, le=100, title="Width (km)", description="The territory's extent each way.")
    shape: Literal["natural", "square", "circle"] = Field(
        "natural", title="Shape", description="The outline of the territory."
    )
    tile_size: int = Field(250, ge=50, le=5000, title="Tile size (m)", description="The side of a tile.")
    regions: int = Field(8, ge=1, le=50, title="Regions", description="The areas in which people are counted.")

    persons: int = Field(
        400, ge=10, le=20_000, title="Persons", description="Everybody on the map, with a phone or not."
    )
    phone_share: float = Field(
        0.4,
        ge=0.05,
        le=1,
        title="Phone owners (share)",
        description="The share of persons who are customers.",
    )
    second_phone_share: float = Field(
        0.15,
        ge=0,
        le=1,
        title="Second phones (share)",
        description="The share of owners with two phones. With two operators, those who join both by "
        "chance set a minimum, and a high share is met only in part.",
    )

    movement: Literal[
        "drift",
        "random_walk",
        "levy_flight",
        "manhattan",
        "home_work",
        "home_work_manhattan",
        "daily_routine",
    ] = Field(
        "drift",
        title="Movement",
        description="How people move. A daily routine starts at midnight and needs a day (1,440 min).",
    )
    duration: int = Field(15, ge=1, le=20_160, title="Duration (min)", description="The length of the run.")
    step: int = Field(10, ge=1, le=3600, title="Time step (s)", description="The time between two instants.")

    sites: int = Field(36, ge=1, le=300, title="Masts per operator", description="Denser in the centre.")
    sector_share: float = Field(
        0.2,
        ge=0,
        le=1,
        title="Sectored masts (share)",
        description="The share of masts, from the centre outwards, that carry three sectors.",
    )
    overlap: float = Field(
        1.4,
        ge=0.3,
        le=3,
        title="Cell overlap",
        description="A mast's range over the farthest point nearest to it. Below 1 there are holes.",
    )
    operators: int = Field(1, ge=1, le=2, title="Operators", description="Two share the customers equally.")
    timing_advance: Literal["none", "3G", "4G"] = Field(
        "none", title="Timing advance", description="Log each phone's ring: 554 m wide in 3G, 78 m in 4G."
    )
    shadowing: float = Field(
        0, ge=0, le=12, title="Shadowing (dB)", description="The standard deviation of local signal noise."
    )
    hysteresis: float = Field(
        0, ge=0, le=12, title="Hysteresis (dB)", description="The lead that an antenna needs for a handover."
    )
    call_rate: float = Field(
        0,
        ge=0,
        le=120,
        title="Calls (per hour)",
        description="Log phones only at calls, this often. At 0 they are logged at every instant.",
    )
    seed: int = Field(1, ge=0, le=1_000_000, title="Seed", description="Picks the map, the masts and the walks.")

    @property
    def clock(self) -> Clock:
        """The instants of the run."""
        return Clock.spanning(0, 60 * self.duration, self.step)

    @property
    def sectored_sites(self) -> int:
        """Each operator's number of masts with three sectors."""
        return round(self.sites * self.sector_share)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if not 2 <= self.clock.count <= MOST_INSTANTS:
            raise ValueError(f"the duration must hold 2 to {MOST_INSTANTS:,} time steps, not {self.clock.count:,}")
        if self.regions > (1000 * self.size / self.tile_size) ** 2 / 4:
            raise ValueError("the tiles are too large: the map needs at least four for each region")
        if (positions := self.persons * self.clock.count) > MOST_POSITIONS:
            raise ValueError(f"persons x time steps must be at most {MOST_POSITIONS:,}, not {positions:,}")
        return self
