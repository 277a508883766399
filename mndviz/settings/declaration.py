"""How a setting is declared, and how widgets and the manual read declarations back."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field

FARTHEST = 1e9  # metres; no coordinate or distance on Earth comes near it


class Section(BaseModel):
    """A group of settings. It is frozen and hashable, so a stage can be cached by it."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def setting(
    default: Any,
    title: str,
    meaning: str,
    bounds: tuple[float, float] | None = None,
    unit: str = "",
    slider: tuple[float, float, float] | None = None,
    published: Any = None,
) -> Any:
    """Declare a setting, whose `default` is its value in the `recommended` preset.

    `bounds` are inclusive. `slider` is the usual range and step, for widgets. `published` is the value in
    that preset, if it is fixed there.
    """
    low, high = bounds or (None, None)
    extra: dict[str, Any] = {"unit": unit, "slider": slider, "published": published}
    return Field(default, title=title, description=meaning, ge=low, le=high, json_schema_extra=extra)


def weight(default: float, title: str, meaning: str, published: float | None = None) -> Any:
    """Declare a relative weight."""
    return setting(default, title, meaning, (0, 1000), slider=(0, 1, 0.01), published=published)


@dataclass(frozen=True)
class Declaration:
    """What is declared about one field, in the form that widgets and the manual need."""

    key: str
    title: str
    meaning: str
    kind: type
    choices: tuple[str, ...]
    bounds: tuple[float, float] | None
    unit: str
    slider: tuple[float, float, float] | None
    may_be_unset: bool
    published: Any


def declarations(model: type[BaseModel], prefix: str = "") -> Iterator[Declaration]:
    """Yield the fields of a model and of its sections, under dotted keys."""
    for name, field in model.model_fields.items():
        kind: Any = field.annotation
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            yield from declarations(kind, f"{prefix}{name}.")
            continue
        may_be_unset = type(None) in get_args(kind)
        kind = get_args(kind)[0] if may_be_unset else kind
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        limits = {
            side: getattr(limit, side)
            for limit in field.metadata
            for side in ("ge", "gt", "le", "lt")
            if hasattr(limit, side)
        }
        low, high = limits.get("ge", limits.get("gt")), limits.get("le", limits.get("lt"))
        extra: Any = field.json_schema_extra or {}
        yield Declaration(
            key=prefix + name,
            title=field.title or name.replace("_", " ").capitalize(),
            meaning=field.description or "",
            kind=str if choices else get_origin(kind) or kind,
            choices=choices,
            bounds=None if low is None or high is None else (low, high),
            unit=extra.get("unit", ""),
            slider=extra.get("slider"),
            may_be_unset=may_be_unset,
            published=extra.get("published"),
        )
