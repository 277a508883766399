"""Turning the editor's actions into the setting `network.edits`, with undo."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from mndviz.scenario.network import Antenna, Network
from mndviz.settings.network import AntennaEdit
from mndviz.ui.session import Session


class AntennaEdits:
    """Keeps one edit per antenna, and the earlier states of the setting."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._earlier: list[tuple[str, tuple[AntennaEdit, ...]]] = []

    @property
    def can_undo(self) -> bool:
        """Whether this scenario's antennas have an earlier state."""
        return bool(self._earlier) and self._earlier[-1][0] == self._session.scenario_name

    def edit(self, changes: Mapping[str, Mapping[str, Any]]) -> None:
        """Change fields of antennas, {id: {field: value}}, as one step."""
        merged = {edit.id: edit.model_dump() for edit in self._session.settings.network.edits}
        for antenna, values in changes.items():
            merged[antenna] = {**merged.get(antenna, {"id": antenna}), **values}
        self._set(tuple(AntennaEdit(**values) for values in merged.values()))

    def add(self, network: Network, like: Antenna, x: float, y: float) -> str:
        """Add a copy of an antenna at another place, and return its id."""
        taken = {antenna.id for antenna in network.antennas} | {
            edit.id for edit in self._session.settings.network.edits
        }
        name = next(name for number in count(1) if (name := f"new-{number}") not in taken)
        self.edit({name: like.model_dump(exclude={"id"}, exclude_defaults=True) | {"x": x, "y": y, "active": True}})
        return name

    def reset(self) -> None:
        """Go back to the scenario's own antennas. This too can be undone."""
        self._set(())

    def undo(self) -> None:
        """Take back the last step."""
        if self.can_undo:
            self._session.change({"network.edits": self._earlier.pop()[1]})

    def _set(self, edits: tuple[AntennaEdit, ...]) -> None:
        self._earlier.append((self._session.scenario_name, self._session.settings.network.edits))
        self._session.change({"network.edits": edits})
