"""The Counts page, whose views of detected individuals the Population page repeats for everyone."""

from typing import ClassVar

import numpy as np
import panel_material_ui as pmui
from bokeh.models import CustomJSTickFormatter

from mndviz.aggregation.summary import Estimates
from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes
from mndviz.plots.flows import FlowCharts
from mndviz.plots.inference import Distribution
from mndviz.plots.intervals import IntervalCharts
from mndviz.plots.maps import Map, brightest
from mndviz.plots.timeline import frame_labels, frame_times
from mndviz.runtime.arrays import Floats
from mndviz.ui.layout import column, row
from mndviz.ui.markup import html_pane, paragraphs
from mndviz.ui.pickers import RegionPicker
from mndviz.ui.session import Session
from mndviz.ui.view import NothingToShowError, View
from mndviz.ui.widgets import SLIDER_LOOK, picker

INTERVAL_SETTINGS = ("interval.kind", "interval.level")
NO_REGISTER = (
    "The population can be estimated only with a register and penetration rates. Add pop_reg.csv and pnt_rate.csv "
    "to the scenario. Until then, the Counts page shows the people whom the network sees."
)


class CountView(View):
    """A view of detected individuals or, with `is_population`, of everyone."""

    is_population: ClassVar[bool] = False
    settings: ClassVar[tuple[str, ...]] = (
        "aggregation.weights",
        *INTERVAL_SETTINGS,
        "aggregation.draws",
        "aggregation.draws_per_path",
        "aggregation.shared_error",
        "seed",
    )

    def counts(self, result: Result) -> tuple[Estimates, Floats | None]:
        """Return the estimates, and the true counts (times, regions) if known."""
        stages, known = result.stages, result.stages.quality.known
        if not self.is_population:
            return stages.aggregation.detected, known.detected if known else None
        if stages.inference.population is None:
            raise NothingToShowError(NO_REGISTER)
        return stages.inference.population, known.population if known else None


class Regions(CountView):
    """Each region's estimate and credible interval, over time."""

    title = "Regions"
    about = "People whom the network sees, with twins counted once."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = IntervalCharts("Population" if self.is_population else "Detected individuals")
        self._region, self._point = RegionPicker(session), picker(session, "Point estimate", ["mean", "median", "mode"])
        self._notes = html_pane(margin=(4, 6))
        self.controls, self.charts = [self._region.widget, self._point], plots.charts
        self.body = row(
            column(plots.map, self._notes, weights=(1, 0)),
            column(plots.regions, plots.history, weights=(3, 2)),
            weights=(4, 5),
        )

    def changes(self, result: Result) -> Changes:
        """Show the estimates."""
        (estimates, true), (region, offer), stages = self.counts(result), self._region.choose(result), result.stages
        plots = self._plots.changes(
            result.scenario, estimates, true, result.settings.interval.level, region, self._point.value
        )
        notes = [*stages.filtering.selection.notes]
        if self.is_population and result.scenario.register and stages.inference.start:
            notes += [f"Register and rates: {result.scenario.register.source}.", *stages.inference.start.notes]
        return [
            *offer,
            *plots,
            (self._notes, {"object": paragraphs(notes)}),
        ]


class Distributions(CountView):
    """One region's whole distribution against the truth."""

    title = "Distribution"
    about = "Every count is a distribution. Press Play to see it change."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chart, self._region = Distribution(), RegionPicker(session)
        self.controls, self.charts, self.body = [self._region.widget], [self._chart], row(self._chart)

    def changes(self, result: Result) -> Changes:
        """Show the chosen region."""
        region, offer = self._region.choose(result)
        title = self._chart.titled(
            f"Region {result.scenario.regions.labels[region]}: faint bars lie outside the interval"
        )
        return offer + title + self._chart.changes(result.scenario.clock, *self.counts(result), region)


class Flows(CountView):
    """The origin-destination matrix between any two times."""

    title = "Flows"
    about = "Where the same people are at two times. Moves are surest over periods in which people cross a tile."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = FlowCharts()
        self._period = pmui.IntRangeSlider(
            label="Period", start=0, end=1, value=(0, 1), size="small", sizing_mode="stretch_width", sx=SLIDER_LOOK
        )
        session.when_changed(self._period, parameter="value_throttled")
        self.controls = [self._period]
        self.body = row(column(plots.estimate, plots.truth), plots.map, weights=(4, 5))

    def changes(self, result: Result) -> Changes:
        """Show the flows over the chosen period: at first, the whole run."""
        stages, clock, known = result.stages, result.scenario.clock, result.stages.quality.known
        true, frames = self.counts(result)[1], frame_times(clock)
        if len(result.scenario.regions) == 1:
            raise NothingToShowError(
                "Flows run between regions, and there is only one. Add some on Counts > Draw regions."
            )
        labels = frame_labels(clock)
        is_new_clock = labels != getattr(self._period.format, "args", {}).get("labels")
        ends = (0, len(frames) - 1) if is_new_clock else self._period.value
        first, second = frames[np.minimum(ends, len(frames) - 1)].tolist()
        flows = (stages.inference if self.is_population else stages.aggregation).origin_destination(first, second)
        assert flows is not None  # `counts` has checked for a register
        true_flows = (
            None if known is None or true is None else known.origin_destination(first, second, not self.is_population)
        )
        changes = self._plots.changes(result.scenario.regions, flows, true_flows)
        if is_new_clock:
            reading = CustomJSTickFormatter(args={"labels": labels}, code="return labels[tick] ?? labels[0]")
            changes.append((self._period, {"end": max(ends[1], 1), "value": ends, "format": reading}))
        return changes


class Tiles(View):
    """Detected individuals per tile, and how uncertain each count is."""

    title = "Tiles"
    about = "A tile's count is about as uncertain as it is large. That is why results are given by region."
    settings = ("aggregation.weights",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._mean = Map("Expected count", "Individuals per tile", animated=True).with_hover("Mean")
        self._sd = Map("Standard deviation", "Individuals per tile", animated=True, like=self._mean).with_hover("SD")
        self.charts, self.body = [self._mean, self._sd], row(self._mean, self._sd)

    def changes(self, result: Result) -> Changes:
        """Show both maps on one scale."""
        tiles, grid = result.stages.aggregation.tiles(frame_times(result.scenario.clock)), result.stages.radio.grid
        high = brightest(tiles.mean, tiles.sd)
        maps = (self._mean, tiles.mean), (self._sd, tiles.sd)
        return [
            change
            for chart, values in maps
            for change in chart.outline(result.scenario.regions) + chart.film(grid, values, high)
        ]
