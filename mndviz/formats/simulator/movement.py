"""The element movement_pattern."""

from collections.abc import Callable

from mndviz.formats.simulator.laws import FASTEST, read_law
from mndviz.formats.simulator.version_2020 import RULES_ELEMENT
from mndviz.formats.xml import Node
from mndviz.settings.declaration import FARTHEST
from mndviz.simulation.laws import Laplace, Law, Normal, Reciprocal, Uniform
from mndviz.simulation.recipe import (
    Drift,
    HomeWork,
    LevyFlight,
    Movement,
    Place,
    Places,
    RandomWalk,
    Routine,
    Streets,
)

_WIDEST_ANGLE = 3600
_LEVY_OFFSET_2020 = 0.95


def read_movement(simulation: Node, persons: Node) -> Movement:
    """Read the mobility model of a version 1.3 configuration."""
    pattern, is_2020 = simulation.child("movement_pattern"), simulation.flag(RULES_ELEMENT)
    readers: dict[str, Callable[[], Movement]] = {
        "random_walk_closed_map": RandomWalk,
        "random_walk_closed_map_drift": lambda: _read_drift(pattern, is_2020),
        "levy_flight": lambda: _read_levy(pattern, is_2020),
        "manhattan": lambda: _read_streets(pattern),
        "home_work": lambda: _read_home_work(pattern, persons, _read_heading_noise(pattern)),
        "home_work_manhattan": lambda: _read_home_work(pattern, persons, _read_streets(pattern)),
        "daily_routine": lambda: _read_routine(pattern),
    }
    return pattern.kind(readers)()


def _read_angle(pattern: Node, name: str) -> Normal | Uniform:
    return read_law(pattern.child(f"{name}_distribution"), -_WIDEST_ANGLE, _WIDEST_ANGLE)


def _read_drift(pattern: Node, is_2020: bool) -> Drift:
    turn: Law = _read_angle(pattern, "return_angle")
    if is_2020 and isinstance(turn, Uniform) and turn.low > 0:
        turn = Reciprocal(Uniform(1 / turn.high, 1 / turn.low))
    return Drift(_read_angle(pattern, "trend_angle_1"), _read_angle(pattern, "trend_angle_2"), turn)


def _read_levy(pattern: Node, is_2020: bool) -> LevyFlight:
    speed = pattern.child("speed_distribution")
    speed.kind({"Levy": None})
    return LevyFlight(
        scale=speed.number("c", 10, 0, FASTEST),
        cap=pattern.number("cutOffSpeed", 25, 0, FASTEST),
        offset=_LEVY_OFFSET_2020 if is_2020 else 0,
    )


def _read_streets(pattern: Node) -> Streets:
    grid = pattern.child("manhattan_grid")
    x_step, y_step = (grid.number(f"{axis}_step", 1000, 1, FARTHEST) for axis in "xy")
    x_origin, y_origin = (grid.number(f"{axis}_origin", 0, -FARTHEST, FARTHEST) for axis in "xy")
    return Streets((x_step, y_step), (x_origin, y_origin))


def _read_heading_noise(pattern: Node) -> Law:
    noise = pattern.child("direction_angle_distribution")
    if noise.kind({"Laplace": True, "Normal": False, "Uniform": False}):
        return Laplace(noise.number("scale", 10, 0, _WIDEST_ANGLE))
    return _read_angle(pattern, "direction_angle")


def _read_places(pattern: Node) -> Places:
    def read_all(name: str) -> tuple[Place, ...]:
        return tuple(
            Place(
                *(node.number(axis, low=-FARTHEST, high=FARTHEST) for axis in "xy"),
                *(node.number(f"{axis}_sd", low=0, high=FARTHEST) for axis in "xy"),
            )
            for node in pattern.children(name) or [pattern.child(name)]
        )

    return Places(read_all("home"), read_all("work"), read_all("anchor_point"))


def _read_home_work(pattern: Node, persons: Node, route: Streets | Law) -> HomeWork:
    return HomeWork(
        places=_read_places(pattern),
        commuter_share=persons.share("percent_home"),
        anchor_chance=pattern.share("prob_anchor_point"),
        time_at_home=pattern.share("percent_time_home"),
        time_at_work=pattern.share("percent_time_work"),
        time_at_anchor=pattern.share("percent_time_anchor_point"),
        travel_time=pattern.number("percent_time_travel", low=1e-6, high=1),
        route=route,
    )


def _read_routine(pattern: Node) -> Routine:
    def hours(name: str, default: Law) -> Law:
        element = f"{name}_distribution"
        return read_law(pattern.child(element), 0, 24) if element in pattern else default

    commuters, visitors = pattern.share("commuter_share", 0.5), pattern.share("visitor_share", 0.1)
    if commuters + visitors > 1:
        pattern.fail("<commuter_share> and <visitor_share> add up to more than 1")
    return Routine(
        places=_read_places(pattern),
        commuter_share=commuters,
        visitor_share=visitors,
        outing_chance=pattern.share("prob_anchor_point", 0.6),
        work_departure=hours("work_departure", Normal(7.5, 0.75)),
        work_stay=hours("work_stay", Normal(8.5, 0.75)),
        outing_departure=hours("outing_departure", Uniform(9, 16)),
        outing_stay=hours("outing_stay", Uniform(1, 4)),
    )
