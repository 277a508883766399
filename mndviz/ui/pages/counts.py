"""The Counts and Population pages: the same views of detected individuals and of everyone."""

from typing import ClassVar

from mndviz.aggregation.summary import Estimates
from mndviz.errors import InputError
from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes
from mndviz.plots.intervals import IntervalCharts
from mndviz.runtime.arrays import Floats
from mndviz.ui.knobs import offering, picker
from mndviz.ui.markup import html_pane, paragraphs
from mndviz.ui.session import Session
from mndviz.ui.view import View, column, row

INTERVAL_SETTINGS = ("interval.kind", "interval.level", "aggregation.draws", "seed")


class Intervals(View):
    """Each region's estimate and credible interval, over time."""

    title = "Regions"
    what: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = IntervalCharts(self.what)
        self._region = picker(session, "Region")
        self._point = picker(session, "Point estimate", ["mean", "median", "mode"])
        self._notes = html_pane(margin=(4, 6))
        self.controls, self.charts = [self._region, self._point], plots.charts
        self.body = row(
            column(plots.map, self._notes, weights=(1, 0)),
            column(plots.regions, plots.history, weights=(3, 2)),
            weights=(4, 5),
        )

    def counts(self, result: Result) -> tuple[Estimates, Floats | None, list[str]]:
        """Return the estimates, the truth if known, and notes."""
        raise NotImplementedError

    def changes(self, result: Result) -> Changes:
        """Show the estimates."""
        estimates, true, notes = self.counts(result)
        region, offer = offering(self._region, result.scenario.regions.labels.astype(str).tolist())
        plots = self._plots.changes(
            result.scenario, estimates, true, result.settings.interval.level, region, self._point.value
        )
        return [*offer, *plots, (self._notes, {"object": paragraphs(notes)})]


class Detected(Intervals):
    """The individuals whom the network sees."""

    what = "Detected individuals"
    about = "People whom the network sees, with twins counted once."
    settings = INTERVAL_SETTINGS

    def counts(self, result: Result) -> tuple[Estimates, Floats | None, list[str]]:
        """Return the detected individuals."""
        known = result.stages.quality.known
        return result.stages.aggregation.detected, known.detected if known else None, []


class Population(Intervals):
    """Everyone, with a phone or not."""

    what = "Population"
    about = "Everyone, with a phone or not: detected individuals scaled up by the rates and the register."
    settings = ("inference.model", "inference.flows", "inference.register_variation", *INTERVAL_SETTINGS)

    def counts(self, result: Result) -> tuple[Estimates, Floats | None, list[str]]:
        """Return the population."""
        known, inference, register = result.stages.quality.known, result.stages.inference, result.scenario.register
        if register is None or inference.start is None or inference.population is None:
            raise InputError(
                "Without a register and rates (pop_reg.csv, pnt_rate.csv) the population cannot be estimated."
            )
        true = known.population if known else None
        notes = [f"Register and rates: {register.source}.", *inference.start.notes]
        return inference.population, true, notes + ["The true population is not known."] * (true is None)
