"""The app for a finished results folder. It shows what the files hold, and computes nothing."""

from collections.abc import Sequence

import numpy as np
import panel as pn
import panel_material_ui as pmui

from mndviz.aggregation.summary import STATISTICS
from mndviz.formats.saved_results import SavedResults
from mndviz.formats.settings_file import settings_text
from mndviz.plots.chart import Changes, Chart, apply
from mndviz.plots.flows import FlowCharts
from mndviz.plots.intervals import IntervalCharts
from mndviz.plots.maps import Map
from mndviz.plots.timeline import Timeline, time_label
from mndviz.ui import frame
from mndviz.ui.layout import column, placing, row
from mndviz.ui.markup import html_pane, paragraphs, table

_TITLES = {"population": "Population", "detected": "Detected individuals"}
_ABOUT = "These are saved results. To try other settings, open the scenario itself."
_NO_DENSITY = "Every tile is withheld or empty. Run again with larger tiles to see the density."
_WITHHELD = "Withheld counts, flows and tiles are left blank."


class ResultsViewer:
    """One browser's view of saved results."""

    def __init__(self, results: SavedResults) -> None:
        self._results, clock = results, results.clock
        self._timeline, self._intervals, self._flows = Timeline(), IntervalCharts("Persons"), FlowCharts()
        self._density = Map("Density, averaged over time", "Phones per tile").with_hover("Phones")
        labels = results.regions.labels.tolist()
        self._table = _choice("Count", {title: name for name, title in _TITLES.items() if name in results.estimates})
        self._region = _choice("Region", labels)
        self._arrival = pmui.IntSlider(
            label="Step", start=1, end=max(clock.count - 1, 2), value=1, size="small", sizing_mode="stretch_width"
        )
        plots, flows = self._intervals, self._flows
        plots.regions.legend.items.pop()  # the truth is not saved
        self._pages = {
            "Regions": row(plots.map, column(plots.regions, plots.history, weights=(3, 2)), weights=(4, 5)),
            "Flows": row(flows.estimate, flows.map),
            "Density": row(self._density),
            "Run": self._account(),
        }
        self._tabs, self._player = frame.page_tabs(list(self._pages), "Regions"), frame.player(self._timeline)
        self._stage = pn.Column(sizing_mode="stretch_both", styles={"min-height": "0", "flex": "1 1 0"})
        about = [_ABOUT, *[_WITHHELD] * bool(results.summary.get("min_devices"))]
        counts = results.summary.get("inputs", {}).items()
        inputs = ", ".join(f"{count:,} {what.removesuffix('s') if count == 1 else what}" for what, count in counts)
        name = results.summary.get("scenario", "Results")
        headline = html_pane(paragraphs([f"{name}: {inputs}"]), css_classes=["headline"], margin=6)
        sidebar = pn.Column(html_pane(paragraphs(about), margin=10), self._table, self._region, self._arrival)
        self.page = frame.page(self._tabs, sidebar, [headline, self._stage, self._player])
        watched = (self._tabs, "active"), (self._table, "value"), (self._region, "value")
        for widget, parameter in (*watched, (self._arrival, "value_throttled")):
            widget.param.watch(self._show, parameter)
        pn.state.onload(self._show)

    @pn.io.unlocked()
    def _show(self, _: object = None) -> None:
        name = list(self._pages)[self._tabs.active]
        charts: Sequence[Chart] = self._intervals.charts if name == "Regions" else ()
        draw = {"Regions": self._of_regions, "Flows": self._of_flows, "Density": self._of_density}.get(name, list)
        apply(
            [
                *draw(),
                *placing(self._pages[name], self._stage),
                (self._table, {"visible": name in ("Regions", "Flows")}),
                (self._region, {"visible": name == "Regions"}),
                (self._arrival, {"visible": name == "Flows" and self._results.clock.count > 2}),
                (self._player, {"visible": bool(charts)}),
                *self._timeline.changes(self._results.clock, charts),
            ]
        )

    def _of_regions(self) -> Changes:
        results, name = self._results, self._table.value
        level, region = results.settings.interval.level, self._region.options.index(self._region.value)
        changes = self._intervals.changes(results, results.estimates[name], None, level, region)
        return changes + self._intervals.map.titled(f"{_TITLES[name]} by region")

    def _of_flows(self) -> Changes:
        results, arrival = self._results, self._arrival.value
        estimates, clock, size = results.estimates[self._table.value], results.clock, len(results.regions)
        # Under disclosure control, a flow without a row may have been withheld.
        absent = np.nan if results.summary.get("min_devices") else 0.0
        matrix, rows = np.full((size, size, len(STATISTICS)), absent), estimates.routes[:, 0] == arrival
        matrix[tuple(estimates.routes[rows, 1:].T)] = estimates.flows[rows]
        period = " to ".join(time_label(clock, int(time)) for time in clock.times[arrival - 1 : arrival + 1])
        changes = self._flows.changes(results.regions, matrix, None)
        return changes + self._flows.estimate.titled(f"Persons, {period}")

    def _of_density(self) -> Changes:
        results = self._results
        phones = np.where(results.density > 0, results.density, np.nan)
        changes = self._density.outline(results.regions) + self._density.raster(results.grid, phones)
        return changes + (self._density.titled(_NO_DENSITY) if np.isnan(phones).all() else [])

    def _account(self) -> pn.Row:
        summary = self._results.summary
        parts = {"scores": "Scores", "diagnostics": "Diagnostics", "timings": "Seconds"}
        figures = "".join(table(title, (), summary[key].items()) for key, title in parts.items() if summary.get(key))
        scrolling = {"sizing_mode": "stretch_both", "styles": {"overflow": "auto"}, "margin": 10}
        return row(
            html_pane(figures, **scrolling),
            html_pane(paragraphs(summary.get("notes", ())), **scrolling),
            pn.pane.Str(settings_text(self._results.settings), **scrolling),
        )


def _choice(label: str, options: dict[str, str] | list[str]) -> pmui.Select:
    return pmui.Select(label=label, options=options, size="small", sizing_mode="stretch_width")
