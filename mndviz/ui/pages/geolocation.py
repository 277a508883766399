"""The Geolocation page."""

import numpy as np

from mndviz.geolocation.model import View as Events
from mndviz.pipeline.result import Result
from mndviz.pipeline.stages import Stages
from mndviz.plots.chart import Changes
from mndviz.plots.device import DeviceCharts, EveryoneMap
from mndviz.ui.knobs import offering, picker
from mndviz.ui.session import Session
from mndviz.ui.view import View, column, row

MOST_LISTED_DEVICES = 2000
_MODEL_SETTINGS = ("geolocation.model", "radio.emission", "radio.timing_advance", "geolocation.speed_limit")


class OneDevice(View):
    """Bayes' rule at work on one device."""

    title = "One device"
    about = "Prior × likelihood gives the posterior. Press Play to follow the device."
    settings = _MODEL_SETTINGS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = DeviceCharts()
        self._device = picker(session, "Device", searchable=True)
        self._events = picker(session, "Posterior", {"smoothed": Events.SMOOTHED, "filtered": Events.FILTERED})
        self.controls, self.charts = [self._device, self._events], plots.charts
        self.body = row(
            column(plots.prior, plots.likelihood),
            column(plots.posterior, plots.errors, weights=(3, 1.15)),
            weights=(2, 3.3),
        )

    def changes(self, result: Result) -> Changes:
        """Show the chosen device."""
        ids = result.scenario.events.device_ids[:MOST_LISTED_DEVICES].astype(str).tolist()
        device, offer = offering(self._device, ids, _lively_device(result.stages, len(ids)))
        return offer + self._plots.changes(result.stages, device, self._events.value)


class Everyone(View):
    """The whole detected population on the map."""

    title = "Everyone"
    about = "All posteriors added up, with twins counted once."
    settings = _MODEL_SETTINGS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._map = EveryoneMap()
        self.body, self.charts = row(self._map), [self._map]

    def changes(self, result: Result) -> Changes:
        """Show the map."""
        return self._map.changes(result.stages)


def _lively_device(stages: Stages, among: int) -> int:
    """Return a device that visits more cells than most, as a first example worth watching."""
    events, cells = stages.scenario.events, len(stages.scenario.network.antennas)
    visited = np.bincount(np.unique(events.device * cells + events.cell) // cells, minlength=among)[:among]
    return int(np.argsort(visited, kind="stable")[among * 9 // 10])
