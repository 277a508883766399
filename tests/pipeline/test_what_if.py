"""Edits to the network and to regions."""

import numpy as np
import pytest

import mndviz
from mndviz import InputError, Settings
from mndviz.pipeline.stages import Stages
from mndviz.pipeline.windows import growing_windows
from tests.support import outside

QUICK = Settings.preset("published").replace({"aggregation.draws": 100})
MOVED = {
    "network.edits": [
        {"id": "5", "x": 5200, "y": 4100},
        {"id": "extra", "x": 3000, "y": 3000, "path_loss_exponent": 3.9},
    ]
}
TRIANGLE = {"name": "middle", "corners": [(4000, 4000), (6500, 4000), (5000, 6500)]}


@pytest.fixture(scope="module")
def town():
    return mndviz.load_scenario("town")


def test_an_edit_to_the_assumed_network_leaves_events_and_truth_alone(town):
    result = mndviz.run(town, QUICK.replace(MOVED))
    assert result.scenario.events is town.events and result.scenario.truth is town.truth
    assert result.scores["error_mean_m"] > mndviz.run(town, QUICK).scores["error_mean_m"]


def test_an_edit_to_both_networks_keeps_the_walks_and_changes_the_events(town):
    both = mndviz.run(town, QUICK.replace(MOVED | {"network.applies_to": "both"}))
    assert both.scenario.truth is town.truth
    assert (both.scenario.events.cell == len(town.network.antennas)).any()
    assert both.scores["error_mean_m"] < mndviz.run(town, QUICK.replace(MOVED)).scores["error_mean_m"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"id": "999", "power": 1}, "no antenna '999'"),
        ({"id": "5", "power": -1}, "Antenna 5: power"),
        ({"id": "5", "powr": 1}, "powr is not a known field"),
        ({"id": "5", "operator": "other"}, "operator must be"),
    ],
)
def test_an_impossible_edit_is_refused(town, edit, message):
    with pytest.raises(InputError, match=message):
        mndviz.run(town, QUICK.replace({"network.edits": [edit]}))


def test_timing_advance_cuts_the_error_by_a_quarter():
    madrid = outside.scenario("madrid-sectors")
    errors = [
        Stages(madrid, Settings().replace({"radio.timing_advance": used})).quality.location_quality.error.mean()
        for used in (True, False)
    ]
    assert errors[0] < 0.75 * errors[1]


def test_a_merged_region_holds_the_sum_of_its_parts(town):
    whole = mndviz.run(town, QUICK)
    merged = mndviz.run(town, QUICK.replace({"regions.edits": [{"name": "both", "merge": ["1", "2"]}]}))
    parts = whole.detected.query("region in (1, 2)").groupby("time")["mean"].sum()
    np.testing.assert_allclose(merged.detected.query("region == 'both'")["mean"], parts, rtol=1e-6)
    assert merged.scenario.register.persons[-1] == pytest.approx(town.register.persons[:2].sum())


def test_a_drawn_region_takes_its_people_from_the_others(town):
    drawn = mndviz.run(town, QUICK.replace({"regions.edits": [TRIANGLE]}))
    before, after = town.register, drawn.scenario.register
    assert after.persons.sum() == pytest.approx(before.persons.sum())
    assert after.persons @ after.rate == pytest.approx(before.persons @ before.rate)
    true = drawn.stages.quality.known.detected[:, -1]
    assert drawn.detected.query("region == 'middle'")["mean"].mean() == pytest.approx(true.mean(), rel=0.25)
    assert drawn.stages.under({"seed": 1}).scenario.regions is drawn.scenario.regions


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"name": "a", "merge": ["1", "99"]}, "no region '99'"),
        ({"name": "3", "merge": ["1", "2"]}, "already a region '3'"),
        ({"name": "a", "corners": [(-9, -9), (-5, -9), (-5, -5)]}, "around some of the territory"),
    ],
)
def test_an_impossible_region_is_refused(town, edit, message):
    with pytest.raises(InputError, match=message):
        mndviz.run(town, QUICK.replace({"regions.edits": [edit]}))


def test_growing_windows_start_at_the_first_time_and_end_with_the_run(town):
    stages = Stages(town, QUICK)
    windows = dict(growing_windows(stages))
    assert (min(windows), max(windows)) == (0, town.clock.count - 1)
    assert windows[max(windows)] is stages.duplicity.devices.probability
    briers = [np.mean((probability - stages.quality.known.has_twin) ** 2) for probability in windows.values()]
    assert briers[-1] < briers[len(briers) // 2] < briers[0]
