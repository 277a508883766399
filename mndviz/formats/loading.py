"""Finding the scenario that a user names."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mndviz.errors import InputError
from mndviz.formats.archive import unpacked
from mndviz.formats.counter_tables import holds_counters, read_counter_tables
from mndviz.formats.simulator.folder import read_folder
from mndviz.formats.table import TABLE_SUFFIXES, find_table
from mndviz.formats.tables.areas import check_self_contained
from mndviz.formats.tables.folder import holds_tables, read_lone_plan, read_table_scenario
from mndviz.formats.tables.layouts import EVENTS
from mndviz.runtime.bundled import SCENARIOS, bundled_scenarios
from mndviz.scenario.counter_tables import CounterTables
from mndviz.scenario.scenario import Scenario


def load_scenario(source: str | os.PathLike[str], seed: int | None = None) -> Scenario:
    """Load a bundled scenario by name, a folder from the simulator or of tables, a zip of either, or a cell plan.

    A scenario without output/ is simulated, with `seed` in place of its own if given.

    Raises:
        InputError: if a file is missing or cannot be used.
    """
    if Path(source).suffix.lower() in TABLE_SUFFIXES and os.path.isfile(source):  # noqa: PTH113
        return read_lone_plan(Path(source))
    with scenario_folder(source) as (folder, name):
        return read_scenario(folder, name, seed)


def read_scenario(folder: Path, name: str, seed: int | None = None) -> Scenario:
    """Read a folder of either kind. Only a simulator folder has a use for the `seed`."""
    return read_table_scenario(folder, name) if holds_tables(folder) else read_folder(folder, name, seed)


def read_source(folder: Path, name: str) -> Scenario | CounterTables:
    """Read a folder of counters if it has no events, and else a scenario."""
    has_only_counters = holds_counters(folder) and not find_table(folder, *EVENTS.stems)
    return read_counter_tables(folder, name) if has_only_counters else read_scenario(folder, name)


def load_scenario_bytes(data: bytes, name: str) -> Scenario:
    """Load an uploaded zip, whose file name is `name`."""
    with unpacked(io.BytesIO(data), name) as folder:
        check_self_contained(folder)
        return read_scenario(folder, Path(name).stem)


@contextmanager
def scenario_folder(source: str | os.PathLike[str]) -> Iterator[tuple[Path, str]]:
    """Yield the folder that holds a scenario's files, and the scenario's name."""
    path = Path(source)
    if str(source) in bundled_scenarios() and not (path / "simulation.xml").exists():
        path = SCENARIOS / path
    # Unlike Path's methods, these do not raise for a name that is too long or out of reach.
    if os.path.isdir(path):  # noqa: PTH112
        yield path, path.resolve().name
    elif os.path.isfile(path):  # noqa: PTH113
        with unpacked(path, str(source)) as folder:
            yield folder, path.stem
    else:
        raise InputError(f"{source}: not a folder, a zip or a bundled scenario ({', '.join(bundled_scenarios())}).")
