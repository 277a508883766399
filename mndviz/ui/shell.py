"""The frame of the app: header, sidebar, headline, the open view and the timeline."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any
from urllib.parse import parse_qs

import panel as pn

from mndviz.formats.links import Link
from mndviz.pipeline.result import run
from mndviz.pipeline.stages.group import reporting_to
from mndviz.plots.chart import Changes
from mndviz.plots.timeline import Timeline
from mndviz.scenario.clock import Clock
from mndviz.ui import frame
from mndviz.ui.address import Address, usable_link
from mndviz.ui.catalogue import Catalogue, runnable
from mndviz.ui.headline import figures_of, figures_without_events
from mndviz.ui.history import Run
from mndviz.ui.layout import placing, zoomed_for
from mndviz.ui.lesson_panel import LessonPanel
from mndviz.ui.markup import html_pane, paragraphs
from mndviz.ui.open_view import OpenView
from mndviz.ui.pages import FIRST_PAGE, PAGES
from mndviz.ui.runner import Job, Runner
from mndviz.ui.session import Session
from mndviz.ui.sidebar import Sidebar
from mndviz.ui.strip import Strip
from mndviz.ui.veil import Veil
from mndviz.ui.view import NothingToShowError, View

_ONE_INSTANT = Clock(0, 1, 1)
_WHILE_LOADING_MS = 500
_PROGRESS_EVERY_MS = 1000


class Shell:
    """One browser's app."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.session = session = Session(catalogue)
        self._veil = Veil()
        session.runner = Runner(pn.state.curdoc, self._make_job, self._veil.lowering, self._failure)
        self._views: dict[type[View], OpenView] = {}
        self._last_opened = {name: views[0] for name, views in PAGES.items()}
        self._page = FIRST_PAGE
        self._sidebar, self._strip, self._lesson = Sidebar(session), Strip(session), LessonPanel(session)
        self._timeline = Timeline()
        self._address = Address(self._timeline)
        session.open, session.report, session.start_lesson = self.open, self._report, self._lesson.start

        self._tabs = session.when_changed(
            frame.page_tabs(list(PAGES), FIRST_PAGE), lambda index: self.open(list(PAGES)[index]), "active"
        )
        self._subtabs = session.when_changed(frame.view_tabs(), lambda title: self.open(self._page, title))
        self._about = html_pane(margin=(2, 8), align="center")
        # A notice stays until the user does something; a problem, until a run succeeds.
        self._notice, self._problem = html_pane(visible=False, margin=6), html_pane(visible=False, margin=6)
        session.follow(lambda: [(self._notice, {"visible": False})])
        self._stage = pn.Column(sizing_mode="stretch_both", styles={"min-height": "0", "min-width": "0"})
        self._player = frame.player(self._timeline)
        covered = pn.Column(self._stage, self._veil.pane, sizing_mode="stretch_both", styles={"min-width": "0"})
        main = [
            self._strip.layout,
            pn.Row(self._subtabs, self._about, sizing_mode="stretch_width"),
            self._notice,
            self._problem,
            pn.Row(
                covered, self._lesson.layout, sizing_mode="stretch_both", styles={"min-height": "0", "flex": "1 1 0"}
            ),
            self._player,
        ]
        self.page = frame.page(self._tabs, self._sidebar.layout, main)
        query = pn.state.location.search if pn.state.location else ""
        if "page" not in parse_qs(query.lstrip("?")):
            # While the browser is busy with the frame. Nothing can be sent to it until that is done.
            pn.state.curdoc.add_timeout_callback(self._prepare, _WHILE_LOADING_MS)
        pn.state.curdoc.add_periodic_callback(self._show_progress, _PROGRESS_EVERY_MS)
        pn.state.onload(
            lambda: session.runner.aside(lambda: usable_link(query, session), self._open_link, self._report)
        )

    def open(self, page: str, title: str | None = None, choices: Mapping[str, str] | None = None) -> None:
        """Show a page: the view with this title, or the one that was last open there."""
        self._page = page = page if page in PAGES else self._page
        kind = self._last_opened[page] = next(
            (view for view in PAGES[page] if view.title == title), self._last_opened[page]
        )
        subtabs = {
            "options": [view.title for view in PAGES[page]],
            "value": kind.title,
            "visible": len(PAGES[page]) > 1,
        }
        changes: Changes = [(self._tabs, {"active": list(PAGES).index(page)}), (self._subtabs, subtabs)]
        self.session.runner.show(changes + (self._opened(kind).choosing(choices) if choices else []))
        self.session.refresh()

    def _open_link(self, link: Link) -> None:
        place, session = link.place, self.session
        session.focus = {key: place[key] for key in ("device", "region") if key in place}
        self._address.time_to_open = int(place["time"]) if "time" in place else None
        session.go_to(
            place.get("scenario", session.scenario_name),
            link.settings,
            place.get("page", FIRST_PAGE),
            place.get("view"),
        )
        if link.ignored:
            self._report("Ignored in the link. " + " ".join(link.ignored))

    def _make_job(self) -> Job:
        session, kind = self.session, self._last_opened[self._page]
        place = {"scenario": session.scenario_name, "page": self._page, "view": kind.title, **session.focus}
        return self._job(Link(place, session.settings), self._opened(kind))

    def _prepare(self) -> None:
        self._opened(PAGES[FIRST_PAGE][0])

    def _opened(self, kind: type[View]) -> OpenView:
        if kind not in self._views:
            self._views[kind] = OpenView(kind, self.session)
        return self._views[kind]

    def _job(self, link: Link, shown: OpenView) -> Iterator[Changes]:
        """Runs on a worker thread. The view goes up even if the run fails, since its knobs may be the cure."""
        view, name, clock = shown.view, link.place["scenario"], _ONE_INSTANT
        opening: Changes = [
            (self._about, {"object": paragraphs([view.about])}),
            (self._player, {"visible": any(chart.reels for chart in view.charts)}),
            (shown.knobs, {"visible": bool(shown.knobs.objects) and not self._lesson.layout.visible}),
            *placing(shown.layout, self._stage),
        ]
        settled: Changes = [(self._veil, {"is_lifted": True}), (self._problem, {"visible": False})]
        try:
            source = self.session.source(name)
            if scenario := runnable(source):
                with reporting_to(self._veil.underway):
                    result = run(scenario, link.settings)
                figures, clock, steps = figures_of(result), result.scenario.clock, partial(view.updates, result)
                opening += self._sidebar.resting_places(scenario, link.settings)
            else:
                figures = figures_without_events(source, link.settings)
                steps = partial(view.without_events, source, link.settings)
            opening += [(self._strip, {"run": Run(name, link.settings, figures)}), *zoomed_for(name, shown.layout)]
            for changes in steps():
                if changes:
                    playing = self._timeline.changes(clock, view.charts) + self._address.changes(link, clock)
                    changes, opening = changes + opening + shown.explaining("") + settled + playing, []
                yield changes
        except NothingToShowError as reason:
            vacant = [*shown.explaining(str(reason)), (self._player, {"visible": False})]
            yield opening + vacant + settled + self._address.changes(link, clock)
        except Exception:
            yield opening
            raise

    def _report(self, message: str) -> None:
        self.session.runner.show([(self._notice, _alert(message))])

    def _show_progress(self) -> None:
        if changes := self._veil.progress():
            self.session.runner.show(changes)

    def _failure(self, message: str) -> Changes:
        return [(self._problem, _alert(message)), (self._veil, {"is_lifted": False})]


def _alert(message: str) -> dict[str, Any]:
    return {"object": f'<div role="alert">{paragraphs([message], "problem")}</div>', "visible": True}
