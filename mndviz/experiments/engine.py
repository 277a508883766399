"""Making a study's runs."""

import os
from collections.abc import Iterator
from contextlib import nullcontext, suppress

from mndviz.errors import InputError
from mndviz.experiments.findings import Findings, fingerprint_of
from mndviz.experiments.measures import SECONDS, Outcome, outcome_of
from mndviz.experiments.study import Study
from mndviz.formats.loading import scenario_folder
from mndviz.formats.simulator.folder import simulate_plan
from mndviz.formats.simulator.plan import read_plan
from mndviz.formats.simulator.recipe import read_recipe
from mndviz.pipeline.result import run
from mndviz.runtime.cache import bypassed
from mndviz.scenario.scenario import Scenario

Source = str | os.PathLike[str]


def run_study(study: Study, scenario: Scenario, source: Source | None = None) -> Findings:
    """Make every run of a study. One that simulates new people needs the scenario's `source`."""
    findings = Findings.begin(study, scenario)
    for _ in carry_out(findings, scenario, source):
        pass
    return findings


def carry_out(findings: Findings, scenario: Scenario, source: Source | None = None) -> Iterator[int]:
    """Make the runs that `findings` lacks, one at each step, and yield the index of each. Stop asking to cancel.

    A run that cannot work is recorded with its reason.

    Raises:
        InputError: if the study was begun on another scenario.
    """
    study = findings.study
    if fingerprint_of(scenario) != findings.fingerprint:
        raise InputError(f"This study was begun on {findings.scenario_name}, whose inputs differ from those given.")
    if study.resimulate and source is None:
        raise InputError("To simulate new people, a study needs the scenario's bundled name, folder or zip.")
    pending = [index for index in study.order() if index not in findings.outcomes]
    if pending and study.score == SECONDS:
        with suppress(InputError):
            run(scenario, study.settings)  # or the first run would be charged for loading the kernels
    for index in pending:
        findings.outcomes[index] = _attempt(study, index, scenario, source)
        yield index


def can_resimulate(scenario: Scenario, source: Source | None) -> bool:
    """Return whether a scenario's source says how to simulate other people like its own."""
    if source is None or scenario.truth is None:
        return False
    try:
        with scenario_folder(source) as (folder, _):
            read_recipe(read_plan(folder), scenario.regions, 0)
    except InputError:
        return False
    return True


def resimulated(source: Source, seed: int) -> Scenario:
    """Return the scenario with new people and events, whatever output its folder holds."""
    with scenario_folder(source) as (folder, name):
        return simulate_plan(read_plan(folder), f"{name}, seed {seed}", seed)


def _attempt(study: Study, index: int, scenario: Scenario, source: Source | None) -> Outcome:
    try:
        settings = study.settings_of(index)
        if study.resimulate and source is not None:
            scenario = resimulated(source, settings.seed)
        # Nobody else would use the stages of new people, and they would push others' out of the cache.
        with bypassed() if study.score == SECONDS or study.resimulate else nullcontext():
            return outcome_of(run(scenario, settings), study.has_regions, study.has_density)
    except InputError as error:
        return Outcome(problem=str(error))
