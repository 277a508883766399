"""How far a density map can be trusted."""

from collections.abc import Iterator

from mndviz.density.intervals import is_affordable
from mndviz.pipeline.stages.density import DensityStages
from mndviz.plots.chart import Changes
from mndviz.plots.density_errors import CheckCharts, ErrorCharts, RegionCharts
from mndviz.ui.layout import Slot, column, row
from mndviz.ui.pages.density.world import FLAWS, DensityView
from mndviz.ui.session import Session


class Errors(DensityView):
    """Where the error lies, how it is distributed, and what γ does to it; without truth, checks in their place."""

    title = "Errors"
    about = "Where is the map wrong, or in doubt? And how much does γ matter?"
    settings = (
        "density.world",
        "density.call_share",
        "density.estimator",
        "density.scheme",
        "density.cell_size",
        "seed",
        *FLAWS,
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._errors, self._checks = errors, checks = ErrorCharts(), CheckCharts()
        self.body = Slot(
            errors=row(*errors.linked.maps, column(errors.ccdf, errors.gamma, weights=(5, 4)), weights=(4, 5)),
            checks=row(*checks.linked.maps, column(checks.fit, checks.gamma, weights=(5, 4)), weights=(4, 5)),
        )

    def draw(self, stages: DensityStages) -> Changes:
        """Show the errors, or the checks."""
        if stages.reference:
            return self._errors.changes(stages) + self.body.showing("errors")
        return self._checks.changes(stages) + self.body.showing("checks")


class Regions(DensityView):
    """Regional totals with their intervals."""

    title = "Regions"
    about = "Many maps give the same counters. The bars span all of them."
    settings = (
        "density.world",
        "density.footprints",
        "density.estimator",
        "density.scheme",
        "interval.level",
        "seed",
        *FLAWS,
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = RegionCharts()
        self.body = row(plots.map, plots.totals, weights=(4, 5))

    def draw_in_steps(self, stages: DensityStages) -> Iterator[Changes]:
        """Show the totals at once, then their intervals, which take a linear programme each."""
        if not is_affordable(stages.sections, stages.source.regions):
            yield self._plots.changes(stages, stages.totals, "Phones by region (intervals need larger tiles)")
            return
        yield self._plots.changes(stages, stages.totals, "Phones by region; working out the intervals…")
        level = stages.settings.interval.level
        yield self._plots.changes(stages, stages.regions, f"Phones by region, with {100 * level:g}% intervals")
