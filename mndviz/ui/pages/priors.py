"""The Network page's view of land use and the prior."""

from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes
from mndviz.plots.maps import Map
from mndviz.plots.network import LandUseMap
from mndviz.plots.network_layers import LAYERS
from mndviz.plots.style import SEQUENTIAL
from mndviz.scenario.zones import LAND_USES
from mndviz.ui.layout import row
from mndviz.ui.session import Session
from mndviz.ui.view import View


class Priors(View):
    """Land use beside the prior that it helps to make."""

    title = "Priors"
    about = "Where devices are expected before any event. Mix the priors in the sidebar, and weigh land use here."
    settings = tuple(f"land_use.{use}" for use in LAND_USES)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._land_use = LandUseMap()
        self._prior = Map("Composite prior", "P(tile), relative to uniform", palette=SEQUENTIAL).with_hover(
            "Relative prior"
        )
        self.body = row(self._land_use, self._prior)

    def changes(self, result: Result) -> Changes:
        """Show both maps."""
        prior = LAYERS["Composite prior"](result.stages, (), ())
        changes = self._prior.outline(result.scenario.regions) + self._prior.raster(prior.grid, prior.values)
        is_even = sum(not shape.is_empty for shape in result.scenario.land_use.shapes) == 1
        title = self._land_use.titled("Land use" + ": one class, so its weights do nothing" * is_even)
        return changes + self._land_use.changes(result.scenario) + title
