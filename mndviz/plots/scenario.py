"""A scenario's inputs on the map."""

import numpy as np

from mndviz.plots import style
from mndviz.plots.chart import Changes
from mndviz.plots.network import LandUseMap, marker_columns
from mndviz.plots.outlines import outline_columns
from mndviz.runtime.arrays import Array
from mndviz.scenario.counters import CounterScenario
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Network
from mndviz.scenario.scenario import Scenario
from mndviz.scenario.zones import Zones


class ScenarioMap(LandUseMap):
    """Land use, regions and antennas. An antenna that counted nothing is pale."""

    def __init__(self) -> None:
        super().__init__()
        self._borders = self.add("multi_polygons", "xs ys", fill_color=None, line_color=style.INK, line_alpha=0.5)
        self._antennas = self.add(
            "scatter",
            "x y marker angle size fill_color alpha line_width | id count",
            tooltips={"Antenna": "@id", "Events or phones": "@count"},
            line_color=style.INK,
        )

    def showing(self, scenario: Scenario) -> Changes:
        """Show a scenario, with each antenna's events."""
        events = np.bincount(scenario.events.cell, minlength=len(scenario.network.antennas))
        over = self._over_land(scenario.regions, scenario.network, scenario.grid, events)
        return self.changes(scenario) + over + self._named(scenario)

    def showing_counters(self, source: CounterScenario, network: Network) -> Changes:
        """Show counters, which come without land use, with each cell's phones."""
        over = self._over_land(source.regions, network, source.maps.grid, source.counters.in_cell.sum(axis=0))
        return self.bare(source.regions) + over + self._named(source)

    def _over_land(self, regions: Zones, network: Network, grid: Grid, counts: Array) -> Changes:
        markers, (xs, ys) = marker_columns(network, grid, network.antennas), outline_columns(regions)
        columns = {name: markers[name] for name in ("x", "y", "marker", "angle", "size", "fill_color", "id")} | {
            "line_width": np.array(markers["size"]) / 10,
            "alpha": np.where((counts > 0) | ~counts.any(), 1, 0.3),
            "count": counts,
        }
        return self._borders.changes(xs=xs, ys=ys) + self._antennas.changes(**columns)

    def _named(self, source: Scenario | CounterScenario) -> Changes:
        return self.titled(source.name + (f" ({source.crs})" if source.crs else ""))
