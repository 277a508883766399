"""The Movement page."""

from mndviz.filtering.indicators import INDICATORS
from mndviz.pipeline.result import Result
from mndviz.plots import style
from mndviz.plots.basic import Histogram, Matrix
from mndviz.plots.chart import Changes
from mndviz.plots.device import EveryoneMap
from mndviz.plots.places import PlacesMap, StayCharts
from mndviz.ui.layout import column, row
from mndviz.ui.markup import html_pane, paragraphs, table
from mndviz.ui.pickers import DevicePicker
from mndviz.ui.session import Session
from mndviz.ui.view import NothingToShowError, View
from mndviz.ui.widgets import picker

_RATES = ("precision", "recall", "f1")


class Indicators(View):
    """The distribution of each path indicator, and their correlations."""

    title = "Indicators"
    about = "Numbers that describe a path. Estimated paths are smoother or more jagged than true ones."
    settings = ("filtering.path", "filtering.step_length", "filtering.convention")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._indicator = picker(
            session, "Indicator", {meaning.title: name for name, meaning in INDICATORS.items()}, value="length"
        )
        self._histogram = Histogram()
        self._correlations = Matrix("Correlations, from −1 (blue) to 1 (red)", "", "", style.DIVERGING)
        self._summary = html_pane(margin=(4, 10))
        self.controls = [self._indicator]
        self.body = row(column(self._histogram, self._summary, weights=(1, 0)), self._correlations, weights=(3, 4.4))

    def changes(self, result: Result) -> Changes:
        """Show the chosen indicator."""
        name, filtering = self._indicator.value, result.stages.filtering
        found, true = filtering.indicators, filtering.true_indicators
        meaning, correlations = INDICATORS[name], found.correlations()
        label = meaning.title + (f" ({meaning.unit})" if meaning.unit else "")
        changes = self._histogram.changes(
            label, found.table[name].to_numpy(float), None if true is None else true.table[name].to_numpy(float)
        )
        changes += self._correlations.changes(list(correlations), correlations.to_numpy(), -1, 1, is_labelled=False)
        changes.append((self.body[1], {"visible": not correlations.empty}))
        summaries = {
            source: paths.summary().loc[name]
            for source, paths in (("estimate", found), ("truth", true))
            if paths is not None
        }
        rows = [
            (source, *map(float, line[["p25", "median", "p75"]]), int(line.undefined + line.infinite))
            for source, line in summaries.items()
        ]
        return [*changes, (self._summary, {"object": table("", ("", "25%", "Median", "75%", "Undefined"), rows)})]


class Stays(View):
    """When and where devices are at rest."""

    title = "Stays"
    about = "A stay is a spell at low speed within a small radius."
    settings = ("filtering.path", "filtering.stay_speed", "filtering.stay_radius", "filtering.stay_duration")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots, self._lengths = StayCharts(), Histogram("Stays", legend=False)
        self.charts = self._plots.charts
        self.body = row(self._plots.map, column(self._plots.share, self._lengths), weights=(4, 3))

    def changes(self, result: Result) -> Changes:
        """Show the stays."""
        stays = result.stages.filtering.stays.table
        lengths = self._lengths.changes("Length of stay (min)", (stays.end - stays.start).to_numpy(float) / 60)
        return self._plots.changes(result.stages) + lengths + self._lengths.titled(f"{len(stays):,} stays")


class Places(View):
    """Homes, workplaces and usual environments."""

    title = "Home and work"
    about = "Where a device spends its nights and working days. The commute scenario shows it."
    settings = tuple(
        f"filtering.{name}"
        for name in (
            "home_from",
            "home_until",
            "work_from",
            "work_until",
            "same_place",
            "work_share",
            "environment_share",
        )
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._map, self._device, self._scores = PlacesMap(), DevicePicker(session), html_pane(margin=(4, 10))
        self.controls = [self._device.widget]
        self.body = row(self._map, self._scores, weights=(5, 3))

    def changes(self, result: Result) -> Changes:
        """Show the places, and their scores where routines are labelled."""
        filtering = result.stages.filtering
        if filtering.why_no_places:
            raise NothingToShowError(filtering.why_no_places)
        (device, offer), scores = self._device.choose(result), filtering.routine_scores
        rates = _RATES if scores else ()
        roles = [
            (
                role,
                int(getattr(filtering.roles, f"is_{role}").sum()),
                *(scores.get(f"{role}_{rate}") for rate in rates),
            )
            for role in ("resident", "commuter", "visitor")
        ]
        text = table("Roles", ("", "Devices", "Prec.", "Recall", "F1")[: 2 + len(rates)], roles)
        if scores:
            places = [
                (name, scores.get(f"{name}_region_accuracy"), scores.get(f"{name}_error_median_m"))
                for name in ("home", "work")
            ]
            text += "<br>" + table("Commuters' places", ("", "Right region", "Median error (m)"), places)
        return [*offer, *self._map.changes(result.stages, device), (self._scores, {"object": text})]


class Target(View):
    """The rule that selects who is counted."""

    title = "Target population"
    about = "Choose who is counted. The Counts and Population pages, and the headline, follow."
    settings = (
        "filtering.target",
        "filtering.condition",
        "filtering.judged_on",
        "filtering.resident_share",
        "filtering.longest_visit",
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._map, self._text = EveryoneMap(), html_pane(margin=(4, 10))
        self.charts = [self._map]
        self.body = row(self._map, self._text, weights=(2, 1))

    def changes(self, result: Result) -> Changes:
        """Show the selected individuals."""
        filtering = result.stages.filtering
        selection, scores = filtering.selection, filtering.selection_scores
        rows = [("Devices", len(selection.is_selected)), ("Selected", round(float(selection.chance.sum())))]
        rates = [(rate.capitalize(), scores[f"selection_{rate}"]) for rate in _RATES if f"selection_{rate}" in scores]
        names = [f"A condition may use: {', '.join(INDICATORS)}."] * (result.settings.filtering.target == "condition")
        text = table("Selection", (), rows + rates) + "<br>" + paragraphs([*selection.notes, *names])
        return [*self._map.changes(result.stages), (self._text, {"object": text})]
