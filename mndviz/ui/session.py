"""What one browser has chosen."""

from collections.abc import Callable, Mapping
from typing import Any

from mndviz.errors import InputError
from mndviz.formats.lessons import Lesson
from mndviz.plots.chart import Changes, apply
from mndviz.scenario.scenario import Scenario
from mndviz.settings import PRESETS, Settings
from mndviz.ui.catalogue import Catalogue, Source, runnable, unused_name
from mndviz.ui.history import History
from mndviz.ui.runner import Runner

MOST_OWN_SCENARIOS = 5


class Session:
    """The scenario and settings of one browser. Pages change them here, and every change asks for a run.

    The shell supplies `runner`, `open` (a page, a view and its choices), `start_lesson`, and `report`, which
    tells the user of a problem.
    """

    runner: Runner
    open: Callable[[str, str | None, Mapping[str, str] | None], None]
    start_lesson: Callable[[Lesson], None]
    report: Callable[[str], None]

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.scenario_name = catalogue.names[0]
        self.settings = Settings()
        self.focus: dict[str, str] = {}  # the device and region in view
        self.history = History()
        self._own: dict[str, Source] = {}
        self._followers: list[Callable[[], Changes]] = []

    @property
    def scenario_names(self) -> list[str]:
        """The server's scenarios, then those that this browser built or uploaded."""
        return self.catalogue.names + list(self._own)

    @property
    def preset_name(self) -> str | None:
        """The preset whose choices the settings have, if any."""
        return next((name for name in PRESETS if self.settings.with_preset(name) == self.settings), None)

    def source(self, name: str) -> Source:
        """Return a scenario, or counters. This may take a moment, so call it from a job."""
        return self._own.get(name) or self.catalogue.load(name)

    def load(self, name: str) -> Scenario:
        """Do the same for work that needs events."""
        if (scenario := runnable(self.source(name))) is None:
            raise InputError(f"{name} has no events.")
        return scenario

    def follow(self, changes: Callable[[], Changes]) -> None:
        """Register a function that brings some widgets into line with the session, now and at every change."""
        self._followers.append(changes)
        with self.runner.applying():
            apply(changes())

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
        """Take a preset's modelling choices."""
        self.use(self.settings.with_preset(name))

    def choose_scenario(self, name: str) -> None:
        """Open another scenario. Edits name the old one's antennas and regions, so they go."""
        self.scenario_name = name
        self.focus.clear()
        self.change({"network.edits": (), "regions.edits": ()})

    def go_to(
        self, name: str, settings: Settings, page: str, view: str | None, choices: Mapping[str, str] | None = None
    ) -> None:
        """Set the scenario, the settings and the view at once."""
        self.scenario_name, self.settings = name, settings
        self.open(page, view, choices)

    def revisit(self, position: int) -> None:
        """Go back, or forward, to a run of the history."""
        if not 0 <= position < len(self.history.runs):
            return
        run = self.history.runs[position]
        if run.scenario_name not in self.scenario_names:
            self.report(f"The scenario {run.scenario_name!r} has made room for later ones; open it again.")
            return
        self.history.position, self.scenario_name = position, run.scenario_name
        self.use(run.settings)

    def add_scenario(self, load: Callable[[], Source], settings: Settings | None = None) -> None:
        """Load a scenario that only this browser sees, off the event loop, and open it, with `settings` if given."""
        self.runner.aside(load, lambda scenario: self._open_own(scenario, settings), self.report)

    def _open_own(self, scenario: Source, settings: Settings | None) -> None:
        if len(self._own) == MOST_OWN_SCENARIOS:
            del self._own[next(iter(self._own))]
        name = unused_name(scenario.name, self.scenario_names)
        self._own[name] = scenario
        self.choose_scenario(name)
        if settings is not None:
            self.use(settings)

    def refresh(self) -> None:
        """Ask for a run, and meanwhile align the widgets."""
        self.runner.request()
        self._align_widgets()

    def _align_widgets(self) -> None:
        self.runner.show([change for follower in self._followers for change in follower()])
