"""The Network page's editor."""

from functools import partial
from statistics import median
from typing import Any

import numpy as np
import panel as pn
import panel_material_ui as pmui
from bokeh.models import PointDrawTool

from mndviz.pipeline.result import Result
from mndviz.pipeline.stages import Stages
from mndviz.plots.chart import Changes
from mndviz.plots.network import NetworkMap, RadiationPattern, marker_columns
from mndviz.plots.network_layers import LAYERS
from mndviz.scenario.network import Antenna
from mndviz.settings.declaration import declarations
from mndviz.settings.network import AntennaFields
from mndviz.ui.antenna_edits import AntennaEdits
from mndviz.ui.knobs import Knob, setting_knobs
from mndviz.ui.layout import column, row
from mndviz.ui.markup import html_pane, paragraphs, table
from mndviz.ui.session import Session
from mndviz.ui.view import View
from mndviz.ui.widgets import button, offering, picker

_LISTED_CELLS = 6
_LEAST_DRAG_M = 0.01


class Editor(View):
    """Drag, add, remove and tune antennas, over any layer of the radio model."""

    title = "Antennas"
    about = "Drag an antenna, or click one (Shift for more) and tune it. With none selected, the knobs act on all."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._edits = AntennaEdits(session)
        self._stages: Stages | None = None
        self._map, self._pattern, self._unexplained = NetworkMap(), RadiationPattern(), html_pane(margin=(4, 6))
        self._make_draggable()
        self._layer = picker(session, "Layer", list(LAYERS), width=150, sizing_mode="fixed", margin=(8, 4, 4, 6))
        self._operator = picker(session, "Operator", width=100, sizing_mode="fixed", margin=(8, 4, 4, 4))
        self._selected = session.when_changed(
            pmui.MultiChoice(label="Selected antennas", placeholder="all", sizing_mode="stretch_width", margin=(9, 10))
        )
        self._remove = button("Remove", partial(self._edit_selected, "removed", True))
        self._switch = button("Switch off", self._toggle)
        self._undo, self._reset = button("Undo", self._edits.undo), button("Reset", self._edits.reset)
        actions = pn.Row(button("Add", self._add), self._remove, self._switch, self._undo, self._reset, align="center")
        self._knobs = {
            declared.key: Knob(session, declared, partial(self._edit_selected, declared.key))
            for declared in declarations(AntennaFields)
        }
        (applies_to,) = setting_knobs(session, ["network.applies_to"]).values()
        self.controls = [applies_to.layout, self._selected, *(knob.layout for knob in self._knobs.values())]
        charts = row(self._map, column(self._pattern, self._unexplained, weights=(1, 0)), weights=(2, 1.05))
        # The charts take their size before these widgets are drawn, so the widgets' room is set in advance.
        toolbar = pn.Row(self._layer, self._operator, actions, height=50)
        self.body = column(toolbar, charts, weights=(0, 1))

    def changes(self, result: Result) -> Changes:
        """Show the assumed network."""
        self._stages = stages = result.stages
        network, removed = stages.radio.network, {edit.id for edit in result.settings.network.edits if edit.removed}
        drawn = [antenna for antenna in stages.scenario.network.antennas if antenna.id not in removed]
        chosen = [antenna for antenna in drawn if antenna.id in self._selected.value]
        cells = [cell for cell, antenna in enumerate(network.antennas) if antenna.id in {a.id for a in chosen}]
        operator, changes = offering(self._operator, network.operators)
        changes += self._map.changes(stages, self._layer.value, network.operators[operator], cells)
        # Sending unchanged markers would snatch one from a drag that has just begun.
        if (markers := marker_columns(network, stages.scenario.grid, drawn)) != _as_lists(
            self._map.antennas.shown.data
        ):
            selection = [row for row, antenna in enumerate(drawn) if antenna in chosen]
            changes += [
                *self._map.antennas.changes(**markers),
                (self._map.antennas.shown.selected, {"indices": selection}),
            ]
        if targets := chosen or drawn:
            changes += self._pattern.changes(next((antenna for antenna in targets if antenna.directional), targets[0]))
            for field, knob in self._knobs.items():
                changes += _showing_field(knob, [getattr(antenna, field) for antenna in targets])
        return [
            *changes,
            (self._operator, {"visible": len(network.operators) > 1}),
            (
                self._selected,
                {"options": [antenna.id for antenna in drawn], "value": [antenna.id for antenna in chosen]},
            ),
            (self._remove, {"disabled": not chosen}),
            (
                self._switch,
                {"disabled": not chosen, "label": "Switch on" if chosen and not chosen[0].active else "Switch off"},
            ),
            (self._undo, {"disabled": not self._edits.can_undo}),
            (self._reset, {"disabled": not result.settings.network.edits}),
            (self._unexplained, {"object": _unexplained_html(stages)}),
        ]

    def _make_draggable(self) -> None:
        markers, figure = self._map.antennas, self._map.figure
        tool = PointDrawTool(renderers=[markers.renderer], add=False, description="Drag and select antennas")
        figure.add_tools(tool)
        figure.toolbar.update(active_drag=tool, active_tap=tool, active_multi=tool)
        self._map.synced |= {markers.shown, markers.shown.selected}
        markers.shown.syncable = True
        markers.shown.on_change("data", self._on_drag)
        markers.shown.selected.on_change("indices", self._on_click)

    def _antennas(self) -> dict[str, Antenna]:
        """Return the antennas as last shown, by id."""
        return {antenna.id: antenna for antenna in self._stages.scenario.network.antennas} if self._stages else {}

    def _on_click(self, attr: str, old: list[int], new: list[int]) -> None:
        if not self.session.runner.is_applying:
            ids = self._map.antennas.shown.data["id"]
            self._selected.value = [ids[row] for row in new if row < len(ids)]

    def _on_drag(self, attr: str, old: dict[str, Any], new: dict[str, Any]) -> None:
        """The browser sends all markers after a drag, and leaves out those deleted with Backspace."""
        if self.session.runner.is_applying or self._stages is None:
            return
        antennas = self._antennas()
        scenario = self._stages.scenario
        resting = marker_columns(scenario.network, scenario.grid, [antennas[name] for name in new["id"]])
        shifts = np.array([new["x"], new["y"]], float).T - np.array([resting["x"], resting["y"]]).T
        edits: dict[str, dict[str, Any]] = {name: {"removed": True} for name in set(old["id"]) - set(new["id"])}
        for name, (east, north) in zip(new["id"], shifts.tolist(), strict=True):
            if abs(east) + abs(north) > _LEAST_DRAG_M:
                edits[name] = {"x": round(antennas[name].x + east, 1), "y": round(antennas[name].y + north, 1)}
        if edits:
            self.session.runner.show([(self._selected, {"value": list(edits)})])
            self._edits.edit(edits)

    def _edit_selected(self, field: str, value: Any) -> None:
        self._edits.edit({name: {field: value} for name in self._selected.value or self._selected.options})

    def _toggle(self) -> None:
        self._edit_selected("active", self._switch.label == "Switch on")

    def _add(self) -> None:
        """Put a copy of the selected antenna, or of the operator's first, in the middle of the map."""
        if self._stages is None:
            return
        scenario, antennas = self._stages.scenario, self._antennas()
        alike = [antennas[name] for name in self._selected.value] + [
            a for a in antennas.values() if a.operator == self._operator.value
        ]
        middle = scenario.territory.point_on_surface()
        name = self._edits.add(
            scenario.network, (alike or list(antennas.values()))[0], round(middle.x), round(middle.y)
        )
        self.session.runner.show([(self._selected, {"options": [*self._selected.options, name], "value": [name]})])
        self.session.refresh()


