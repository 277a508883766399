"""The one error that users are meant to see."""

from pydantic import ValidationError


class InputError(ValueError):
    """A file or setting cannot be used. The message names the place and the cause."""


def first_problem(error: ValidationError) -> tuple[str, str]:
    """Return the dotted name of the first invalid field, and what is wrong with it in words."""
    problem = error.errors()[0]
    field = ".".join(str(part) for part in problem["loc"])
    if problem["type"] == "missing":
        return field, "is missing"
    if problem["type"] == "extra_forbidden":
        return field, "is not a known field"
    if problem["type"] == "value_error":
        return field, str(problem["ctx"]["error"])
    return field, f"{problem['msg'].removeprefix('Input ')}, not {problem['input']!r}"
