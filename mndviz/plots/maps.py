"""Equal-aspect maps in metres."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from bokeh.models import (
    BasicTicker,
    ColorBar,
    CustomJS,
    HoverTool,
    LinearColorMapper,
    NumeralTickFormatter,
    PrintfTickFormatter,
    ScaleBar,
    WheelZoomTool,
)

from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart, local_source
from mndviz.plots.film import packed
from mndviz.plots.outlines import label_columns, outline_columns
from mndviz.plots.timeline import MOST_FRAMES
from mndviz.runtime.arrays import Floats
from mndviz.runtime.cache import remember
from mndviz.scenario.grid import Bounds, Grid
from mndviz.scenario.zones import ELSEWHERE, Zones

_SATURATED, _MOST_RANKED = 0.995, 200_000


class Map(Chart):
    """A raster with a colour bar, under the outlines of regions. Further layers go on top.

    With `like`, it pans and zooms together with another map. Without a `unit` there is no colour bar.
    With `own_extent` it shows what `looking_at` says, not the whole territory. A `compact` map has a
    scale bar in place of axes. A change to the figure's `tags` undoes any zoom.
    """

    def __init__(
        self,
        title: str,
        unit: str = "",
        animated: bool = False,
        like: Map | None = None,
        palette: Sequence[str] = style.AMOUNTS,
        own_extent: bool = False,
        compact: bool = False,
    ) -> None:
        zoom = WheelZoomTool(zoom_on_axis=False)
        shared = {"x_range": like.figure.x_range, "y_range": like.figure.y_range} if like else {}
        tools = {"tools": [zoom, "pan", "reset"], "active_scroll": zoom, "toolbar_location": "right"}
        super().__init__(title, "East (m)", "North (m)", match_aspect=True, toolbar_inner=True, **tools, **shared)
        self.figure.js_on_change("tags", CustomJS(code="cb_obj.reset.emit()"))
        self.figure.grid.visible = False
        self.figure.yaxis.major_label_orientation = "vertical"
        for axis in self.figure.axis:
            axis.update(ticker=BasicTicker(desired_num_ticks=3), formatter=NumeralTickFormatter(format="0"))
        self.colours = LinearColorMapper(palette=palette, low=0, high=1, nan_color=(0, 0, 0, 0))
        self._ground = self.add("multi_polygons", "xs ys", fill_color=style.NEUTRAL, fill_alpha=0.13, line_color=None)
        self._raster = self.add("image", "image x y dw dh", animated=animated, color_mapper=self.colours)
        self.figure.multi_polygons("xs", "ys", source=self._ground.shown, fill_color=None, line_color=style.NEUTRAL)
        self._extent = (
            self.add("quad", "left bottom right top", True, fill_color=None, line_color=None)
            if own_extent
            else self._ground
        )
        if compact:
            self.figure.axis.visible = False
            look: dict[str, Any] = {
                "label_text_color": style.NEUTRAL,
                "label_text_font_size": "11px",
                "bar_line_color": style.NEUTRAL,
            }
            bar = ScaleBar(
                range=self.figure.x_range,
                location="bottom_left",
                background_fill_alpha=0,
                border_line_color=None,
                margin=2,
                **look,
            )
            self.figure.add_layout(bar)
        if like is None:
            for extent in (self.figure.x_range, self.figure.y_range):
                extent.update(renderers=[self._extent.renderer], range_padding=0.03)
        self.bar = ColorBar(color_mapper=self.colours, title=unit, height=8, padding=2, visible=bool(unit))
        self.bar.update(ticker=BasicTicker(desired_num_ticks=4), formatter=PrintfTickFormatter(format="%.4g"))
        self.figure.add_layout(self.bar, "below")

    def with_hover(self, name: str) -> Map:
        """Show the raster's value under the pointer, and return the map."""
        self.figure.add_tools(HoverTool(renderers=[self._raster.renderer], tooltips=[(name, "@image")], visible=False))
        return self

    def outline(self, regions: Zones) -> Changes:
        """Draw the regions. They also set the map's extent."""
        xs, ys = outline_columns(regions)
        return self._ground.changes(xs=xs, ys=ys)

    def looking_at(self, bounds: Sequence[Bounds]) -> Changes:
        """Set the extent of a map that has its own, frame by frame. The last holds to the end."""
        first, sides = np.arange(len(bounds)), dict(zip(self._extent.columns, np.transpose(bounds), strict=True))
        return self._extent.changes(**sides, first=first, last=np.append(first[:-1], MOST_FRAMES))

    def raster(self, grid: Grid, values: Floats, low: float = 0, high: float | None = None) -> Changes:
        """Show a still map (rows, columns). NaN is transparent."""
        high = float(np.nanmax(values, initial=low)) if high is None else high
        return self._raster.changes(image=[values.astype(np.float32)], **_placement(grid)) + self.scale(low, high)

    def film(self, grid: Grid, frames: Floats, high: float | None = None) -> Changes:
        """Animate maps (frames, rows, columns) of amounts, on one scale from 0 to `high`. 0 is transparent.

        By default the brightest few frames saturate, so that one sharp peak does not darken all the others.
        """
        high = float(np.quantile(frames.max(axis=(1, 2)), 0.8) if high is None else high) or 1.0
        return [(self._raster.store, {"data": packed(frames, grid, high)}), *self.scale(0, high)]

    def scale(self, low: float, high: float) -> Changes:
        """Set the ends of the colour scale."""
        return [(self.colours, {"low": float(low), "high": float(high if high > low else low + 1)})]


