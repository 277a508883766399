"""The scenario builder."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import panel as pn
from pydantic import ValidationError

from mndviz.errors import InputError, first_problem
from mndviz.formats.loading import load_scenario_bytes
from mndviz.formats.simulator.builder import blueprint_zip
from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes
from mndviz.plots.scenario import ScenarioMap
from mndviz.settings import Settings
from mndviz.settings.declaration import declarations
from mndviz.simulation.blueprint import Blueprint
from mndviz.ui.catalogue import Source
from mndviz.ui.knobs import Knob
from mndviz.ui.layout import row
from mndviz.ui.markup import heading
from mndviz.ui.saver import Saver
from mndviz.ui.session import Session
from mndviz.ui.view import View
from mndviz.ui.widgets import button

# The first field of each column of the builder.
_COLUMNS = {
    "size": "Territory",
    "persons": "People",
    "movement": "Movement",
    "sites": "Network",
    "timing_advance": "Events",
}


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
        saver = Saver(session)
        download = saver.button("Zip", lambda: ("scenario.zip", _zip_of(dict(self._choices))))
        build = button("Build and open", self._build, variant="contained")
        actions = pn.Row(build, download, saver.pane, margin=(12, 7))
        columns = [groups[0] + groups[1], groups[2] + groups[3], [*groups[4], actions]]
        forms = [pn.Column(*knobs, sizing_mode="stretch_both", styles={"overflow": "hidden auto"}) for knobs in columns]
        self.body = row(*forms, self._map, weights=(1, 1, 1, 1.7))

    def changes(self, result: Result) -> Changes:
        """Show the open scenario."""
        return self._map.showing(result.scenario)

    def without_events(self, source: Source, settings: Settings) -> Iterator[Changes]:
        """Show the form alone."""
        yield [(self.body, {})]

    def _choose(self, key: str, value: Any) -> None:
        self._choices[key] = value
        self.session.runner.show(self._knobs[key].showing(value))

    def _build(self) -> None:
        choices = dict(self._choices)
        self.session.add_scenario(lambda: load_scenario_bytes(_zip_of(choices), "built.zip"))


def _zip_of(choices: dict[str, Any]) -> bytes:
    try:
        return blueprint_zip(Blueprint(**choices))
    except ValidationError as error:
        raise InputError(
            f"This scenario cannot be built: {' '.join(first_problem(error)).strip().rstrip('.')}."
        ) from None
