"""The Population page."""

from collections.abc import Iterator
from typing import get_args

import numpy as np

from mndviz.pipeline.result import Result
from mndviz.plots import style
from mndviz.plots.basic import Ranges
from mndviz.plots.chart import Changes, Chart
from mndviz.plots.inference import ErrorAgainstCause
from mndviz.settings.counts import InferenceModel
from mndviz.ui.layout import column, row
from mndviz.ui.markup import html_pane, paragraphs, table
from mndviz.ui.pages import counts
from mndviz.ui.session import Session
from mndviz.ui.view import NothingToShowError, View
from mndviz.ui.widgets import picker

_AUXILIARY = (
    "inference.register_bias",
    "inference.register_variation",
    "inference.rate_bias",
    "inference.rate_variation",
)
_MODEL = ("inference.model", "inference.hierarchy")
_SETTINGS = (*_MODEL, "inference.flows", *_AUXILIARY, *counts.INTERVAL_SETTINGS)
_POINTS = ("naive", "map", "mean", "median", "mode")
_TRACED_CHAINS = 4
_NO_TRUTH = (
    "Not everyone's position is known, so the register stands in for the truth. Most models lean on it; "
    "the naive estimate does not, and shows what the phones alone say."
)


class Regions(counts.Regions):
    """Each region's population and credible interval."""

    about = "Everyone, with a phone or not: detected individuals scaled up by the rates and the register."
    is_population, settings = True, _SETTINGS


class Distributions(counts.Distributions):
    """One region's population as a distribution."""

    is_population, settings = True, _SETTINGS


class Flows(counts.Flows):
    """The population's origin-destination matrix."""

    is_population, settings = True, _SETTINGS


class Models(View):
    """All inference models side by side."""

    title = "Models"
    about = "Each model's mean and interval at the first time."
    settings = (*_AUXILIARY, *counts.INTERVAL_SETTINGS)
    every_setting_is_in_use = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chart = Ranges("Population at the first time", "Region", "Persons", get_args(InferenceModel))
        self.body = row(self._chart)

    def updates(self, result: Result) -> Iterator[Changes]:
        """Show the quick models first, then the one that needs Markov chains."""
        everyone, series = result.stages.quality.everyone, {}
        true = None if everyone is None or everyone.population is None else everyone.population[0]
        *quick, slow = sorted(get_args(InferenceModel), key=lambda model: model == "hierarchical")
        for models in (quick, [slow]):
            for model in models:
                if (points := result.stages.inference.by_model(model).point_estimates) is None:
                    raise NothingToShowError(counts.NO_REGISTER)
                series[model] = points["mean"], points["lower"], points["upper"]
            yield self._chart.changes(result.scenario.regions.labels.astype(str).tolist(), series, true)


class Checks(View):
    """Point estimates, posterior predictive checks and convergence."""

    title = "Checks"
    about = "Point estimates at the first time. ppRB and ppRV: bias and variance of replicated counts."
    settings = (*_MODEL, *_AUXILIARY)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._table = html_pane(margin=(4, 10), sizing_mode="stretch_both", styles={"overflow-y": "auto"})
        self._traces = Chart("", "Kept sample", "Value")
        self._chains = self._traces.add("multi_line", "xs ys line_color", line_width=1, alpha=0.8)
        self._convergence = html_pane(margin=(4, 10))
        self.body = column(self._table, row(self._traces, self._convergence, weights=(2, 1)), weights=(3, 2))

    def changes(self, result: Result) -> Changes:
        """Show the table, and the chains of the slowest parameter if the model has any."""
        inference = result.stages.inference
        if inference.start is None or inference.point_estimates is None or inference.checks is None:
            raise NothingToShowError(counts.NO_REGISTER)
        labels, checks = result.scenario.regions.labels, np.full((2, len(result.scenario.regions)), np.nan)
        checks[:, inference.checks.regions] = inference.checks.relative_bias, inference.checks.relative_variance
        columns = np.vstack([*(inference.point_estimates[name] for name in (*_POINTS, "sd")), checks])
        header = ("Region", "Naive", "MAP", "Mean", "Median", "Mode", "SD", "ppRB", "ppRV")
        text = table(
            "", header, [(str(label), *values) for label, values in zip(labels, columns.T.tolist(), strict=True)]
        )
        changes: Changes = [(self._table, {"object": text})]
        if (found := inference.start.convergence) is None:
            note = paragraphs(
                ["This model is sampled directly, so nothing has to converge. Choose hierarchical to see chains."]
            )
            return [*changes, (self._traces.figure, {"visible": False}), (self._convergence, {"object": note})]
        worst = np.argsort(-found.r_hat)[:5]
        traces = found.traces[worst[0], :_TRACED_CHAINS]
        rows = [
            (found.names[index], float(found.r_hat[index]), round(float(found.effective_draws[index])))
            for index in worst
        ]
        return [
            *changes,
            (self._traces.figure, {"visible": True}),
            *self._traces.titled(f"Four chains of {found.names[worst[0]]}"),
            *self._chains.changes(
                xs=[np.arange(len(trace)) for trace in traces], ys=list(traces), line_color=style.SERIES[: len(traces)]
            ),
            (self._convergence, {"object": table("Slowest to converge", ("", "R-hat", "Effective draws"), rows)}),
        ]


class Errors(View):
    """Where the error comes from."""

    title = "Errors"
    about = "Each point is a region at the first time. What does its error go with?"
    settings = (*_MODEL, *_AUXILIARY)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._point = picker(session, "Point estimate", ["mean", "median", "map", "naive"])
        self._charts = [ErrorAgainstCause() for _ in range(5)]
        self.controls = [self._point]
        self._note = html_pane(margin=(0, 8))
        self.body = column(self._note, row(*self._charts[:2]), row(*self._charts[2:]), weights=(0, 1, 1))

    def changes(self, result: Result) -> Changes:
        """Show the error against each cause or, without everyone's truth, the gap to the register."""
        quality, point = result.stages.quality, self._point.value
        if (found := quality.decomposition or quality.register_gaps) is None:
            raise NothingToShowError(counts.NO_REGISTER)
        name, notes = ("Relative error", []) if quality.decomposition else ("Gap to the register", [_NO_TRUTH])
        labels = result.scenario.regions.labels[found.regions]
        changes: Changes = [(self._note, {"object": paragraphs(notes)})]
        for chart, (cause, values) in zip(self._charts, found.causes.items(), strict=True):
            changes += chart.changes(cause, values, name, found.errors[point], labels)
        return changes
