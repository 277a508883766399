"""The look of the app's frame."""

from collections.abc import Sequence
from typing import Any

import panel as pn
import panel_material_ui as pmui
from bokeh.events import DocumentReady
from bokeh.models import CustomJS

from mndviz.plots import style
from mndviz.plots.timeline import Timeline
from mndviz.runtime.bundled import ASSETS

_THEME = {
    "light": {"palette": {"primary": {"main": style.ACCENT}}, "typography": {"fontSize": 13}},
    "dark": {"palette": {"primary": {"main": "#7fb8e6"}}, "typography": {"fontSize": 13}},
}
_PAGE = {
    "& .MuiToolbar-root": {"minHeight": "48px"},
    "& .header": {"backgroundColor": style.INK, "backgroundImage": "none", "color": "white", "boxShadow": "none"},
    "& .title": {"fontSize": "1.25rem", "fontWeight": 500},
    "& .logo": {"height": "2.1em !important"},
}
_PAGE_TABS = {
    "& .MuiTab-root": {"color": "#c9d6e4", "textTransform": "none", "minWidth": 0, "px": 1.5, "fontSize": "0.92rem"},
    "& .MuiTab-root.Mui-selected": {"color": "white !important"},  # the header would make it black in the dark theme
    "& .MuiTabs-indicator": {"backgroundColor": "#fde725", "height": 3},
}
_VIEW_TABS = {"& button": {"textTransform": "none", "py": 0.3, "px": 1.3, "whiteSpace": "nowrap", "width": "auto"}}
# Bokeh takes a button held still for 0.3 s as a long press, and ignores the drag or click that follows. Nothing here
# has a use for long presses, and whoever hesitates over an antenna still means to move it.
_NO_LONG_PRESS = 'Bokeh.require("core/ui_gestures").UIGestures.press_threshold = 3_600_000'


def page_tabs(names: list[str], first: str) -> pmui.TabMenu:
    """Return the header's tabs."""
    return pmui.TabMenu(items=names, active=names.index(first), sx=_PAGE_TABS, margin=(0, 0, 0, 24))


def view_tabs() -> pmui.RadioButtonGroup:
    """Return the switch between a page's views."""
    return pmui.RadioButtonGroup(size="small", variant="outlined", margin=(4, 6), sx=_VIEW_TABS)


def player(timeline: Timeline) -> pn.Row:
    """Return the timeline's row."""
    return pn.Row(
        pn.pane.Bokeh(timeline.button, align="center", sizing_mode="fixed"),
        pn.pane.Bokeh(timeline.slider, sizing_mode="stretch_width", align="center", margin=(0, 12, 0, 0)),
        sizing_mode="stretch_width",
        visible=False,
    )


def page(tabs: pmui.TabMenu, sidebar: pn.Column, main: Sequence[Any]) -> pmui.Page:
    """Return the whole page."""
    whole = pmui.Page(
        title="mndviz",
        logo=str(ASSETS / "logo.svg"),
        favicon=str(ASSETS / "logo.svg"),
        header=[tabs],
        sidebar=[sidebar],
        main=[pn.Column(*main, sizing_mode="stretch_both", margin=(0, 8, 4, 8))],
        sidebar_width=290,
        sidebar_resizable=False,
        busy_indicator=None,
        theme_config=_THEME,
        sx=_PAGE,
    )
    pn.state.curdoc.js_on_event(DocumentReady, CustomJS(code=_NO_LONG_PRESS))
    # Following the server's global busy flag would keep every page alive for ever.
    with pn.util.edit_readonly(whole):
        whole.busy = False
    return whole
