"""The frame of the app: header, sidebar, headline, the open view and the timeline."""

from collections.abc import Iterator
from typing import Any

import panel as pn
import panel_material_ui as pmui
import param

from mndviz.pipeline.result import Result, run
from mndviz.plots import style
from mndviz.plots.chart import Changes
from mndviz.plots.timeline import Timeline
from mndviz.runtime.bundled import ASSETS
from mndviz.settings import Settings
from mndviz.ui.catalogue import Catalogue
from mndviz.ui.headline import figures_of, headline_html
from mndviz.ui.knobs import button, setting_knobs
from mndviz.ui.markup import html_pane, paragraphs
from mndviz.ui.pages import FIRST_PAGE, PAGES
from mndviz.ui.runner import Job, Runner
from mndviz.ui.session import Session
from mndviz.ui.sidebar import Sidebar
from mndviz.ui.view import View

_UPDATING = '<div class="stale" role="status"><span>Updating…</span></div>'
_STARTING = (
    '<div class="stale" role="status"><span>Starting… The first run after installing compiles the kernels.</span></div>'
)
_OUTDATED = '<div class="stale" role="status"></div>'
_THEME = {
    "light": {"palette": {"primary": {"main": style.ACCENT}}, "typography": {"fontSize": 13}},
    "dark": {"palette": {"primary": {"main": "#7fb8e6"}}, "typography": {"fontSize": 13}},
}
_PAGE_LOOK = {
    "& .MuiToolbar-root": {"minHeight": "48px"},
    "& .header": {"backgroundColor": "#22364d", "backgroundImage": "none", "color": "white", "boxShadow": "none"},
    "& .title": {"fontSize": "1.25rem", "fontWeight": 500},
    "& .logo": {"height": "2.1em !important"},
}
_TABS_LOOK = {
    "& .MuiTab-root": {"color": "#c9d6e4", "textTransform": "none", "minWidth": 0, "px": 1.5, "fontSize": "0.92rem"},
    "& .MuiTab-root.Mui-selected": {"color": "white"},
    "& .MuiTabs-indicator": {"backgroundColor": "#fde725", "height": 3},
}


