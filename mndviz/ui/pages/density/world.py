"""What the density views share: they show events, a folder of counters or a toy world alike."""

from collections.abc import Iterator

from mndviz.pipeline.counter_stages import CounterStages, shown_stages
from mndviz.pipeline.result import Result
from mndviz.pipeline.stages.density import DensityStages
from mndviz.plots.chart import Changes
from mndviz.scenario.counter_tables import CounterTables
from mndviz.settings import Settings
from mndviz.ui.catalogue import Source
from mndviz.ui.view import View

FLAWS = ("density.footprint_error", "density.machine_share", "density.customer_skew")


class DensityView(View):
    """A view of the scenario, or of the toy world that the settings choose."""

    def draw(self, stages: DensityStages) -> Changes:
        """Return the changes that show a world."""
        raise NotImplementedError

    def draw_in_steps(self, stages: DensityStages) -> Iterator[Changes]:
        """Yield changes as they become ready. Override this instead where the work is long."""
        yield self.draw(stages)

    def updates(self, result: Result) -> Iterator[Changes]:
        """Show the chosen world."""
        return self.draw_in_steps(shown_stages(result.stages))

    def without_events(self, source: Source, settings: Settings) -> Iterator[Changes]:
        """Show the counters, or the toy world."""
        if settings.density.world != "scenario":
            return self.draw_in_steps(CounterStages(settings.density.world, settings))
        if isinstance(source, CounterTables):
            return self.draw_in_steps(CounterStages(source, settings))
        return super().without_events(source, settings)
