"""Density maps side by side: of estimators, of operators, and over time."""

from mndviz.formats.results import csv_text
from mndviz.pipeline.counter_stages import CounterStages
from mndviz.pipeline.density import run_density
from mndviz.pipeline.stages.density import DensityStages
from mndviz.plots.chart import Changes
from mndviz.plots.density import NAMES, LinkedMaps, TimeCharts, benchmark_of, scored
from mndviz.quality.density_checks import disagreement, misfit
from mndviz.ui.layout import column, row
from mndviz.ui.markup import html_pane, paragraphs, table
from mndviz.ui.pages.density.world import FLAWS, DensityView
from mndviz.ui.saver import Saver
from mndviz.ui.session import Session
from mndviz.ui.view import NothingToShowError
from mndviz.ui.widgets import picker

_WINDOW = ("density.window_before", "density.window_after", "density.call_share")
_SCORES = (
    "Under each name: the share of phones in the wrong tile, and the mean distance to put them right. "
    "The oracle knows each section's true count."
)
_MISFITS = "Under each name: the share of phones that the map puts in another cell than the one that counted them."


class Estimate(DensityView):
    """The chosen estimator beside the truth, or without one beside the Voronoi map."""

    title = "Map"
    about = "Phones per tile from counters alone, averaged over time."
    settings = (
        "density.world",
        "density.footprints",
        "density.estimator",
        "density.scheme",
        "density.cell_size",
        "density.smoothing",
        *FLAWS,
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._linked = LinkedMaps(2)
        self._counted, self._errors, self._notes = (html_pane(margin=(2, 12)) for _ in range(3))
        saver = Saver(session)
        self.controls = [saver.button("Map as CSV", self._csv, margin=(4, 10, 10, 10)), saver.pane]
        figures = row(self._counted, self._errors)
        figures.sizing_mode = "stretch_width"
        self.body = column(row(*self._linked.maps), figures, self._notes, weights=(1, 0, 0))

    def draw(self, stages: DensityStages) -> Changes:
        """Show both maps, what was counted, and the error's parts."""
        found, scores, counters = stages.estimate, stages.scores, stages.source.counters
        period = stages.method.period(counters.times)
        counted = [
            ("Phones by cell", float(counters.in_cell[period].sum(axis=1).mean())),
            ("Phones by location area only", float(counters.in_area[period].sum(axis=1).mean())),
            ("Smoothing σ (m)", float(found.sigma)),
        ]
        if scores:
            transport = stages.transport(found)
            parts = [
                ("Quantisation: oracle against truth", scores["density_quantisation_error"]),
                ("Estimation: map against oracle", scores["density_estimation_error"]),
                ("Transport distance (m)", f"{transport.metres:,.0f} ± {transport.error:,.0f}"),
            ]
            errors = table("Errors, in total variation", (), parts)
        else:
            facts = stages.diagnostics
            checks = [
                ("Misfit: share put in another cell", facts["density_misfit"]),
                ("Sections", facts["density_sections"]),
                ("Tiles that no cell covers", facts["density_uncovered_tiles"]),
            ]
            errors = table("Checks", (), checks)
        shown = [benchmark_of(stages), scored(stages, NAMES[stages.method.estimator], found)]
        return [
            *self._linked.changes(stages, shown),
            (self._counted, {"object": table("Counters", (), counted)}),
            (self._errors, {"object": errors}),
            (self._notes, {"object": paragraphs(stages.notes)}),
        ]

    def _csv(self) -> tuple[str, bytes]:
        """Return the map under disclosure control, as `mndviz density` writes it."""
        settings, source = self.session.settings, self.session.source(self.session.scenario_name)
        result = run_density(source if settings.density.world == "scenario" else settings.density.world, settings)
        return "density.csv", csv_text(result.density).encode()


class Estimators(DensityView):
    """Every estimator, after the truth and the oracle or else the prior and the estimators' disagreement."""

    title = "Estimators"
    about = "Every estimator on one colour scale, with linked zoom."
    settings = ("density.world", "density.footprints", "density.scheme", "density.smoothing", "seed", *FLAWS)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._linked, self._key = LinkedMaps(1 + len(NAMES), bare=True), html_pane(margin=(8, 10))
        self._show = picker(session, "Show", ["density", "errors"])
        self.controls.append(self._show)
        maps, key = self._linked.maps, column(self._linked.key, self._key, weights=(0, 0))
        self.body = column(row(*maps[:4]), row(*maps[4:], key))

    def draw(self, stages: DensityStages) -> Changes:
        """Show all maps, with their errors in the titles."""
        known, found = stages.reference, {name: stages.by_estimator[name] for name in NAMES if name != "oracle"}
        are_errors = known is not None and self._show.value == "errors"
        if known:
            maps = {"oracle": known.oracle} | {name: density.phones for name, density in found.items()}
            scores = {row.estimator: row for row in stages.comparison.itertuples()}
            shown = [(f"Truth\n{stages.source.name}", known.truth)] + [
                (f"{NAMES[name]}\n{scores[name].total_variation:.3f} · {scores[name].transport_m:,.0f} m", phones)
                for name, phones in maps.items()
            ]
            shown = [(title, known.errors(phones) if are_errors else phones) for title, phones in shown]
        else:
            shown = [
                ("Prior\n ", stages.sections.tile_prior * stages.estimate.phones.sum()),
                ("Highest minus lowest\n ", disagreement(found.values())),
                *((f"{NAMES[name]}\n{misfit(stages.sections, one):.3f}", one.phones) for name, one in found.items()),
            ]
        return [
            *self._linked.changes(stages, shown, are_errors),
            (self._show, {"visible": known is not None}),
            (self._key, {"object": paragraphs([_SCORES if known else _MISFITS])}),
        ]


class Operators(DensityView):
    """The two ways to fuse several operators."""

    title = "Operators"
    about = "One map for all operators' counters, against the sum of their own maps."
    settings = (
        "density.world",
        "density.fusion",
        "density.estimator",
        "seed",
        "density.operators",
        "density.customer_skew",
        "density.footprint_error",
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._maps, self._errors, self._note = LinkedMaps(3, bare=True), LinkedMaps(2, bare=True), html_pane(margin=10)
        keys = column(self._maps.key, self._errors.key, self._note, weights=(0, 0, 0))
        self.body = column(row(*self._maps.maps), row(keys, *self._errors.maps))

    def draw(self, stages: DensityStages) -> Changes:
        """Show both maps, each against the truth or else against the other."""
        known, fused = stages.reference, stages.by_fusion
        shown = [scored(stages, name.capitalize(), found) for name, found in fused.items()]
        errors = [
            (f"{name.capitalize()} minus truth", known.errors(found.phones))
            if known
            else (f"{name.capitalize()} minus {other}", found.phones - fused[other].phones)
            for (name, found), other in zip(fused.items(), reversed(fused), strict=True)
        ]
        notes = ["With one operator the two are the same. Give a toy world more operators, or open the scenario city."]
        return [
            *self._maps.changes(stages, [benchmark_of(stages), *shown]),
            *self._errors.changes(stages, errors, are_errors=True),
            (self._note, {"object": paragraphs(notes * (stages.source.maps.cells.operators == 1))}),
        ]


class OverTime(DensityView):
    """A map for each time."""

    title = "Time"
    about = "A longer window finds more phones by cell, but further from where they are now."
    settings = ("density.world", *_WINDOW, "density.scheme", "density.estimator")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = TimeCharts()
        self.charts = plots.charts
        self.body = column(row(*plots.linked.maps), plots.counted, weights=(5, 2))

    def draw(self, stages: DensityStages) -> Changes:
        """Show the scenario."""
        if isinstance(stages, CounterStages):
            raise NothingToShowError("Toy worlds and tables of counters have only one instant. This view needs events.")
        return self._plots.changes(stages, stages.scenario.clock)
