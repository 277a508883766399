"""Views that set two runs side by side: this one and the pinned one, and the two presets."""

from collections.abc import Mapping, Sequence

import panel_material_ui as pmui

from mndviz.errors import InputError
from mndviz.experiments.measures import title_of
from mndviz.formats.links import as_text
from mndviz.pipeline.result import Result, run
from mndviz.pipeline.stages import Stages
from mndviz.plots.chart import Changes
from mndviz.plots.comparison import DifferenceCharts, ReliabilityCharts
from mndviz.plots.roc import has_roc
from mndviz.scenario.scenario import Scenario
from mndviz.settings import DECLARED, PRESETS, Settings
from mndviz.ui.history import Run
from mndviz.ui.layout import Slot, column, row
from mndviz.ui.markup import heading, html_pane, paragraphs, table
from mndviz.ui.pickers import RegionPicker
from mndviz.ui.session import Session
from mndviz.ui.view import NothingToShowError, View

_SCORES = (
    "error_mean_m",
    "region90_coverage",
    "log_score",
    "duplicity_auc",
    "duplicity_brier",
    "moves_ratio",
    "detected_mae",
    "detected_coverage",
    "population_mae",
    "population_coverage",
    "population_interval_score",
)
_LARGER_TILES = 2, 4
_DIAGNOSTICS = ("dispersion_mean_m", "unexplained_share", "duplicated_share", "detected_total", "interval_width")


class _Differences:
    """The charts of two runs. Without true twins, the share called twins takes the ROC curve's place."""

    def __init__(self, names: Sequence[str]) -> None:
        self._plots = plots = DifferenceCharts(names)
        self._duplicity = Slot(roc=row(plots.roc), called=row(plots.called))
        self.layout = column(row(plots.map, plots.region), row(plots.errors, self._duplicity), weights=(6, 5))

    def changes(self, first: Stages, second: Stages, region: int) -> Changes:
        known, label = first.quality.known, str(first.scenario.regions.labels[region])
        has_curve = has_roc(known.has_twin if known else None)
        return self._plots.changes(first, second, label) + self._duplicity.showing("roc" if has_curve else "called")


class Compare(View):
    """This run against the pinned one, with the history of runs."""

    title = "Compare"
    about = "This run against the pinned one. Pin a run with the button beside the headline."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots, self._region = _Differences(("now", "pinned")), RegionPicker(session)
        self._differences = html_pane(margin=(0, 10), styles={"max-height": "280px", "overflow-y": "auto"})
        self._runs = pmui.MenuList(dense=True, sizing_mode="stretch_width", margin=0)
        session.when_changed(self._runs, self._revisit, "value")
        self.controls = [self._region.widget, self._differences, heading("History"), self._runs]
        self.body = self._plots.layout

    def changes(self, result: Result) -> Changes:
        """Run the pinned settings again, usually from the cache, and show both."""
        history, name = self.session.history, self.session.scenario_name
        is_pinned_here = history.pinned is not None and history.pinned.scenario_name == name
        pinned = history.pinned.settings if history.pinned and is_pinned_here else result.settings
        region, offer = self._region.choose(result)
        other = run(self.session.load(name), pinned).stages
        rows = [
            (DECLARED[key].title, _short(value), _short(pinned.differences(result.settings)[key]))
            for key, value in result.settings.differences(pinned).items()
        ]
        text = (
            table("Settings that differ", ("", "Now", "Pinned"), rows)
            if rows
            else paragraphs(["No setting differs from the pinned run. Move a knob to see what it does."])
        )
        return [
            *offer,
            *self._plots.changes(result.stages, other, region),
            (self._differences, {"object": text}),
            (self._runs, self._listing(history.runs, Run(name, result.settings, {}))),
        ]

    def _listing(self, runs: Sequence[Run], current: Run) -> dict[str, object]:
        """List the runs, the latest first. The one about to be shown may not be in the history yet."""
        position, known = self.session.history.position, self.session.history.current
        if known != current:
            runs, position = [*runs, current], len(runs)
        items = [{"label": _step_label(runs, index), "icon": None, "position": index} for index in range(len(runs))]
        return {"items": items[::-1], "active": len(runs) - 1 - position}

    def _revisit(self, item: Mapping[str, int] | None) -> None:
        if item:
            self.session.revisit(item["position"])


class Presets(View):
    """Both presets on this scenario, with reliability diagrams or, without truth, their differences."""

    title = "Presets"
    about = "Our default against the published method. On the diagonal, stated probabilities can be trusted."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = ReliabilityCharts(list(PRESETS))
        self._differences, self._scores = _Differences(list(PRESETS)), html_pane(margin=(4, 10))
        reliability = column(row(plots.location, plots.duplicity), row(plots.detected, plots.population))
        self._charts = Slot(reliability=reliability, differences=self._differences.layout)
        self.body = row(self._charts, self._scores, weights=(8, 5))

    def changes(self, result: Result) -> Changes:
        """Run each preset under the other settings."""
        results, notes = _under_each_preset(self.session.load(self.session.scenario_name), result)
        figures = [found.diagnostics | found.scores for found in results.values()]
        runs, has_truth = {name: found.stages for name, found in results.items()}, bool(result.stages.quality.known)
        keys = [key for key in _SCORES if key in result.scores] + ([] if has_truth else [*_DIAGNOSTICS])
        text = table("", ("", *PRESETS), [(title_of(key), *(found.get(key) for found in figures)) for key in keys])
        if has_truth:
            charts = self._plots.changes(runs) + self._charts.showing("reliability")
        else:
            notes.append("Reliability diagrams need the truth, so these charts show the differences.")
            first, second = runs.values()
            charts = self._differences.changes(first, second, 0) + self._charts.showing("differences")
        return [*charts, (self._scores, {"object": f"{text}<br>{paragraphs(notes)}"})]


def _under_each_preset(scenario: Scenario, result: Result) -> tuple[dict[str, Result], list[str]]:
    """Run both presets, on larger tiles if one would not fit in memory. Return them with what to say of that."""
    size, refusals = result.stages.radio.grid.dx, []
    for changes in ({}, *({"grid.tile_size": size * factor} for factor in _LARGER_TILES)):
        try:
            settings = result.settings.replace(changes)
            # The published preset is the one that may be refused, so it goes first.
            results = {name: run(scenario, settings.with_preset(name)) for name in reversed(PRESETS)}
        except InputError as error:
            refusals.append(error)
        else:
            notes = [
                f"Both ran on tiles of {side:g} m, as one preset cannot run on {size:g} m." for side in changes.values()
            ]
            return {name: results[name] for name in PRESETS}, notes
    raise NothingToShowError(f"One of the presets cannot run on this scenario. {refusals[0]}")


def _short(value: object) -> str:
    return f"{len(value)} edits" if isinstance(value, list) else as_text(value).replace("_", " ")


def _step_label(runs: Sequence[Run], index: int) -> str:
    """Say what changed from the run before."""
    before, this = runs[index - 1] if index else Run("", Settings(), {}), runs[index]
    changes = [
        f"{DECLARED[key].title} {_short(value)}" for key, value in this.settings.differences(before.settings).items()
    ]
    if this.scenario_name != before.scenario_name:
        changes.insert(0, this.scenario_name)
    return ", ".join(changes[:2]) + ", …" * (len(changes) > 2)