class Shell:
    """One browser's app."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.session = session = Session(catalogue)
        session.runner = Runner(pn.state.curdoc, self._make_job, self._problem_changes)
        session.report = lambda message: session.runner.show(self._problem_changes(message, is_outdated=False))
        self._views: dict[type[View], tuple[View, Any]] = {}
        self._last_opened = {name: views[0] for name, views in PAGES.items()}
        self._page = FIRST_PAGE
        # The figures of the latest and of the pinned run, each with the inputs that gave them.
        self._latest: tuple[tuple[str, Settings], dict[str, float]] | None = None
        self._pinned: tuple[tuple[str, Settings], dict[str, float]] | None = None

        self._sidebar, self._timeline = Sidebar(session), Timeline()
        self._tabs = pmui.TabMenu(
            items=list(PAGES), active=list(PAGES).index(FIRST_PAGE), sx=_TABS_LOOK, margin=(0, 0, 0, 24)
        )
        session.when_changed(self._tabs, lambda index: self.open(list(PAGES)[index]), "active")
        self._subtabs = pmui.RadioButtonGroup(
            size="small",
            variant="outlined",
            margin=(4, 6),
            sx={"& button": {"textTransform": "none", "py": 0.3, "whiteSpace": "nowrap", "width": "auto"}},
        )
        session.when_changed(self._subtabs, lambda title: self.open(self._page, title))
        self._about = html_pane(margin=(2, 8), align="center")
        self._headline = html_pane(height=52, margin=(8, 6, 2, 6))
        self._problem = html_pane(visible=False, margin=6)
        self._veil = html_pane(_STARTING, styles={"position": "static"}, height=0)
        self._stage = pn.Column(sizing_mode="stretch_both", styles={"min-height": "0", "flex": "1 1 0"})
        self._player = pn.Row(
            pn.pane.Bokeh(self._timeline.button, align="center"),
            pn.pane.Bokeh(self._timeline.label, align="center", width=110),
            pn.pane.Bokeh(self._timeline.slider, sizing_mode="stretch_width", align="center", margin=(0, 12, 0, 0)),
            sizing_mode="stretch_width",
            visible=False,
        )
        self.page = self._lay_out()
        pn.state.onload(lambda: self.open(FIRST_PAGE))

    def open(self, page: str, title: str | None = None) -> None:
        """Show a page: the view with this title, or the one that was last open there."""
        self._page = page
        self._last_opened[page] = next((view for view in PAGES[page] if view.title == title), self._last_opened[page])
        titles = [view.title for view in PAGES[page]]
        self.session.runner.show(
            [
                (self._tabs, {"active": list(PAGES).index(page)}),
                (self._subtabs, {"options": titles, "value": self._last_opened[page].title}),
            ]
        )
        self.session.refresh()

    def _lay_out(self) -> pmui.Page:
        pin = button("Pin", self._pin, icon="push_pin", description="Measure changes against this run", align="center")
        main = pn.Column(
            pn.Row(self._headline, pin, sizing_mode="stretch_width"),
            self._problem,
            pn.Row(self._subtabs, self._about, sizing_mode="stretch_width"),
            self._stage,
            self._player,
            self._veil,
            sizing_mode="stretch_both",
            margin=(0, 8, 4, 8),
        )
        page = pmui.Page(
            title="mndviz",
            logo=str(ASSETS / "logo.svg"),
            favicon=str(ASSETS / "logo.svg"),
            header=[self._tabs],
            sidebar=[self._sidebar.layout],
            main=[main],
            sidebar_width=290,
            sidebar_resizable=False,
            busy_indicator=None,
            theme_config=_THEME,
            sx=_PAGE_LOOK,
        )
        # Following the server's global busy flag would keep every page alive for ever.
        with param.parameterized.edit_constant(page):
            page.busy = False
        return page

    def _built(self, kind: type[View]) -> tuple[View, Any]:
        """Return a view and its layout, with its knobs in a column on the right."""
        if kind not in self._views:
            view = kind(self.session)
            knobs = [
                *view.controls,
                *(
                    knob.layout
                    for knob in setting_knobs(self.session, kind.settings, kind.every_setting_is_in_use).values()
                ),
            ]
            panel = pn.Column(*knobs, width=236, sizing_mode="stretch_height", styles={"overflow": "hidden auto"})
            view.body.styles = {**view.body.styles, "min-width": "0"}
            self._views[kind] = (
                view,
                pn.Row(view.body, *([panel] if knobs else []), sizing_mode="stretch_both", styles={"min-height": "0"}),
            )
        return self._views[kind]

    def _make_job(self) -> Job:
        if self._latest is not None:
            self.session.runner.show([(self._veil, {"object": _UPDATING})])
        return self._job(self.session.scenario_name, self.session.settings, *self._built(self._last_opened[self._page]))

    def _job(self, name: str, settings: Settings, view: View, layout: Any) -> Iterator[Changes]:
        """Runs on a worker thread. The view goes up first if the run fails, since its knobs may be the cure."""
        opened: Changes = [(self._about, {"object": paragraphs([view.about])})]
        opened += [(self._player, {"visible": any(chart.reels for chart in view.charts)})]
        opened += [] if self._stage.objects == [layout] else [(self._stage, {"objects": [layout]})]
        try:
            scenario = self.session.load(name)
            result = run(scenario, settings)
            opened += self._sidebar.resting_places(scenario, settings) + self._headline_changes(name, result)
            for changes in view.updates(result):
                if not changes:
                    yield []
                    continue
                settled: Changes = [(self._veil, {"object": ""}), (self._problem, {"visible": False})]
                yield changes + opened + settled + self._timeline.changes(scenario.clock, view.charts)
                opened = []
        except Exception:
            yield opened
            raise

    def _headline_changes(self, name: str, result: Result) -> Changes:
        if self._latest is None or self._latest[0] != (name, result.settings):
            self._latest = (name, result.settings), figures_of(result)
        if self._pinned is None or self._pinned[0][0] != name:
            self._pinned = self._latest
        return [(self._headline, {"object": headline_html(self._latest[1], self._pinned[1])})]

    def _pin(self) -> None:
        if self._latest is not None:
            self._pinned = self._latest
            self._headline.object = headline_html(self._latest[1], self._latest[1])

    def _problem_changes(self, message: str, is_outdated: bool = True) -> Changes:
        problem = {"object": f'<div role="alert">{paragraphs([message], "problem")}</div>', "visible": True}
        return [(self._problem, problem), *([(self._veil, {"object": _OUTDATED})] if is_outdated else [])]
