"""The Sensitivity page. A study runs while its view is open, one run to each step of the browser's job."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

import panel as pn
import panel_material_ui as pmui
from bokeh.models import ColumnDataSource

from mndviz.errors import InputError
from mndviz.experiments import Findings, Study, carry_out
from mndviz.experiments.analysis import over_seeds
from mndviz.experiments.engine import can_resimulate, resimulated
from mndviz.experiments.findings import notes_on
from mndviz.experiments.measures import DENSITY_ERROR, SECONDS, in_usual_order, outcome_of, title_of
from mndviz.experiments.ready import READY
from mndviz.experiments.study_file import study_files
from mndviz.formats.zipping import zipped
from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes
from mndviz.scenario.scenario import Scenario
from mndviz.settings import DECLARED, Settings
from mndviz.ui.knobs import button, offering, picker
from mndviz.ui.markup import html_pane, paragraphs, table
from mndviz.ui.relevance import is_in_use
from mndviz.ui.saver import Saver
from mndviz.ui.session import Session
from mndviz.ui.study_form import StudyForm
from mndviz.ui.view import View, column, row

MOST_RUNS = 500
_REDRAW_EVERY_S = 1.0
_OWN = "Your own"

Drawing = Callable[[], Any]


@dataclass
class _Work:
    """A study that the user has started. Its job fills in the `scenario` and the `findings`."""

    study: Study
    scenario_name: str
    source: str | None
    about: str
    scenario: Scenario | None = None
    findings: Findings | None = None
    is_cancelled: bool = False


@dataclass(frozen=True)
class _Shown:
    """What the charts are to show. `marked` is the run that has the app's settings, and `plots` draws them."""

    plots: Any
    findings: Findings
    scores: list[str]
    region: str | None
    marked: int | None

    def of_score(self, draw: Callable[..., Any], *more: Any, which: int = 0) -> Drawing:
        return partial(draw, self.findings, self.scores[which], *more)

    def intervals(self) -> list[Drawing]:
        return [] if self.region is None else [partial(self.plots.region_intervals, self.findings, self.region)]


