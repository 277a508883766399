"""The Download view of the Data page."""

from collections.abc import Callable
from functools import partial
from typing import Any

import panel as pn
import panel_material_ui as pmui

from mndviz import exports
from mndviz.errors import InputError
from mndviz.exports import Release
from mndviz.exports.animation import ANIMATIONS
from mndviz.exports.tables import TABLES
from mndviz.pipeline.result import Result, run
from mndviz.plots.chart import Changes
from mndviz.plots.timeline import frame_labels, frame_times
from mndviz.ui.layout import column
from mndviz.ui.markup import heading, html_pane, paragraphs, table
from mndviz.ui.pickers import DevicePicker
from mndviz.ui.saver import Saver
from mndviz.ui.session import Session
from mndviz.ui.view import View
from mndviz.ui.widgets import SWITCH_LOOK, offering, picker

_PREVIEW_ROWS = 40


class Download(View):
    """Tables, maps, an animation and a report of the run on show."""

    title = "Download"
    about = "Take this run with you. For a PNG of any chart, point at it and use its save button."
    settings = ("disclosure.min_devices", "disclosure.secondary")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._asked_for = ""  # the scenario whose device-level data the user has asked for
        self._table, self._animation = picker(session, "Table"), picker(session, "Animation")
        self._first, self._second = picker(session, "First time"), picker(session, "Second time")
        self._device = DevicePicker(session)
        self._device_level = pmui.Switch(
            label="Include single devices", size="small", margin=(2, 10), visible=False, sx=SWITCH_LOOK
        )
        session.when_changed(self._device_level, self._ask_for_devices)
        self._notes = html_pane(margin=(4, 10))
        self._preview = html_pane(margin=(0, 10), styles={"overflow": "auto"}, sizing_mode="stretch_both")
        saver = Saver(session)

        def saving(label: str, make: Callable[[Release], tuple[str, bytes]]) -> Any:
            return saver.button(label, partial(self._make, make), align="center", width=116)

        def line(*parts: Any) -> pn.Row:
            return pn.Row(*parts, sizing_mode="stretch_width")

        def said(text: str) -> Any:
            return html_pane(paragraphs([text]), margin=(6, 10, 0, 10), align="center")

        report = saving("HTML report", lambda release: ("report.html", exports.report_html(release).encode()))
        maps = saving("GeoPackage", lambda release: ("maps.gpkg", exports.geopackage(release)))
        everything = saving("All tables", lambda release: ("tables.zip", exports.tables_zip(release)))
        parts = [
            line(said("One file with the charts, scores and settings. It plays in any browser, offline."), report),
            line(said("Regions, antennas, tiles and flows as layers for a GIS."), maps),
            line(self._animation, saving("GIF", self._gif)),
            line(self._table, saving("CSV", self._csv), everything),
            self._notes,
            saver.pane,
        ]
        self.body = column(*parts, self._preview, weights=(*[0] * len(parts), 1))
        self.controls = [
            heading("Tiles, matrices and maps"),
            self._first,
            self._second,
            self._device_level,
            self._device.widget,
        ]

    def changes(self, result: Result) -> Changes:
        """Offer what this run can give, and show the first rows of the chosen table."""
        is_asked_for = self._asked_for == self.session.scenario_name
        release, offers = self._release_of(result, is_asked_for)
        name, offer_tables = _offering(self._table, {TABLES[name].title: name for name in exports.table_names(release)})
        animations = {ANIMATIONS[name]: name for name in exports.animation_names(release)}
        return [
            *offers,
            *offer_tables,
            *_offering(self._animation, animations)[1],
            (self._device.widget, {"visible": release.device_level}),
            (self._device_level, {"visible": not result.scenario.is_simulated, "value": is_asked_for}),
            (self._notes, {"object": paragraphs(release.notes)}),
            (self._preview, {"object": _preview(release, name)}),
        ]

    def _release_of(self, result: Result, is_asked_for: bool) -> tuple[Release, Changes]:
        """Return the release that the choices describe, and the changes that offer this run's times and devices."""
        clock, frames = result.scenario.clock, frame_times(result.scenario.clock)
        times = frame_labels(clock)
        (first, offer_first), (second, offer_second) = offering(self._first, times), offering(self._second, times, -1)
        device, offer_device = self._device.choose(result)
        earlier, later = sorted(frames[[first, second]].tolist())
        release = Release(result, result.scenario.is_simulated or is_asked_for, (earlier, later), device)
        return release, offer_first + offer_second + offer_device

    def _ask_for_devices(self, is_on: bool) -> None:
        self._asked_for = self.session.scenario_name * is_on
        self.session.refresh()

    def _make(self, make: Callable[[Release], tuple[str, bytes]]) -> tuple[str, bytes]:
        """Use the choices as they are now, as the page may not have caught up. The run is usually cached."""
        name, settings = self.session.scenario_name, self.session.settings
        is_asked_for = self._asked_for == name
        return make(self._release_of(run(self.session.load(name), settings), is_asked_for)[0])

    def _csv(self, release: Release) -> tuple[str, bytes]:
        name = self._table.value
        return f"{name}.csv", exports.table_csv(release, name).encode()

    def _gif(self, release: Release) -> tuple[str, bytes]:
        name = self._animation.value
        return f"{name}.gif", exports.animation_gif(release, name)


def _offering(widget: pmui.Select, options: dict[str, str]) -> tuple[str, Changes]:
    """Keep the choice if it is still on offer."""
    name = widget.value if widget.value in options.values() else next(iter(options.values()))
    return name, [(widget, {"options": options, "value": name})]


def _preview(release: Release, name: str) -> str:
    try:
        rows = exports.table(release, name)
    except InputError as error:
        return paragraphs([str(error)], "problem")
    caption = f"{name}.csv: {len(rows):,} rows" + f", of which the first {_PREVIEW_ROWS}" * (len(rows) > _PREVIEW_ROWS)
    return table(caption, list(rows.columns), rows.head(_PREVIEW_ROWS).itertuples(index=False))
