"""The values that a study gives one setting."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from mndviz.errors import InputError
from mndviz.settings import DECLARED, Settings

Value = bool | int | float | str | None

MOST_VALUES = 10_000
VARIABLE = {key: declared for key, declared in DECLARED.items() if declared.kind in (bool, int, float, str)}


def values_of(key: str, given: str | Iterable[Any]) -> tuple[Value, ...]:
    """Return values as the setting would hold them. Text is "V1,V2,...", where an item may be FROM:TO:COUNT.

    Raises:
        InputError: if the setting cannot be varied, or a value is not allowed or is repeated.
    """
    if key in DECLARED and key not in VARIABLE:
        raise InputError(f"Setting {key} cannot be varied.")
    if isinstance(given, str):
        given = [value for item in given.split(",") if item.strip() for value in _expanded(key, item.strip())]
    defaults = Settings()
    values = tuple(defaults.replace({key: value})[key] for value in given)
    if not values:
        raise InputError(f"Give at least one value for {key}.")
    if len(set(values)) < len(values):
        raise InputError(f"The values of {key} must differ from each other.")
    return values


def usual_values(key: str, count: int) -> tuple[Value, ...]:
    """Return every choice of a setting, or `count` numbers across its usual range; none if it has no such range."""
    declared = VARIABLE[key]
    if declared.choices or declared.kind is bool:
        return declared.choices or (False, True)
    if declared.slider is None:
        return ()
    start, end, step = declared.slider
    on_steps = start + step * np.unique(np.rint(np.linspace(0, (end - start) / step, count)))
    return tuple(declared.kind(round(value, 9)) for value in on_steps.tolist())


def is_number(value: Value) -> bool:
    """Return whether a value has a place on an axis of numbers."""
    return isinstance(value, int | float) and not isinstance(value, bool)


def value_text(value: Value) -> str:
    """Return a value as `--set` would take it."""
    if value is None or isinstance(value, bool):
        return {None: "unset", False: "false", True: "true"}[value]
    return value if isinstance(value, str) else f"{value:.12g}"


def _expanded(key: str, item: str) -> list[Any]:
    if ":" not in item or key not in VARIABLE or VARIABLE[key].kind not in (int, float):
        return [item]
    try:
        first, last, number = item.split(":")
        ends, count = (float(first), float(last)), int(number)
        if not (np.isfinite(ends).all() and 2 <= count <= MOST_VALUES):
            raise ValueError
    except ValueError:
        raise InputError(
            f"{key}: expected FROM:TO:COUNT with a count from 2 to {MOST_VALUES:,}, not {item!r}."
        ) from None
    digits = 0 if VARIABLE[key].kind is int else 12
    return list(dict.fromkeys(round(value, digits) + 0.0 for value in np.linspace(*ends, count).tolist()))
