"""One screenful of a page."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from mndviz.errors import InputError
from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes, Chart
from mndviz.scenario.counter_tables import CounterTables
from mndviz.settings import Settings
from mndviz.ui.catalogue import Source
from mndviz.ui.session import Session


class NothingToShowError(InputError):
    """The scenario lacks what a view needs. Nothing is wrong, so the message takes the charts' place."""


class View:
    """Built when first opened, and updated only while it is open.

    A subclass sets `body`, and may set `controls`, which go above the knobs for its `settings`, and
    `charts`, whose animations the timeline then drives. `about` tells the user what they are looking at.
    """

    title: ClassVar[str]
    about: ClassVar[str] = ""
    settings: ClassVar[tuple[str, ...]] = ()
    every_setting_is_in_use: ClassVar[bool] = False  # as in a view that runs all models; else idle knobs are hidden

    def __init__(self, session: Session) -> None:
        self.session = session
        self.body: Any = None
        self.controls: list[Any] = []
        self.charts: Sequence[Chart] = ()

    def changes(self, result: Result) -> Changes:
        """Return the changes that show a result. It runs on a worker thread, so it must change no widget itself."""
        raise NotImplementedError

    def updates(self, result: Result) -> Iterator[Changes]:
        """Yield changes as they become ready. Override this instead where the work is long."""
        yield self.changes(result)

    def without_events(self, source: Source, settings: Settings) -> Iterator[Changes]:
        """Do the same for counters, or for a cell plan alone. Most views have nothing to show of those."""
        if isinstance(source, CounterTables):
            raise NothingToShowError(f"{source.name} has counters but no events. The Density page shows its map.")
        raise NothingToShowError(f"{source.name} has cells but no events. Upload them together on the Data page.")
