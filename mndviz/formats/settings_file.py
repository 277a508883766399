"""Settings as TOML."""

from pathlib import Path
from typing import Any

import tomli_w

from mndviz.errors import InputError
from mndviz.formats.text import read_toml
from mndviz.settings import Settings

FORMAT = 1


def settings_text(settings: Settings) -> str:
    """Return every setting that has a value, as TOML."""
    return tomli_w.dumps({"format": FORMAT, **settings.model_dump(exclude_none=True)})


def read_settings(path: Path, base: Settings) -> Settings:
    """Return `base` with the settings that a file gives."""
    if not (tree := read_toml(path)):
        # Taking the defaults would hide a file that was never written, or was cut short.
        raise InputError(f"{path}: the file holds no settings. To change none, write format = {FORMAT} in it.")
    if (version := tree.pop("format", FORMAT)) != FORMAT:
        raise InputError(f"{path}: this mndviz reads settings of format {FORMAT}, not {version!r}.")
    try:
        return base.replace(dotted(tree))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def dotted(tree: dict[str, Any]) -> dict[str, Any]:
    """Flatten TOML's tables of settings into dotted keys."""
    nested = {
        f"{name}.{key}": value
        for name, table in tree.items()
        if isinstance(table, dict)
        for key, value in table.items()
    }
    return {name: value for name, value in tree.items() if not isinstance(value, dict)} | nested
