"""Small configurations, written for one test at a time."""

import numpy as np

import mndviz
from mndviz.formats.xml import document

SQUARE = "POLYGON ((0 0, 4000 0, 4000 4000, 0 4000, 0 0))"


def law(kind, **parameters):
    return {"@type": kind} | parameters


def place(x, y, sd=100):
    return {"x": x, "y": y, "x_sd": sd, "y_sd": sd}


def operator(name, share, **more):
    return {"mno_name": name, "prob_mobile_phone": share} | more


def mast(x, y, **more):
    return {"x": x, "y": y, "z": 30, "attenuationfactor": 3.5, "maxconnections": 10**6} | more


NO_PAUSES = {"interval_between_stays_distribution": law("Exponential", mean=1e9)}
STREETS = {"manhattan_grid": {"x_step": 200, "y_step": 250, "x_origin": 30, "y_origin": 70}}
PLACES = {"home": [place(700, 700), place(700, 3300)], "work": place(3200, 2000), "anchor_point": place(2000, 3400)}
ROUNDS = PLACES | {
    "percent_time_home": 0.1,
    "percent_time_work": 0.2,
    "percent_time_anchor_point": 0.1,
    "percent_time_travel": 0.15,
    "prob_anchor_point": 0.5,
}
PATTERNS = {
    kind: law(kind, **parameters)
    for kind, parameters in {
        "random_walk_closed_map": {},
        "random_walk_closed_map_drift": {
            "trend_angle_1_distribution": law("Normal", mean=0, sd=10),
            "trend_angle_2_distribution": law("Normal", mean=90, sd=10),
            "return_angle_distribution": law("Uniform", min=120, max=240),
        },
        "levy_flight": {"speed_distribution": law("Levy", c=2), "cutOffSpeed": 5},
        "manhattan": STREETS,
        "home_work": ROUNDS | {"direction_angle_distribution": law("Laplace", scale=10)},
        "home_work_manhattan": ROUNDS | STREETS,
        "daily_routine": PLACES | {"commuter_share": 0.5, "visitor_share": 0.2},
    }.items()
}
ROUTINE = {"movement_pattern": PATTERNS["daily_routine"], "end_time": 7 * 86_400, "time_increment": 1800}


def configure(folder, persons=(), antennas=None, territory=SQUARE, **simulation):
    """Write a configuration of 100 persons, 60 instants and four masts, with these elements changed."""
    files = {
        "simulation": {
            "end_time": 600,
            "time_increment": 10,
            "grid_dim_tile_x": 500,
            "grid_dim_tile_y": 500,
            "mno": operator("A", 0.6),
            "connection_type": "strength",
            "time_stay_distribution": law("Normal", mean=20, sd=0),
            "interval_between_stays_distribution": law("Exponential", mean=100),
            "movement_pattern": PATTERNS["random_walk_closed_map"],
        }
        | simulation,
        "persons": {
            "num_persons": 100,
            "percent_home": 0.8,
            "speed_walk_distribution": law("Normal", mean=2, sd=0),
            "speed_car_distribution": law("Normal", mean=8, sd=0),
        }
        | dict(persons),
        "antennas": {"antenna": antennas or [mast(x, y) for x in (1000, 3000) for y in (1000, 3000)]},
    }
    folder.mkdir(exist_ok=True)
    for root, children in files.items():
        (folder / f"{root}.xml").write_bytes(document(root, children))
    (folder / "map.wkt").write_text(territory)
    return folder


def simulated(folder, **changes):
    return mndviz.load_scenario(configure(folder, **changes))


def speeds(scenario):
    """Return (persons, steps) in m/s."""
    return np.hypot(np.diff(scenario.truth.x), np.diff(scenario.truth.y)) / scenario.clock.step


def phones_per_person(scenario):
    return np.bincount(scenario.truth.phone_owner, minlength=len(scenario.truth.person_ids))


def positions_at(scenario, events):
    """Return the true x and y of each event."""
    truth = scenario.truth
    at = truth.owners_of(events.device_ids)[events.device], scenario.clock.index_of(events.time.astype(int))
    return truth.x[at], truth.y[at]


def rows(events):
    columns = events.device_ids[events.device], events.time, events.cell, events.code, events.timing_advance
    return np.column_stack(columns).tolist()
