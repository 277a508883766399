"""A figure made of layers whose data can be replaced."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
from bokeh.models import BasicTickFormatter, ColumnDataSource, HoverTool, Legend, LegendItem, Range1d, SaveTool
from bokeh.plotting import figure

from mndviz.plots import style

# Each entry names a Bokeh model or a Panel object, and new values for its properties.
Changes = list[tuple[Any, dict[str, Any]]]
_CHARACTERS_ACROSS, _MOST_SLANTED = 45, 20


def apply(changes: Changes) -> None:
    """Make the changes. In a server, only the thread that holds the document may do so."""
    for target, values in changes:
        # Bokeh skips other values that stay the same, but would send these again, and the browser redraw them.
        if "data" in values and _are_equal(target.data, values["data"]):
            continue
        (target.param if hasattr(target, "param") else target).update(**values)


def _are_equal(first: Any, second: Any) -> bool:
    """Compare columns of numbers, texts, arrays or nested lists. It may miss an equality, as of NaN."""
    if isinstance(first, dict):
        return first.keys() == second.keys() and all(_are_equal(first[name], second[name]) for name in first)
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return type(first) is type(second) and np.array_equal(first, second)
    if first and second and (isinstance(first[0], np.ndarray) or isinstance(second[0], np.ndarray)):
        return len(first) == len(second) and all(map(_are_equal, first, second, strict=True))
    return bool(first == second)


def local_source(*columns: str) -> ColumnDataSource:
    """Return an empty source whose changes in the browser are not echoed to the server."""
    return ColumnDataSource({name: [] for name in columns}, syncable=False)


@dataclass(frozen=True)
class Layer:
    """Glyphs drawn from `shown`. An animated layer has a `store` that holds the rows of every frame."""

    renderer: Any
    shown: ColumnDataSource
    store: ColumnDataSource | None
    columns: tuple[str, ...]
    entry: LegendItem | None

    def changes(self, **columns: Any) -> Changes:
        """Replace the rows, or with no columns clear them. An empty layer leaves the legend.

        An animated layer also takes each row's `first` frame, and its `last` if that is later.
        """
        data = {name: _compact(values) for name, values in columns.items()} or {name: [] for name in self.columns}
        listing: Changes = [(self.entry, {"visible": any(map(len, data.values()))})] if self.entry else []
        if self.store is None:
            return [(self.shown, {"data": data}), *listing]
        first = data.get("first", [])
        return [(self.store, {"data": {"first": first, "last": first} | data}), *listing]


class Chart:
    """One `figure`, and the `reels` (store, shown) that a timeline must drive."""

    def __init__(self, title: str, x_label: str, y_label: str, **options: Any) -> None:
        options = {"tools": "", "toolbar_inner": True, "sizing_mode": "stretch_both", "min_height": 120} | options
        self.figure = figure(
            title=title, x_axis_label=x_label, y_axis_label=y_label, min_border=4, outline_line_color=None, **options
        )
        for axis in self.figure.axis:
            axis.update(axis_label_standoff=4, major_label_standoff=2, major_tick_out=3, minor_tick_out=0)
            if isinstance(axis.formatter, BasicTickFormatter):
                axis.formatter.power_limit_high = 9  # or 200000 would read 2.000e+5
        self.figure.toolbar.update(logo=None, autohide=True)
        self.figure.add_tools(SaveTool(filename="mndviz"))
        self.reels: list[tuple[ColumnDataSource, ColumnDataSource]] = []
        self.synced: set[Any] = set()  # the models whose changes in the browser a server must hear of
        self._legend: Legend | None = None

    def add(
        self,
        glyph: str,
        columns: str,
        animated: bool = False,
        legend: str = "",
        tooltips: Mapping[str, str] | None = None,
        **look: Any,
    ) -> Layer:
        """Add a layer of a Bokeh glyph.

        `columns` lists, separated by spaces, the glyph's properties that vary by row. After a bar come
        further columns, for tooltips and scripts.
        """
        drawn = columns.partition("|")[0].split()
        names = tuple(columns.replace("|", " ").split())
        shown, store = local_source(*names), local_source() if animated else None
        renderer = getattr(self.figure, glyph)(source=shown, **{name: name for name in drawn}, **look)
        renderer.nonselection_glyph = None
        if store is not None:
            self.reels.append((store, shown))
        if tooltips:
            self.figure.add_tools(HoverTool(renderers=[renderer], tooltips=list(tooltips.items()), visible=False))
        entry = LegendItem(label={"value": legend}, renderers=[renderer]) if legend else None
        if entry:
            self.legend.items.append(entry)
        return Layer(renderer, shown, store, names, entry)

    @property
    def legend(self) -> Legend:
        """The legend, in a row above the plot. It is made on first use."""
        if self._legend is None:
            self._legend = Legend(**style.LEGEND)
            self.figure.add_layout(self._legend, "above")
        return self._legend

    def titled(self, title: str) -> Changes:
        """Replace the title."""
        return [(self.figure.title, {"text": title})]


class Curves(Chart):
    """One line for each of a fixed list of names."""

    def __init__(
        self,
        title: str,
        x_label: str,
        y_label: str,
        names: Sequence[str],
        legend: bool = True,
        dots: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(title, x_label, y_label, **options)
        self.lines = {}
        for name, series_colour in zip(names, cycle(style.SERIES)):
            colour = style.TRUTH if name == "truth" else series_colour
            self.lines[name] = line = self.add("line", "x y", legend=name * legend, line_width=2, color=colour)
            if dots:
                self.figure.scatter("x", "y", source=line.shown, size=6, color=colour)

    def changes(self, curves: Mapping[str, tuple[Any, Any]]) -> Changes:
        """Draw x and y for these names, and clear the other lines."""
        columns = {name: {"x": x, "y": y} for name, (x, y) in curves.items()}
        return [change for name, line in self.lines.items() for change in line.changes(**columns.get(name, {}))]


def unit_square(chart: Chart, diagonal: bool = True) -> None:
    """Fix both axes from 0 to 1, with the line y = x for reference."""
    chart.figure.x_range, chart.figure.y_range = Range1d(-0.02, 1.02), Range1d(-0.02, 1.02)
    if diagonal:
        chart.figure.line([0, 1], [0, 1], color=style.NEUTRAL, line_dash="dotted", level="underlay")


def spanning(axis_range: Any, low: float, high: float) -> Changes:
    """Fix an axis, so that it stands still while playing."""
    high = high if high > low else low + 1
    return [(axis_range, {"start": float(low), "end": float(high)})]


def listing_across(chart: Chart, labels: Sequence[str]) -> Changes:
    """Put categories on the x axis. Their labels are slanted, or upright, where they would run into each other."""
    is_crowded = len(labels) > _MOST_SLANTED
    fits = len(labels) * (1 + max(map(len, labels), default=0)) <= _CHARACTERS_ACROSS
    look = {
        "major_label_orientation": "vertical" if is_crowded else "horizontal" if fits else 0.9,
        "major_label_text_font_size": "9px" if is_crowded else "11px",
    }
    return [(chart.figure.x_range, {"factors": list(labels)}), (chart.figure.xaxis[0], look)]


def _compact(values: Any) -> Any:
    """Give arrays a type that travels as binary; text travels as a list."""
    if not isinstance(values, np.ndarray):
        return list(values)
    if values.dtype.kind in "iub":
        return values.astype(np.int32).ravel()
    return values.ravel() if values.dtype.kind == "f" else values.astype(str).ravel().tolist()