class LabelledMap(Map):
    """A map that names its regions."""

    def __init__(self, title: str, unit: str = "") -> None:
        super().__init__(title, unit, palette=style.SEQUENTIAL)
        look: dict[str, Any] = {
            "text_font_size": "12px",
            "text_color": "white",
            "background_fill_color": style.INK,
            "padding": (4, 1),
        }
        self._labels = self.add("text", "x y text", anchor="center", border_radius=4, level="annotation", **look)

    def labelled(self, regions: Zones) -> Changes:
        """Draw the regions, with the labels that have room."""
        return self.outline(regions) + self._labels.changes(**remember(label_columns, regions))


class RegionMap(LabelledMap):
    """Regions coloured by an amount that changes over time, with their labels."""

    def __init__(self, title: str, unit: str) -> None:
        super().__init__(title, unit)
        fill = {"field": "value", "transform": self.colours}
        tooltips = {"Region": "@name", unit: "@value{0,0.0}"}
        self._amounts = self.add(
            "multi_polygons",
            "xs ys | value name",
            tooltips=tooltips,
            fill_color=fill,
            line_color="white",
            line_width=0.8,
        )
        self.colours.high_color = style.NEUTRAL
        self._store = local_source()
        self.reels.append((self._store, self._amounts.shown))

    def changes(self, regions: Zones, amounts: Floats) -> Changes:
        """Show `amounts` (frames, regions). The land elsewhere would dwarf the rest, so it is off the scale."""
        (xs, ys), amounts = outline_columns(regions), amounts.astype(np.float32)
        highest = np.nanmax(amounts[:, regions.labels.astype(str) != ELSEWHERE], initial=0)
        shapes = self._amounts.changes(xs=xs, ys=ys, value=amounts[0], name=regions.labels.astype(str))
        film = [(self._store, {"data": {"recolour": [amounts]}})]
        return self.labelled(regions) + shapes + film + self.scale(0, float(highest))


def brightest(*maps: Floats) -> float:
    """Return the top of a colour scale for these maps, on which a few spikes do not darken everything else."""
    sizes = np.abs(np.concatenate([values[np.nonzero(values)] for values in maps]))
    return float(np.nanquantile(sizes[:: 1 + len(sizes) // _MOST_RANKED], _SATURATED)) if len(sizes) else 1.0


def extent_of(x: Floats, y: Floats, margin: float) -> Bounds:
    """Return the box around some points, with a margin in metres. NaN is left out."""
    (west, south), (east, north) = np.nanmin([x, y], axis=1).tolist(), np.nanmax([x, y], axis=1).tolist()
    return west - margin, south - margin, east + margin, north + margin


def _placement(grid: Grid) -> dict[str, list[float]]:
    return {"x": [grid.x0], "y": [grid.y0], "dw": [grid.nx * grid.dx], "dh": [grid.ny * grid.dy]}
