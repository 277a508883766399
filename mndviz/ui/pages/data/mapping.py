"""The form in which a user says what the files and columns of an upload are."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import panel as pn
import panel_material_ui as pmui

from mndviz.formats.uploads import MAPPED, Survey, Upload
from mndviz.plots.chart import Changes
from mndviz.ui.widgets import SWITCH_LOOK, button

_NONE = "(none)"
_TITLES = {"lon": "longitude", "lat": "latitude", "x": "x (m)", "y": "y (m)", "cell": "cell id"}
_DATE_ORDERS = {"from the dates": "", "day first": "day_first", "month first": "month_first"}
_LOOK: dict[str, Any] = {"size": "small", "sizing_mode": "stretch_width", "margin": (7, 4)}


class MappingForm:
    """A row of choices for the events, one for the cells, and one for times and projection."""

    def __init__(self, on_apply: Callable[[], None]) -> None:
        self._files = {table.name: pmui.Select(label=f"File of {table.name}", **_LOOK) for table in MAPPED}
        self._columns = {
            table.name: {
                column: pmui.Select(
                    label=f"{table.name.capitalize()}: {_TITLES.get(column, column.replace('_', ' '))}", **_LOOK
                )
                for column in table.main
            }
            for table in MAPPED
        }
        self._options = {
            "time_zone": pmui.TextInput(label="Time zone", placeholder="Europe/Madrid", **_LOOK),
            "date_order": pmui.Select(label="Order in 01/02/2024", options=_DATE_ORDERS, **_LOOK),
            "crs": pmui.TextInput(label="Projection of x and y", placeholder="EPSG:3035", **_LOOK),
        }
        self._is_utc = pmui.Switch(label="Written in UTC", size="small", align="center", margin=4, sx=SWITCH_LOOK)
        apply = button("Read again", on_apply, variant="contained", align="center", margin=(4, 4))
        rows = [[self._files[name], *columns.values()] for name, columns in self._columns.items()]
        self.layout = pn.Column(
            *(
                pn.Row(*parts, sizing_mode="stretch_width")
                for parts in (*rows, [*self._options.values(), self._is_utc, apply])
            ),
            sizing_mode="stretch_width",
            visible=False,
            margin=(2, 2),
        )

    def showing(self, upload: Upload, survey: Survey | None) -> Changes:
        """Offer an upload's files and columns, with those that were recognised chosen."""
        if survey is None:
            return [(self.layout, {"visible": False})]
        changes: Changes = [(self.layout, {"visible": True}), (self._is_utc, {"value": survey.options.written_in_utc})]
        files = {role: name for name, role in upload.roles.items()}
        for table, picker in self._files.items():
            offer = {"options": [_NONE, *upload.files], "value": files.get(table, _NONE)}
            changes.append((picker, offer | {"visible": not upload.is_zip}))
            for column, widget in self._columns[table].items():
                found = survey.matches[table].get(column, _NONE)
                changes.append((widget, {"options": [_NONE, *dict.fromkeys(survey.names[table])], "value": found}))
        return changes + [
            (widget, {"value": getattr(survey.options, name) or ""}) for name, widget in self._options.items()
        ]

    def applied_to(self, upload: Upload) -> Upload:
        """Return the upload as the form describes it. A table in another file has its columns recognised anew."""
        chosen = {} if upload.is_zip else {table: picker.value for table, picker in self._files.items()}
        columns = {
            table: {column: "" if widget.value == _NONE else widget.value for column, widget in widgets.items()}
            for table, widgets in self._columns.items()
            if upload.is_zip or upload.roles.get(chosen[table]) == table
        }
        options = {name: widget.value.strip() or None for name, widget in self._options.items()}
        return replace(
            upload, chosen=chosen, options=options | {"columns": columns, "written_in_utc": self._is_utc.value}
        )
