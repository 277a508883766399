"""Density maps: side by side, through the iterations, and through time."""

from collections.abc import Sequence

import numpy as np
from bokeh.models import Range1d

from mndviz.density.estimate import Density
from mndviz.pipeline.stages.density import DensityStages
from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart, spanning
from mndviz.plots.maps import Map, brightest
from mndviz.plots.timeline import TimeChart, Timeline, frame_times, time_axis
from mndviz.quality.density import total_variation
from mndviz.quality.density_checks import misfit
from mndviz.runtime.arrays import Floats
from mndviz.scenario.clock import Clock

NAMES = {
    "ml": "Maximum likelihood",
    "data_first": "Data first",
    "simple_bayes": "Simple Bayes",
    "voronoi": "Voronoi by mast",
    "voronoi_centroid": "Voronoi by centroid",
    "oracle": "Oracle",
}
UNIT = "Phones per tile"
_DARKEST = 1e-4  # of the scale; a film would leave holes where there is less

Shown = tuple[str, Floats]


class LinkedMaps:
    """Maps that zoom together and share one colour scale. `bare` ones are compact, with one bar in `key`."""

    def __init__(self, count: int, bare: bool = False, animated: bool = False) -> None:
        self.maps: list[Map] = []
        for _ in range(count):
            like = self.maps[0] if self.maps else None
            self.maps.append(
                Map("", "" if bare else UNIT, animated, like, style.SEQUENTIAL, compact=bare).with_hover("Phones")
            )
        if bare:
            self.key = Chart("", "", "", sizing_mode="stretch_width", height=72, min_height=None)
            self.key.add("line", "x y")  # Bokeh warns of a figure without any
            self.key.figure.axis.visible = self.key.figure.grid.visible = False
            self.key.figure.outline_line_width = 0
            first = self.maps[0]
            first.figure.below.remove(first.bar)
            first.bar.visible = True
            self.key.figure.add_layout(first.bar, "above")

    def changes(self, stages: DensityStages, shown: Sequence[Shown], are_errors: bool = False) -> Changes:
        """Show a title and a map (tiles,) on each. Errors get a scale that diverges from 0."""
        grid, high = stages.source.maps.grid, brightest(*(values for _, values in shown))
        palette, unit = (style.DIVERGING, "Error (phones per tile)") if are_errors else (style.SEQUENTIAL, UNIT)
        changes: Changes = []
        for chart, (title, values) in zip(self.maps, shown, strict=True):
            changes += chart.outline(stages.source.regions) + chart.titled(title)
            changes += chart.raster(grid, values.reshape(grid.shape), -high if are_errors else 0, high)
            changes += [(chart.colours, {"palette": palette}), (chart.bar, {"title": unit})]
        return changes

    def film(self, stages: DensityStages, shown: Sequence[Shown], high: float) -> Changes:
        """Animate a title and maps (frames, tiles) on each."""
        grid, changes = stages.source.maps.grid, Changes()
        for chart, (title, frames) in zip(self.maps, shown, strict=True):
            changes += chart.outline(stages.source.regions) + chart.titled(title)
            changes += chart.film(grid, np.maximum(frames, _DARKEST * high).reshape(-1, *grid.shape), high)
        return changes


def benchmark_of(stages: DensityStages) -> tuple[str, Floats]:
    """Return the map to set an estimate beside, with its title: the truth, or else the usual baseline."""
    if stages.reference:
        return f"Truth in {stages.source.name}", stages.reference.truth
    return scored(stages, f"Baseline, {NAMES['voronoi']}", stages.varied(estimator="voronoi"))


def scored(stages: DensityStages, name: str, density: Density) -> tuple[str, Floats]:
    """Return a map under its name, with its total variation error or, without truth, its misfit to the counters."""
    if stages.reference:
        return f"{name}: error {total_variation(density.phones, stages.reference.truth):.3f}", density.phones
    return f"{name}: misfit {misfit(stages.sections, density):.3f}", density.phones


class IterationCharts:
    """Maximum likelihood step by step. Its `player` runs over iterations, not over time."""

    def __init__(self) -> None:
        self.linked, self.player = LinkedMaps(2, animated=True), Timeline()
        self.player.slider.name = "iterations"
        self.gap = Chart("Certificate: the most still to gain", "Frame", "Log-lik.", y_axis_type="log")
        self.error = Chart("", "Frame", "Share")
        self.error.figure.y_range.start = 0
        self.gap.figure.yaxis.ticker.desired_num_ticks = self.error.figure.yaxis.ticker.desired_num_ticks = 3
        self._curves = [
            (
                chart.add("line", "x y", color=style.ESTIMATE, line_width=2),
                chart.add("scatter", "x y", animated=True, size=10, fill_color=style.ANTENNA, line_color="white"),
            )
            for chart in (self.gap, self.error)
        ]

    def changes(self, stages: DensityStages) -> Changes:
        """Show the iterations."""
        steps = [step for _, step in stages.iterates]
        frames, x, known = np.array([step.phones for step in steps]), np.arange(len(steps)), stages.reference
        other = benchmark_of(stages)
        changes = self.linked.film(stages, [other, (NAMES["ml"], frames)], brightest(other[1], frames[-1]))
        gaps = np.maximum([step.certificate.gap for step in steps if step.certificate], 1e-6)  # the axis is logarithmic
        errors = np.array([total_variation(frame, known.truth if known else frames[-1]) for frame in frames])
        for (line, dot), y in zip(self._curves, (gaps, errors), strict=True):
            changes += line.changes(x=x, y=y) + dot.changes(x=x, y=y, first=x)
        return changes + self.error.titled(f"Total variation from the {'truth' if known else 'last map'}")

    def playing(self, stages: DensityStages) -> Changes:
        """Make the player drive the charts. The browser must have them already, or it shows no frame."""
        labels, charts = [label for label, _ in stages.iterates], [*self.linked.maps, self.gap, self.error]
        *driving, (slider, values) = self.player.changes(Clock(0, 1, len(labels)), charts)
        return [*driving, (slider, values | {"tags": [labels, *values["tags"][1:]]})]


class TimeCharts:
    """The map at each time, and how many phones are counted by cell and by area."""

    def __init__(self) -> None:
        self.linked = LinkedMaps(2, animated=True)
        self.counted = TimeChart("Phones in the counters", "Phones", y_range=Range1d())
        self.counted.figure.yaxis.ticker.desired_num_ticks = 3
        self._lines = [
            self.counted.add("line", "x y", legend=name, color=colour, line_width=2)
            for name, colour in zip(("by cell", "by location area only"), style.SERIES, strict=False)
        ]
        self.charts: list[Chart] = [*self.linked.maps, self.counted]

    def changes(self, stages: DensityStages, clock: Clock) -> Changes:
        """Show an event scenario."""
        instants, source = frame_times(clock), stages.source
        frames = stages.through_time(instants)
        truth = ("Truth", source.truth.phones[instants].astype(np.float32).toarray()) if source.truth else None
        shown = [truth or ("Mean over time", frames.mean(axis=0)), (NAMES[stages.method.estimator], frames)]
        changes = self.linked.film(stages, shown, brightest(frames)) + self.counted.over(clock)
        totals = source.counters.in_cell.sum(axis=1), source.counters.in_area.sum(axis=1)
        for line, total in zip(self._lines, totals, strict=True):
            changes += line.changes(x=time_axis(clock)[0], y=total)
        return changes + spanning(self.counted.figure.y_range, 0, 1.05 * np.max(totals))
