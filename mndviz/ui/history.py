"""The runs that one browser has seen, and the one that it has pinned."""

from dataclasses import dataclass, field

from mndviz.settings import Settings

_MOST_RUNS = 50


@dataclass(frozen=True)
class Run:
    """What makes a run, and its headline figures. Results are not kept: the cache or a re-run has them."""

    scenario_name: str
    settings: Settings
    figures: dict[str, float] = field(compare=False)


class History:
    """Runs in the order in which they were made. Stepping back and changing a knob drops none of them."""

    def __init__(self) -> None:
        self.runs: list[Run] = []
        self.position = -1
        self.pinned: Run | None = None

    @property
    def current(self) -> Run | None:
        """The run on screen."""
        return self.runs[self.position] if self.runs else None

    def visit(self, run: Run) -> None:
        """Note that a run is on screen. A scenario's first run is pinned, so that changes show at once."""
        if run != self.current:
            self.runs = [*self.runs[1 - _MOST_RUNS :], run]
            self.position = len(self.runs) - 1
        if self.pinned is None or self.pinned.scenario_name != run.scenario_name:
            self.pinned = self.current
