"""What a study records of each run."""

from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from mndviz.pipeline.counter_stages import shown_stages
from mndviz.pipeline.result import Result

SECONDS, DENSITY_ERROR = "seconds", "density_error"

_LARGEST = 1e100  # sums and squares of such figures stay finite
_Figure = Annotated[float, Field(gt=-_LARGEST, lt=_LARGEST)]

# Scores first, the usual choice ahead; then the diagnostics, which need no truth.
_TITLES = {
    "error_mean_m": "Mean location error (m)",
    "error_median_m": "Median location error (m)",
    "region90_coverage": "Coverage of 90% location regions",
    "log_score": "Log score of locations",
    "duplicity_auc": "Duplicity AUC",
    "duplicity_brier": "Duplicity Brier score",
    "moves_ratio": "Estimated / true moves",
    "detected_mae": "Detected error (persons)",
    "detected_coverage": "Coverage of detected intervals",
    "detected_interval_score": "Detected interval score (persons)",
    "population_mae": "Population error (persons)",
    "population_coverage": "Coverage of population intervals",
    "population_interval_score": "Population interval score (persons)",
    "start_relative_error": "Relative error at the start (MAP)",
    "start_interval_width": "Interval width at the start (persons)",
    DENSITY_ERROR: "Density error (total variation)",
    "dispersion_mean_m": "Location dispersion (m)",
    "unexplained_share": "Share of events unexplained",
    "duplicated_share": "Share of devices with a twin",
    "detected_total": "Detected total (persons)",
    "interval_width": "Interval width (persons)",
    "start_total": "Population at the start (MAP, persons)",
    SECONDS: "Run time (s)",
}


class RegionOutcome(BaseModel):
    """One region's population at the first time: the MAP estimate, its interval, and the truth."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    region: str
    estimate: _Figure
    lower: _Figure
    upper: _Figure
    truth: _Figure


class Outcome(BaseModel):
    """The `measures` of one run, or the `problem` that stopped it."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    measures: dict[str, _Figure] = {}
    regions: tuple[RegionOutcome, ...] = ()
    problem: str = ""


def title_of(measure: str) -> str:
    """Return the name of a measure in words, with its unit."""
    return _TITLES.get(measure) or measure.replace("_", " ").capitalize()


def in_usual_order(measures: list[str]) -> list[str]:
    """Return the best-known measures first."""
    return [name for name in _TITLES if name in measures] + [name for name in measures if name not in _TITLES]


def outcome_of(result: Result, with_regions: bool = False, with_density: bool = False) -> Outcome:
    """Return a run's scores and diagnostics, and its time. A measure that is undefined is left out.

    Regions need everyone's truth. Under disclosure control there are neither regions nor totals, since a total
    could give a withheld count away.
    """
    stages, regions = result.stages, []
    measures = result.scores | result.diagnostics
    points, known = stages.inference.point_estimates, stages.quality.everyone
    if points is not None:
        measures["start_total"] = float(points["map"].sum())
        measures["start_interval_width"] = float(np.mean(points["upper"] - points["lower"]))
        if known is not None and known.population is not None:
            truth = known.population[0]
            measures["start_relative_error"] = float(np.mean(points["map"][truth > 0] / truth[truth > 0] - 1))
            columns = result.scenario.regions.labels.astype(str), points["map"], points["lower"], points["upper"], truth
            rows = zip(*(column.tolist() for column in columns), strict=True) if with_regions else ()
            regions = [RegionOutcome(**dict(zip(RegionOutcome.model_fields, row, strict=True))) for row in rows]
    if with_density:
        density = shown_stages(stages)
        measures |= density.scores | density.diagnostics
    measures[SECONDS] = sum(stages.seconds.values())
    if result.disclosure:
        measures, regions = {name: value for name, value in measures.items() if not name.endswith("_total")}, []
    finite = {name: float(value) for name, value in measures.items() if abs(value) < _LARGEST}
    return Outcome(measures=finite, regions=tuple(regions))
