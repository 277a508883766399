"""Running a study while its view is open, one run to each step of the browser's job."""

import time
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

import panel as pn

from mndviz.errors import InputError
from mndviz.experiments import Findings, Study, carry_out
from mndviz.experiments.engine import can_resimulate, resimulated
from mndviz.experiments.findings import notes_on
from mndviz.experiments.measures import DENSITY_ERROR, in_usual_order, outcome_of, title_of
from mndviz.experiments.study_file import study_files
from mndviz.formats.zipping import zipped
from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes
from mndviz.scenario.scenario import Scenario
from mndviz.settings import DECLARED, Settings
from mndviz.ui.layout import column
from mndviz.ui.markup import html_pane, paragraphs
from mndviz.ui.pages.sensitivity.charts import Drawing, Shown, StudyCharts
from mndviz.ui.pages.sensitivity.form import StudyForm
from mndviz.ui.relevance import is_in_use
from mndviz.ui.saver import Saver
from mndviz.ui.session import Session
from mndviz.ui.view import View
from mndviz.ui.widgets import button, offering, picker

MOST_RUNS = 500
_REDRAW_EVERY_S = 1.0
_HINT = "Press Start. Settings that the study does not vary are taken as they are now."
_VALUES = " Separate values by commas, or write 2:5:7 for seven values from 2 to 5."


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
        self._status = html_pane(margin=(0, 6))
        self._charts = StudyCharts(self.rows, self._load_run)
        parts = self._status, *self._charts.rows, saver.pane
        self.body = column(*parts, weights=(0, *[1] * len(self.rows), 0))
        self.controls = [self._actions, self._score, self._form.layout]

    def study(self) -> Study:
        """Return the study that the form describes."""
        return Study.of(self.kind, self._form.vary, self.session.settings, score=self._score.value)

    def drawings(self, shown: Shown) -> list[list[Drawing]]:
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
            idle = _about_idle(self._form.vary, result.settings, result.scenario)
            hint = paragraphs([_HINT + _VALUES * (self.kind == "sweep") + idle], "vacant")
            yield [*self._offer_scores(measures), (self._status, {"object": hint})]
            return
        if work.scenario is None or work.findings is None:
            work.scenario = self.session.load(work.scenario_name)
            is_new = work.study.kind == "replications" and can_resimulate(work.scenario, work.source)
            work.about += _about_idle(work.study.vary, work.study.settings, work.scenario)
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
        self._work = _Work(study, name, self.session.catalogue.source_of(name), self.about_study())
        self.session.refresh()

    def _cancel_or_go_on(self) -> None:
        if self._work is not None:
            self._work.is_cancelled = not self._work.is_cancelled
            self.session.refresh()

    def _on_reshape(self) -> None:
        """Called when the user adds a setting to the form, or removes one."""
        if self._work is None:
            self.session.refresh()  # the hint names the settings that do nothing

    def _standing(self, work: _Work, findings: Findings) -> Changes:
        done, total = len(findings.outcomes), len(findings.study)
        state = "Finished" if findings.is_complete else "Cancelled" if work.is_cancelled else "Running"
        texts = [f"{state}: {done} of {total} runs on {work.scenario_name}.", work.about]
        texts += notes_on(findings, self._score.value)
        bar = f'<div class="progress" style="--done: {done / total:.1%}"></div>'
        return [
            (self._status, {"object": bar + paragraphs([" ".join(texts)]) + self.summary(findings)}),
            (self._stop, {"label": "Go on" if state == "Cancelled" else "Cancel", "disabled": findings.is_complete}),
            (self._download, {"disabled": not done}),
        ]

    def _offer_scores(self, measures: list[str]) -> Changes:
        options = {title_of(name): name for name in in_usual_order(list(dict.fromkeys(measures)))}
        chosen = zip(self.score_pickers(), self._chosen_scores(measures), strict=True)
        return [(widget, {"options": options, "value": score}) for widget, score in chosen]

    def _chosen_scores(self, measures: list[str]) -> list[str]:
        """A list whose choice is not among the measures takes the best-known one that the others have not."""
        wanted = [widget.value for widget in self.score_pickers()]
        spare = (name for name in in_usual_order(measures) if name not in wanted)
        return [name if name in measures else next(spare, measures[0]) for name in wanted]

    def _figures(self, findings: Findings, settings: Settings, measures: list[str]) -> Changes:
        from mndviz.plots import sensitivity as plots  # here, so that only a study waits for HoloViews

        measures = [*findings.measures, DENSITY_ERROR] if findings.measures else measures
        regions, region = list(dict.fromkeys(findings.region_table()["region"])), None
        changes = [*self._offer_scores(measures), (self._region, {"visible": bool(regions)})]
        if regions:
            index, offer = offering(self._region, regions)
            region, changes = regions[index], changes + offer
        shown = Shown(plots, findings, self._chosen_scores(measures), region, findings.study.index_of(settings))
        return changes + self._charts.changes(shown, self.drawings(shown))

    def _load_run(self, findings: Findings, run: int) -> None:
        work, session = self._work, self.session
        if work is None or work.findings is not findings:
            return
        if work.scenario_name not in session.scenario_names:
            session.report(f"The study's scenario, {work.scenario_name}, is no longer open.")
            return
        settings = findings.study.settings_of(run)
        if findings.study.resimulate and work.source is not None:
            session.add_scenario(partial(resimulated, work.source, settings.seed), settings)
        else:
            session.scenario_name = work.scenario_name
            session.use(settings)

    def _zip(self) -> tuple[str, bytes]:
        if self._work is None or self._work.findings is None:
            raise InputError("The study has made no run yet.")
        return "study.zip", zipped(study_files(self._work.findings))


def _about_idle(keys: Collection[str], settings: Settings, scenario: Scenario) -> str:
    """Return a sentence, with a space before it, on the keys that it is no use varying; or nothing."""
    lacking = [key for key in keys if key.startswith("inference.") and scenario.register is None]
    unused = [key for key in keys if key not in lacking and not is_in_use(key, settings)]
    return "".join(
        f" {reason}: {', '.join(DECLARED[key].title for key in idle)}."
        for reason, idle in (
            ("Without a register, these do nothing", lacking),
            ("Not used by the models now chosen", unused),
        )
        if idle
    )
