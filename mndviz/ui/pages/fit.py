"""The Network page's view for fitting antenna parameters to the events."""

from collections.abc import Iterator

import numpy as np
from bokeh.models import Range1d

from mndviz.geolocation.network_fit import NetworkFit, Profile
from mndviz.pipeline.result import Result
from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart, spanning
from mndviz.runtime.arrays import Floats
from mndviz.ui.layout import column, row
from mndviz.ui.markup import html_pane, paragraphs
from mndviz.ui.session import Session
from mndviz.ui.view import NothingToShowError, View
from mndviz.ui.widgets import button

_IRREGULAR = (
    "This fit needs events at regular times, which this log lacks. To try other values, sweep the path-loss exponent "
    "or the mast height on Sensitivity > Sweep, against the location error or the share of events unexplained."
)


class Fit(View):
    """Likelihood profiles of the common height and path loss, with a button that takes the best."""

    title = "Fit to the events"
    about = "Which common mast height and path loss make the events most likely? This needs no truth."
    settings = ("radio.height_of",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        labels = "Mast height (m)", "Path-loss exponent"
        self._charts = [Chart("", label, "Log-likelihood, against the plan", y_range=Range1d()) for label in labels]
        self._lines = [chart.add("line", "x y", color=style.ESTIMATE, line_width=2) for chart in self._charts]
        for chart, line in zip(self._charts, self._lines, strict=True):
            chart.figure.scatter("x", "y", source=line.shown, size=7, color=style.ESTIMATE)
            chart.figure.hspan(0, line_color=style.NEUTRAL, line_dash="dotted")
        self._found: NetworkFit | None = None
        self._use = button("Use the fitted values", self._take, variant="contained", margin=(9, 10), disabled=True)
        self._text = html_pane(margin=(4, 10))
        self.controls = [self._use]
        self._row = row(*self._charts)
        self.body = column(self._text, self._row, weights=(0, 1))

    def updates(self, result: Result) -> Iterator[Changes]:
        """Say that the search is on, which takes a few seconds, and then show it."""
        if result.scenario.is_irregular:
            raise NothingToShowError(_IRREGULAR)
        searching = paragraphs(["Trying heights and exponents. This takes a few seconds…"], "vacant")
        yield [(self._text, {"object": searching}), (self._use, {"disabled": True}), (self._row, {"visible": False})]
        self._found = found = result.stages.radio.network_fit
        changes: Changes = [
            (self._text, {"object": paragraphs([_verdict(found)])}),
            (self._use, {"disabled": result.settings.replace(found.changes) == result.settings}),
            (self._row, {"visible": True}),
        ]
        reach = max(found.gain, 20)
        for chart, line, profile in zip(self._charts, self._lines, (found.heights, found.exponents), strict=True):
            changes += line.changes(**_near_the_top(profile, -3 * reach))
            changes += spanning(chart.figure.y_range, -3 * reach, 1.2 * reach)
        yield changes

    def _take(self) -> None:
        if self._found is not None:
            self.session.change(self._found.changes)


def _near_the_top(profile: Profile, floor: float) -> dict[str, Floats]:
    """Leave out the values far below the chart, which would squeeze the rest into a sliver."""
    above = np.flatnonzero(profile.log_likelihoods >= np.minimum(floor, profile.log_likelihoods.max()))
    shown = slice(max(above[0] - 1, 0), above[-1] + 2)
    return {"x": profile.values[shown], "y": profile.log_likelihoods[shown]}


def _verdict(found: NetworkFit) -> str:
    parts = [] if found.height is None else [f"a height of {found.height:,.0f} m for {found.height_of} masts"]
    parts += [] if found.path_loss_exponent is None else [f"a path-loss exponent of {found.path_loss_exponent:.2f}"]
    if not parts:
        return "No common value explains the events clearly better than the plan's own."
    return f"The events favour {' and '.join(parts)}, by {found.gain:,.0f} in log-likelihood."
