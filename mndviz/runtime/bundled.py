"""Where the files that ship with mndviz are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
SCENARIOS = _ROOT / "scenarios"
DEFAULT_SCENARIO = "town"


def bundled_scenarios() -> list[str]:
    """Return the names of the bundled scenarios, the default first."""
    names = (folder.name for folder in SCENARIOS.iterdir() if folder.is_dir())
    return sorted(names, key=lambda name: (name != DEFAULT_SCENARIO, name))
