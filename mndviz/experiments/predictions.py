"""Running a lesson's step, to check a prediction against."""

from mndviz.errors import InputError
from mndviz.experiments.measures import DENSITY_ERROR, outcome_of
from mndviz.formats.lessons import Step
from mndviz.pipeline.result import run
from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings


def measured(scenario: Scenario, step: Step) -> tuple[float, float]:
    """Return the step's measure before and after its change."""
    return _measure(scenario, step.before, step.measure), _measure(scenario, step.after, step.measure)


def _measure(scenario: Scenario, settings: Settings, name: str) -> float:
    measures = outcome_of(run(scenario, settings), with_density=name == DENSITY_ERROR).measures
    if name not in measures:
        raise InputError(f"This run has no measure {name!r}; it has {', '.join(measures)}.")
    return measures[name]