class StudyView(View):
    """A form, buttons to start, cancel and download, and charts that fill in as runs finish.

    `first_form` is what the form holds at first, and `rows` says how many charts may stand in each row.
    """

    kind: ClassVar[str]
    first_form: ClassVar[Mapping[str, str]] = {}
    first_score: ClassVar[str] = "population_mae"
    most_settings: ClassVar[int] = 6
    steps: ClassVar[int] = 2
    rows: ClassVar[tuple[int, ...]] = (1,)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._work: _Work | None = None
        self._document = pn.state.curdoc
        self._blank = Findings(Study.of(self.kind, self.first_form), "", "")
        self._form = StudyForm(session, self.most_settings, self.steps, self._on_reshape)
        self._form.show(self.first_form)
        self._score = picker(session, "Score", {title_of(self.first_score): self.first_score})
        self._region = picker(session, "Region", visible=False)
        self._stop = button("Cancel", self._cancel_or_go_on, disabled=True)
        saver = Saver(session)
        self._download = saver.button("Study", self._zip, disabled=True)
        self._actions = pn.Row(
            button("Start", self._start, variant="contained"), self._stop, self._download, margin=(2, 7)
        )
        self._progress = pmui.LinearProgress(value=0, variant="determinate", sizing_mode="stretch_width", margin=(4, 6))
        self._status = html_pane(margin=(0, 6))
        self._slots = [[pn.pane.Bokeh(sizing_mode="stretch_both", margin=(2, 6)) for _ in range(n)] for n in self.rows]
        self._rows = [row(*slots) for slots in self._slots]
        self.body = column(
            self._progress, self._status, *self._rows, saver.pane, weights=(0, 0, *[1] * len(self.rows), 0)
        )
        self.controls = [self._actions, self._score, self._form.layout]

    def study(self) -> Study:
        """Return the study that the form describes."""
        return Study.of(self.kind, self._form.vary, self.session.settings, score=self._score.value)

    def drawings(self, shown: _Shown) -> list[list[Drawing]]:
        """Return, by row, the functions that make the charts."""
        raise NotImplementedError

    def score_pickers(self) -> list[Any]:
        """Return the lists that offer the measures."""
        return [self._score]

    def about_study(self) -> str:
        """Return what to say of the study in the form."""
        return ""

    def summary(self, findings: Findings) -> str:
        """Return HTML to go above the charts."""
        return ""

    def updates(self, result: Result) -> Iterator[Changes]:
        """Show the study as it stands, then go on with it."""
        work, measures = self._work, [*outcome_of(result).measures, DENSITY_ERROR]
        if work is None:
            hint = "Choose what to vary, and press Start. The other settings are taken as they are now."
            axes = self._figures(self._blank, result.settings, measures)
            yield [*axes, (self._status, {"object": paragraphs([hint])})]
            return
        if work.scenario is None or work.findings is None:
            work.scenario = self.session.load(work.scenario_name)
            is_new = work.study.kind == "replications" and can_resimulate(work.scenario, work.source)
            work.findings = Findings.begin(replace(work.study, resimulate=is_new), work.scenario)
        findings, show = work.findings, partial(self._figures, work.findings, result.settings, measures)
        yield self._standing(work, findings) + show()
        drawn_at = time.monotonic()
        for _ in () if work.is_cancelled else carry_out(findings, work.scenario, work.source):
            work.is_cancelled = work.is_cancelled or self._has_browser_gone()
            is_due = findings.is_complete or time.monotonic() > drawn_at + _REDRAW_EVERY_S
            yield self._standing(work, findings) + (show() if is_due else [])
            if work.is_cancelled:
                return
            drawn_at = time.monotonic() if is_due else drawn_at

    def _has_browser_gone(self) -> bool:
        """The server keeps a session for up to half a minute after that, and the study need not run on."""
        context = self._document.session_context
        return context is None or context.session is None or context.session.connection_count == 0

    def _start(self) -> None:
        try:
            study = self.study()
            if len(study) > MOST_RUNS:
                raise InputError(f"This study has {len(study):,} runs; the app makes {MOST_RUNS}. Use mndviz sweep.")
        except InputError as error:
            self.session.report(str(error))
            return
        name = self.session.scenario_name
        idle = [DECLARED[key].title for key in study.vary if not is_in_use(key, study.settings)]
        about = self.about_study() + f" Not used by the models now chosen: {', '.join(idle)}." * bool(idle)
        self._work = _Work(study, name, self.session.catalogue.source_of(name), about)
        self.session.refresh()

    def _cancel_or_go_on(self) -> None:
        if self._work is not None:
            self._work.is_cancelled = not self._work.is_cancelled
            self.session.refresh()

    def _on_reshape(self) -> None:
        """Called when the user adds a setting to the form, or removes one."""

    def _standing(self, work: _Work, findings: Findings) -> Changes:
        done, total = len(findings.outcomes), len(findings.study)
        state = "Finished" if findings.is_complete else "Cancelled" if work.is_cancelled else "Running"
        texts = [f"{state}: {done} of {total} runs on {work.scenario_name}.", work.about]
        texts += notes_on(findings, self._score.value)
        return [
            (self._progress, {"value": 100 * done / total}),
            (self._status, {"object": paragraphs([" ".join(texts)]) + self.summary(findings)}),
            (self._stop, {"label": "Go on" if state == "Cancelled" else "Cancel", "disabled": findings.is_complete}),
            (self._download, {"disabled": not done}),
        ]

    def _offer_scores(self, measures: list[str]) -> Changes:
        options = {title_of(name): name for name in in_usual_order(list(dict.fromkeys(measures)))}
        return [(widget, {"options": options, "value": _chosen(widget, measures)}) for widget in self.score_pickers()]

    def _figures(self, findings: Findings, settings: Settings, measures: list[str]) -> Changes:
        from mndviz.plots import sensitivity as plots  # here, so that only this page waits for HoloViews

        measures = [*findings.measures, DENSITY_ERROR] if findings.measures else measures
        regions, region = list(dict.fromkeys(findings.region_table()["region"])), None
        changes = [*self._offer_scores(measures), (self._region, {"visible": bool(regions)})]
        if regions:
            index, offer = offering(self._region, regions)
            region, changes = regions[index], changes + offer
        scores = [_chosen(widget, measures) for widget in self.score_pickers()]
        by_row = self.drawings(_Shown(plots, findings, scores, region, findings.study.index_of(settings)))
        for holder, slots, drawings in zip(self._rows, self._slots, by_row, strict=True):
            figures = [self._clickable(plots.bokeh_figure(draw), findings) for draw in drawings]
            changes.append((holder, {"visible": bool(figures)}))
            for slot, figure in zip(slots, figures + [None] * len(slots), strict=False):
                changes.append((slot, {"object": figure, "visible": figure is not None}))
        return changes

    def _clickable(self, figure: Any, findings: Findings) -> Any:
        """Only clicks on runs need reach the server."""
        sources = [source for source in figure.select(ColumnDataSource) if "run" in source.data]
        for model in figure.references() - {source.selected for source in sources}:
            model.syncable = False
        for source in sources:
            source.selected.on_change("indices", partial(self._on_click, findings, list(source.data["run"])))
        return figure

    def _on_click(self, findings: Findings, runs: list[int], _: str, old: list[int], new: list[int]) -> None:
        work, session = self._work, self.session
        if not new or work is None or work.findings is not findings:
            return
        if work.scenario_name not in session.scenario_names:
            session.report(f"The study's scenario, {work.scenario_name}, is no longer open.")
            return
        settings = findings.study.settings_of(int(runs[new[0]]))
        if findings.study.resimulate and work.source is not None:
            session.add_scenario(partial(resimulated, work.source, settings.seed), settings)
        else:
            session.scenario_name = work.scenario_name
            session.use(settings)

    def _zip(self) -> tuple[str, bytes]:
        if self._work is None or self._work.findings is None:
            raise InputError("The study has made no run yet.")
        return "study.zip", zipped(study_files(self._work.findings))


