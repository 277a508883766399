"""Widgets made from the declarations of settings."""

import json
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import panel as pn
import panel_material_ui as pmui
from bokeh.models import PrintfTickFormatter

from mndviz.plots.chart import Changes
from mndviz.settings import DECLARED
from mndviz.settings.declaration import Declaration
from mndviz.ui.session import Session
from mndviz.ui.widgets import COMPACT, SLIDER_LOOK, SWITCH_LOOK, icon_button

_GATHERING_MS = 3
_SPELT = {"ml": "maximum likelihood"}


class Knob:
    """The widget for one declared value. It calls `on_change` when the user lets go.

    A value that may be unset gets a button to unset it; the slider then rests at `typical`.
    """

    def __init__(self, session: Session, declared: Declaration, on_change: Callable[[Any], None]) -> None:
        self.declared = declared
        common = {"label": declared.title, "description": escape(declared.meaning), **COMPACT}
        self._unset = None
        self._readings: dict[str, PrintfTickFormatter] = {}
        if declared.choices:
            self.widget = pmui.Select(
                options={_SPELT.get(name, name.replace("_", " ")): name for name in declared.choices},
                margin=(9, 10),
                **common,
            )
        elif declared.kind is bool:
            self.widget = pmui.Switch(margin=(3, 10), sx=SWITCH_LOOK, **common)
        elif declared.kind is str:
            self.widget = pmui.TextInput(margin=(9, 10), **common)
        else:
            start, end, step = declared.slider or (*(declared.bounds or (0, 1)), 1 if declared.kind is int else 0.01)
            slider = pmui.IntSlider if declared.kind is int else pmui.FloatSlider
            self.widget = slider(
                start=start, end=end, step=step, value=start, tooltips="auto", margin=(1, 10), sx=SLIDER_LOOK, **common
            )
            self.widget.format = self._reading()
            # Panel waits up to 50 ms for further changes, a third of a quick run, and has no public setting for it.
            self.widget._debounce = _GATHERING_MS
            session.when_changed(self.widget, lambda _: self.widget.param.update(format=self._reading()))
        self._is_slider = "value_throttled" in self.widget.param
        session.when_changed(
            self.widget, lambda value: on_change(self._tidy(value)), "value_throttled" if self._is_slider else "value"
        )
        self.layout = self.widget
        if declared.may_be_unset and self._is_slider:
            self._unset = icon_button("undo", f"Unset: {declared.title}", lambda: on_change(None))
            self._unset.styles = {"position": "absolute", "right": "4px", "top": "-5px"}
            self.layout = pn.Column(self.widget, self._unset, sizing_mode="stretch_width")

    def showing(self, value: Any, typical: float | None = None, text: str = "") -> Changes:
        """Return the changes that make the widget show a value. A slider reads `text` in its place, if given."""
        if not self._is_slider:
            return [(self.widget, {"value": value})]
        position = self.declared.kind(next(one for one in (value, typical, self.widget.value) if one is not None))
        text = text or "auto" * (value is None)
        first_reading = {"--reading": json.dumps(text or f"{position:g} {self.declared.unit}", ensure_ascii=False)}
        changes: Changes = [(self.widget, {"value": position, "format": self._reading(text), "styles": first_reading})]
        if self.widget.value_throttled != position:
            # Or going back to the position last released would not count as a change.
            changes.append((_Constants(self.widget), {"value_throttled": position}))
        return changes + ([(self._unset, {"visible": value is not None})] if self._unset is not None else [])

    def _reading(self, text: str = "") -> PrintfTickFormatter:
        """Return the format that gives a fixed text, or else the number with its unit.

        `value_label` would not do: a slider rereads it only when it moves, and so would show the value before.
        """
        if text not in self._readings:
            self._readings[text] = PrintfTickFormatter(format=text or f"%.6g {self.declared.unit}".strip())
        return self._readings[text]

    def _tidy(self, value: Any) -> Any:
        return round(value, 9) if isinstance(value, float) else value


class _Constants:
    """Lets `apply` set a widget's constant parameters."""

    def __init__(self, widget: Any) -> None:
        self.widget = widget

    def update(self, **values: Any) -> None:
        with pn.util.edit_readonly(self.widget):
            self.widget.param.update(**values)


def setting_knobs(session: Session, keys: Sequence[str]) -> dict[str, Knob]:
    """Return knobs that change these settings, and follow them however they change."""
    knobs = {key: Knob(session, DECLARED[key], _setter(session, key)) for key in keys}
    session.follow(lambda: [change for key, knob in knobs.items() for change in knob.showing(session.settings[key])])
    return knobs


def _setter(session: Session, key: str) -> Callable[[Any], None]:
    return lambda value: session.change({key: value})
