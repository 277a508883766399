"""Logs of several days, in which devices come and go."""

import numpy as np
import pandas as pd
import pytest

import mndviz
from benchmarks.operator_day import write_day
from mndviz.exports.release import Release
from mndviz.scenario import sampling
from mndviz.scenario.clock import DAY, HOUR, Calendar, Clock
from mndviz.scenario.events import Events
from mndviz.scenario.presence import presence_of

CHANGES = {"time.step": 6 * HOUR, "grid.tile_size": 1000, "aggregation.draws": 200, "disclosure.min_devices": 0}


def log(device, hours):
    nothing = np.zeros(len(device), np.int64)
    return Events.from_log(np.array(device), np.array(hours) * HOUR, nothing, nothing, nothing)


@pytest.fixture(scope="module")
def days(tmp_path_factory):
    """The same day three times, with new ids at each midnight; and that day alone."""
    folder = tmp_path_factory.mktemp("days")
    write_day(folder, 300, cells=150, side=20_000)
    one, events = mndviz.load_scenario(folder), pd.read_csv(folder / "events.csv")
    three = pd.concat(events + np.array([1000, DAY, 0]) * day for day in range(3))
    three.to_csv(folder / "events.csv", index=False)
    return mndviz.load_scenario(folder), mndviz.run(one, mndviz.Settings().replace(CHANGES))


def totals(table):
    return table.groupby("time")["mean"].sum().to_numpy()


@pytest.mark.parametrize(("few", "flows"), [(2000, "paths"), (10, "paths"), (10, "chained")])
def test_each_day_counts_its_own_devices(days, monkeypatch, few, flows):
    monkeypatch.setattr(sampling, "FEW_DEVICES", few)
    changes = {"seed": few} | ({"inference.flows": flows} if flows == "chained" else {})
    found, alone = mndviz.run(days[0], mndviz.Settings().replace(CHANGES | changes)), days[1]
    assert totals(found.detected) == pytest.approx([totals(alone.detected)[0]] * 13, rel=0.04)
    assert totals(found.population) == pytest.approx([totals(alone.population)[0]] * 13, rel=0.04)
    assert found.density["count"].sum() == pytest.approx(300)
    assert found.stages.aggregation.tiles([0, 6]).mean.sum(axis=(1, 2)) == pytest.approx(
        totals(alone.detected)[0], 0.04
    )
    assert len(found.positions) == 900 * 13
    assert found.stages.inference.origin_destination(0, 3).shape == (50, 50, 6)
    assert Release(found, times=(0, 3)).devices_between().sum() == pytest.approx(300)


def test_a_closed_population_counts_everyone_throughout(days):
    changes = CHANGES | {"time.presence": "throughout", "duplicity.method": "none"}
    assert totals(mndviz.run(days[0], mndviz.Settings().replace(changes)).detected) == pytest.approx(900)


def test_days_are_local_and_short_ends_join_their_neighbours():
    clock = Clock(0, 6 * HOUR, 14, Calendar(0, (0, HOUR), (30 * HOUR,)))
    found = presence_of(log([1, 1, 1, 2, 3], [1, 25, 74, 46.9, 47.1]), clock)
    assert found.is_seen.tolist() == [[True, True, True], [False, True, False], [False, False, True]]
    assert found.day.tolist() == [0] * 4 + [1] * 4 + [2] * 6
    assert presence_of(log([1, 2], [12, 36]), clock) is None


def test_a_stray_event_adds_no_days():
    assert presence_of(log([0] + [1] * 2000, [1, *np.linspace(96, 119, 2000)]), Clock(0, HOUR, 121)) is None
