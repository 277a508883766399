"""Everything that a simulation needs besides the map, the clock and the network.

Metres, seconds and m/s. Headings are in degrees anticlockwise from east.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from mndviz.scenario.conditions import Conditions
from mndviz.scenario.market import Market
from mndviz.simulation.laws import Law


@dataclass(frozen=True)
class Pauses:
    """Pauses of some `length`, with exponential gaps. If `personal`, each person has means of their own."""

    length: Law
    mean_gap: float
    personal: bool = False


@dataclass(frozen=True)
class RandomWalk:
    """A fresh uniform heading at each step."""


@dataclass(frozen=True)
class Drift:
    """Headings from one trend and then, from half time, another; `turn` is added after meeting the edge."""

    first_trend: Law
    second_trend: Law
    turn: Law


@dataclass(frozen=True)
class LevyFlight:
    """Uniform headings at speed min(`offset` v + `scale` / (2 Z²), `cap` v), with Z standard normal."""

    scale: float
    cap: float
    offset: float = 0


@dataclass(frozen=True)
class Streets:
    """A walk on a lattice of streets, with the `block`'s sides and one crossing at `origin`."""

    block: tuple[float, float]
    origin: tuple[float, float]


@dataclass(frozen=True)
class Place:
    """A centre, and the standard deviations of the spots scattered around it."""

    x: float
    y: float
    x_sd: float
    y_sd: float


@dataclass(frozen=True)
class Places:
    """Where people live, work, and spend other time."""

    homes: tuple[Place, ...]
    workplaces: tuple[Place, ...]
    anchors: tuple[Place, ...]


@dataclass(frozen=True)
class HomeWork:
    """Commuters go round home, work and perhaps an anchor, and then start again.

    Times are shares of the whole run. `route` is the streets, or the noise on a straight heading.
    """

    places: Places
    commuter_share: float
    anchor_chance: float
    time_at_home: float
    time_at_work: float
    time_at_anchor: float
    travel_time: float
    route: Streets | Law


@dataclass(frozen=True)
class Routine:
    """Days of commuters, visitors and other residents. The laws give hours."""

    places: Places
    commuter_share: float
    visitor_share: float
    outing_chance: float
    work_departure: Law
    work_stay: Law
    outing_departure: Law
    outing_stay: Law


Movement = RandomWalk | Drift | LevyFlight | Streets | HomeWork | Routine


@dataclass(frozen=True)
class RegisterError:
    """Registered persons are the true number x (1 + `bias`) x lognormal noise of log-sd `noise`."""

    bias: float
    noise: float


@dataclass(frozen=True)
class Recipe:
    """`density` weighs the classes of land use where people start; `markets` has one entry a region."""

    persons: int
    walking_speed: Law
    driving_speed: Law
    density: Mapping[str, float]
    pauses: Pauses
    movement: Movement
    markets: tuple[Market, ...]
    register_error: RegisterError | None
    conditions: Conditions
