"""Counts by region with their credible intervals, against the truth."""

import numpy as np
from bokeh.models import FactorRange, Range1d

from mndviz.aggregation.summary import Estimates
from mndviz.formats.saved_results import SavedResults
from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart, listing_across, spanning
from mndviz.plots.maps import RegionMap
from mndviz.plots.timeline import TimeChart, frame_times, time_axis
from mndviz.runtime.arrays import Floats
from mndviz.scenario.scenario import Scenario
from mndviz.scenario.zones import ELSEWHERE


class IntervalCharts:
    """A map of the estimates, each region's interval at the timeline's time, and one region over time."""

    def __init__(self, what: str) -> None:
        self.map = RegionMap(f"{what} by region", "Persons")
        self.regions = Chart("", "Region", "Persons", x_range=FactorRange(), y_range=Range1d())
        self.regions.figure.xgrid.visible = False
        tooltips = {"Region": "@x", "Estimate": "@y{0,0.0}", "Interval": "@bottom{0,0.[0]} to @top{0,0.[0]}"}
        self._bars = self.regions.add(
            "vbar",
            "x bottom top | y",
            True,
            "credible interval",
            tooltips,
            width=0.45,
            color=style.ESTIMATE,
            fill_alpha=0.3,
            line_alpha=0.5,
        )
        self._points = self.regions.add("scatter", "x y", True, "estimate", size=9, color=style.ESTIMATE)
        self._truths = self.regions.add("scatter", "x y", True, "truth", marker="diamond", size=12, color=style.TRUTH)
        self.history = TimeChart("", "Persons")
        self._band = self.history.add("varea", "x y1 y2", color=style.ESTIMATE, alpha=0.25)
        self._line = self.history.add("line", "x y", color=style.ESTIMATE, line_width=2)
        self._true_line = self.history.add("step", "x y", color=style.TRUTH, line_width=2, mode="center")
        self.charts: list[Chart] = [self.map, self.regions, self.history]

    def changes(
        self,
        scenario: Scenario | SavedResults,
        estimates: Estimates,
        true: Floats | None,
        level: float,
        region: int = 0,
        point: str = "mean",
    ) -> Changes:
        """Show estimates, the `true` counts (times, regions) if known, and the history of one region."""
        clock, labels = scenario.clock, scenario.regions.labels.astype(str)
        frames, times = frame_times(clock), time_axis(clock)[0]
        estimate, lower, upper = (estimates.count(name) for name in (point, "lower", "upper"))
        listed = np.flatnonzero(labels != ELSEWHERE)  # it would dwarf the others
        shown = np.ix_(frames, listed)
        rows = {"x": np.tile(labels[listed], len(frames)), "first": np.arange(len(frames)).repeat(len(listed))}
        highest = max(
            float(np.nanmax(upper[:, listed], initial=0)), 0 if true is None else true[:, listed].max(initial=0)
        )
        return [
            *self.map.changes(scenario.regions, estimate[frames]),
            *listing_across(self.regions, labels[listed].tolist()),
            *self.regions.titled(f"{100 * level:g}% credible intervals"),
            *spanning(self.regions.figure.y_range, 0, 1.04 * float(highest)),
            *self._bars.changes(**rows, y=estimate[shown], bottom=lower[shown], top=upper[shown]),
            *self._points.changes(**rows, y=estimate[shown]),
            *self._truths.changes(**({} if true is None else rows | {"y": true[shown]})),
            *self.history.over(clock),
            *self.history.titled(f"Region {labels[region]} over time"),
            *self._band.changes(x=times, y1=lower[:, region], y2=upper[:, region]),
            *self._line.changes(x=times, y=estimate[:, region]),
            *self._true_line.changes(**({} if true is None else {"x": times, "y": true[:, region]})),
        ]
