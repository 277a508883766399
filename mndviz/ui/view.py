"""One screenful of a page, and helpers to lay it out."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import panel as pn
from bokeh.models import DataRange1d, Plot, ScaleBar, UIElement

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


class Slot(pn.Column):
    """Room for one of several named layouts. The browser gets only the one on show."""

    def __init__(self, **layouts: Any) -> None:
        super().__init__(sizing_mode="stretch_both")
        self._layouts = layouts

    def showing(self, name: str) -> Changes:
        """Return the changes that put a layout on show."""
        return placing(self._layouts[name], self)


def placing(layout: Any, holder: pn.Column) -> Changes:
    """Return the changes that make a layout all that a column holds."""
    return [] if holder.objects == [layout] else [*_with_new_ranges(layout), (holder, {"objects": [layout]})]


def zoomed_for(scenario_name: str, layout: Any) -> Changes:
    """Tag the layout's maps with the scenario. One that had another gives up the user's zoom."""
    return [(figure, {"tags": [scenario_name]}) for figure in _figures_in(layout)]


def _figures_in(layout: Any) -> list[Plot]:
    return [pane.object for pane in layout.select(pn.pane.Bokeh) if isinstance(pane.object, Plot)]


def _with_new_ranges(layout: Any) -> Changes:
    """Give the layout's charts new automatic ranges, shared as before.

    In the browser a range keeps, and would go on showing, the extent that its chart had when it left the page.
    """
    figures = _figures_in(layout)
    users = [(figure, name) for figure in figures for name in ("x_range", "y_range")]
    users += [(bar, "range") for figure in figures for bar in figure.center if isinstance(bar, ScaleBar)]
    new = {old: old.clone() for old in {getattr(*user) for user in users} if isinstance(old, DataRange1d)}
    return [(model, {name: new[old]}) for model, name in users if (old := getattr(model, name)) in new]


def row(*parts: Any, weights: Sequence[float] = ()) -> pn.Row:
    """Lay charts and panes side by side, in these proportions. A weight of 0 keeps a part's own size."""
    return pn.Row(*_weighted(parts, weights, "min-width"), sizing_mode="stretch_both")


def column(*parts: Any, weights: Sequence[float] = ()) -> pn.Column:
    """Lay charts and panes one under another, in these proportions."""
    return pn.Column(*_weighted(parts, weights, "min-height"), sizing_mode="stretch_both")


def _weighted(parts: Sequence[Any], weights: Sequence[float], least: str) -> list[Any]:
    panes = []
    for part, weight in zip(parts, weights or [1] * len(parts), strict=True):
        model = part.figure if isinstance(part, Chart) else part
        if isinstance(part, Chart):
            # Otherwise every pan, zoom and change of theme is echoed to the server.
            for piece in model.references() - part.synced:
                piece.syncable = False
        pane = (
            pn.pane.Bokeh(model, sizing_mode=model.sizing_mode, margin=(2, 6))
            if isinstance(model, UIElement)
            else model
        )
        if weight:
            pane.styles = {**pane.styles, "flex": f"{weight} 1 0", least: "0"}
        panes.append(pane)
    return panes
