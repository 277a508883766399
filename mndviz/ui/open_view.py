"""A view as it stands on the page."""

from collections.abc import Mapping

import panel as pn
import panel_material_ui as pmui

from mndviz.plots.chart import Changes
from mndviz.ui.knobs import setting_knobs
from mndviz.ui.markup import html_pane, paragraphs
from mndviz.ui.relevance import is_in_use
from mndviz.ui.session import Session
from mndviz.ui.view import View


class OpenView:
    """A view with its knobs in a column on the right."""

    def __init__(self, kind: type[View], session: Session) -> None:
        self.view = view = kind(session)
        knobs = setting_knobs(session, kind.settings)
        self.knobs = pn.Column(width=236, sizing_mode="stretch_height", styles={"overflow": "hidden auto"})

        def offering() -> Changes:
            """Idle knobs are left out, not hidden, as the browser would still have to build them."""
            used = [key for key in knobs if kind.every_setting_is_in_use or is_in_use(key, session.settings)]
            objects = [*view.controls, *(knobs[key].layout for key in used)]
            return [] if objects == self.knobs.objects else [(self.knobs, {"objects": objects})]

        session.follow(offering)
        view.body.styles = {**view.body.styles, "min-width": "0"}
        self._reason = html_pane(visible=False, sizing_mode="stretch_both")
        self.layout = pn.Row(
            view.body, self._reason, self.knobs, sizing_mode="stretch_both", styles={"min-height": "0"}
        )

    def explaining(self, reason: str) -> Changes:
        """Say why there is nothing to show, in place of the view's body; or with no reason, show that again."""
        return [
            (self._reason, {"object": paragraphs([reason], "vacant"), "visible": bool(reason)}),
            (self.view.body, {"visible": not reason}),
        ]

    def choosing(self, choices: Mapping[str, str]) -> Changes:
        """Set the view's own drop-down lists, {label: option}."""
        options = {
            (widget.label, label): (widget, {"value": value})
            for widget in self.layout.select(pmui.Select)
            for label, value in zip(widget.labels, widget.values, strict=True)
        }
        return [options[choice] for choice in choices.items() if choice in options]
