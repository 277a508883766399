"""The location model that `auto` picks."""

from dataclasses import replace

import pytest

import mndviz
from mndviz.pipeline import auto
from tests.support.built import built


def test_long_or_irregular_real_logs_go_to_the_model_that_streams(monkeypatch):
    simulated, settings = mndviz.load_scenario("town"), mndviz.Settings()
    real = replace(simulated, is_simulated=False)
    assert auto.location_model(real, settings) == "heading"
    assert auto.location_model(replace(real, is_irregular=True), settings) == "track"
    monkeypatch.setattr(auto, "MOST_EVENTS_HELD", len(real.events) - 1)
    assert auto.location_model(real, settings) == "track"
    assert auto.location_model(simulated, settings) == "heading"
    assert auto.location_model(real, settings.replace({"geolocation.model": "distance"})) == "distance"


@pytest.mark.parametrize(
    ("persons", "call_rate", "model"), [(400, 10, "heading"), (2000, 10, "track"), (2000, 120, "heading")]
)
def test_many_devices_with_sparse_events_are_tracked(persons, call_rate, model):
    assert auto.location_model(built(persons=persons, call_rate=call_rate), mndviz.Settings()) == model
