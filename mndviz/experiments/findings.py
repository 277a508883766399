"""What a study has found so far."""

import hashlib
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd

from mndviz.experiments.measures import Outcome, RegionOutcome, in_usual_order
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
