"""What `mndviz sweep` does."""

import shlex
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import get_args

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from mndviz.errors import InputError
from mndviz.experiments.engine import can_resimulate, carry_out
from mndviz.experiments.findings import Findings, notes_on
from mndviz.experiments.ready import READY, ready_study
from mndviz.experiments.study import Kind, Study
from mndviz.experiments.study_file import read_study, write_study
from mndviz.formats.loading import load_scenario
from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings

_SAVE_EVERY_S = 5
_INTERRUPTED = 130


def sweep_command(
    source: str,
    out: Path,
    settings: Settings,
    vary: Sequence[tuple[str, str]] = (),
    name: str = "sweep",
    samples: int | None = None,
    score: str = "",
    resume: Path | None = None,
) -> None:
    """Carry out a study and write its folder. `name` is a kind of study or a ready-made one.

    It goes on with the study in `resume`, or with the same study if that lies unfinished in `out`.
    """
    if resume is not None:
        if vary or samples or score or name != "sweep" or settings != Settings():
            raise InputError("--resume takes the study and all its settings from the file; give no others.")
        findings, scenario = read_study(resume), load_scenario(source)
    else:
        study, scenario = _asked_for(settings, vary, name, samples, score), load_scenario(source)
        if study.kind == "replications":
            study = replace(study, resimulate=can_resimulate(scenario, source))
        findings = _taken_up(Findings.begin(study, scenario), out)
    if findings.outcomes:
        print(f"Going on after {len(findings.outcomes):,} of {len(findings.study):,} runs.")
    try:
        _work(findings, scenario, source, out)
    except KeyboardInterrupt:
        if findings.measures:
            write_study(findings, out)
            again = shlex.join(["mndviz", "sweep", source, "--resume", str(out), "--out", str(out)])
            print(f"Stopped after {len(findings.outcomes):,} runs. To go on: {again}", file=sys.stderr)
        sys.exit(_INTERRUPTED)
    if not findings.measures:
        raise InputError(f"No run could work. {findings.problems[0]}")
    write_study(findings, out)
    for note in notes_on(findings, findings.study.score):
        print(f"Note: {note}")
    print(f"Wrote {len(findings.outcomes):,} runs to {out}")


def _asked_for(
    settings: Settings, vary: Sequence[tuple[str, str]], name: str, samples: int | None, score: str
) -> Study:
    if len(dict(vary)) < len(vary):
        raise InputError("Give each setting to --vary once, with all its values.")
    if name in get_args(Kind):
        return Study.of(name, dict(vary), settings, samples, score)
    if name not in READY:
        raise InputError(f"There is no study {name!r}; choose {', '.join([*get_args(Kind), *READY])}.")
    study = ready_study(name, settings)
    return Study.of(study.kind, {**study.vary, **dict(vary)}, study.settings, samples, score or study.score)


def _taken_up(new: Findings, out: Path) -> Findings:
    with suppress(InputError):
        old = read_study(out)
        if (old.study, old.fingerprint) == (new.study, new.fingerprint) and not old.is_complete:
            return old
    return new


def _work(findings: Findings, scenario: Scenario, source: str, out: Path) -> None:
    """The first result is saved at once, so that a folder that cannot be written is found out early."""
    console, save_at = Console(stderr=True), 0.0
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Runs", total=len(findings.study), completed=len(findings.outcomes))
        for _ in carry_out(findings, scenario, source):
            progress.advance(task)
            if (now := time.monotonic()) >= save_at and findings.measures:
                write_study(findings, out)
                # The files of a large study take a while, and must not crowd out its runs.
                save_at = now + max(_SAVE_EVERY_S, 20 * (time.monotonic() - now))
