"""Settings that matter only under some value of another. Their knobs step back otherwise."""

from typing import Any

from mndviz.settings import Settings
from mndviz.simulation.toy_worlds import TOY_WORLDS

_FROM_EVENTS = ("footprints", "window_before", "window_after", "call_share")
_IN_TOY_WORLDS = ("operators", "footprint_error", "machine_share", "customer_skew")
_ROLES = ("residents", "commuters", "visitors")
_NEEDS: dict[str, tuple[str, tuple[Any, ...]]] = {
    "geolocation.speed_limit": ("geolocation.model", ("isotropic", "land_use")),
    "geolocation.start": ("geolocation.model", ("isotropic", "land_use")),
    "geolocation.land_use_contrast": ("geolocation.model", ("land_use",)),
    "radio.softness": ("radio.emission", ("best_server",)),
    "radio.silence": ("geolocation.model", ("auto", "distance", "heading")),
    "geolocation.learn_start": ("geolocation.model", ("auto", "distance", "heading")),
    "geolocation.slip": ("geolocation.model", ("auto", "distance", "heading", "track")),
    "duplicity.gamma": ("duplicity.method", ("trajectory",)),
    "duplicity.statistic": ("duplicity.method", ("trajectory",)),
    "duplicity.candidates": ("duplicity.filter", ("nearest_tracks",)),
    "duplicity.filter_distance": ("duplicity.filter", ("antennas", "sampled_times")),
    "duplicity.filter_share": ("duplicity.filter", ("antennas", "sampled_times")),
    **{f"density.{name}": ("density.world", ("scenario",)) for name in _FROM_EVENTS},
    **{f"density.{name}": ("density.world", tuple(TOY_WORLDS)) for name in _IN_TOY_WORLDS},
    "filtering.condition": ("filtering.target", ("condition",)),
    "filtering.judged_on": ("filtering.target", ("condition",)),
    "filtering.resident_share": ("filtering.target", _ROLES),
    "filtering.longest_visit": ("filtering.target", _ROLES),
    "inference.hierarchy": ("inference.model", ("hierarchical",)),
    "inference.register_variation": ("inference.model", ("state", "register")),
    "inference.rate_variation": ("inference.model", ("register",)),
}


def is_in_use(key: str, settings: Settings) -> bool:
    """Say whether a setting has any effect on the results."""
    return key not in _NEEDS or settings[_NEEDS[key][0]] in _NEEDS[key][1]
