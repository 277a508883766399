"""Which location model `auto` stands for."""

from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings

MOST_EVENTS_HELD = 1_000_000  # `heading` keeps about 220 bytes for each, and `track` none
# Between sparse events `heading` is ten times as slow, and misses much of a crowd's gathering. With few devices that
# matters little, and its maps are sharper.
_LONGEST_MEAN_GAP, _FEW_DEVICES = 6, 400  # output steps


def location_model(scenario: Scenario, settings: Settings) -> str:
    """Return the chosen model. `auto` is `heading`, or `track` for an irregular, long or large sparse log."""
    if settings.geolocation.model != "auto":
        return settings.geolocation.model
    events, devices = len(scenario.events), len(scenario.events.device_ids)
    is_long = not scenario.is_simulated and events > MOST_EVENTS_HELD
    is_sparse = devices > _FEW_DEVICES and devices * scenario.clock.count > _LONGEST_MEAN_GAP * events
    return "track" if scenario.is_irregular or is_long or is_sparse else "heading"
