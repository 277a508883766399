"""Writes settings.md from the declarations of the settings."""

from itertools import groupby
from pathlib import Path

from mndviz.formats.links import as_text
from mndviz.settings import DECLARED, Settings
from mndviz.settings.declaration import Declaration

PAGE = Path(__file__).with_name("settings.md")
_INTRODUCTION = """# Settings

`--preset` is applied first, then `--settings FILE.toml`, then each `--set KEY=VALUE`. The value `unset` clears a
setting. In a file (format 1), the part of a key before the dot is a table. `recommended` is the default: the best
that we know. `published` keeps the modelling choices of the authors' R pipeline; it differs where that column is
filled. Numbers in brackets are equations of ESSnet I.3, or under `density` of JRC 2015.

```python
import mndviz

settings = mndviz.Settings.preset("published").replace({"grid.tile_size": 500})
print(settings["radio.emission"], settings.differences(mndviz.Settings()))
```
"""


def page_text() -> str:
    """Return the whole page."""
    lines = [_INTRODUCTION]
    for section, declared in groupby(DECLARED.values(), lambda one: one.key.partition(".")[0]):
        lines += [f"## {section}\n", "| Key | Default | Published | Allowed | Meaning |", "| --- " * 5 + "|"]
        lines += [*map(_row, declared), ""]
    return "\n".join(lines)


def _row(declared: Declaration) -> str:
    default = Settings()[declared.key]
    published = "" if declared.published in (None, default) else as_text(declared.published)
    allowed = ", ".join(declared.choices) or {bool: "true, false", tuple: "a list"}.get(declared.kind, "text")
    if declared.bounds:
        allowed = "{:,.10g} to {:,.10g} {}".format(*declared.bounds, declared.unit).strip()
    meaning = f"**{declared.title}.** {declared.meaning}".replace("|", r"\|")
    return f"| `{declared.key}` | {as_text(default)} | {published} | {allowed} | {meaning} |"


if __name__ == "__main__":
    PAGE.write_text(page_text(), encoding="utf-8")
