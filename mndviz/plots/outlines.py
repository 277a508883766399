"""Shapes and their labels, as the columns that Bokeh draws."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from mndviz.runtime.cache import remember
from mndviz.scenario.zones import Zones

_LETTERS_ACROSS, _LINES_DOWN = 46, 22  # of labels, on a small map


def outline_columns(regions: Zones) -> tuple[list[Any], list[Any]]:
    """Return the `polygon_columns` of zones. Most maps draw them at every change, so they are cached."""
    return remember(_columns_of, regions)


def _columns_of(regions: Zones) -> tuple[list[Any], list[Any]]:
    return polygon_columns(regions.shapes)


def label_columns(regions: Zones) -> dict[str, list[Any]]:
    """Return x, y and text. A region gets no label if it is off the map, or the label would cover a larger one's."""
    west, south, east, north = shapely.total_bounds(regions.shapes)
    side, areas = max(east - west, north - south), shapely.area(regions.shapes)
    order = np.argsort(-areas, kind="stable")[: np.count_nonzero(areas)]
    x, y = shapely.get_coordinates(shapely.point_on_surface(np.array(regions.shapes)[order])).T
    text = regions.labels[order].astype(str)
    half_width = (np.char.str_len(text) + 1) * side / _LETTERS_ACROSS / 2
    kept: list[int] = []
    for label in range(len(text)):
        is_level = np.abs(y[kept] - y[label]) < side / _LINES_DOWN
        if not (is_level & (np.abs(x[kept] - x[label]) < half_width[kept] + half_width[label])).any():
            kept.append(label)
    return {"x": x[kept].tolist(), "y": y[kept].tolist(), "text": text[kept].tolist()}


def polygon_columns(shapes: Sequence[shapely.Geometry]) -> tuple[list[Any], list[Any]]:
    """Return the xs and ys of Bokeh's multi-polygons: by shape, then part, then ring."""
    rings = [
        [
            [shapely.get_coordinates(ring).round(1) for ring in shapely.get_rings(part)]
            for part in shapely.get_parts(shape)
            if part.area
        ]
        for shape in shapes
    ]
    xs, ys = ([[[ring[:, axis].tolist() for ring in part] for part in shape] for shape in rings] for axis in (0, 1))
    return xs, ys
