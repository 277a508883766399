"""What views choose to show, without a browser."""

from dataclasses import replace

import numpy as np
import pytest

import mndviz
from mndviz.pipeline import budget
from mndviz.plots.chart import apply
from mndviz.plots.device import DeviceCharts
from mndviz.plots.timeline import frame_times
from mndviz.ui import pickers
from mndviz.ui.pages.sensitivity.compare import Presets
from mndviz.ui.pages.sensitivity.studies import Sobol, Sweep
from tests.support.views import session_of


@pytest.fixture(scope="module")
def result():
    return mndviz.run(session_of("town").load("town"))


def texts(changes):
    return " ".join(values["object"] for _, values in changes if "object" in values)


@pytest.mark.parametrize("follows", [False, True])
def test_a_devices_maps_hold_its_estimate_in_every_frame(result, follows):
    charts, stages = DeviceCharts(), result.stages
    apply(charts.changes(stages, 7, follows=follows))
    (boxes,) = (store.data for store, _ in charts.posterior.reels if "left" in store.data)
    assert (len(boxes["left"]) > 1) == follows
    x = stages.geolocation.locations.x[stages.geolocation.model.records.of_device[7]]
    for frame, time in enumerate(frame_times(result.scenario.clock)):
        (row,) = np.flatnonzero((boxes["first"] <= frame) & (frame <= boxes["last"]))
        assert boxes["left"][row] < x[time] < boxes["right"][row]


def test_a_link_may_name_a_device_that_the_list_has_no_room_for(result, monkeypatch):
    monkeypatch.setattr(pickers, "_MOST_LISTED", 10)
    session = session_of("town")
    session.focus["device"] = wanted = str(result.scenario.events.device_ids[100])
    device, [(_, offer)] = pickers.DevicePicker(session).choose(result)
    assert (device, offer["value"], len(offer["options"])) == (100, wanted, 11)


def test_presets_are_compared_on_larger_tiles_if_one_would_not_fit(result, monkeypatch):
    def bytes_needed(scenario, network, grid, settings):
        return {"Choose larger tiles": 10**15 * (grid.dx < 500 and settings.geolocation.model == "isotropic")}

    monkeypatch.setattr(budget, "bytes_needed", bytes_needed)
    assert "Both ran on tiles of 500 m" in texts(Presets(session_of("town")).changes(result))


def test_studies_adapt_to_a_scenario_without_a_register(result):
    bare, session = mndviz.run(replace(result.scenario, register=None)), session_of("town")
    assert "these do nothing: Register bias, Rate bias" in texts(next(Sobol(session).updates(bare)))
    assert "do nothing" not in texts(next(Sobol(session).updates(result)))
    session.runner.show(next((sweep := Sweep(session)).updates(bare)))
    assert [widget.value for widget in sweep.score_pickers()] == ["error_mean_m", "error_median_m"]
