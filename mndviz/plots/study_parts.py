"""The axes, marks and frame that the HoloViews charts of studies share."""

from collections.abc import Sequence
from typing import Any

import holoviews as hv
import numpy as np
import pandas as pd
from bokeh.models import HoverTool, SaveTool

from mndviz.experiments.values import is_number, value_text
from mndviz.plots import style

_MOST_TICKS = 16


def axis_for(values: Sequence[Any], placed: Sequence[Any]) -> tuple[np.ndarray, dict[str, Any]]:
    """Return the x of each of `placed`, and an axis that spans all `values` from the first run on."""
    if all(map(is_number, values)):
        return np.array(placed, float), {"xlim": padded(values, 0.04)}
    return np.array([values.index(value) for value in placed], float), labelled_axis("x", values)


def labelled_axis(axis: str, values: Sequence[Any]) -> dict[str, Any]:
    """Return the options of an axis on which values stand at 0, 1, 2 and so on."""
    ticks = list(enumerate(map(value_text, values)))[:: 1 + len(values) // _MOST_TICKS if axis == "x" else 1]
    is_crowded = axis == "x" and sum(len(text) + 1 for _, text in ticks) > 48
    options = {f"{axis}ticks": ticks or [(0, "")], f"{axis}lim": (-0.5, max(len(values), 1) - 0.5)}
    return options | ({"xrotation": 35} if is_crowded else {})


def padded(values: Sequence[float], share: float) -> tuple[float, float]:
    """Return the limits of an axis, with this share of its span to spare at each end."""
    known = [value for value in values if np.isfinite(value)] or [0]
    margin = share * (max(known) - min(known)) or 0.5
    return min(known) - margin, max(known) + margin


def run_tools(column: str) -> list[Any]:
    """Return the tools that name a run and its value in `column`, and let it be clicked."""
    return [HoverTool(tooltips=[("Run", "@settings"), ("Value", f"@{column}{{0,0.[0000]}}")], visible=False), "tap"]


def run_points(runs: pd.DataFrame, **look: Any) -> hv.Scatter:
    """Return a point for each run that has a score."""
    columns = ["score", "run", "settings", *(["colour"] if "colour" in runs else [])]
    points = hv.Scatter(runs.dropna(subset="score"), "x", columns)
    return points.opts(**({"size": 9} | look), tools=run_tools("score"), nonselection_alpha=1, show_legend=False)


def ring_on(runs: pd.DataFrame, marked: int | None) -> hv.Scatter:
    """Return a ring around the run `marked`."""
    ring = hv.Scatter(runs[runs["run"] == marked], "x", "score")
    return ring.opts(size=18, fill_alpha=0, line_color=style.ANTENNA, line_width=2.5)


def rule(line: Any, colour: str) -> Any:
    """Make a line a reference, which does not stretch the axes."""
    return line.opts(color=colour, line_width=1.5, apply_ranges=False)


def framed(layers: list[Any], x_label: str, y_label: str, title: str = "", **options: Any) -> hv.Overlay:
    """Overlay layers, in the look of the app's other charts."""

    def finish(plot: Any, _: Any) -> None:
        # HoloViews would read braces in a region's name as a format.
        plot.state.title.update(text=title, text_font_size="13px")
        plot.state.update(name="study chart", min_border=4, min_height=120, outline_line_width=0)
        for legend in plot.state.legend:
            legend.update(**style.LEGEND, border_line_color=None)
        plot.state.toolbar.update(logo=None, autohide=True)
        for tool in plot.state.toolbar.tools:
            # Without a file name, saving would stop to ask for one.
            tool.update(**({"filename": "mndviz"} if isinstance(tool, SaveTool) else {"visible": False}))

    shared = {"responsive": True, "show_grid": True, "shared_axes": False, "padding": 0.08, "active_tools": []}
    shared["legend_position"] = "top"
    layers = [layer.opts(default_tools=["save"]) for layer in layers]
    return hv.Overlay(layers).opts(xlabel=x_label, ylabel=y_label, hooks=[finish], **(shared | options))
