"""Laying charts and panes out, and putting a layout on show."""

from collections.abc import Sequence
from typing import Any

import panel as pn
from bokeh.models import DataRange1d, Plot, ScaleBar, UIElement

from mndviz.plots.chart import Changes, Chart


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
