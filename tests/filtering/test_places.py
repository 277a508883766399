"""Home, work, the usual environment and roles, on hand-made diaries."""

from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest
import shapely

from mndviz.errors import InputError
from mndviz.filtering.places import find_places, usual_environment
from mndviz.filtering.roles import assign_roles
from mndviz.filtering.selection import by_role
from mndviz.scenario.clock import HOUR, Calendar, Clock
from mndviz.scenario.zones import Zones
from tests.support.chains import toy_emission, toy_model

# Cell k covers tiles 2k and 2k + 1 of one row, and so does region k.
CELLS = np.kron(np.eye(4), [0.75, 0.25])[:, None, :]
NIGHT, WORKING_HOURS = (22, 6), (9, 16)


def day(home, away=None, hours=range(8, 17)):
    return [away if away is not None and hour in hours else home for hour in range(24)]


DIARIES = {
    "commuter": day(0, 2) * 3,
    "twin": day(0, 2) * 3,
    "at home": day(1) * 3,
    "roams": day(1, 0) + day(1, 2) + day(1, 3),
    "one night away": day(3, 1) + day(0, 1) + day(3, 1),
    "visitor": day(None) + day(None, 2) + day(None),
    "silent": day(None) * 3,
}
CLOCK = Clock(0, HOUR, 72)


def model_of(clock=CLOCK):
    return toy_model(CELLS, [diary[: clock.count] for diary in DIARIES.values()], model="static")


def places_of(clock=CLOCK, home=NIGHT):
    model = model_of(clock)
    regions = Zones.from_tiles(np.arange(4), model.grid, np.arange(8) // 2, shapely.box(*model.grid.bounds))
    return find_places(model, clock, regions, home, WORKING_HOURS, 0.7)


def roles_of(resident_share=0.5):
    emission = toy_emission(CELLS, list(DIARIES.values()))
    emission = replace(emission, events=replace(emission.events, time=emission.events.time * HOUR))
    return assign_roles(emission, CLOCK, places_of(), resident_share, 12, 0.6, 0.7)


def named(is_marked):
    return [name for name, marked in zip(DIARIES, is_marked, strict=True) if marked]


def test_home_and_work():
    places = places_of()
    assert places.home.region[:5].tolist() == [0, 0, 1, 1, 3]
    assert places.work.region[[0, 2, 4]].tolist() == [2, 1, 1]
    assert places.work.share[:4] == pytest.approx([1, 1, 1, 1 / 3])
    assert places.overlap[[0, 2]] == pytest.approx([0, 1])


def test_a_night_away_does_not_pull_the_home():
    home = places_of().home
    assert (home.x[4], home.y[4], home.share[4]) == pytest.approx((675, 50, 2 / 3))


def test_the_usual_environment_is_the_fewest_tiles():
    """The commuter's time is 15/24 x (3/4, 1/4) at home and 9/24 x (3/4, 1/4) at work."""
    for share, tiles in (0.4, [0]), (0.75, [0, 4]), (0.9, [0, 1, 4]), (1, [0, 1, 4, 5]):
        assert np.flatnonzero(usual_environment(model_of(), share).toarray()[1]).tolist() == tiles


def test_roles():
    roles = roles_of()
    assert named(roles.is_resident) == list(DIARIES)[:5]
    assert named(roles.is_commuter) == ["commuter", "twin", "one night away"]
    assert named(roles.is_visitor) == ["visitor"]
    assert (roles.days_seen[-3:].tolist(), roles.hours_seen[-3:].tolist()) == ([3, 1, 0], [71, 8, 0])


def test_one_who_lives_among_workplaces_may_be_a_commuter():
    """Of three known workplaces, one is in the cell of "at home". So q = 1/3 there, and π = 3.5 / (11/3 + 1) = 3/4."""
    roles = roles_of()
    assert roles.commuter_chance == pytest.approx([1, 1, 0.5, 0, 1, 0, 0])
    selection = by_role(roles, "commuters", 0)
    assert named(selection.is_selected) == named(roles.is_commuter)
    assert selection.members(2000).mean(axis=1) == pytest.approx(roles.commuter_chance, abs=0.03)


def test_nobody_commutes_unseen_where_nobody_is_seen_to_work(monkeypatch):
    monkeypatch.setitem(DIARIES, "one night away", day(3) * 3)
    assert roles_of().commuter_chance.tolist() == [1, 1, 0, 0, 0, 0, 0]


def test_a_short_visit_makes_no_resident_however_few_days_are_asked():
    assert named(roles_of(resident_share=0).is_visitor) == ["visitor"]


def test_a_silent_device_is_reported():
    assert "1 of 7 devices because no event locates them" in by_role(roles_of(), "visitors", 0).notes[0]


def test_less_than_a_day_is_refused():
    with pytest.raises(InputError, match=r"need a whole day .* covers 23 hours"):
        places_of(Clock(0, HOUR, 23))


def test_hours_without_an_output_time_are_refused():
    with pytest.raises(InputError, match=r"filtering\.home_from"):
        places_of(home=(2.25, 2.75))


def test_hours_are_those_of_local_clocks():
    """The clocks go forward at 2 h on the first day, so the commuter's 8 to 17 h become 9 to 18 h."""
    clock = replace(CLOCK, calendar=Calendar(0, (HOUR, 2 * HOUR), (2 * HOUR,)))
    assert places_of(clock, home=(17, 18)).home.region[0] == 2
    assert places_of(CLOCK, home=(17, 18)).home.region[0] == 0
    assert places_of(replace(clock, count=23)).home.region[0] == 0  # that day is whole


def test_a_weekend_at_home_takes_nothing_from_the_time_at_work(monkeypatch):
    monkeypatch.setitem(DIARIES, "commuter", day(0, 2) + day(0) * 2)
    friday = int(datetime.fromisoformat("2024-03-15T00:00+01:00").timestamp())
    from_friday, from_monday = (
        places_of(replace(CLOCK, calendar=first)).work for first in (Calendar(friday, (HOUR,)), None)
    )
    assert (from_friday.region[0], from_friday.share[0]) == (2, 1)
    assert from_monday.region[0] == 0
