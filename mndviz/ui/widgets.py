"""Buttons and drop-down lists in the look of the app."""

from collections.abc import Callable, Sequence
from typing import Any

import panel_material_ui as pmui

from mndviz.plots.chart import Changes
from mndviz.ui.session import Session

COMPACT = {"size": "small", "sizing_mode": "stretch_width"}
# Without a graphics card, transitions take a core from the run that the slider has just started.
SLIDER_LOOK = {
    "& *": {"transition": "none !important"},
    "& .MuiFormLabel-root": {"fontSize": "0.84rem"},
    # A slider writes its value only after it has first been painted, which on a busy page takes a while.
    "& strong:empty::before": {"content": "var(--reading)"},
    "& .MuiSlider-root": {"padding": "9px 0"},
}
SWITCH_LOOK = {"& ~ .MuiFormControlLabel-label": {"fontSize": "0.84rem"}}


def picker(
    session: Session, label: str, options: Any = (), on_change: Callable[[Any], None] | None = None, **look: Any
) -> pmui.Select:
    """Return a drop-down list for a page's own choice. By default a change redraws the page."""
    look = {"margin": (9, 10), **COMPACT} | look
    return session.when_changed(pmui.Select(label=label, options=options or [], **look), on_change)


def offering(widget: pmui.Select, options: Sequence[str], default: int = 0) -> tuple[int, Changes]:
    """Return the index of a picker's choice among new options, and the changes that offer them."""
    options = list(options)
    index = options.index(widget.value) if widget.value in options and options == widget.options else default
    return index, [(widget, {"options": options, "value": options[index]})]


def button(label: str, on_click: Callable[[], None], **look: Any) -> pmui.Button:
    """Return a small button."""
    look = {
        "variant": "outlined",
        "size": "small",
        "margin": (4, 3),
        "sx": {"textTransform": "none", "minWidth": 0},
    } | look
    return pmui.Button(label=label, on_click=lambda _: on_click(), **look)


def icon_button(icon: str, meaning: str, on_click: Callable[[], None]) -> pmui.IconButton:
    """Return a button that shows an icon, and says what it does in its tooltip and to screen readers."""
    return pmui.IconButton(
        icon=icon,
        label=meaning,
        description=meaning,
        size="small",
        margin=0,
        align="center",
        on_click=lambda _: on_click(),
    )
