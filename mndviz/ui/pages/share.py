"""The Data page's view for taking settings elsewhere: TOML, the command line and Python."""

import shlex
import tempfile
from collections.abc import Iterator
from html import escape
from pathlib import Path
from pprint import pformat
from textwrap import indent

import panel as pn
import panel_material_ui as pmui

from mndviz.errors import InputError
from mndviz.formats.settings_file import read_settings, settings_text
from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes
from mndviz.runtime.bundled import bundled_scenarios
from mndviz.settings import Settings
from mndviz.ui.catalogue import Source
from mndviz.ui.layout import column, row
from mndviz.ui.markup import html_pane
from mndviz.ui.saver import Saver
from mndviz.ui.session import Session
from mndviz.ui.view import View
from mndviz.ui.widgets import button

_MOST_BYTES = 2**20


class Share(View):
    """Save and load settings, and see how to repeat the run."""

    title = "Settings"
    about = "The command line reads the same file. The address bar always holds a link to what you see."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        look = {"variant": "outlined", "size": "small", "margin": (4, 3)}
        saver = Saver(session)
        save = saver.button("Save settings", lambda: ("settings.toml", settings_text(session.settings).encode()))
        self._input = load = pmui.FileInput(label="Load settings", accept=".toml", max_file_size=_MOST_BYTES, **look)
        session.when_changed(load, self._load)
        self._code, self._toml = (
            html_pane(margin=(4, 8), sizing_mode="stretch_both", styles={"overflow": "auto"}) for _ in range(2)
        )
        actions = pn.Row(save, load, button("Reset all", lambda: session.use(Settings())), saver.pane, margin=(0, 5))
        self.body = column(actions, row(self._code, self._toml, weights=(3, 2)), weights=(0, 1))

    def changes(self, result: Result) -> Changes:
        """Show the present settings in each form."""
        return self._listings(result.scenario.name, result.settings, "run")

    def without_events(self, source: Source, settings: Settings) -> Iterator[Changes]:
        """Do the same for a map of density."""
        yield self._listings(source.name, settings, "density")

    def _listings(self, scenario_name: str, settings: Settings, command: str) -> Changes:
        name = self.session.scenario_name
        source = name if name in bundled_scenarios() else f"path/to/{scenario_name}"
        program = python_for(source, settings, self.session.preset_name or "recommended", command)
        line = f"mndviz {command} {shlex.quote(source)} --settings settings.toml --out results"
        return [
            (self._code, {"object": _listing("Python", program) + _listing("Command line", line)}),
            (self._toml, {"object": _listing("settings.toml", settings_text(settings))}),
        ]

    def _load(self, data: bytes | str | None) -> None:
        if not data:
            return
        self._input.clear()  # or the same file could not be loaded again
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "settings.toml")
            path.write_bytes(data.encode() if isinstance(data, str) else data)
            try:
                self.session.use(read_settings(path, Settings()))
            except InputError as error:
                self.session.report(str(error).replace(str(path), path.name))


def python_for(source: str, settings: Settings, preset: str, command: str = "run") -> str:
    """Return a program that does what the command `run` or `density` does."""
    changes = settings.differences(Settings.preset(preset))
    lines = ["import mndviz", "", f"settings = mndviz.Settings.preset({preset!r})"]
    if changes:
        lines += ["settings = settings.replace(", indent(pformat(changes, width=66, sort_dicts=False), "    "), ")"]
    call = f"run(mndviz.load_scenario({source!r})" if command == "run" else f"run_density({source!r}"
    return "\n".join([*lines, f"result = mndviz.{call}, settings)", "print(result.scores or result.diagnostics)"])


def _listing(title: str, text: str) -> str:
    return f'<h2 class="group">{title}</h2><pre class="listing">{escape(text)}</pre>'
