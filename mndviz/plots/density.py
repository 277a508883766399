"""Density maps: side by side, through the iterations, and through time."""

from collections.abc import Sequence

import numpy as np
from bokeh.models import Range1d

from mndviz.pipeline.stages.density import DensityStages
from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart, spanning
from mndviz.plots.maps import Map
from mndviz.plots.timeline import TimeChart, Timeline, frame_times, time_axis
from mndviz.quality.density import total_variation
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
NO_TRUTH = "The truth is not known"
UNIT = "Phones per tile"
_SATURATED = 0.995  # a few spikes should not darken everything else
_DARKEST = 1e-4  # of the scale; a film would leave holes where there is less

Shown = tuple[str, Floats | None]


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
        """Show a title and a map (tiles,), or None, on each. Errors get a scale that diverges from 0."""
        grid, high = stages.source.maps.grid, brightest([values for _, values in shown])
        palette, unit = (style.DIVERGING, "Error (phones per tile)") if are_errors else (style.SEQUENTIAL, UNIT)
        changes: Changes = []
        for chart, (title, values) in zip(self.maps, shown, strict=True):
            image = np.full(grid.size, np.nan) if values is None else values
            changes += chart.outline(stages.source.regions) + chart.titled(title)
            changes += chart.raster(grid, image.reshape(grid.shape), -high if are_errors else 0, high)
            changes += [(chart.colours, {"palette": palette}), (chart.bar, {"title": unit})]
        return changes

    def film(self, stages: DensityStages, shown: Sequence[Shown], high: float) -> Changes:
        """Animate a title and maps (frames, tiles), or None, on each."""
        grid, changes = stages.source.maps.grid, Changes()
        for chart, (title, frames) in zip(self.maps, shown, strict=True):
            frames = np.zeros(grid.size) if frames is None else np.maximum(frames, _DARKEST * high)
            changes += chart.outline(stages.source.regions) + chart.titled(title)
            changes += chart.film(grid, frames.reshape(-1, *grid.shape), high)
        return changes


def truth_of(stages: DensityStages) -> Shown:
    """Return the true map with its title, or the reason that there is none."""
    return ("Truth", stages.reference.truth) if stages.reference else (NO_TRUTH, None)


def scored(stages: DensityStages, name: str, phones: Floats) -> Shown:
    """Return a map with its name, and its total variation error if that is known."""
    error = f": error {total_variation(phones, stages.reference.truth):.3f}" if stages.reference else ""
    return name + error, phones


class IterationCharts:
    """Maximum likelihood step by step. Its `player` runs over iterations, not over time."""

    def __init__(self) -> None:
        self.linked, self.player = LinkedMaps(2, animated=True), Timeline()
        self.player.slider.name = "iterations"
        self.gap = Chart("Certificate: the most still to gain", "Frame", "Log-lik.", y_axis_type="log")
        self.error = Chart("Total variation from the truth", "Frame", "Error")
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
        truth = truth_of(stages)
        changes = self.linked.film(stages, [truth, (NAMES["ml"], frames)], brightest([truth[1], frames[-1]]))
        gaps = np.maximum([step.certificate.gap for step in steps if step.certificate], 1e-6)  # the axis is logarithmic
        errors = np.array([total_variation(frame, known.truth) for frame in frames]) if known else None
        for (line, dot), y in zip(self._curves, (gaps, errors), strict=True):
            if y is None:
                changes += line.changes() + dot.changes()
            else:
                changes += line.changes(x=x, y=y) + dot.changes(x=x, y=y, first=x)
        return changes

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
        shown = [truth or (NO_TRUTH, None), (NAMES[stages.method.estimator], frames)]
        changes = self.linked.film(stages, shown, brightest([frames])) + self.counted.over(clock)
        totals = source.counters.in_cell.sum(axis=1), source.counters.in_area.sum(axis=1)
        for line, total in zip(self._lines, totals, strict=True):
            changes += line.changes(x=time_axis(clock)[0], y=total)
        return changes + spanning(self.counted.figure.y_range, 0, 1.05 * np.max(totals))


def brightest(maps: Sequence[Floats | None]) -> float:
    """Return the top of a colour scale for these maps."""
    sizes = np.abs(np.concatenate([[0], *(values.ravel() for values in maps if values is not None)]))
    return float(np.quantile(sizes[sizes > 0], _SATURATED)) if sizes.any() else 1.0
