"""A view of the app as the query of a link."""

import json
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlencode

from mndviz.errors import InputError
from mndviz.settings import DECLARED, Settings

FORMAT = 1
PLACE_KEYS = ("scenario", "page", "view", "device", "region", "time")


@dataclass(frozen=True)
class Link:
    """The `place` in the app, by `PLACE_KEYS`, and the `settings`. `ignored` explains values left out on reading."""

    place: dict[str, str] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    ignored: tuple[str, ...] = ()

    @property
    def query(self) -> str:
        """The link without its address. Only settings that differ from the defaults are in it."""
        changed = {key: as_text(value) for key, value in self.settings.differences(Settings()).items()}
        return urlencode({"format": FORMAT, **self.place, **changed})


def as_text(value: Any) -> str:
    """Return a setting's value as `--set` and links write it."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "unset" if value is None else value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def read_link(query: str) -> Link:
    """Read a query value by value, so that a bad one does not take the others with it."""
    values = dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))
    values.pop("theme", None)  # Panel's own
    ignored = [] if values.pop("format", str(FORMAT)) == str(FORMAT) else [f"format: this mndviz writes {FORMAT}."]
    place = {key: values.pop(key) for key in PLACE_KEYS if key in values}
    settings, problems = Settings(), dict.fromkeys(values, "")
    # Twice, since a value may be allowed only once a later one is set: a prior's weight of 0, for one.
    for key in [*values, *values]:
        try:
            settings = settings.replace({key: values[key]})
            problems.pop(key, None)
        except InputError as error:
            problems[key] = str(error) if key in DECLARED else "there is no such setting."
    return Link(place, settings, (*ignored, *(f"{key}: {problem}" for key, problem in problems.items())))
