"""The headline with its buttons: back, forward, pin and link."""

import panel as pn
import panel_material_ui as pmui

from mndviz.plots.chart import Changes
from mndviz.ui.headline import headline_html
from mndviz.ui.history import Run
from mndviz.ui.markup import html_pane
from mndviz.ui.session import Session
from mndviz.ui.widgets import icon_button

# A page that comes from another machine without HTTPS, as in a class, has no clipboard.
_COPY_LINK = (
    'navigator.clipboard ? navigator.clipboard.writeText(location.href) : prompt("Copy this link", location.href)'
)


class Strip:
    """Shows the history's current run against its pinned one."""

    def __init__(self, session: Session) -> None:
        self._session, self._history = session, session.history
        self._figures = html_pane(height=52, margin=(8, 6, 2, 6))
        self._back = icon_button("undo", "Previous run", lambda: session.revisit(self._history.position - 1))
        self._forward = icon_button("redo", "Next run", lambda: session.revisit(self._history.position + 1))
        link: pmui.IconButton = icon_button(
            "link", "Copy the link to this view; it is also in the address bar", lambda: None
        )
        link.js_on_click(code=_COPY_LINK)
        buttons = (
            self._back,
            self._forward,
            icon_button("push_pin", "Pin this run, to measure changes against it", self._pin),
            link,
        )
        self.layout = pn.Row(self._figures, *buttons, sizing_mode="stretch_width")

    def update(self, run: Run) -> None:
        """Add a run that has just reached the screen to the history, and show it."""
        self._history.visit(run)
        self._session.runner.show(self._changes())

    def _pin(self) -> None:
        self._history.pinned = self._history.current
        self._session.refresh()

    def _changes(self) -> Changes:
        history = self._history
        assert history.current is not None and history.pinned is not None
        return [
            (self._figures, {"object": headline_html(history.current.figures, history.pinned.figures)}),
            (self._back, {"disabled": history.position == 0}),
            (self._forward, {"disabled": history.position == len(history.runs) - 1}),
        ]
