"""The Counts page's view for merging and drawing regions."""

from typing import Any

import panel as pn
import panel_material_ui as pmui
from bokeh.events import Tap

from mndviz.pipeline.result import Result
from mndviz.plots import style
from mndviz.plots.chart import Changes
from mndviz.plots.maps import LabelledMap
from mndviz.ui.layout import row
from mndviz.ui.session import Session
from mndviz.ui.view import View
from mndviz.ui.widgets import button


class RegionEditor(View):
    """Count people in regions of one's own."""

    title = "Draw regions"
    about = "Click the corners of a new region on the map, or pick regions to merge."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._map = LabelledMap("Regions")
        self._sketch = self._map.add("patch", "x y", color=style.ESTIMATE, fill_alpha=0.25, line_width=2)
        self._map.figure.scatter("x", "y", source=self._sketch.shown, size=8, color=style.ESTIMATE)
        self._map.figure.on_event(Tap, self._add_corner)
        self._corners: list[tuple[float, float]] = []
        self._name = pmui.TextInput(
            label="Name of the new region", size="small", sizing_mode="stretch_width", margin=(9, 10)
        )
        self._members = pmui.MultiChoice(label="Regions to merge", sizing_mode="stretch_width", margin=(18, 10, 6, 10))
        self._undo = button("Undo the last region", self._take_back, margin=(18, 10))
        self.controls = [
            self._name,
            pn.Row(button("Make the region", self._draw), button("Clear", self._clear), margin=(0, 7)),
            self._members,
            button("Merge", self._merge, margin=(4, 10)),
            self._undo,
        ]
        self.body = row(self._map)

    def changes(self, result: Result) -> Changes:
        """Show the regions."""
        labels = result.scenario.regions.labels.astype(str).tolist()
        members = {"options": labels, "value": [label for label in self._members.value if label in labels]}
        return [
            *self._map.labelled(result.scenario.regions),
            (self._members, members),
            (self._undo, {"disabled": not result.settings.regions.edits}),
        ]

    def _add_corner(self, event: Tap) -> None:
        self._show_corners([*self._corners, (round(event.x), round(event.y))])

    def _clear(self) -> None:
        self._show_corners([])

    def _show_corners(self, corners: list[tuple[float, float]]) -> None:
        self._corners = corners
        self.session.runner.show(self._sketch.changes(x=[x for x, _ in corners], y=[y for _, y in corners]))

    def _draw(self) -> None:
        if len(self._corners) < 3:
            self.session.report("Click at least three corners on the map first.")
        else:
            self._append(f"drawn {len(self.session.settings.regions.edits) + 1}", corners=self._corners)

    def _merge(self) -> None:
        if len(self._members.value) < 2:
            self.session.report("Pick at least two regions to merge.")
        else:
            self._append("+".join(self._members.value)[:100], merge=self._members.value)

    def _append(self, default_name: str, **edit: Any) -> None:
        name = self._name.value.strip() or default_name
        self.session.runner.show([(self._name, {"value": ""}), (self._undo, {"disabled": False})])
        self._clear()
        self.session.change({"regions.edits": (*self.session.settings.regions.edits, {"name": name, **edit})})

    def _take_back(self) -> None:
        self.session.change({"regions.edits": self.session.settings.regions.edits[:-1]})
