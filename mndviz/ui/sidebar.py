"""The knobs that are always in view."""

import numpy as np
import panel as pn

from mndviz.plots.chart import Changes
from mndviz.scenario.scenario import Scenario
from mndviz.settings import PRESETS, Settings
from mndviz.ui.knobs import setting_knobs
from mndviz.ui.markup import heading
from mndviz.ui.session import Session
from mndviz.ui.widgets import picker

_GROUPS = {
    "Antennas": ("radio.power_change", "radio.height"),
    "Priors": ("prior.uniform", "prior.land_use", "prior.network"),
    "Grid": ("grid.tile_size",),
    "THE THREE γ": ("radio.path_loss_exponent", "density.gamma", "duplicity.gamma"),
}
_CUSTOM = "custom"


class Sidebar:
    """The scenario, the preset, and four groups of knobs."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._scenario = picker(
            session, "Scenario", session.scenario_names, session.choose_scenario, margin=(12, 10, 6, 10)
        )
        self._preset = picker(session, "Preset", list(PRESETS), session.choose_preset, margin=(8, 10, 2, 10))
        self._knobs = setting_knobs(session, [key for keys in _GROUPS.values() for key in keys])
        self.layout = pn.Column(self._scenario, self._preset, sizing_mode="stretch_width")
        for title, keys in _GROUPS.items():
            self.layout.extend([heading(title), *(self._knobs[key].layout for key in keys)])
        session.follow(self._choices)

    def resting_places(self, scenario: Scenario, settings: Settings) -> Changes:
        """Move the sliders of unset settings to what the scenario has."""
        antennas = scenario.network.antennas
        typical = {
            "radio.height": float(np.median([antenna.height for antenna in antennas])),
            "radio.path_loss_exponent": float(np.median([antenna.path_loss_exponent for antenna in antennas])),
            "grid.tile_size": scenario.grid.dx,
        }
        return [
            change
            for key, value in typical.items()
            if settings[key] is None
            for change in self._knobs[key].showing(None, value)
        ]

    def _choices(self) -> Changes:
        session, preset = self._session, self._session.preset_name
        return [
            (self._scenario, {"options": session.scenario_names, "value": session.scenario_name}),
            (self._preset, {"options": [*PRESETS, *[_CUSTOM] * (preset is None)], "value": preset or _CUSTOM}),
        ]
