"""A scenario's inputs on the map."""

import numpy as np

from mndviz.pipeline.stages import Stages
from mndviz.plots.chart import Changes
from mndviz.plots.maps import polygon_columns
from mndviz.plots.network import LandUseMap, marker_columns


class ScenarioMap(LandUseMap):
    """Land use, regions and antennas. An antenna that served no event is pale."""

    def __init__(self) -> None:
        super().__init__()
        self._borders = self.add("multi_polygons", "xs ys", fill_color=None, line_color="#22364d", line_alpha=0.5)
        self._antennas = self.add(
            "scatter",
            "x y marker angle size fill_color alpha line_width | id events",
            tooltips={"Antenna": "@id", "Events": "@events"},
            line_color="#22364d",
        )

    def showing(self, stages: Stages) -> Changes:
        """Show the stages' scenario. No stage is computed."""
        scenario = stages.scenario
        markers = marker_columns(stages, scenario.network.antennas)
        events = np.bincount(scenario.events.cell, minlength=len(scenario.network.antennas))
        columns = {name: markers[name] for name in ("x", "y", "marker", "angle", "size", "fill_color", "id")} | {
            "line_width": np.array(markers["size"]) / 10,
            "alpha": np.where((events > 0) | ~events.any(), 1, 0.3),
            "events": events,
        }
        title = scenario.name + (f" ({scenario.crs})" if scenario.crs else "")
        xs, ys = polygon_columns(scenario.regions.shapes)
        return (
            self.changes(scenario)
            + self._borders.changes(xs=xs, ys=ys)
            + self._antennas.changes(**columns)
            + self.titled(title)
        )
