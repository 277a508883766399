"""Plain charts that several pages use: matrices, histograms and grouped points."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from bokeh.models import FactorRange, LinearColorMapper
from bokeh.transform import dodge

from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart, listing_across
from mndviz.runtime.arrays import Floats

_MOST_LABELLED = 12
_ON_FAINT_CELLS = "#757d89"


class Matrix(Chart):
    """A table of numbers as coloured cells, the first row on top."""

    def __init__(self, title: str, x_label: str, y_label: str, palette: Sequence[str] = style.TINTS) -> None:
        super().__init__(title, x_label, y_label, x_range=FactorRange(), y_range=FactorRange())
        self.figure.grid.visible = False
        self._colours = LinearColorMapper(palette=palette, nan_color=(0, 0, 0, 0))
        tooltips = {y_label or "Row": "@y", x_label or "Column": "@x", "Value": "@detail"}
        fill = {"field": "value", "transform": self._colours}
        self._cells = self.add(
            "rect", "x y | value detail", tooltips=tooltips, width=0.96, height=0.96, fill_color=fill, line_color=None
        )
        self._numbers = self.add(
            "text", "x y text text_color", anchor="center", text_font_size="11px", text_font_style="bold"
        )

    def changes(
        self,
        labels: Sequence[str],
        values: Floats,
        low: float,
        high: float,
        details: Sequence[str] | None = None,
        is_labelled: bool = True,
    ) -> Changes:
        """Show square `values`. `details` replaces them in tooltips."""
        cells = {"x": np.tile(labels, len(labels)), "y": np.repeat(labels, len(labels))}
        flat = values.ravel().astype(float)
        is_written = (np.abs(flat) >= 0.5) & (is_labelled and len(labels) <= _MOST_LABELLED)
        numbers = {name: column[is_written] for name, column in cells.items()}
        colour = np.where(flat > 0.4 * high, "white", _ON_FAINT_CELLS)
        return [
            *listing_across(self, labels),
            (self.figure.y_range, {"factors": list(labels)[::-1]}),
            (self._colours, {"low": low, "high": max(high, low + 1e-9)}),
            *self._cells.changes(**cells, value=flat, detail=details or [f"{value:.2f}" for value in flat]),
            *self._numbers.changes(
                **numbers, text=[f"{value:.0f}" for value in flat[is_written]], text_color=colour[is_written]
            ),
        ]


class Histogram(Chart):
    """The distribution of an estimate as bars, with the truth's as an outline."""

    def __init__(self, y_label: str = "Devices", legend: bool = True) -> None:
        super().__init__("", "", y_label)
        self.figure.y_range.start = 0
        self._bars = self.add(
            "quad",
            "left right top",
            legend="estimate" * legend,
            bottom=0,
            fill_color=style.ESTIMATE,
            fill_alpha=0.75,
            line_color=None,
        )
        self._outline = self.add("step", "x y", legend="truth" * legend, mode="after", color=style.TRUTH, line_width=2)

    def changes(self, x_label: str, values: Floats, true: Floats | None = None) -> Changes:
        """Bin the finite values. The outer 1% join the end bins, so that outliers do not flatten the rest."""
        values, true = values[np.isfinite(values)], None if true is None else true[np.isfinite(true)]
        pooled = np.concatenate([values, [] if true is None else true])
        changes: Changes = [(self.figure.below[0], {"axis_label": x_label})]
        if not len(pooled):
            return changes + self._bars.changes() + self._outline.changes()
        low, high = np.quantile(pooled, [0.01, 0.99]).round(9)
        edges = np.histogram_bin_edges([low, high] if high > low else [0, 2 * low], 24)

        def counted(part: Floats) -> np.ndarray:
            return np.histogram(np.clip(part, edges[0], edges[-1]), edges)[0]

        changes += self._bars.changes(left=edges[:-1], right=edges[1:], top=counted(values))
        return changes + self._outline.changes(
            **({} if true is None else {"x": edges, "y": np.pad(counted(true), (0, 1), "edge")})
        )


class Ranges(Chart):
    """For each category, a point with a range for each of several named series, and the truth."""

    def __init__(self, title: str, x_label: str, y_label: str, names: Sequence[str]) -> None:
        super().__init__(title, x_label, y_label, x_range=FactorRange())
        self.figure.xgrid.visible = False
        self.figure.y_range.start = 0
        self._series = {}
        for index, (name, colour) in enumerate(zip(names, style.SERIES, strict=False)):
            x = dodge("group", 0.75 * ((index + 0.5) / len(names) - 0.5), range=self.figure.x_range)
            tooltips = {name: "@y{0,0.0}", "Range": "@y0{0,0.0} to @y1{0,0.0}"}
            points = self.add("scatter", "y | group y0 y1", legend=name, tooltips=tooltips, x=x, size=7, color=colour)
            self.figure.segment(x, "y0", x, "y1", source=points.shown, color=colour, line_width=2.5, alpha=0.7)
            self._series[name] = points
        self._truth = self.add(
            "rect", "x y", legend="truth", width=0.85, height=2, height_units="screen", color=style.TRUTH
        )

    def changes(
        self, groups: Sequence[str], series: Mapping[str, tuple[Any, Any, Any]], true: Floats | None = None
    ) -> Changes:
        """Show each series' point, lower end and upper end for each group."""
        changes = listing_across(self, groups)
        for name, layer in self._series.items():
            changes += layer.changes(
                **(dict(zip(("y", "y0", "y1"), series[name], strict=True), group=groups) if name in series else {})
            )
        return changes + self._truth.changes(**({} if true is None else {"x": groups, "y": true}))
