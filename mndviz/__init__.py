"""Population estimates from mobile network data.

>>> scenario = mndviz.load_scenario("town")
>>> mndviz.run(scenario, mndviz.Settings.preset("published")).population
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mndviz.errors import InputError
    from mndviz.formats.loading import load_scenario
    from mndviz.pipeline.density import run_density
    from mndviz.pipeline.result import Result, run
    from mndviz.settings import Settings

__all__ = ["InputError", "Result", "Settings", "load_scenario", "run", "run_density"]

_HOMES = {
    "InputError": "errors",
    "Result": "pipeline.result",
    "Settings": "settings",
    "load_scenario": "formats.loading",
    "run": "pipeline.result",
    "run_density": "pipeline.density",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `mndviz --help` does not wait for numba and pandas."""
    if name not in _HOMES:
        raise AttributeError(f"module 'mndviz' has no attribute {name!r}")
    return getattr(import_module(f"mndviz.{_HOMES[name]}"), name)
