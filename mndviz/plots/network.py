"""The network on the map, an antenna's radiation pattern, and land use."""

import math
from collections.abc import Sequence
from typing import Any

import contourpy
import numpy as np
from bokeh.models import DataRange1d

from mndviz.pipeline.stages import Stages
from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart
from mndviz.plots.maps import Map
from mndviz.plots.network_layers import FOOTPRINTS, LAYERS, fine_grid, served_points
from mndviz.plots.outlines import polygon_columns
from mndviz.radio.signal import beam_gain
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Antenna, Network
from mndviz.scenario.scenario import Scenario
from mndviz.scenario.zones import LAND_USES, Zones

_SECTOR_OFFSET = 0.016  # of the map's width: sectors of one mast are drawn apart, so that each can be picked
_PATTERN_DEPTH_DB = 40


class NetworkMap(Map):
    """A layer of the radio model under the antennas. A user may drag the markers of `antennas`."""

    def __init__(self) -> None:
        super().__init__("", " ", palette=style.SEQUENTIAL)
        self.with_hover("Value")
        self._footprints = self.add("multi_line", "xs ys", color=style.ESTIMATE, line_width=1.2)
        self._chosen = self.add("scatter", "x y", size=24, fill_color=None, line_color=style.TRUTH, line_width=2.5)
        tooltips = {"Antenna": "@id", "Operator": "@operator", "Type": "@kind"}
        self.antennas = self.add(
            "scatter", "x y marker angle size fill_color | id operator kind", tooltips=tooltips, line_color=style.INK
        )
        self.antennas.renderer.selection_glyph = None

    def changes(self, stages: Stages, layer: str, operator: str, chosen: Sequence[int]) -> Changes:
        """Show a layer for one operator. Signal, dominance, emission and footprints follow the `chosen` cells."""
        network = stages.radio.network
        cells = network.cells_of(operator)
        raster = LAYERS[layer](stages, cells, chosen or cells)
        markers = marker_columns(network, stages.scenario.grid, [network.antennas[cell] for cell in chosen])
        return [
            *self.outline(stages.scenario.regions),
            *self.titled(layer + (f": {operator}" if len(network.operators) > 1 and "prior" not in layer else "")),
            (self.colours, {"palette": list(raster.palette)}),
            *self.raster(raster.grid, raster.values, raster.low, raster.high),
            (self.bar, {"title": raster.unit, "visible": bool(raster.unit)}),
            *self._chosen.changes(x=markers["x"], y=markers["y"]),
            *self._footprints.changes(**_edges(stages, chosen or (cells if layer == FOOTPRINTS else []))),
        ]


def marker_size(antennas: int) -> float:
    """Return a size in pixels at which so many markers do not hide the map."""
    return min(max(200 / math.sqrt(antennas), 4), 10)


def marker_columns(network: Network, grid: Grid, antennas: Sequence[Antenna]) -> dict[str, list[Any]]:
    """Return rows of `NetworkMap.antennas` for some of a network's: circles, and triangles that point along sectors."""
    offset = _SECTOR_OFFSET * max(grid.nx * grid.dx, grid.ny * grid.dy)
    size = marker_size(len(network.antennas))
    colours = dict(zip(network.operators, (style.ANTENNA, "#b79cf0", *style.SERIES), strict=False))
    return {
        "x": [a.x + a.directional * offset * math.sin(math.radians(a.azimuth)) for a in antennas],
        "y": [a.y + a.directional * offset * math.cos(math.radians(a.azimuth)) for a in antennas],
        "marker": ["triangle" if a.directional else "circle" for a in antennas],
        "angle": [-math.radians(a.azimuth) for a in antennas],
        "size": [(1.2 if a.directional else 1) * size for a in antennas],
        "fill_color": [colours.get(a.operator, style.ANTENNA) if a.active else "#d5d8dc" for a in antennas],
        "id": [a.id for a in antennas],
        "operator": [a.operator for a in antennas],
        "kind": [("sector" if a.directional else "omnidirectional") + ("" if a.active else ", off") for a in antennas],
    }


def _edges(stages: Stages, cells: Sequence[int]) -> dict[str, list[Any]]:
    """Trace the edge of the area in which each cell can serve."""
    fine, lines = fine_grid(stages), []
    for _, (rows, columns), appeal in served_points(stages, cells):
        corner = fine.x0 + (columns.start - 0.5) * fine.dx, fine.y0 + (rows.start - 0.5) * fine.dy
        traced = contourpy.contour_generator(z=np.pad(appeal > -np.inf, 1)).lines(0.5)
        lines += [np.asarray(line) * (fine.dx, fine.dy) + corner for line in traced]
    return {
        "xs": [line[:, 0].round().tolist() for line in lines],
        "ys": [line[:, 1].round().tolist() for line in lines],
    }


class RadiationPattern(Chart):
    """An antenna's gain by direction, from above (north up) and from the side (facing right)."""

    def __init__(self) -> None:
        super().__init__("", "", "", match_aspect=True, x_range=DataRange1d(), y_range=DataRange1d())
        self.figure.axis.visible = self.figure.grid.visible = False
        rings = np.arange(10, _PATTERN_DEPTH_DB + 1, 10)
        self.figure.circle(0, 0, radius=rings, fill_color=None, line_color=style.NEUTRAL, line_alpha=0.45)
        labels = [f"{ring - _PATTERN_DEPTH_DB} dB" for ring in rings[1::2]]
        self.figure.text(
            0 * rings[1::2],
            -rings[1::2],
            labels,
            anchor="bottom_center",
            text_font_size="11px",
            text_color=style.NEUTRAL,
        )
        self._above = self.add("patch", "x y", legend="from above", color=style.ESTIMATE, fill_alpha=0.2, line_width=2)
        self._side = self.add("patch", "x y", legend="from the side", color=style.ANTENNA, fill_alpha=0.1, line_width=2)

    def changes(self, antenna: Antenna) -> Changes:
        """Show an antenna."""
        off_axis = np.linspace(-180, 180, 361)

        def lobe(direction: float, width: float, back: float) -> dict[str, np.ndarray]:
            radius = np.maximum(_PATTERN_DEPTH_DB + antenna.directional * beam_gain(off_axis, width, back), 0)
            bearing = np.radians(direction + off_axis)
            return {"x": radius * np.sin(bearing), "y": radius * np.cos(bearing)}

        above = self._above.changes(**lobe(antenna.azimuth, antenna.beam_horizontal, antenna.back_horizontal))
        side = self._side.changes(**lobe(90 + antenna.tilt, antenna.beam_vertical, antenna.back_vertical))
        return above + side + self.titled(f"Radiation pattern of antenna {antenna.id}")


class LandUseMap(Map):
    """The classes of land use."""

    def __init__(self) -> None:
        super().__init__("Land use")
        self._classes = [
            self.add("multi_polygons", "xs ys", legend=use, fill_color=style.LAND_USE_COLOURS[use], line_color=None)
            for use in LAND_USES
        ]

    def changes(self, scenario: Scenario) -> Changes:
        """Show a scenario."""
        changes = self.outline(scenario.regions)
        for layer, shape in zip(self._classes, scenario.land_use.shapes, strict=True):
            xs, ys = polygon_columns([shape])
            changes += layer.changes(**({} if shape.is_empty else {"xs": xs, "ys": ys}))
        return changes

    def bare(self, regions: Zones) -> Changes:
        """Show the regions alone."""
        return self.outline(regions) + [change for layer in self._classes for change in layer.changes()]
