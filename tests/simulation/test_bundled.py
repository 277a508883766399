import numpy as np
import pytest
import shapely

from mndviz.runtime.bundled import bundled_scenarios
from mndviz.scenario.clock import HOUR
from tests.simulation.test_replay import bundled


def served_share(scenario):
    return len(scenario.events.serving()) / len(scenario.truth.phone_ids) / scenario.clock.count


@pytest.mark.parametrize("name", bundled_scenarios())
def test_each_is_described_and_its_regions_tile_the_territory(name):
    scenario = bundled(name)
    assert 50 < len(scenario.description) < 300
    shapes = scenario.regions.shapes
    assert shapely.area(shapes).sum() == pytest.approx(scenario.territory.area, rel=1e-3)
    assert (shapely.union_all(shapes) ^ scenario.territory).area < 1e-3 * scenario.territory.area
    assert scenario.register.persons.min() >= 15


def test_the_town_is_the_size_of_the_report():
    town = bundled("town")
    assert (town.truth.x.shape, town.grid.shape) == ((500, 90), (40, 40))
    assert (len(town.network.antennas), len(town.regions)) == (70, 10)
    assert served_share(town) > 0.995


def test_the_city_has_rings_and_people_on_both_networks():
    city = bundled("city")
    assert (city.events.timing_advance >= 0).all()
    is_pair = np.diff(city.truth.phone_owner) == 0
    assert (np.diff(city.truth.phone_operator)[is_pair] != 0).sum() >= 15


def test_rural_has_holes_and_calls_are_sparse():
    assert 0.6 < served_share(bundled("rural")) < 0.9
    assert served_share(bundled("calls")) < 0.1


def test_commuting_fills_the_centre_by_day():
    commute = bundled("commute")
    region = commute.regions.locate(commute.truth.x, commute.truth.y)
    night, noon = (np.bincount(region[:, commute.clock.index_of(hour * HOUR)]) for hour in (3, 12))
    assert (noon / night).max() > 2.5
