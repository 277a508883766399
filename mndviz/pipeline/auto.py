"""Which location model `auto` stands for."""

from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings

MOST_EVENTS_HELD = 1_000_000  # `heading` keeps about 220 bytes for each, and `track` none


def location_model(scenario: Scenario, settings: Settings) -> str:
    """Return the chosen model: for `auto`, `track` if a real log is irregular or long, and else `heading`."""
    if settings.geolocation.model != "auto":
        return settings.geolocation.model
    is_long = not scenario.is_simulated and len(scenario.events) > MOST_EVENTS_HELD
    return "track" if scenario.is_irregular or is_long else "heading"
