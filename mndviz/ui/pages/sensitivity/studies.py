"""The kinds of study, each with its form and its charts."""

from functools import partial
from typing import Any, ClassVar

from mndviz.experiments import Findings, Study
from mndviz.experiments.analysis import over_seeds
from mndviz.experiments.measures import DENSITY_ERROR, SECONDS, title_of
from mndviz.experiments.ready import READY
from mndviz.settings import DECLARED
from mndviz.ui.markup import table
from mndviz.ui.pages.sensitivity.charts import Drawing, Shown
from mndviz.ui.pages.sensitivity.running import StudyView
from mndviz.ui.session import Session
from mndviz.ui.widgets import picker

_OWN = "Your own"


class Sweep(StudyView):
    """Every combination of the values of one or two settings."""

    title, kind = "Sweep", "sweep"
    about = "A score against one or two settings. Click a point to load its settings."
    first_form: ClassVar = {"radio.path_loss_exponent": "2.5:5:11"}
    first_score, most_settings, steps, rows = "error_mean_m", 2, 7, (2, 2)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        options = {_OWN: "", **{ready.title: name for name, ready in READY.items()}}
        self._ready = picker(session, "Ready-made study", options, self._take_ready)
        self._second = picker(session, "Second score", {title_of("population_mae"): "population_mae"})
        self.controls = [self._actions, self._ready, self._form.layout, self._score, self._second, self._region]

    def study(self) -> Study:
        """Return the form's sweep, with the fixed settings of the ready-made study that it came from."""
        fixed = READY[self._ready.value].fixed if self._ready.value else {}
        scores = self._score.value, self._second.value
        score = next((name for name in (SECONDS, DENSITY_ERROR) if name in scores), scores[0])
        return Study.of(self.kind, self._form.vary, self.session.settings.replace(fixed), score=score)

    def score_pickers(self) -> list[Any]:
        """Return both lists."""
        return [self._score, self._second]

    def about_study(self) -> str:
        """Say what a ready-made study shows, and what it holds fixed."""
        if not self._ready.value:
            return ""
        ready = READY[self._ready.value]
        fixed = ", ".join(f"{DECLARED[key].title} = {value}" for key, value in ready.fixed.items())
        return ready.about + (f" It sets {fixed}." if fixed else "")

    def drawings(self, shown: Shown) -> list[list[Drawing]]:
        """Return a curve or heat map of the score and curves of the second; then the regions, if recorded."""
        plots, intervals = shown.plots, shown.intervals()
        first, second = (shown.of_score(plots.curves, shown.marked, which=which) for which in (0, 1))
        if len(shown.findings.study.keys) == 2:
            return [[shown.of_score(plots.heat_map, shown.marked), second], intervals]
        return [[first, second], [partial(plots.region_errors, shown.findings), *intervals] if intervals else []]

    def _take_ready(self, name: str) -> None:
        if name:
            ready = READY[name]
            self._form.show(ready.vary)
            for widget, score in ((self._score, ready.score), (self._second, ready.second_score)):
                self.session.runner.show(
                    [(widget, {"options": widget.options | {title_of(score): score}, "value": score})]
                )
            self._start()

    def _on_reshape(self) -> None:
        super()._on_reshape()
        self.session.runner.show([(self._ready, {"value": ""})])


class Tornado(StudyView):
    """One setting at a time."""

    title, kind = "Tornado", "tornado"
    about = "Which setting matters most? Each is moved alone. Click a bar to load its settings."
    first_form: ClassVar = {
        "radio.path_loss_exponent": "3.5, 4.5",
        "radio.power_change": "-6, 6",
        "grid.tile_size": "200, 1000",
        "inference.register_bias": "-0.2, 0.2",
        "inference.rate_bias": "-0.2, 0.2",
    }
    most_settings = 10

    def drawings(self, shown: Shown) -> list[list[Drawing]]:
        """Return the tornado chart."""
        return [[shown.of_score(shown.plots.tornado)]]


class Sampled(StudyView):
    """A study whose size is a choice of its own."""

    sizes: ClassVar[tuple[int, ...]]
    size_label: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._samples = picker(session, self.size_label, list(self.sizes), lambda _: None, value=self.sizes[1])
        self.controls = [
            self._actions,
            self._score,
            self._samples,
            self._form.layout if self.first_form else self._region,
        ]

    def study(self) -> Study:
        """Return the study, of the chosen size."""
        return Study.of(self.kind, self._form.vary, self.session.settings, self._samples.value, self._score.value)


class Sobol(Sampled):
    """All settings at once."""

    title, kind = "Sobol", "sobol"
    about = "Settings vary together, each between its two values. Whose share of the variance is largest?"
    first_form: ClassVar = {
        "inference.register_bias": "-0.2, 0.2",
        "inference.rate_bias": "-0.2, 0.2",
        "inference.register_variation": "0.01, 0.3",
    }
    most_settings, sizes, size_label = 5, (16, 32, 64), "Samples"

    def about_study(self) -> str:
        """Explain shares that seem impossible."""
        return "A share below 0 or above 1 is sampling noise, which more samples reduce."

    def drawings(self, shown: Shown) -> list[list[Drawing]]:
        """Return the bars."""
        return [[shown.of_score(shown.plots.sobol_bars)]]


class Replications(Sampled):
    """The same settings under many seeds."""

    title, kind = "Replications", "replications"
    about = "The same settings on new people: do intervals hold the truth as often as they promise?"
    first_score, rows, sizes, size_label = "population_coverage", (1, 1), (5, 10, 20, 50), "Seeds"

    def summary(self, findings: Findings) -> str:
        """Return the coverages over all seeds."""
        rows = over_seeds(findings) if findings.measures else None
        if rows is None or (rows := rows[rows["measure"].str.endswith("_coverage")]).empty:
            return ""
        cells = [(title_of(row.measure), row.mean, f"{row.lower:.3f} to {row.upper:.3f}") for row in rows.itertuples()]
        return table("", ("", "Mean over seeds", "95% interval of the mean"), cells)

    def drawings(self, shown: Shown) -> list[list[Drawing]]:
        """Return the score at each seed, and one region's intervals."""
        return [[shown.of_score(shown.plots.replications)], shown.intervals()]
