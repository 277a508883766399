"""Finding the scenario that a user names."""

import os
from pathlib import Path

from mndviz.errors import InputError
from mndviz.formats.simulator.folder import read_folder
from mndviz.runtime.bundled import SCENARIOS, bundled_scenarios
from mndviz.scenario.scenario import Scenario


def load_scenario(source: str | os.PathLike[str]) -> Scenario:
    """Load a bundled scenario by name, or a scenario folder.

    Raises:
        InputError: if a file is missing or cannot be used.
    """
    path = Path(source)
    if str(source) in bundled_scenarios() and not (path / "simulation.xml").exists():
        path = SCENARIOS / path
    if not path.is_dir():
        raise InputError(f"{source}: not a folder or a bundled scenario ({', '.join(bundled_scenarios())}).")
    return read_folder(path, path.resolve().name)
