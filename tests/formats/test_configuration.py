"""Configurations that cannot be simulated."""

import pytest

import mndviz
from tests.simulation.configuration import PATTERNS, configure, law, mast, operator, simulated

REFUSALS = [
    ({"movement_pattern": law("teleport")}, r"simulation.xml, line \d+: .*levy_flight.*not 'teleport'"),
    ({"movement_pattern": None, "movement_type": "teleport"}, "<movement_type> must be one of"),
    ({"movement_pattern": law("manhattan")}, "needs <manhattan_grid>"),
    ({"movement_pattern": law("manhattan", manhattan_grid={"x_step": 1e5, "x_origin": -50})}, "no street crossing"),
    ({"movement_pattern": PATTERNS["home_work"] | {"work": None}}, "needs <work>"),
    ({"movement_pattern": PATTERNS["home_work"] | {"percent_time_travel": 0}}, "<percent_time_travel> must be"),
    ({"movement_pattern": PATTERNS["daily_routine"] | {"visitor_share": 0.6}}, "more than 1"),
    ({"time_stay_distribution": law("Normal", sd=-1)}, "<sd> must be from 0"),
    ({"time_stay_distribution": law("Uniform", min=5, max=2)}, "<max> must be from 5"),
    ({"time_increment": 0}, "<time_increment> must be from 1"),
    ({"end_time": -5}, "instants, not 0"),
    ({"grid_dim_tile_x": 1, "grid_dim_tile_y": 1}, "16,000,000 tiles"),
    ({"connection_type": "dominance"}, "strength, quality, power"),
    ({"connection_type": "power", "shadowing": {"sd": 4}}, "not power"),
    ({"mno": operator("A", 1.5)}, "<prob_mobile_phone> must be from 0 to 1"),
    ({"mno": operator("A", 0)}, "nobody has a phone"),
    ({"mno": [operator("A", 0.5), operator("B", 0.5)]}, "<prob_sec_mobile_phone> must be from 0.25 to 0.75"),
    ({"mno": operator("A", 0.5, region={"code": 99, "prob_mobile_phone": 1})}, "<code> must be one of 1, 2"),
    ({"calls": {"per_hour": 1, "hour_factors": "1 2 3"}}, "24 numbers"),
    ({"calls": {"per_hour": 0}}, "nobody makes a call"),
    ({"mndviz_format": 2}, "newer mndviz"),
    ({"persons": {"num_persons": 0}}, r"persons.xml, line \d+: <num_persons> must be from 1"),
    ({"persons": {"num_persons": 10**6}}, "persons x instants is 60,000,000"),
    ({"persons": {"speed_car_distribution": law("Normal", mean=-3)}}, "<mean> must be from 0"),
    ({"persons": {"land_use_density": {"other": 0}}}, "nowhere to live"),
    ({"antennas": [mast(0, 0, power=-1)]}, r"antennas.xml, line \d+: <power>"),
    ({"antennas": [mast(0, 0, mno_name="Z")]}, "<mno_name> must be one of A"),
    ({"antennas": [mast(1e6, 0)]}, "no phone is ever in range"),
    ({"territory": "POLYGON ((0 0, 9 9, 9 0, 0 9, 0 0))"}, "map.wkt: the polygon is invalid"),
    ({"territory": "POLYGON ((0 0, 9 nan, 9 0, 0 0))"}, "map.wkt: the polygon is invalid"),
    ({"territory": "POLYGON ((0 0, 9 9, 9 0"}, "map.wkt: not a WKT polygon"),
    ({"territory": "POINT (1 1)"}, "map.wkt: expected a POLYGON"),
]


@pytest.mark.parametrize(("changes", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_impossible_parameters_are_refused(tmp_path, changes, message):
    with pytest.raises(mndviz.InputError, match=message) as refusal:
        simulated(tmp_path, **changes)
    assert str(refusal.value).startswith(str(tmp_path))


def test_a_negative_seed_and_an_unknown_name_are_refused():
    with pytest.raises(mndviz.InputError, match="seed must be from 0"):
        mndviz.load_scenario("town", seed=-1)
    with pytest.raises(mndviz.InputError, match=r"not a folder, a zip or a bundled scenario \(town, "):
        mndviz.load_scenario("village")


def test_a_register_beside_a_configuration_is_used(tmp_path):
    (configure(tmp_path) / "pop_reg.csv").write_text("region,N0\n" + "".join(f"{n},7\n" for n in range(1, 10)))
    assert mndviz.load_scenario(tmp_path).register.persons.tolist() == [7] * 9
