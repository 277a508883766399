"""What one browser has chosen."""

from collections.abc import Callable, Mapping
from typing import Any

from mndviz.errors import InputError
from mndviz.plots.chart import Changes
from mndviz.scenario.scenario import Scenario
from mndviz.settings import PRESETS, Settings
from mndviz.ui.catalogue import Catalogue, unused_name
from mndviz.ui.runner import Runner

MOST_OWN_SCENARIOS = 5


class Session:
    """The scenario and settings of one browser. Pages change them here, and every change asks for a run.

    The shell supplies `runner`, and `report`, which tells the user of a problem.
    """

    runner: Runner
    report: Callable[[str], None]

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.scenario_name = catalogue.names[0]
        self.settings = Settings()
        self.focus: dict[str, str] = {}  # the device and region in view
        self._own: dict[str, Scenario] = {}
        self._followers: list[Callable[[], Changes]] = []

    @property
    def scenario_names(self) -> list[str]:
        """The server's scenarios, then those that this browser built or uploaded."""
        return self.catalogue.names + list(self._own)

    @property
    def preset_name(self) -> str | None:
        """The preset whose choices the settings have, if any."""
        keys = {key for preset in PRESETS.values() for key in preset}
        matches = (name for name in PRESETS if all(self.settings[key] == _PRESET_SETTINGS[name][key] for key in keys))
        return next(matches, None)

    def load(self, name: str) -> Scenario:
        """Return a scenario. This may take a moment, so call it from a job."""
        return self._own.get(name) or self.catalogue.load(name)

    def follow(self, changes: Callable[[], Changes]) -> None:
        """Register a function that brings some widgets into line with the session."""
        self._followers.append(changes)

    def when_changed(self, widget: Any, react: Callable[[Any], None] | None = None, parameter: str = "value") -> Any:
        """Call `react` with the new value when the user changes a widget, by default to redraw. Return the widget."""

        def watcher(event: Any) -> None:
            if not self.runner.is_applying:
                react(event.new) if react else self.refresh()

        widget.param.watch(watcher, parameter)
        return widget

    def change(self, changes: Mapping[str, Any]) -> None:
        """Change settings by key. If that is not allowed, say why and keep the old ones."""
        try:
            self.use(self.settings.replace(changes))
        except InputError as error:
            self._align_widgets()
            self.report(str(error))

    def use(self, settings: Settings) -> None:
        """Replace all settings."""
        self.settings = settings
        self.refresh()

    def choose_preset(self, name: str) -> None:
        """Take a preset's modelling choices. Antennas, tile size and the like stay."""
        self.change({key: _PRESET_SETTINGS[name][key] for preset in PRESETS.values() for key in preset})

    def choose_scenario(self, name: str) -> None:
        """Open another scenario. Edits name the old one's antennas and regions, so they go."""
        self.scenario_name = name
        self.focus.clear()
        self.change({"network.edits": (), "regions.edits": ()})

    def add_scenario(self, load: Callable[[], Scenario], settings: Settings | None = None) -> None:
        """Load a scenario that only this browser sees, off the event loop, and open it, with `settings` if given."""
        self.runner.aside(load, lambda scenario: self._open_own(scenario, settings), self.report)

    def _open_own(self, scenario: Scenario, settings: Settings | None) -> None:
        if len(self._own) == MOST_OWN_SCENARIOS:
            del self._own[next(iter(self._own))]
        name = unused_name(scenario.name, self.scenario_names)
        self._own[name] = scenario
        self.choose_scenario(name)
        if settings is not None:
            self.use(settings)

    def refresh(self) -> None:
        """Align the widgets, and ask for a run."""
        self._align_widgets()
        self.runner.request()

    def _align_widgets(self) -> None:
        self.runner.show([change for follower in self._followers for change in follower()])


_PRESET_SETTINGS = {name: Settings.preset(name) for name in PRESETS}
