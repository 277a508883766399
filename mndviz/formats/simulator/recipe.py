"""The parts of a configuration that only a simulation needs."""

from dataclasses import replace

from mndviz.formats.simulator.laws import FASTEST, LONGEST, read_exponential_mean, read_law
from mndviz.formats.simulator.movement import read_movement
from mndviz.formats.simulator.plan import Plan
from mndviz.formats.simulator.version_2020 import RULES_ELEMENT, upgrade
from mndviz.formats.xml import Node, read_xml
from mndviz.scenario.conditions import Calls, Conditions, Shadowing
from mndviz.scenario.market import Market
from mndviz.scenario.zones import LAND_USES, Zones
from mndviz.settings.declaration import FARTHEST
from mndviz.simulation.recipe import Pauses, Recipe, RegisterError

MOST_PERSONS = 1_000_000
LARGEST_SEED = 10**15
_LARGEST_FACTOR = 1e6
_ROUNDING = 1e-9


def read_configuration(plan: Plan) -> tuple[Node, Node]:
    """Return simulation.xml and persons.xml, both in the terms of version 1.3."""
    simulation, persons = (read_xml(plan.folder / f"{name}.xml", name) for name in ("simulation", "persons"))
    upgrade(simulation, persons)
    return simulation, persons


def read_recipe(plan: Plan, regions: Zones, seed: int | None = None) -> Recipe:
    """Read how to simulate. `seed` replaces the configuration's own."""
    simulation, persons = read_configuration(plan)
    conditions = read_conditions(plan, regions)
    return Recipe(
        persons=persons.integer("num_persons", 100, 1, MOST_PERSONS),
        movement=read_movement(simulation, persons),
        walking_speed=read_law(persons.child("speed_walk_distribution"), 0, FASTEST),
        driving_speed=read_law(persons.child("speed_car_distribution"), 0, FASTEST),
        density={use: persons.number(f"land_use_density/{use}", 1, 0, _LARGEST_FACTOR) for use in LAND_USES},
        pauses=Pauses(
            read_law(simulation.child("time_stay_distribution"), 0, LONGEST),
            read_exponential_mean(simulation.child("interval_between_stays_distribution")),
            personal=simulation.flag(RULES_ELEMENT),
        ),
        markets=_read_markets(plan, regions),
        register_error=_read_register_error(simulation.child("register")) if "register" in simulation else None,
        conditions=conditions if seed is None else replace(conditions, seed=seed),
    )


def read_conditions(plan: Plan, regions: Zones) -> Conditions:
    """Read what turns walks into events."""
    root = plan.root
    return Conditions(
        seed=root.integer("random_seed", 123, 0, LARGEST_SEED),
        timing_advance=root.choice("event_type", {"cellID": False, "cellIDTA": True}, "cellID"),
        hysteresis=root.number("hysteresis", 0, 0, 100),
        shadowing=_read_shadowing(root.child("shadowing"), plan) if "shadowing" in root else None,
        calls=_read_calls(root.child("calls"), regions) if "calls" in root else None,
    )


def _read_shadowing(node: Node, plan: Plan) -> Shadowing:
    if plan.network.handover.measure == "power":
        node.fail("<shadowing> needs the connection type strength or quality, not power")
    return Shadowing(node.number("sd", low=0, high=100), node.number("distance", 200, 1, FARTHEST))


def _read_calls(node: Node, regions: Zones) -> Calls:
    text = node.text("hour_factors", "1 " * 24)
    try:
        by_hour = tuple(map(float, text.split()))
    except ValueError:
        by_hour = ()
    if len(by_hour) != 24 or not all(0 <= factor <= _LARGEST_FACTOR for factor in by_hour):
        node.child("hour_factors").fail("<hour_factors> must be 24 numbers, 0 or more, with spaces between")
    return Calls(
        per_hour=node.number("per_hour", low=0, high=_LARGEST_FACTOR),
        hour_factors=by_hour,
        region_factors=_by_region(node, regions, "factor", 1, _LARGEST_FACTOR),
        area_updates=node.flag("area_updates"),
    )


def _read_markets(plan: Plan, regions: Zones) -> tuple[Market, ...]:
    market = plan.market
    if len(market.shares) == 2:
        least = market.shares[0] * market.shares[1]
        most = least + min(market.shares)
        if not least - _ROUNDING <= market.second_phone <= most + _ROUNDING:
            plan.root.fail(
                f"with these two operators' shares, <prob_sec_mobile_phone> must be from {least:g} "
                f"to {min(most, 1):g}, not {market.second_phone:g}"
            )
    shares = (
        _by_region(mno, regions, "prob_mobile_phone", share, 1)
        for mno, share in zip(plan.root.children("mno"), market.shares, strict=True)
    )
    return tuple(Market(local, market.second_phone) for local in zip(*shares, strict=True))


def _by_region(parent: Node, regions: Zones, name: str, default: float, high: float) -> tuple[float, ...]:
    """Return each region's value: that of the <region> child with its <code>, or else the default."""
    index = {str(label): position for position, label in enumerate(regions.labels)}
    values = [default] * len(regions)
    for node in parent.children("region"):
        values[node.choice("code", index)] = node.number(name, low=0, high=high)
    return tuple(values)


def _read_register_error(node: Node) -> RegisterError:
    return RegisterError(node.number("bias", 0, -0.99, 10), node.number("noise", 0, 0, 2))
