"""The room for a study's charts, which are made anew as its runs finish."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Any

import panel as pn
from bokeh.models import ColumnDataSource

from mndviz.experiments import Findings
from mndviz.plots.chart import Changes
from mndviz.ui.layout import row

Drawing = Callable[[], Any]


@dataclass(frozen=True)
class Shown:
    """What the charts are to show. `marked` is the run that has the app's settings, and `plots` draws them."""

    plots: Any
    findings: Findings
    scores: list[str]
    region: str | None
    marked: int | None

    def of_score(self, draw: Callable[..., Any], *more: Any, which: int = 0) -> Drawing:
        """Return the drawing of one of the scores."""
        return partial(draw, self.findings, self.scores[which], *more)

    def intervals(self) -> list[Drawing]:
        """Return the drawing of the region's intervals, if the study records regions."""
        return [] if self.region is None else [partial(self.plots.region_intervals, self.findings, self.region)]


class StudyCharts:
    """`rows` of charts, with room for so many in each. `on_click` is given the findings and the run clicked on."""

    def __init__(self, sizes: Sequence[int], on_click: Callable[[Findings, int], None]) -> None:
        self._slots = [[pn.pane.Bokeh(sizing_mode="stretch_both", margin=(2, 6)) for _ in range(n)] for n in sizes]
        self._on_click, self.rows = on_click, [row(*slots) for slots in self._slots]

    def changes(self, shown: Shown, by_row: list[list[Drawing]]) -> Changes:
        """Make the charts. A row without any is hidden."""
        changes: Changes = []
        for holder, slots, drawings in zip(self.rows, self._slots, by_row, strict=True):
            figures = [self._clickable(shown.plots.bokeh_figure(draw), shown.findings) for draw in drawings]
            changes.append((holder, {"visible": bool(figures)}))
            for slot, figure in zip_longest(slots, figures):
                changes.append((slot, {"object": figure, "visible": figure is not None}))
        return changes

    def _clickable(self, figure: Any, findings: Findings) -> Any:
        """Only clicks on runs need reach the server."""
        sources = [source for source in figure.select(ColumnDataSource) if "run" in source.data]
        for model in figure.references() - {source.selected for source in sources}:
            model.syncable = False
        for source in sources:
            source.selected.on_change("indices", partial(self._on_selection, findings, list(source.data["run"])))
        return figure

    def _on_selection(self, findings: Findings, runs: list[int], _: str, old: list[int], new: list[int]) -> None:
        if new:
            self._on_click(findings, int(runs[new[0]]))
