"""The settings that a study is to vary, each with a field for its values."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape

import panel as pn
import panel_material_ui as pmui

from mndviz.experiments.values import VARIABLE, usual_values, value_text
from mndviz.ui.session import Session
from mndviz.ui.widgets import picker

_NONE = ""
_HOW = "Values separated by commas. FROM:TO:COUNT spaces numbers evenly."


class StudyForm:
    """Up to `most` settings. One that is added starts with `steps` values, and calls `on_reshape`, as does removal."""

    def __init__(self, session: Session, most: int, steps: int, on_reshape: Callable[[], None]) -> None:
        self._session, self._most, self._steps, self._on_reshape = session, most, steps, on_reshape
        self._fields: dict[str, pmui.TextInput] = {}
        self._rows = pn.Column(sizing_mode="stretch_width")
        self._adder = picker(session, "Add a setting", {"Choose…": _NONE}, self._add, searchable=True)
        self.layout = pn.Column(self._rows, self._adder, sizing_mode="stretch_width")

    @property
    def vary(self) -> dict[str, str]:
        """The text in each setting's field."""
        return {key: field.value for key, field in self._fields.items()}

    def show(self, vary: Mapping[str, str]) -> None:
        """Replace the settings and their values."""
        self._fields = {
            key: pmui.TextInput(
                label=VARIABLE[key].title,
                value=text,
                description=escape(f"{VARIABLE[key].meaning} {_HOW}", quote=False),
                size="small",
                sizing_mode="stretch_width",
                margin=(7, 0, 7, 10),
            )
            for key, text in vary.items()
        }
        others = {_listed(key): key for key in VARIABLE if key not in vary}
        self._session.runner.show(
            [
                (self._rows, {"objects": [self._row(key) for key in vary]}),
                (
                    self._adder,
                    {"options": {"Choose…": _NONE} | others, "value": _NONE, "visible": len(vary) < self._most},
                ),
            ]
        )

    def _row(self, key: str) -> pn.Row:
        remove = pmui.IconButton(
            icon="close",
            description=f"Remove: {VARIABLE[key].title}",
            size="small",
            margin=(0, 4, 0, 0),
            align="center",
        )
        remove.on_click(partial(self._remove, key))
        return pn.Row(self._fields[key], remove, sizing_mode="stretch_width")

    def _add(self, key: str) -> None:
        if key and len(self._fields) < self._most:
            self.show(self.vary | {key: ", ".join(map(value_text, usual_values(key, self._steps)))})
            self._on_reshape()

    def _remove(self, key: str, _: object) -> None:
        self.show({other: text for other, text in self.vary.items() if other != key})
        self._on_reshape()


def _listed(key: str) -> str:
    section = key.rpartition(".")[0].replace("_", " ").capitalize()
    return f"{section}: {VARIABLE[key].title}" if section else VARIABLE[key].title
