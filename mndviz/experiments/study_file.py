"""A study and its finished runs as JSON, from which it can go on, and the folder of its tables."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import BaseModel, ValidationError

from mndviz.errors import InputError, first_problem
from mndviz.experiments.analysis import study_tables
from mndviz.experiments.findings import Findings
from mndviz.experiments.measures import Outcome
from mndviz.experiments.study import Run, Study
from mndviz.experiments.values import Value, value_text
from mndviz.formats.output_folder import replacing
from mndviz.formats.results import csv_text
from mndviz.formats.text import read_text
from mndviz.settings import Settings

FORMAT = 1
STUDY_FILE = "study.json"


class _Finished(BaseModel):
    values: Run
    outcome: Outcome


class _File(BaseModel):
    format: int = FORMAT
    scenario: str
    fingerprint: str
    kind: str
    vary: dict[str, tuple[Value, ...]]
    samples: int
    score: str
    resimulate: bool
    settings: Settings
    runs: dict[int, _Finished]


def study_text(findings: Findings) -> str:
    """Return the study file."""
    study = findings.study
    fields: dict[str, Any] = {name: getattr(study, name) for name in _File.model_fields if hasattr(study, name)}
    fields["runs"] = {
        index: _Finished(values=study.runs[index], outcome=outcome)
        for index, outcome in findings.outcomes.copy().items()
    }
    return _File(scenario=findings.scenario_name, fingerprint=findings.fingerprint, **fields).model_dump_json() + "\n"


def study_files(findings: Findings) -> dict[str, str]:
    """Return the text of each file in a study's folder, by its name."""
    tables = {
        f"{name}.csv": csv_text(_unrounded(table, findings.study)) for name, table in study_tables(findings).items()
    }
    return tables | {STUDY_FILE: study_text(findings)}


def write_study(findings: Findings, out: Path) -> None:
    """Write a study's folder. Either all files land or none."""
    with replacing(out, "study") as folder:
        for name, text in study_files(findings).items():
            (folder / name).write_text(text, encoding="utf-8")


def read_study(path: Path) -> Findings:
    """Read a study file, or the one in a folder.

    Raises:
        InputError: if it is damaged, or of another format.
    """
    path = path / STUDY_FILE if path.is_dir() else path
    text = read_text(path)
    try:
        tree = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}.") from None
    try:
        if (version := tree.get("format") if isinstance(tree, dict) else None) != FORMAT:
            raise InputError(f"this mndviz reads studies of format {FORMAT}, not {version!r}.")
        saved = _File.model_validate(tree)
        study = Study.of(saved.kind, saved.vary, saved.settings, saved.samples, saved.score, saved.resimulate)
        for index, finished in saved.runs.items():
            if not 0 <= index < len(study) or study.runs[index] != finished.values:
                raise InputError(f"run {index} does not belong to this study.")
    except ValidationError as error:
        raise InputError(f"{path}: {' '.join(first_problem(error))}.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    outcomes = {index: finished.outcome for index, finished in saved.runs.items()}
    return Findings(study, saved.scenario, saved.fingerprint, outcomes)


def _unrounded(table: pd.DataFrame, study: Study) -> pd.DataFrame:
    """CSV files round numbers, which would turn a tolerance of 1e-6 into 0; as text, settings keep their digits.

    Negative numbers must stay numbers, or they would be taken for formulas.
    """
    keys = [key for key in table.select_dtypes(float) if key in study.keys and table[key].min() >= 0]
    return table.assign(**{key: table[key].map(value_text) for key in keys})
