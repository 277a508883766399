"""What a study has found so far."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd

from mndviz.experiments.measures import DENSITY_ERROR, SECONDS, Outcome, RegionOutcome, in_usual_order
from mndviz.experiments.study import Study
from mndviz.experiments.values import is_number, value_text
from mndviz.scenario.scenario import Scenario


@dataclass(eq=False)
class Findings:
    """The `outcomes` of a study's finished runs, by index, on the scenario with this name and fingerprint."""

    study: Study
    scenario_name: str
    fingerprint: str
    outcomes: dict[int, Outcome] = field(default_factory=dict)

    @classmethod
    def begin(cls, study: Study, scenario: Scenario) -> Self:
        """Return the findings of a study that has made no run yet."""
        return cls(study, scenario.name, fingerprint_of(scenario))

    @property
    def is_complete(self) -> bool:
        """Whether every run has been tried."""
        return len(self.outcomes) == len(self.study)

    @property
    def problems(self) -> list[str]:
        """The reason for each run that could not work."""
        return [outcome.problem for _, outcome in self._finished() if outcome.problem]

    @property
    def measures(self) -> list[str]:
        """The names of the measures that any run gave."""
        return in_usual_order(list({name: None for _, outcome in self._finished() for name in outcome.measures}))

    def values(self, measure: str) -> np.ndarray:
        """Return one measure for every run of the study; NaN where it is pending, failed or undefined."""
        values = np.full(len(self.study), np.nan)
        for index, outcome in self._finished():
            values[index] = outcome.measures.get(measure, np.nan)
        return values

    def table(self) -> pd.DataFrame:
        """Return one row per finished run: the varied keys, the measures, and `problem` if any run had one."""
        finished = self._finished()
        indices = [index for index, _ in finished]
        measures = pd.DataFrame([outcome.measures for _, outcome in finished], indices, self.measures)
        problems = {"problem": [outcome.problem for _, outcome in finished]} if self.problems else {}
        return self._keys(indices).join(measures).assign(**problems)

    def region_table(self) -> pd.DataFrame:
        """Return one row per run and region: the varied keys, region, estimate, lower, upper, truth."""
        rows = [(index, region) for index, outcome in self._finished() for region in outcome.regions]
        columns = {name: [getattr(region, name) for _, region in rows] for name in RegionOutcome.model_fields}
        return self._keys([index for index, _ in rows]).assign(**columns)

    def _keys(self, indices: list[int]) -> pd.DataFrame:
        columns = {key: [self.study.runs[index][key] for index in indices] for key in self.study.keys}
        texts = {
            key: list(map(value_text, values)) for key, values in columns.items() if not all(map(is_number, values))
        }
        return pd.DataFrame(columns | texts, indices)

    def _finished(self) -> list[tuple[int, Outcome]]:
        # Of a copy, since another thread may be adding to them.
        return sorted(self.outcomes.copy().items())


def notes_on(findings: Findings, measure: str) -> list[str]:
    """Return what the reader of one measure should know, in sentences."""
    study, problems = findings.study, Counter(findings.problems)
    notes = [f"{count:,} of the runs could not work. {problem}" for problem, count in problems.most_common(3)]
    if problems and study.kind == "sobol":
        notes.append("Samples with a failed run are left out, so the indices describe only the settings that work.")
    if study.kind == "replications":
        notes.append(
            "Each seed simulates new people and events."
            if study.resimulate
            else "This scenario cannot be simulated anew, so the seeds show only the noise of the Monte Carlo draws."
        )
    if measure == SECONDS != study.score:
        notes.append("These runs reused cached stages. Start with this score chosen to time them in full.")
    elif measure and findings.measures and measure not in findings.measures:
        is_optional = measure == DENSITY_ERROR and not study.has_density
        notes.append(
            "The density is estimated only if its score is chosen at the start."
            if is_optional
            else f"No run gave {measure}; the scenario may lack the truth or a register."
        )
    return notes


def fingerprint_of(scenario: Scenario) -> str:
    """Return a digest of a scenario's inputs, which tells whether a study may go on with it."""
    events, register, truth = scenario.events, scenario.register, scenario.truth
    arrays = [
        events.device,
        events.time,
        events.cell,
        events.timing_advance,
        scenario.regions.zone,
        scenario.land_use.zone,
    ]
    arrays += [register.persons, register.rate] if register else []
    arrays += [truth.x, truth.y] if truth else []
    digest = hashlib.sha256(repr((scenario.grid, scenario.clock, scenario.network)).encode())
    for array in arrays:
        # Rounded, since a scenario that is simulated on loading may differ in the last digit between machines.
        digest.update(np.round(np.asarray(array, "<f8"), 2).tobytes())
    return digest.hexdigest()
