"""The scripts, styles and templates that go to the browser."""

from functools import cache

from mndviz.runtime.bundled import ASSETS


@cache
def asset_text(name: str) -> str:
    """Return the text of a file in the folder of assets."""
    return (ASSETS / name).read_text(encoding="utf-8")
