"""A blueprint as a zipped configuration."""

from typing import Any

import pandas as pd
import shapely

from mndviz.formats.simulator.laws import law_element
from mndviz.formats.simulator.output_tables import antenna_elements
from mndviz.formats.simulator.plan import FORMAT, FORMAT_ELEMENT
from mndviz.formats.xml import document
from mndviz.formats.zipping import zipped
from mndviz.simulation.blueprint import Blueprint
from mndviz.simulation.layout import OPERATORS, THRESHOLD_DBM, Layout, lay_out, market_of

_PATTERN_NAMES = {"drift": "random_walk_closed_map_drift", "random_walk": "random_walk_closed_map"}
_BLOCKS_ACROSS = 40


def blueprint_zip(blueprint: Blueprint) -> bytes:
    """Return a zip that `load_scenario_bytes` simulates."""
    layout = lay_out(blueprint)
    units = [
        {"name_code": code, "sp_spec": {"@syntax": "WKT", "#text": region.wkt}}
        for code, region in enumerate(layout.regions, start=1)
    ]
    land_use = pd.DataFrame({"class": "urban", "wkt": shapely.to_wkt(layout.settlements, 1)})
    files: dict[str, str | bytes] = {
        "simulation.xml": document("simulation", _simulation(blueprint, layout)),
        "persons.xml": document("persons", _persons(blueprint)),
        "antennas.xml": document("antennas", {"antenna": list(map(antenna_elements, layout.antennas))}),
        "map.wkt": layout.territory.wkt,
        "map.xml": document("map", {"spatial_unit": units}),
        "land_use.csv": land_use.to_csv(index=False),
    }
    return zipped(files)


def _simulation(blueprint: Blueprint, layout: Layout) -> dict[str, Any]:
    market = market_of(blueprint)
    return {
        FORMAT_ELEMENT: FORMAT,
        "description": f"{blueprint.persons:,} persons and {len(layout.antennas)} antennas on a map "
        f"{blueprint.size:g} km across, made with the scenario builder.",
        "random_seed": blueprint.seed,
        "start_time": 0,
        "end_time": 60 * blueprint.duration,
        "time_increment": blueprint.step,
        "grid_dim_tile_x": blueprint.tile_size,
        "grid_dim_tile_y": blueprint.tile_size,
        "mno": [
            {"mno_name": name, "prob_mobile_phone": share}
            for name, share in zip(OPERATORS, market.shares, strict=False)
        ],
        "prob_sec_mobile_phone": market.second_phone,
        "connection_type": "strength",
        "conn_threshold": THRESHOLD_DBM,
        "event_type": "cellID" if blueprint.timing_advance == "none" else "cellIDTA",
        "location_areas": 4,
        "hysteresis": blueprint.hysteresis,
        "shadowing": {"sd": blueprint.shadowing, "distance": 200} if blueprint.shadowing else None,
        "calls": {"per_hour": blueprint.call_rate} if blueprint.call_rate else None,
        "time_stay_distribution": law_element("Normal", mean=3 * blueprint.step, sd=blueprint.step),
        "interval_between_stays_distribution": law_element("Exponential", mean=12 * blueprint.step),
        "movement_pattern": {"@type": _PATTERN_NAMES.get(blueprint.movement, blueprint.movement)}
        | _movement(blueprint, layout),
    }


def _movement(blueprint: Blueprint, layout: Layout) -> dict[str, Any]:
    side = 1000 * blueprint.size
    block = side / _BLOCKS_ACROSS
    offset = block / 8  # keeps streets off the borders between tiles
    streets = {"manhattan_grid": {"x_step": block, "y_step": block, "x_origin": offset, "y_origin": offset}}
    spots = [{"x": x, "y": y, "x_sd": side / 20, "y_sd": side / 20} for x, y in layout.centres]
    places = {"home": spots, "work": spots[:2], "anchor_point": spots[:4], "prob_anchor_point": 0.5}
    shares = {"home": 0.1, "work": 0.25, "anchor_point": 0.1, "travel": 0.3}
    rounds = places | {f"percent_time_{name}": share for name, share in shares.items()}
    parameters: dict[str, dict[str, Any]] = {
        "random_walk": {},
        "drift": {
            "trend_angle_1_distribution": law_element("Normal", mean=30, sd=50),
            "trend_angle_2_distribution": law_element("Normal", mean=200, sd=50),
            "return_angle_distribution": law_element("Uniform", min=120, max=240),
        },
        "levy_flight": {"speed_distribution": law_element("Levy", c=2), "cutOffSpeed": 2},
        "manhattan": streets,
        "home_work": rounds | {"direction_angle_distribution": law_element("Laplace", scale=15)},
        "home_work_manhattan": rounds | streets,
        "daily_routine": places,
    }
    return parameters[blueprint.movement]


def _persons(blueprint: Blueprint) -> dict[str, Any]:
    return {
        "num_persons": blueprint.persons,
        "male_share": 0.5,
        "percent_home": 0.7,
        "age_distribution": law_element("Uniform", min=15, max=85),
        "speed_walk_distribution": law_element("Normal", mean=1.5, sd=0.2),
        "speed_car_distribution": law_element("Normal", mean=10, sd=1.5),
        "land_use_density": {"urban": 8},
    }
