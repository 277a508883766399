"""How the density estimator works: its sections, and its iterations."""

from collections.abc import Iterator

from mndviz.pipeline.stages.density import DensityStages
from mndviz.plots.chart import Changes
from mndviz.plots.density import IterationCharts
from mndviz.plots.density_sections import SectionCharts
from mndviz.ui.layout import column, row
from mndviz.ui.pages.density.world import FLAWS, DensityView
from mndviz.ui.session import Session
from mndviz.ui.widgets import offering, picker


class Sections(DensityView):
    """Footprints, and the sections that they make."""

    title = "Sections"
    about = "Tiles that the same cells cover form a section; counters cannot see inside it."
    settings = (
        "density.world",
        "density.footprints",
        "radio.emission",
        "density.operators",
        "density.footprint_error",
        "seed",
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots, self._cell = SectionCharts(), picker(session, "Cell", searchable=True)
        self.controls.append(self._cell)
        self.body = row(self._plots.sections, self._plots.footprint)

    def draw(self, stages: DensityStages) -> Changes:
        """Show the sections and the chosen cell, at first the busiest."""
        ids = stages.source.maps.cells.ids.astype(str).tolist()
        cell, offer = offering(self._cell, ids, int(stages.estimate.counts.argmax()))
        return offer + self._plots.changes(stages, cell)


class Iterations(DensityView):
    """Maximum likelihood at work."""

    title = "Iterations"
    about = "Press Play. The first step is simple Bayes; later ones fit the counters ever better."
    settings = (
        "density.world",
        "density.footprints",
        "density.iterations",
        "density.refinements",
        "density.smoothing",
        *FLAWS,
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = IterationCharts()
        player = row(plots.player.button, plots.player.slider, weights=(0, 1))
        player.sizing_mode = "stretch_width"
        self.body = column(row(*plots.linked.maps), row(plots.gap, plots.error), player, weights=(5, 2, 0))

    def draw_in_steps(self, stages: DensityStages) -> Iterator[Changes]:
        """Send the frames, then start the player on them."""
        yield self._plots.changes(stages)
        yield self._plots.playing(stages)
