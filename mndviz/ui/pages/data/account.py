"""What the open scenario holds, and uploading another."""

from collections.abc import Callable, Iterator
from functools import partial

import panel_material_ui as pmui

from mndviz.errors import InputError
from mndviz.formats.uploads import MOST_UPLOAD_BYTES, Survey, Upload
from mndviz.pipeline.account import facts_of, notes_of
from mndviz.pipeline.counter_stages import CounterStages
from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes
from mndviz.plots.scenario import ScenarioMap
from mndviz.scenario.ledger import Ledger
from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings
from mndviz.ui import access
from mndviz.ui.catalogue import Source
from mndviz.ui.layout import column, row
from mndviz.ui.markup import heading, html_pane, paragraphs, table
from mndviz.ui.pages.data.mapping import MappingForm
from mndviz.ui.session import Session
from mndviz.ui.view import View
from mndviz.ui.widgets import button

_HINT = "A zip of a scenario; or cells with events or counters as CSV, Parquet or Excel, and regions if you have them."


class Account(View):
    """The map of the inputs, and what became of every row."""

    title = "Scenario"
    about = "What was read, and what was set aside and why. An upload is seen by this browser only."
    settings = ("time.step", "time.presence", "disclosure.min_devices")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._upload, self._may_be_real = Upload(), access.may_see_real_data()
        self._map, self._form = ScenarioMap(), MappingForm(lambda: self._read(self._form.applied_to))
        self._text = html_pane(margin=(4, 12), styles={"overflow-y": "auto"}, sizing_mode="stretch_both")
        self._status = html_pane(paragraphs([_HINT]), margin=(4, 10))
        self._input = pmui.FileInput(
            label="Upload files",
            multiple=True,
            max_file_size=MOST_UPLOAD_BYTES,
            size="small",
            width=216,
            margin=(6, 10),
        )
        session.when_changed(self._input, self._on_upload)
        self._clear = button(
            "Forget these files", lambda: self._read(lambda _: Upload()), visible=False, margin=(4, 10)
        )
        self.controls = [heading("Your own data"), self._input, self._status, self._clear, heading("Real events")]
        self.body = column(self._form.layout, row(self._map, self._text), weights=(0, 1))

    def changes(self, result: Result) -> Changes:
        """Show the account."""
        return self._preview(result.scenario, result.notes)

    def without_events(self, source: Source, settings: Settings) -> Iterator[Changes]:
        """Show the account of counters, or of a cell plan."""
        if isinstance(source, Scenario):
            yield self._preview(source)
            return
        counted = CounterStages(source, settings).source
        cells, counters, grid = counted.maps.cells, counted.counters, counted.maps.grid
        facts = {
            "Cells": len(cells),
            "Location areas": cells.areas,
            "Operators": cells.operators,
            "Phones by cell": float(counters.in_cell.sum()),
            "Phones by location area only": float(counters.in_area.sum()),
            "Grid": f"{grid.nx} x {grid.ny} tiles of {grid.dx:g} m",
        }
        text = table("", (), facts.items()) + "<br>" + paragraphs(counted.notes)
        yield [*self._map.showing_counters(counted, source.network), (self._text, {"object": text})]

    def _preview(self, scenario: Scenario, more_notes: tuple[str, ...] = ()) -> Changes:
        facts = table("", (), [(name.capitalize(), value) for name, value in facts_of(scenario).items()])
        tabled = {sentence for ledger in scenario.ledgers for sentence in ledger.sentences()}
        notes = [note for note in dict.fromkeys([*notes_of(scenario), *more_notes]) if note not in tabled]
        parts = _rows_table(scenario.ledgers), facts, paragraphs(notes)
        text = paragraphs(filter(None, [scenario.description])) + "<br>".join(filter(None, parts))
        return [*self._map.showing(scenario), (self._text, {"object": text})]

    def _on_upload(self, contents: list[bytes] | bytes | None) -> None:
        if contents:
            names = self._input.filename
            files = dict(zip(names, contents, strict=True)) if isinstance(contents, list) else {names: contents}
            self._input.clear()  # or the same file could not be sent again
            self._read(lambda upload: upload.adding({str(name): bytes(data) for name, data in files.items()}))

    def _read(self, change: Callable[[Upload], Upload]) -> None:
        """Change the upload, offer its columns, and open it if it can be read."""
        try:
            self._upload = upload = change(self._upload)
        except InputError as error:
            return self.session.report(str(error))
        self._show_status("Reading…" if upload.files else _HINT)
        if not upload.files:
            return self.session.runner.show(self._form.showing(upload, None))
        return self.session.runner.aside(upload.survey, partial(self._on_survey, upload), self._fail)

    def _on_survey(self, upload: Upload, survey: Survey | None) -> None:
        if upload is not self._upload:
            return
        if survey is not None and not self._may_be_real:
            self._upload = Upload()
            self._fail(access.NEEDS_PASSWORD)
            return
        self.session.runner.show(self._form.showing(upload, survey))
        self.session.runner.aside(upload.load, partial(self._on_load, upload), self._fail)

    def _on_load(self, upload: Upload, source: Source) -> None:
        """The preview does not wait for the run, which may be long or impossible."""
        if upload is self._upload:
            self._show_status()
            self.session.runner.show(self._preview(source) if isinstance(source, Scenario) else [])
            self.session.add_scenario(lambda: source)

    def _fail(self, message: str) -> None:
        self._show_status()
        self.session.report(message)

    def _show_status(self, *more: str) -> None:
        upload = self._upload
        lines = [name if upload.is_zip else f"{name}: {upload.roles.get(name, 'not used')}" for name in upload.files]
        self.session.runner.show(
            [
                (self._status, {"object": paragraphs([*lines, *more] or [_HINT])}),
                (self._clear, {"visible": bool(lines)}),
            ]
        )


def _rows_table(ledgers: tuple[Ledger, ...]) -> str:
    rows: list[tuple[object, ...]] = []
    for ledger in ledgers:
        rows.append((ledger.file, ledger.rows, ledger.used, ledger.rows - ledger.used))
        rows += [
            (f"\u2003{reason}{f' ({first})' if first else ''}", "", "", count)
            for reason, count, first in ledger.set_aside
        ]
    return table("", ("Rows", "Read", "Used", "Set aside"), rows) if rows else ""
