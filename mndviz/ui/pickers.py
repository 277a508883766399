"""Choices that several pages share: the device and the region in view."""

from collections.abc import Sequence

import numpy as np

from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes
from mndviz.ui.session import Session
from mndviz.ui.widgets import picker

_MOST_LISTED = 2000


class _SharedPicker:
    """A drop-down list whose choice the session remembers under `name`, across pages and in links."""

    def __init__(self, session: Session, name: str) -> None:
        self._session, self._name = session, name
        self.widget = picker(session, name.capitalize(), (), self._remember, searchable=name == "device", visible=False)

    def _remember(self, label: str) -> None:
        self._session.focus[self._name] = label
        self._session.refresh()

    def _among(self, labels: Sequence[str], default: int) -> tuple[int, Changes]:
        wanted = self._session.focus.get(self._name)
        index = labels.index(wanted) if wanted in labels else default
        return index, [(self.widget, {"options": list(labels), "value": labels[index], "visible": True})]


class DevicePicker(_SharedPicker):
    """Picks a device. At first it is one that visits more cells than most, as an example worth watching."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "device")

    def choose(self, result: Result) -> tuple[int, Changes]:
        """Return the device's index, and the changes that list this run's first devices and the one in a link."""
        events, cells = result.scenario.events, len(result.scenario.network.antennas)
        ids = events.device_ids.astype(str)
        count = min(len(ids), _MOST_LISTED)
        listed = events.device < count
        visited = np.bincount(np.unique(events.device[listed] * cells + events.cell[listed]) // cells, minlength=count)
        devices = np.union1d(np.arange(count), np.flatnonzero(ids == self._session.focus.get(self._name)))
        index, changes = self._among(ids[devices].tolist(), int(np.argsort(visited, kind="stable")[count * 9 // 10]))
        return int(devices[index]), changes


class RegionPicker(_SharedPicker):
    """Picks a region."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "region")

    def choose(self, result: Result) -> tuple[int, Changes]:
        """Return the region's index, and the changes that list this run's regions."""
        return self._among(result.scenario.regions.labels.astype(str).tolist(), 0)
