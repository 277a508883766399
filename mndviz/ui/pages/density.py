"""The Density page."""

from collections.abc import Iterator

from mndviz.errors import InputError
from mndviz.pipeline.density import shown_stages
from mndviz.pipeline.result import Result
from mndviz.pipeline.stages.density import DensityStages
from mndviz.plots.chart import Changes
from mndviz.plots.density import NAMES, NO_TRUTH, IterationCharts, LinkedMaps, TimeCharts, scored, truth_of
from mndviz.plots.density_errors import ErrorCharts, RegionCharts
from mndviz.plots.density_sections import SectionCharts
from mndviz.ui.knobs import offering, picker
from mndviz.ui.markup import html_pane, paragraphs, table
from mndviz.ui.session import Session
from mndviz.ui.view import View, column, row

_FLAWS = ("density.footprint_error", "density.machine_share", "density.customer_skew")
_WINDOW = ("density.window_before", "density.window_after", "density.call_share")
_KEY = "Under each name: the share of phones in the wrong tile, and the mean distance to put them right."


class DensityView(View):
    """A view of the scenario, or of the toy world that the settings choose."""

    def draw(self, stages: DensityStages) -> Changes:
        """Return the changes that show a world."""
        raise NotImplementedError

    def changes(self, result: Result) -> Changes:
        """Show the chosen world."""
        return self.draw(shown_stages(result.stages))


class Estimate(DensityView):
    """The chosen estimator beside the truth."""

    title = "Map"
    about = "Phones per tile from counters alone, averaged over time."
    settings = (
        "density.world",
        "density.footprints",
        "density.estimator",
        "density.scheme",
        "density.cell_size",
        "density.smoothing",
        *_FLAWS,
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._linked, self._counted, self._errors, self._notes = (
            LinkedMaps(2),
            *(html_pane(margin=(2, 12)) for _ in range(3)),
        )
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
        errors = ""
        if scores:
            transport = stages.transport(found)
            parts = [
                ("Quantisation: oracle against truth", scores["density_quantisation_error"]),
                ("Estimation: map against oracle", scores["density_estimation_error"]),
                ("Transport distance (m)", f"{transport.metres:,.0f} ± {transport.error:,.0f}"),
            ]
            errors = table("Errors, in total variation", (), parts)
        shown = [truth_of(stages), scored(stages, NAMES[stages.method.estimator], found.phones)]
        return [
            *self._linked.changes(stages, shown),
            (self._counted, {"object": table("Counters", (), counted)}),
            (self._errors, {"object": errors}),
            (self._notes, {"object": paragraphs(stages.notes)}),
        ]


class Estimators(DensityView):
    """The truth, the oracle and every estimator."""

    title = "Estimators"
    about = "One colour scale, and linked zoom. The oracle knows each section's true count."
    settings = ("density.world", "density.footprints", "density.scheme", "density.smoothing", "seed", *_FLAWS)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._linked, self._key = LinkedMaps(1 + len(NAMES), bare=True), html_pane(margin=(8, 10))
        self._show = picker(session, "Show", ["density", "errors"])
        self.controls.append(self._show)
        maps, key = self._linked.maps, column(self._linked.key, self._key, weights=(0, 0))
        self.body = column(row(*maps[:4]), row(*maps[4:], key))

    def draw(self, stages: DensityStages) -> Changes:
        """Show all maps, with their errors in the titles."""
        known, are_errors = stages.reference, self._show.value == "errors"
        maps = {"oracle": known.oracle if known else None}
        maps |= {name: stages.by_estimator[name].phones for name in NAMES if name != "oracle"}
        titles = {name: NO_TRUTH if phones is None else NAMES[name] for name, phones in maps.items()}
        if known:
            for name, variation, metres, _ in stages.comparison.itertuples(index=False):
                titles[name] += f"\n{variation:.3f} · {metres:,.0f} m"
        title, truth = truth_of(stages)
        shown = [(title + "\n " * bool(known), truth), *((titles[name], phones) for name, phones in maps.items())]
        if are_errors:
            errors = stages.known.errors
            shown = [(title, None if phones is None else errors(phones)) for title, phones in shown]
        return [
            *self._linked.changes(stages, shown, are_errors),
            (self._key, {"object": paragraphs([_KEY] * bool(known))}),
        ]


class Errors(DensityView):
    """Where the error lies, how it is distributed, and what γ does to it."""

    title = "Errors"
    about = "Where activity is uneven, γ trades its bias against resolution."
    settings = (
        "density.world",
        "density.call_share",
        "density.estimator",
        "density.scheme",
        "density.cell_size",
        "seed",
        *_FLAWS,
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = ErrorCharts()
        self.body = row(*plots.linked.maps, column(plots.ccdf, plots.gamma, weights=(5, 4)), weights=(4, 5))

    def draw(self, stages: DensityStages) -> Changes:
        """Show the errors."""
        return self._plots.changes(stages)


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
        *_FLAWS,
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = IterationCharts()
        player = row(plots.player.button, plots.player.label, plots.player.slider, weights=(0, 0, 1))
        player.sizing_mode = "stretch_width"
        self.body = column(row(*plots.linked.maps), row(plots.gap, plots.error), player, weights=(5, 2, 0))

    def updates(self, result: Result) -> Iterator[Changes]:
        """Send the frames, then start the player on them."""
        stages = shown_stages(result.stages)
        yield self._plots.changes(stages)
        yield self._plots.playing(stages)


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
        if stages.settings.density.world != "scenario":
            raise InputError("A toy world has only one instant. Set World to scenario to see density over time.")
        return self._plots.changes(stages, stages.scenario.clock)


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
        *_FLAWS,
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = RegionCharts()
        self.body = row(plots.map, plots.totals, weights=(4, 5))

    def draw(self, stages: DensityStages) -> Changes:
        """Show the totals."""
        return self._plots.changes(stages)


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
        """Show the truth, both maps and their errors."""
        known, fused = stages.reference, {name.capitalize(): found.phones for name, found in stages.by_fusion.items()}
        errors = [(f"{name} minus truth", known.errors(phones) if known else None) for name, phones in fused.items()]
        notes = ["With one operator the two are the same. Give a toy world more operators, or open the scenario city."]
        return [
            *self._maps.changes(stages, [truth_of(stages), *(scored(stages, *named) for named in fused.items())]),
            *self._errors.changes(stages, errors, are_errors=True),
            (self._note, {"object": paragraphs(notes * (stages.source.maps.cells.operators == 1))}),
        ]


VIEWS = Estimate, Estimators, Errors, Sections, Iterations, OverTime, Regions, Operators
