import shutil

import pytest

from mndviz.formats.simulator.writer import simulate_to_folder
from tests.simulation.configuration import PATTERNS, configure


@pytest.fixture(scope="session")
def written(tmp_path_factory):
    """A small scenario with output. Do not change it."""
    root = tmp_path_factory.mktemp("written")
    changes = {"end_time": 100, "event_type": "cellIDTA", "movement_pattern": PATTERNS["home_work"]}
    simulate_to_folder(configure(root / "config", persons={"num_persons": 40}, **changes), root / "run")
    return root / "run"


@pytest.fixture
def run(written, tmp_path):
    """A copy of `written` without the per-antenna files, for a test to change."""
    return shutil.copytree(written, tmp_path / "run", ignore=shutil.ignore_patterns("Antenna[0-9]*"))
