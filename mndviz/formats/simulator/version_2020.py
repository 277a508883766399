"""Rewriting a 2020 configuration in the terms of version 1.3."""

from typing import Any

from mndviz.formats.simulator.laws import FASTEST, LONGEST, law_element
from mndviz.formats.xml import Node, put

RULES_ELEMENT = "rules_of_2020"  # turns on what 1.3 has no words for
_TREND_SD = 5.73  # 0.1 rad
_PATTERNS: dict[str, dict[str, Any]] = {
    "random_walk_closed_map": {},
    "random_walk_closed_map_drift": {
        "trend_angle_1_distribution": law_element("Normal", mean=135, sd=_TREND_SD),
        "trend_angle_2_distribution": law_element("Normal", mean=225, sd=_TREND_SD),
        "return_angle_distribution": law_element("Uniform", min=120, max=360),
    },
    "levy_flight": {"speed_distribution": law_element("Levy", c=10), "cutOffSpeed": 25},
}


def upgrade(simulation: Node, persons: Node) -> None:
    """Rewrite both files' trees in place, unless they are of version 1.3 already."""
    if "movement_pattern" in simulation or "movement_type" not in simulation:
        return
    pattern = simulation.choice("movement_type", _PATTERNS) | {"@type": simulation.text("movement_type")}
    stay = simulation.number("time_stay", 5, 0, LONGEST)
    gap = simulation.number("interval_between_stays", 25, 0, LONGEST)
    put(
        simulation.element,
        dict.fromkeys(["movement_type", "time_stay", "interval_between_stays"])
        | {
            "time_stay_distribution": law_element("Normal", mean=stay, sd=stay / 5),
            "interval_between_stays_distribution": law_element("Exponential", mean=gap),
            "movement_pattern": pattern,
            RULES_ELEMENT: True,
        },
    )
    for name in ("speed_walk", "speed_car"):
        speed = persons.number(name, low=0, high=FASTEST)
        put(
            persons.element,
            {name: None, f"{name}_distribution": law_element("Normal", mean=speed, sd=speed / 10)},
        )
    # Age affects nothing, but version 1.3 insists on its own way of giving it.
    ages = law_element("Uniform", min=persons.text("min_age", "0"), max=persons.text("max_age", "100"))
    put(persons.element, {"min_age": None, "max_age": None, "age_distribution": ages})
