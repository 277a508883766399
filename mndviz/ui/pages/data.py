"""The Data page: what was read, uploads, and the scenario builder."""

import io
from functools import partial
from typing import Any

import panel as pn
import panel_material_ui as pmui
from pydantic import ValidationError

from mndviz.errors import InputError, first_problem
from mndviz.formats.loading import load_scenario_bytes
from mndviz.formats.simulator.builder import blueprint_zip
from mndviz.pipeline.account import account_of
from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes
from mndviz.plots.network import LandUseMap, marker_columns
from mndviz.settings.declaration import declarations
from mndviz.simulation.blueprint import Blueprint
from mndviz.ui.knobs import Knob, button
from mndviz.ui.markup import heading, html_pane, paragraphs, table
from mndviz.ui.session import Session
from mndviz.ui.view import View, column, row

MOST_UPLOAD_BYTES = 200 * 2**20
# The first field of each column of the builder.
_COLUMNS = {
    "size": "Territory",
    "persons": "People",
    "movement": "Movement",
    "sites": "Network",
    "timing_advance": "Events",
}


class ScenarioMap(LandUseMap):
    """Land use and antennas."""

    def __init__(self) -> None:
        super().__init__()
        self._antennas = self.add("scatter", "x y marker angle size fill_color", line_color="#22364d")

    def showing(self, result: Result) -> Changes:
        """Show a run's scenario."""
        markers = marker_columns(result.stages, result.scenario.network.antennas)
        return self.changes(result.scenario) + self._antennas.changes(**markers) + self.titled(result.scenario.name)


class Account(View):
    """What the scenario holds, and what was set aside."""

    title = "Scenario"
    about = "What was read, and what the run could not use. Upload a simulator folder as a zip to open your own."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._map, self._text = (
            ScenarioMap(),
            html_pane(margin=(4, 12), styles={"overflow-y": "auto"}, sizing_mode="stretch_both"),
        )
        self._upload = pmui.FileInput(
            label="Upload a zip", accept=".zip", max_file_size=MOST_UPLOAD_BYTES, size="small", margin=(6, 12)
        )
        session.when_changed(self._upload, self._on_upload)
        self.body = row(self._map, column(self._upload, self._text, weights=(0, 1)))

    def changes(self, result: Result) -> Changes:
        """Show the account."""
        facts, notes = account_of(result.scenario)
        text = paragraphs([result.scenario.description]) + table(
            "", (), [(name.capitalize(), value) for name, value in facts.items()]
        )
        return [
            *self._map.showing(result),
            (self._text, {"object": f"{text}<br>{paragraphs(dict.fromkeys([*notes, *result.notes]))}"}),
        ]

    def _on_upload(self, data: bytes | None) -> None:
        if data:
            self.session.add_scenario(partial(load_scenario_bytes, bytes(data), str(self._upload.filename)))


class Builder(View):
    """Make a scenario from a few choices."""

    title = "Build a scenario"
    about = "Choose a territory, people and a network. The zip loads again here and on the command line."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._map, self._choices = ScenarioMap(), Blueprint().model_dump()
        self._knobs: dict[str, Knob] = {}
        groups: list[list[Any]] = []
        for declared in declarations(Blueprint):
            if declared.key in _COLUMNS:
                groups.append([heading(_COLUMNS[declared.key])])
            self._knobs[declared.key] = knob = Knob(session, declared, partial(self._choose, declared.key))
            session.runner.show(knob.showing(self._choices[declared.key]))
            groups[-1].append(knob.layout)
        download = pmui.FileDownload(
            callback=self._zip,
            filename="scenario.zip",
            label="Download zip",
            variant="outlined",
            size="small",
            margin=(4, 3),
        )
        actions = pn.Row(button("Build and open", self._build, variant="contained"), download, margin=(12, 7))
        columns = [groups[0] + groups[1], groups[2] + groups[3], [*groups[4], actions]]
        forms = [pn.Column(*knobs, sizing_mode="stretch_both", styles={"overflow": "hidden auto"}) for knobs in columns]
        self.body = row(*forms, self._map, weights=(1, 1, 1, 1.7))

    def changes(self, result: Result) -> Changes:
        """Show the open scenario."""
        return self._map.showing(result)

    def _choose(self, key: str, value: Any) -> None:
        self._choices[key] = value
        self.session.runner.show(self._knobs[key].showing(value))

    def _build(self) -> None:
        choices = dict(self._choices)
        self.session.add_scenario(lambda: load_scenario_bytes(_zip_of(choices), "built.zip"))

    def _zip(self) -> io.BytesIO | None:
        try:
            return io.BytesIO(_zip_of(self._choices))
        except InputError as error:
            self.session.report(str(error))
            return None


def _zip_of(choices: dict[str, Any]) -> bytes:
    try:
        return blueprint_zip(Blueprint(**choices))
    except ValidationError as error:
        raise InputError(
            f"This scenario cannot be built: {' '.join(first_problem(error)).strip().rstrip('.')}."
        ) from None