class Sweep(StudyView):
    """Every combination of the values of one or two settings."""

    title, kind = "Sweep", "sweep"
    about = "A score against one or two settings. Click a point to load its settings."
    first_form: ClassVar = {"radio.path_loss_exponent": "2.5:5:11"}
    first_score, most_settings, steps, rows = "error_mean_m", 2, 7, (2, 2)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        options = {_OWN: "", **{ready.title: name for name, ready in READY.items()}}
        self._ready = picker(session, "Ready-made study", options, self._take_ready)
        self._second = picker(session, "Second score", {title_of("population_mae"): "population_mae"})
        self.controls = [self._actions, self._ready, self._form.layout, self._score, self._second, self._region]

    def study(self) -> Study:
        """Return the form's sweep, with the fixed settings of the ready-made study that it came from."""
        fixed = READY[self._ready.value].fixed if self._ready.value else {}
        scores = self._score.value, self._second.value
        score = next((name for name in (SECONDS, DENSITY_ERROR) if name in scores), scores[0])
        return Study.of(self.kind, self._form.vary, self.session.settings.replace(fixed), score=score)

    def score_pickers(self) -> list[Any]:
        """Return both lists."""
        return [self._score, self._second]

    def about_study(self) -> str:
        """Say what a ready-made study shows, and what it holds fixed."""
        if not self._ready.value:
            return ""
        ready = READY[self._ready.value]
        fixed = ", ".join(f"{key} = {value}" for key, value in ready.fixed.items())
        return ready.about + (f" It sets {fixed}." if fixed else "")

    def drawings(self, shown: _Shown) -> list[list[Drawing]]:
        """Return a curve or heat map of the score and curves of the second; then the regions, if recorded."""
        plots, intervals = shown.plots, shown.intervals()
        first, second = (shown.of_score(plots.curves, shown.marked, which=which) for which in (0, 1))
        if len(shown.findings.study.keys) == 2:
            return [[shown.of_score(plots.heat_map, shown.marked), second], intervals]
        return [[first, second], [partial(plots.region_errors, shown.findings), *intervals] if intervals else []]

    def _take_ready(self, name: str) -> None:
        if name:
            ready = READY[name]
            self._form.show(ready.vary)
            for widget, score in ((self._score, ready.score), (self._second, ready.second_score)):
                self.session.runner.show(
                    [(widget, {"options": widget.options | {title_of(score): score}, "value": score})]
                )
            self._start()

    def _on_reshape(self) -> None:
        self.session.runner.show([(self._ready, {"value": ""})])


