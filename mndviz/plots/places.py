"""Stays, homes and workplaces on the map."""

import numpy as np

from mndviz.pipeline.stages import Stages
from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart
from mndviz.plots.device import MOST_DOTS
from mndviz.plots.maps import Map
from mndviz.plots.timeline import TimeChart, frame_times, time_axis


class StayCharts:
    """Where devices are at rest, and how many are over time."""

    def __init__(self) -> None:
        self.map = Map("Devices at rest and on the move")
        self._resting = self.map.add("scatter", "x y", True, "in a stay", size=8, color=style.ESTIMATE, alpha=0.7)
        self._moving = self.map.add("scatter", "x y", True, "moving", size=5, color=style.ANTENNA)
        self.share = TimeChart("Devices in a stay", "Share (%)")
        self.share.figure.y_range.start = 0
        self._line = self.share.add("line", "x y", color=style.ESTIMATE, line_width=2)
        self.charts: list[Chart] = [self.map, self.share]

    def changes(self, stages: Stages) -> Changes:
        """Show a run."""
        clock, paths, is_staying = stages.scenario.clock, stages.filtering.paths, stages.filtering.stays.is_staying
        shown = np.s_[:MOST_DOTS, frame_times(clock)]
        changes = self.map.outline(stages.scenario.regions) + self.share.over(clock)
        for layer, is_drawn in ((self._resting, is_staying[shown]), (self._moving, ~is_staying[shown])):
            x, y = (values[shown][is_drawn].astype(np.float32) for values in (paths.x, paths.y))
            changes += layer.changes(x=x, y=y, first=np.nonzero(is_drawn)[1])
        return changes + self._line.changes(x=time_axis(clock)[0], y=100 * is_staying.mean(axis=0))


class PlacesMap(Map):
    """Residents' homes and commuters' workplaces, over one device's usual environment."""

    def __init__(self) -> None:
        super().__init__("", palette=("#1f9d6b66",))
        self._homes = self.add("scatter", "x y", legend="homes", size=6, color=style.ESTIMATE, alpha=0.6)
        self._works = self.add(
            "scatter", "x y", legend="workplaces", marker="square", size=6, color=style.ANTENNA, alpha=0.7
        )
        self._track = self.add("line", "x y", legend="true track", color=style.TRUTH, line_width=1.5)
        self._own = self.add("scatter", "x y marker fill_color", size=16, line_color="white", line_width=2)

    def changes(self, stages: Stages, device: int) -> Changes:
        """Show everyone's places, with those of the device with this index drawn large."""
        places, roles = stages.filtering.places, stages.filtering.roles
        grid, known = stages.radio.grid, stages.quality.true_positions
        usual = stages.filtering.usual_environment[[device]].toarray().reshape(grid.shape)
        changes = self.outline(stages.scenario.regions) + self.raster(grid, np.where(usual, 1, np.nan))
        changes += self.titled(
            f"Homes and workplaces; in green, the usual environment of {stages.scenario.events.device_ids[device]}"
        )
        own = []
        for layer, place, has_it, look in (
            (self._homes, places.home, roles.is_resident, ("circle", style.ESTIMATE)),
            (self._works, places.work, roles.is_commuter, ("square", style.ANTENNA)),
        ):
            changes += layer.changes(x=place.x[has_it], y=place.y[has_it])
            own += [(place.x[device], place.y[device], *look)] * bool(has_it[device])
        changes += self._own.changes(
            **dict(zip(("x", "y", "marker", "fill_color"), zip(*own, strict=True), strict=False))
        )
        return changes + self._track.changes(**({} if known is None else {"x": known.x[device], "y": known.y[device]}))