def _showing_field(knob: Knob, values: list[Any]) -> Changes:
    """Show the antennas' common value, or rest at the middle one of several."""
    if knob.declared.kind is bool:
        return knob.showing(all(values))
    return knob.showing(median(values), text="varies" * (len(set(values)) > 1))


def _as_lists(data: dict[str, Any]) -> dict[str, list[Any]]:
    return {name: list(values) for name, values in data.items()}


def _unexplained_html(stages: Stages) -> str:
    found, antennas = stages.quality.contradictions, stages.radio.network.antennas
    worst = [cell for cell in np.argsort(-found.unexplained, kind="stable")[:_LISTED_CELLS] if found.unexplained[cell]]
    caption = f"Unexplained events: {found.unexplained.sum():,} of {found.events.sum():,}"
    if not worst:
        return table(caption, (), ()) + paragraphs(["The assumed network can explain every event."])
    causes = {"switched off": found.switched_off, "no footprint": found.nowhere, "out of reach": found.restarts}
    rows = [
        (
            antennas[cell].id,
            f"{found.unexplained[cell]:,} of {found.events[cell]:,}",
            max(causes, key=lambda cause: causes[cause][cell]),
        )
        for cell in worst
    ]
    return table(caption, ("Antenna", "Events", "Main cause"), rows)
