"""The Duplicity page."""

from collections.abc import Iterator

from mndviz.pipeline.result import Result
from mndviz.pipeline.windows import growing_windows
from mndviz.plots.chart import Changes
from mndviz.plots.roc import RocCharts
from mndviz.ui.session import Session
from mndviz.ui.view import View, column, row


class Roc(View):
    """How well twins are found as events accumulate."""

    title = "ROC"
    about = "Which devices share an owner? Press Play: the curve sharpens as the observation window grows."
    settings = ("duplicity.method", "duplicity.second_phone_share", "duplicity.candidates")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = RocCharts()
        self.charts = plots.charts
        self.body = row(
            plots.roc, column(plots.threshold, plots.table, plots.histogram, weights=(0, 0, 1)), weights=(4, 3)
        )

    def updates(self, result: Result) -> Iterator[Changes]:
        """Show the final curve at once, then the shorter windows, which are runs of their own."""
        stages, clock = result.stages, result.scenario.clock
        has_twin = stages.quality.known.has_twin if stages.quality.known else None
        yield self._plots.changes(clock, {clock.count - 1: stages.duplicity.devices.probability}, has_twin)
        windows = {}
        for end, probability in growing_windows(stages):
            windows[end] = probability
            yield []  # lets a newer request take over
        yield self._plots.changes(clock, windows, has_twin)
