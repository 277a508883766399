"""The Duplicity page."""

from collections.abc import Iterator
from typing import get_args

import panel_material_ui as pmui

from mndviz.duplicity.bayesian import top_pairs
from mndviz.pipeline.result import Result
from mndviz.pipeline.windows import growing_windows
from mndviz.plots.chart import Changes
from mndviz.plots.pairs import MethodCharts, PairCharts, ProbabilityCurves
from mndviz.plots.roc import RocCharts, has_roc
from mndviz.settings.duplicity import CandidateFilter, DuplicityMethod
from mndviz.ui.layout import Slot, column, row
from mndviz.ui.markup import html_pane, table
from mndviz.ui.session import Session
from mndviz.ui.view import NothingToShowError, View

_METHODS = [method for method in get_args(DuplicityMethod) if method != "none"]
_PRIOR_SETTINGS = ("duplicity.second_phone_share", "duplicity.owners", "duplicity.use_subscribers")
_FILTER_SETTINGS = ("duplicity.filter", "duplicity.candidates", "duplicity.filter_distance", "duplicity.filter_share")
_LISTED_PAIRS = 60


class Roc(View):
    """How well twins are found as events accumulate."""

    title = "ROC"
    about = "Which devices share an owner? Press Play: the curve sharpens as the observation window grows."
    settings = ("duplicity.method", "duplicity.statistic", *_PRIOR_SETTINGS)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = RocCharts()
        self.charts = plots.charts
        self.body = row(
            plots.roc, column(plots.threshold, plots.table, plots.histogram, weights=(0, 0, 1)), weights=(4, 3)
        )

    def updates(self, result: Result) -> Iterator[Changes]:
        """Show the final curve at once, then the shorter windows, which are runs of their own."""
        _check_devices(result)
        stages, clock = result.stages, result.scenario.clock
        has_twin = stages.quality.known.has_twin if stages.quality.known else None
        room_for_curve: Changes = [(self.body[0], {"visible": has_roc(has_twin)})]
        yield room_for_curve + self._plots.changes(
            clock, {clock.count - 1: stages.duplicity.devices.probability}, has_twin
        )
        windows = {}
        for end, probability in growing_windows(stages):
            windows[end] = probability
            yield []  # lets a newer request take over
        yield self._plots.changes(clock, windows, has_twin)


class Methods(View):
    """All methods overlaid, and what the candidate filters cost."""

    title = "Methods"
    about = "Every method on the same events. The trajectory threshold γ in the sidebar moves its curves."
    settings = ("duplicity.statistic", *_PRIOR_SETTINGS, *_FILTER_SETTINGS)
    every_setting_is_in_use = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = MethodCharts(_METHODS)
        self._methods, self._filters = html_pane(margin=(2, 10)), html_pane(margin=(2, 10))
        self._called = ProbabilityCurves(_METHODS)
        curves = column(row(plots.devices, plots.pairs), row(plots.precision, plots.calibration))
        self._charts = Slot(curves=curves, called=row(self._called))
        tables = row(self._methods, self._filters)
        tables.sizing_mode = "stretch_width"
        self.body = column(self._charts, tables, weights=(1, 0))

    def updates(self, result: Result) -> Iterator[Changes]:
        """Show the curves, then the filters' table."""
        _check_devices(result)
        stages, known = result.stages, result.stages.quality.known
        found = {method: stages.duplicity.by_method(method) for method in _METHODS}
        if known is None or not has_roc(known.has_twin):
            shares = [(method, 100 * float(duplicity.probability.mean())) for method, duplicity in found.items()]
            text = table("", ("Method", "Devices with a twin (%)"), shares)
            yield [*self._called.showing(found), *self._charts.showing("called"), (self._methods, {"object": text})]
        else:
            changes, curves = self._plots.changes(found, known)
            rows = [
                (name, devices.area, pairs.area, devices.average_precision) for name, (devices, pairs) in curves.items()
            ]
            yield [
                *changes,
                *self._charts.showing("curves"),
                (self._methods, {"object": table("", ("Method", "Device AUC", "Pair AUC", "Mean precision"), rows)}),
            ]
        costs = {name: stages.quality.filter_cost(name) for name in get_args(CandidateFilter) if name != "all"}
        filters = [
            (name.replace("_", " "), int(cost.pairs), 100 * cost.share, cost.recall) for name, cost in costs.items()
        ]
        yield [(self._filters, {"object": table("", ("Filter", "Pairs", "% of all", "Recall"), filters)})]


class Pairs(View):
    """The most probable pairs, one at a time."""

    title = "Pairs"
    about = "Click a pair. For one owner, the signed distance between the two devices stays near zero."
    settings = ("duplicity.method", "duplicity.statistic")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = PairCharts()
        self._list = pmui.MenuList(
            dense=True, width=190, sizing_mode="stretch_height", margin=0, styles={"overflow": "hidden auto"}
        )
        session.when_changed(self._list, parameter="active")
        self.charts = plots.charts
        self.body = row(self._list, plots.map, column(*plots.distances), weights=(0, 1.1, 1))

    def changes(self, result: Result) -> Changes:
        """Show the chosen pair."""
        _check_devices(result)
        pairs, probability = top_pairs(result.stages.duplicity.devices, _LISTED_PAIRS)
        if not len(pairs):
            raise NothingToShowError(
                "Under this method, no two devices can share an owner. Choose another to see pairs."
            )
        ids = result.scenario.events.device_ids[pairs]
        items = [
            {"label": f"{first} and {second}: {chance:.2f}", "icon": None}
            for (first, second), chance in zip(ids, probability, strict=True)
        ]
        active = self._list.active
        chosen = min((active[0] if isinstance(active, tuple) else active) or 0, len(pairs) - 1)
        return [
            (self._list, {"items": items, "active": chosen}),
            *self._plots.changes(result.stages, pairs[chosen].tolist()),
        ]


def _check_devices(result: Result) -> None:
    if len(result.scenario.events.device_ids) < 2:
        raise NothingToShowError(
            "It takes two devices to share an owner. To see this page at work, open the scenario town."
        )
