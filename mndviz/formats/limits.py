"""Refusing a file that is too large."""

from pathlib import Path

from mndviz.errors import InputError


def check_size(path: Path, size: int, limit: int, unit: str) -> None:
    """Raise if a table has more than `limit` of some `unit`."""
    if size > limit:
        raise InputError(f"{path}: too large, at {size:,} {unit} or more; the limit for this table is {limit:,}.")
