"""Who went where between two times: matrices, and arrows on the map."""

from typing import Any

import numpy as np
import shapely

from mndviz.aggregation.summary import STATISTICS
from mndviz.plots import style
from mndviz.plots.basic import Matrix
from mndviz.plots.chart import Changes
from mndviz.plots.maps import LabelledMap
from mndviz.runtime.arrays import Floats
from mndviz.scenario.zones import ELSEWHERE, Zones

_MOST_ARROWS = 40


class FlowCharts:
    """An origin-destination matrix beside the true one or else the widths of its intervals, and a flow map."""

    def __init__(self) -> None:
        self.estimate = Matrix("Estimate (persons)", "To region", "From region")
        self.truth = Matrix("Truth (persons)", "To region", "From region")
        self.map = LabelledMap("Largest flows between regions")
        tooltips = {"Flow": "@name", "Persons": "@persons{0,0.0}"}
        look: dict[str, Any] = {"color": style.ESTIMATE, "alpha": 0.75, "level": "underlay"}
        self._shafts = self.map.add("segment", "x0 y0 x1 y1 line_width | name persons", tooltips=tooltips, **look)
        self._heads = self.map.add("scatter", "x y angle size", marker="triangle", color=style.ESTIMATE)

    def changes(self, regions: Zones, flows: Floats, true: Floats | None) -> Changes:
        """Show `flows` (from, to, statistics), NaN where withheld, and the `true` ones (from, to)."""
        labels = regions.labels.astype(str).tolist()
        mean, lower, upper = (flows[..., STATISTICS.index(name)] for name in ("mean", "lower", "upper"))
        details = [
            "withheld" if np.isnan(m) else f"{m:.1f} ({low:g} to {high:g})"
            for m, low, high in zip(mean.flat, lower.flat, upper.flat, strict=True)
        ]
        is_listed = np.not_equal(labels, ELSEWHERE)  # those who stay elsewhere would dwarf all others
        highest = float(np.nanmax(mean[is_listed] if true is None else [mean[is_listed], true[is_listed]], initial=0))
        changes = self.estimate.changes(labels, mean, 0, highest, details) + self.map.labelled(regions)
        title, other = ("Width of the interval", upper - lower) if true is None else ("Truth", true)
        changes += self.truth.changes(labels, other, 0, highest) + self.truth.titled(f"{title} (persons)")
        return changes + self._arrows(regions, mean)

    def _arrows(self, regions: Zones, mean: Floats) -> Changes:
        points = shapely.point_on_surface(regions.shapes)
        centre = np.array([np.nan if point.is_empty else complex(point.x, point.y) for point in points])
        moving = np.where(
            np.isfinite(centre[:, None] - centre) & ~np.eye(len(mean), dtype=bool), np.nan_to_num(mean), 0
        )
        largest = np.argsort(-moving, axis=None)[:_MOST_ARROWS]
        origin, destination = np.unravel_index(largest[moving.flat[largest] > 0.03 * moving.max()], moving.shape)
        way, persons = centre[destination] - centre[origin], moving[origin, destination]
        # Each arrow keeps to its right, so that opposite flows do not hide each other.
        start, end = centre[origin] + way * (0.15 - 0.04j), centre[origin] + way * (0.8 - 0.04j)
        width = 1 + 9 * persons / max(moving.max(), 1e-9)
        names = [f"{a} to {b}" for a, b in zip(regions.labels[origin], regions.labels[destination], strict=True)]
        shafts = self._shafts.changes(
            x0=start.real, y0=start.imag, x1=end.real, y1=end.imag, line_width=width, name=names, persons=persons
        )
        return shafts + self._heads.changes(
            x=end.real, y=end.imag, angle=np.angle(way) - np.pi / 2, size=6 + 1.5 * width
        )
