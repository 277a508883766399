import numpy as np
import pytest
import shapely

import mndviz
from mndviz.scenario.clock import DAY, HOUR
from tests.simulation.configuration import (
    NO_PAUSES,
    PATTERNS,
    ROUTINE,
    configure,
    mast,
    place,
    rows,
    simulated,
    speeds,
)

LAKE = "POLYGON ((1500 1500, 2500 1500, 2500 2500, 1500 2500, 1500 1500))"
NOTCHED = "POLYGON ((-900 -900, 4000 -900, 4000 4000, 1500 4000, 1200 2800, 900 4000, -900 4000, -900 -900))"


@pytest.mark.parametrize("kind", PATTERNS)
def test_everybody_stays_on_land_and_the_seed_fixes_the_run(tmp_path, kind):
    changes = ROUTINE | {"end_time": DAY} if kind == "daily_routine" else {"movement_pattern": PATTERNS[kind]}
    folder = configure(tmp_path, territory=NOTCHED, **changes)
    (folder / "land_use.csv").write_text(f'class,wkt\nwater,"{LAKE}"\n')
    first, again, other = (mndviz.load_scenario(folder, seed) for seed in (1, 1, 2))
    land = shapely.from_wkt(NOTCHED) - shapely.from_wkt(LAKE)
    assert shapely.intersects_xy(land, first.truth.x, first.truth.y).all()
    assert (speeds(first).max(axis=1) > 0).mean() > 0.7
    assert np.array_equal(first.truth.x, again.truth.x) and rows(first.events) == rows(again.events)
    assert not np.array_equal(first.truth.x, other.truth.x)


def test_start_positions_follow_land_use_and_may_be_negative(tmp_path):
    folder = configure(
        tmp_path,
        territory=shapely.box(-4000, -4000, 4000, 4000).wkt,
        persons={"num_persons": 4000, "land_use_density": {"urban": 9}},
        end_time=10,
    )
    (folder / "land_use.csv").write_text(f'class,wkt\nurban,"{shapely.box(-4000, -4000, 0, 0).wkt}"\n')
    truth = mndviz.load_scenario(folder).truth
    assert ((truth.x < 0) & (truth.y < 0)).mean() == pytest.approx(9 / 12, abs=0.03)


def test_half_walk_and_half_drive_at_their_own_speed(tmp_path):
    speed = speeds(simulated(tmp_path, persons={"num_persons": 1000}, **NO_PAUSES)).round(4)
    assert set(np.unique(speed)) == {0, 2, 8}
    assert (speed.max(axis=1) == 2).mean() == pytest.approx(0.5, abs=0.05)


def test_a_pause_counts_both_its_ends(tmp_path):
    scenario = simulated(
        tmp_path, territory=shapely.box(-2e4, -2e4, 2e4, 2e4).wkt, antennas=[mast(0, 0, z=0, attenuationfactor=2)]
    )
    pauses = ["".join(np.where(row == 0, "#", " ")).strip("#").split() for row in speeds(scenario)]
    lengths = [len(pause) for person in pauses for pause in person]
    assert np.bincount(lengths).argmax() == 20 / 10 + 1


def test_drift_changes_trend_at_half_time(tmp_path):
    truth = simulated(tmp_path, movement_pattern=PATTERNS["random_walk_closed_map_drift"], end_time=100).truth
    east, north = np.diff(truth.x), np.diff(truth.y)
    headings = [np.degrees(np.arctan2(north[:, half].sum(), east[:, half].sum())) for half in np.s_[:4, 4:]]
    assert headings == pytest.approx([0, 90], abs=5)


def test_levy_speeds_have_the_right_median_and_cap(tmp_path):
    speed = speeds(simulated(tmp_path, movement_pattern=PATTERNS["levy_flight"], **NO_PAUSES))
    assert np.median(speed) == pytest.approx(2 / (2 * 0.6745**2), rel=0.1)
    assert speed.max() == pytest.approx(5 * 8)


@pytest.mark.parametrize("kind", ["manhattan", "home_work_manhattan"])
def test_streets_keep_their_origin_and_nobody_is_stuck(tmp_path, kind):
    scenario = simulated(tmp_path, movement_pattern=PATTERNS[kind])
    assert (((scenario.truth.x - 30) % 200 == 0) | ((scenario.truth.y - 70) % 250 == 0)).all()
    assert (speeds(scenario).max(axis=1) > 0).all()


@pytest.mark.parametrize("kind", ["home_work", "home_work_manhattan"])
def test_commuters_start_in_the_home_areas_reach_work_and_return(tmp_path, kind):
    truth = simulated(tmp_path, movement_pattern=PATTERNS[kind], time_increment=5, persons={"num_persons": 400}).truth
    commutes = truth.role == "commuter"
    tracks = np.stack([truth.x, truth.y], axis=2)[commutes]
    at_home, at_work = ((tracks == spot[commutes, None]).all(axis=2) for spot in (truth.home, truth.work))
    assert commutes.sum() == 320 and np.isnan(truth.work[~commutes]).all()
    assert at_home[:, :13].all() and not at_home[:, 13].any()
    assert at_work.any(axis=1).all() and at_home[:, 60:].any(axis=1).all()
    assert truth.home[commutes, 0].mean() == pytest.approx(700, abs=30)
    assert truth.work[commutes].std(axis=0) == pytest.approx([100, 100], rel=0.35)


def test_a_place_far_wider_than_the_map_spreads_over_it(tmp_path):
    pattern = PATTERNS["home_work"] | {"work": place(2000, 2000, sd=1e6)}
    work = simulated(tmp_path, movement_pattern=pattern, persons={"num_persons": 500, "percent_home": 1}).truth.work
    assert work.std(axis=0) == pytest.approx([4000 / 12**0.5] * 2, rel=0.1)


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    return simulated(tmp_path_factory.mktemp("week"), **ROUTINE)


def is_at(scenario, spot, day, hour):
    instant = scenario.clock.index_of(day * DAY + hour * HOUR)
    return np.hypot(scenario.truth.x[:, instant] - spot[:, 0], scenario.truth.y[:, instant] - spot[:, 1]) < 0.1


def test_routines_sleep_at_home_and_work_on_weekdays(week):
    truth = week.truth
    assert [(truth.role == role).sum() for role in ("commuter", "resident", "visitor")] == [50, 30, 20]
    for day in range(7):
        assert np.array_equal(is_at(week, truth.home, day, 3), truth.role != "visitor")
        assert np.array_equal(is_at(week, truth.work, day, 12), (truth.role == "commuter") & (day < 5))


def test_visitors_wait_at_the_edge_and_are_heard_only_during_their_visit(week):
    truth, events = week.truth, week.events.serving()
    visits = truth.role == "visitor"
    assert shapely.dwithin(week.territory.boundary, shapely.points(truth.x[visits, 0], truth.y[visits, 0]), 1).all()
    owner = truth.owners_of(events.device_ids)[events.device]
    first, last = truth.visit[owner[visits[owner]]].T
    heard = events.time[visits[owner]]
    assert len(heard) > 50 and ((first <= heard) & (heard <= last) & (last - first < DAY)).all()
    assert set(owner[events.time % DAY == 3 * HOUR]) == set(owner[~visits[owner]])
