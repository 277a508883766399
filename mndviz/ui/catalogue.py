"""The scenarios that a server offers to everyone. Each is loaded once, when first chosen."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from mndviz.formats.loading import load_scenario, read_source, scenario_folder
from mndviz.formats.table import TABLE_SUFFIXES
from mndviz.runtime.bundled import bundled_scenarios
from mndviz.scenario.counter_tables import CounterTables
from mndviz.scenario.scenario import Scenario

type Source = Scenario | CounterTables

_loading = threading.Lock()


class Catalogue:
    """The scenarios named on the command line, then the bundled ones. A browser can choose only among these."""

    def __init__(self, sources: Sequence[str] = ()) -> None:
        self._sources: dict[str, str] = {}
        for source in sources:
            self._sources[unused_name(_load(source).name, self.names)] = source
        for name in bundled_scenarios():
            if name not in sources:
                self._sources[unused_name(name, self.names)] = name

    @property
    def names(self) -> list[str]:
        """The names to choose from."""
        return list(self._sources)

    def source_of(self, name: str) -> str | None:
        """Return the bundled name, folder or zip behind one of `names`."""
        return self._sources.get(name)

    def load(self, name: str) -> Source:
        """Return a scenario: the same object for everyone, so that all share cached results."""
        with _loading:
            return _load(self._sources[name])


def unused_name(name: str, taken: Sequence[str]) -> str:
    """Return `name`, numbered if need be."""
    candidates = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def runnable(source: Source) -> Scenario | None:
    """Return the source if the whole pipeline can run on it, as it cannot on counters or on a cell plan alone."""
    return source if isinstance(source, Scenario) and (len(source.events) or source.is_simulated) else None


def is_real(source: Source) -> bool:
    """Say whether a source is about real people."""
    return isinstance(source, CounterTables) or not source.is_simulated


@cache
def _load(source: str) -> Source:
    if Path(source).suffix.lower() in TABLE_SUFFIXES:
        return load_scenario(source)
    with scenario_folder(source) as (folder, name):
        return read_source(folder, name)
