"""Ready-made studies."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from mndviz.errors import InputError
from mndviz.experiments.study import Study
from mndviz.settings import Settings


@dataclass(frozen=True)
class Ready:
    """A sweep of `vary` against two scores, with the `fixed` settings without which it would show nothing."""

    title: str
    about: str
    vary: Mapping[str, str]
    score: str
    fixed: Mapping[str, Any] = field(default_factory=dict)
    second_score: str = "population_mae"


_STATE = {"inference.model": "state"}

READY = {
    "figure-7.9-bias": Ready(
        "Figure 7.9: register bias",
        "A register that counts too many pulls the estimate up with it.",
        {"inference.register_bias": "-0.5:0.5:11"},
        "start_relative_error",
        _STATE | {"inference.register_variation": 0.01},
    ),
    "figure-7.9-variation": Ready(
        "Figure 7.9: register variation",
        "The less the register is trusted, the more the estimate follows the detected count and its errors.",
        {"inference.register_variation": "0.01,0.02,0.05,0.1,0.15,0.2,0.3,0.4,0.5"},
        "start_relative_error",
        _STATE | {"inference.register_bias": 0},
    ),
    "figure-7.10": Ready(
        "Figure 7.10: rate bias",
        "Penetration rates that are too high push the estimate down.",
        {"inference.rate_bias": "-0.5:0.5:11"},
        "start_relative_error",
        {"inference.model": "negbin"},
    ),
    "figure-7.11": Ready(
        "Figure 7.11: register and intervals",
        "Register bias moves the intervals, and register variation widens them.",
        {"inference.register_bias": "-0.4:0.4:5", "inference.register_variation": "0.01,0.1,0.3"},
        "start_interval_width",
        _STATE,
    ),
    "figure-7.12": Ready(
        "Figure 7.12: rates and intervals",
        "Rates that are too low move the intervals up and widen them.",
        {"inference.rate_bias": "-0.5:0.5:11"},
        "population_coverage",
        {"inference.model": "beta_negbin"},
        "start_interval_width",
    ),
    "tile-size": Ready(
        "Tile size: error and time",
        "Smaller tiles cost more and resolve more, until the size of the cells sets the limit.",
        {"grid.tile_size": "1000,700,500,350,250,175,125"},
        "seconds",
        second_score="error_mean_m",
    ),
    "path-loss-exponent": Ready(
        "γ: path-loss exponent",
        "The events stay as they are, and only the analyst's belief about the signal changes.",
        {"radio.path_loss_exponent": "2.5:5:11"},
        "error_mean_m",
        {"network.applies_to": "assumed"},
        "unexplained_share",
    ),
    "trajectory-threshold": Ready(
        "γ: trajectory threshold",
        "How close two tracks must be, in dispersions, to count as together.",
        {"duplicity.gamma": "0:2:11"},
        "duplicity_brier",
        {"duplicity.method": "trajectory"},
        "duplicity_auc",
    ),
    "activity-share": Ready(
        "γ: share that follows activity",
        "How much of a location area's counter is spread like its cells' activity, and not like their sizes.",
        {"density.gamma": "0:1:11"},
        "density_error",
        second_score="density_estimation_error",
    ),
}


def ready_study(name: str, settings: Settings | None = None) -> Study:
    """Return a ready-made study around these settings."""
    if name not in READY:
        raise InputError(f"There is no ready-made study {name!r}; choose {', '.join(READY)}.")
    ready = READY[name]
    return Study.of("sweep", ready.vary, (settings or Settings()).replace(ready.fixed), score=ready.score)
