"""The strip of headline figures, each with its change against the pinned run."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from mndviz.pipeline.counter_stages import CounterStages
from mndviz.pipeline.result import Result
from mndviz.scenario.counter_tables import CounterTables
from mndviz.settings import Settings
from mndviz.ui.catalogue import Source


@dataclass(frozen=True)
class Figure:
    """One headline figure. `best` is the value to be near, if there is one."""

    key: str
    name: str
    meaning: str
    digits: int = 0
    unit: str = ""
    scale: float = 1
    best: float | None = 0


# Each place in the strip shows the first of its figures that the run has: a score, or else a diagnostic.
_PLACES = (
    (
        Figure(
            "error_mean_m", "Location error", "Mean distance from a posterior's centre to the true position", 0, "m"
        ),
        Figure("dispersion_mean_m", "Location dispersion", "Mean radius of the posteriors", 0, "m", best=None),
        Figure("cells", "Cells", "Cells in the plan", best=None),
    ),
    (
        Figure("duplicity_auc", "Duplicity AUC", "The chance that a twin outranks a single device", 3, best=1),
        Figure("duplicated_share", "Devices with a twin", "Mean probability of duplicity", 1, "%", 100, None),
        Figure("density_total", "Phones", "Phones in the counters", best=None),
    ),
    (
        Figure("population_mae", "Population error", "Mean absolute error per region and time", 2, "persons"),
        Figure("detected_mae", "Detected error", "Mean absolute error of detected individuals", 2, "persons"),
        Figure("unexplained_share", "Unexplained events", "Events that contradict the model", 2, "%", 100),
        Figure("density_misfit", "Misfit of the counters", "Phones that the map puts in another cell", 1, "%", 100),
    ),
    (
        Figure("population_coverage", "Interval coverage", "Population intervals that hold the truth", 1, "%", 100),
        Figure("detected_coverage", "Interval coverage", "Detected intervals that hold the truth", 1, "%", 100),
        Figure("interval_width", "Interval width", "Mean width of the credible intervals", 1, "persons", best=None),
        Figure("density_sections", "Sections", "Parts of the map that the counters can tell apart", best=None),
    ),
    (Figure("seconds", "Run time", "Time spent on the stages that had to run", 0, "ms", 1000, None),),
)


def figures_of(result: Result) -> dict[str, float]:
    """Return all that the strip may show of a run."""
    return (
        result.diagnostics
        | result.scores
        | {"seconds": sum(result.timings.values()), "level": result.settings.interval.level}
    )


def figures_without_events(source: Source, settings: Settings) -> dict[str, float]:
    """Return the same for counters, or for a cell plan alone."""
    cells = {"cells": len(source.network.antennas)}
    if not isinstance(source, CounterTables):
        return dict(cells)
    stages = CounterStages(source, settings)
    return stages.diagnostics | cells | {"seconds": sum(stages.run.seconds.values())}


def headline_html(figures: Mapping[str, float], pinned: Mapping[str, float]) -> str:
    """Return the strip."""
    shown = filter(None, (next((figure for figure in place if figure.key in figures), None) for place in _PLACES))
    return f'<div class="headline">{"".join(_figure_html(figure, figures, pinned) for figure in shown)}</div>'


def _figure_html(figure: Figure, figures: Mapping[str, float], pinned: Mapping[str, float]) -> str:
    value = figures[figure.key]
    before = pinned.get(figure.key, value)
    best = figures["level"] if figure.key.endswith("coverage") else figure.best
    verdict = "" if best is None else "better" if abs(value - best) < abs(before - best) else "worse"
    difference = round((value - before) * figure.scale, figure.digits)
    change = f"{difference:+,.{figure.digits}f}".replace("-", "−")
    return (
        f'<div class="figure" title="{escape(figure.meaning)}"><div class="name">{figure.name}</div>'
        f'<span class="value">{value * figure.scale:,.{figure.digits}f}</span> <span class="unit">{figure.unit}</span>'
        + (f'<span class="change {verdict}" title="Against the pinned run">{change}</span>' if difference else "")
        + "</div>"
    )
