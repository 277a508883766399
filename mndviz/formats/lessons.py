"""Lessons: TOML files under assets/lessons."""

import re
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from mndviz.errors import InputError, first_problem
from mndviz.formats.settings_file import dotted
from mndviz.formats.text import read_toml
from mndviz.runtime.bundled import ASSETS
from mndviz.settings import Settings

LESSONS = ASSETS / "lessons"
Direction = Literal["falls", "stays", "rises"]


class Step(BaseModel):
    """A state of the app to look at, and a prediction to make about one change to it.

    `choices` sets the page's own drop-down lists, by label. The `measure` stays if it changes by less than
    the share `tolerance`. `explanation` is shown afterwards, and was written for the outcome `expected`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    scenario: str = "town"
    preset: str = "recommended"
    settings: dict[str, Any] = {}
    page: str
    view: str
    choices: dict[str, str] = {}
    look: str
    formula: str
    question: str
    change: dict[str, Any] = Field(min_length=1)
    measure: str
    tolerance: float = Field(0.02, ge=0)
    expected: Direction
    explanation: str

    @property
    def before(self) -> Settings:
        """The settings at the start of the step."""
        return Settings.preset(self.preset).replace(dotted(self.settings))

    @property
    def after(self) -> Settings:
        """The settings once the change is made."""
        return self.before.replace(dotted(self.change))

    def direction(self, before: float, after: float) -> Direction:
        """Say which way the measure went."""
        return (
            "stays" if abs(after - before) <= self.tolerance * abs(before) else "rises" if after > before else "falls"
        )

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if self.before == self.after:
            raise ValueError("has a change that changes nothing")
        return self


class Lesson(BaseModel):
    """A titled series of steps. `source` names the part of the reports that it teaches."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    format: Literal[1]
    title: str
    summary: str
    source: str = ""
    steps: tuple[Step, ...] = Field(min_length=1, alias="step")


def lesson_files() -> list[Path]:
    """Return the lessons' files, in order of name, with 10 after 9."""
    return sorted(LESSONS.glob("*.toml"), key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path.name))


def read_lesson(path: Path) -> Lesson:
    """Read and check one lesson."""
    try:
        return Lesson.model_validate(read_toml(path))
    except ValidationError as error:
        place, complaint = first_problem(error)
        words = [str(int(part) + 1) if re.fullmatch("[0-9]{1,3}", part) else part for part in place.split(".")]
        ending = f": {complaint}" if complaint[0].isupper() else f" {complaint}."  # a setting's is a whole sentence
        raise InputError(f"{path.name}: {' '.join(words)}{ending}") from None