class Tornado(StudyView):
    """One setting at a time."""

    title, kind = "Tornado", "tornado"
    about = "Which setting matters most? Each is moved alone. Click a bar to load its settings."
    first_form: ClassVar = {
        "radio.path_loss_exponent": "3.5, 4.5",
        "radio.power_change": "-6, 6",
        "grid.tile_size": "200, 1000",
        "inference.register_bias": "-0.2, 0.2",
        "inference.rate_bias": "-0.2, 0.2",
    }
    most_settings = 10

    def drawings(self, shown: _Shown) -> list[list[Drawing]]:
        """Return the tornado chart."""
        return [[shown.of_score(shown.plots.tornado)]]


class Sampled(StudyView):
    """A study whose size is a choice of its own."""

    sizes: ClassVar[tuple[int, ...]]
    size_label: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._samples = picker(session, self.size_label, list(self.sizes), lambda _: None, value=self.sizes[1])
        self.controls = [
            self._actions,
            self._score,
            self._samples,
            self._form.layout if self.first_form else self._region,
        ]

    def study(self) -> Study:
        """Return the study, of the chosen size."""
        return Study.of(self.kind, self._form.vary, self.session.settings, self._samples.value, self._score.value)


class Sobol(Sampled):
    """All settings at once."""

    title, kind = "Sobol", "sobol"
    about = "Settings vary together, each between its two values. Whose share of the variance is largest?"
    first_form: ClassVar = {
        "inference.register_bias": "-0.2, 0.2",
        "inference.rate_bias": "-0.2, 0.2",
        "inference.register_variation": "0.01, 0.3",
    }
    most_settings, sizes, size_label = 5, (16, 32, 64), "Samples"

    def drawings(self, shown: _Shown) -> list[list[Drawing]]:
        """Return the bars."""
        return [[shown.of_score(shown.plots.sobol_bars)]]


class Replications(Sampled):
    """The same settings under many seeds."""

    title, kind = "Replications", "replications"
    about = "The same settings on new people: do intervals hold the truth as often as they promise?"
    first_score, rows, sizes, size_label = "population_coverage", (1, 1), (5, 10, 20, 50), "Seeds"

    def summary(self, findings: Findings) -> str:
        """Return the coverages over all seeds."""
        rows = over_seeds(findings) if findings.measures else None
        if rows is None or (rows := rows[rows["measure"].str.endswith("_coverage")]).empty:
            return ""
        cells = [(title_of(row.measure), row.mean, f"{row.lower:.3f} to {row.upper:.3f}") for row in rows.itertuples()]
        return table("", ("", "Mean over seeds", "95% interval of the mean"), cells)

    def drawings(self, shown: _Shown) -> list[list[Drawing]]:
        """Return the score at each seed, and one region's intervals."""
        return [[shown.of_score(shown.plots.replications)], shown.intervals()]


def _chosen(widget: Any, measures: list[str]) -> str:
    return widget.value if widget.value in measures else in_usual_order(measures)[0]
