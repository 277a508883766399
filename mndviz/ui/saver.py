"""Downloads whose files are made off the event loop."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

import numpy as np
import panel as pn
from bokeh.models import CustomJS, Spacer

from mndviz.errors import InputError
from mndviz.plots.assets import asset_text
from mndviz.plots.chart import Changes, local_source
from mndviz.ui.session import Session
from mndviz.ui.widgets import button

MOST_BYTES = 50 * 2**20


class Saver:
    """Makes buttons that download a file, one file at a time. Its `pane` shows nothing, but must be on the page.

    Panel's own button makes the file in the event loop, and cannot give the same file twice.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._file, self._saves = session, local_source("bytes"), count()
        self._trigger = Spacer(width=0, height=0, syncable=False)
        self._trigger.js_on_change("tags", CustomJS(args={"file": self._file}, code=asset_text("save_file.js")))
        self._buttons: list[Any] = []
        self._is_busy = False
        self.pane = pn.pane.Bokeh(self._trigger, margin=0)

    def button(self, label: str, make: Callable[[], tuple[str, bytes]], **look: Any) -> Any:
        """Return a button that downloads what `make` gives on a worker thread: a file's name and its bytes."""
        widget = button(label, lambda: self._start(widget, make), icon="download", **look)
        self._buttons.append(widget)
        return widget

    def _start(self, widget: Any, make: Callable[[], tuple[str, bytes]]) -> None:
        if not self._is_busy:
            self._session.runner.show(self._waiting_for(widget, True))
            self._session.runner.aside(
                lambda: _bounded(*make()), partial(self._send, widget), partial(self._refuse, widget)
            )

    def _send(self, widget: Any, file: tuple[str, bytes]) -> None:
        name, content = file
        self._session.runner.show(
            [
                (self._file, {"data": {"bytes": np.frombuffer(content, np.uint8)}}),
                (self._trigger, {"tags": [name, next(self._saves)]}),
                *self._waiting_for(widget, False),
            ]
        )

    def _refuse(self, widget: Any, message: str) -> None:
        self._session.runner.show(self._waiting_for(widget, False))
        self._session.report(message)

    def _waiting_for(self, widget: Any, is_busy: bool) -> Changes:
        self._is_busy = is_busy
        return [(other, {"loading" if other is widget else "disabled": is_busy}) for other in self._buttons]


def _bounded(name: str, content: bytes) -> tuple[str, bytes]:
    if len(content) > MOST_BYTES:
        raise InputError(
            f"{name} has {len(content) / 2**20:,.0f} MB, and the app sends at most {MOST_BYTES // 2**20}. "
            "Make it with the command line or Python."
        )
    return name, content
