"""scenario.toml: what the tables cannot say about themselves."""

import zoneinfo
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from mndviz.errors import InputError, first_problem
from mndviz.formats.delimited import plain
from mndviz.formats.limits import check_size
from mndviz.formats.table import Table, read_table
from mndviz.formats.tables.layouts import LAYOUTS, Layout
from mndviz.formats.text import read_toml

OPTIONS_FILE = "scenario.toml"
MOST_SMALL_BYTES = 2**27


class Options(BaseModel):
    """`columns` gives, by table, the file's own name for a column. `crs` is that of columns x and y.

    Times without an offset are those of the `time_zone`, unless they are `written_in_utc`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    format: Literal[1] = 1
    description: str = ""
    time_zone: str | None = None
    written_in_utc: bool = False
    date_order: Literal["day_first", "month_first"] | None = None
    crs: str | None = Field(None, pattern=r"^EPSG:\d{4,6}$")
    second_phone_share: float = Field(0.1, ge=0, le=1)
    columns: dict[str, dict[str, str]] = {}

    @field_validator("time_zone")
    @classmethod
    def _is_a_zone(cls, name: str | None) -> str | None:
        if name is not None and name not in zoneinfo.available_timezones():
            raise ValueError(f"should be a name such as Europe/Madrid, not {name!r}")
        return name

    @field_validator("columns")
    @classmethod
    def _are_known(cls, columns: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
        for table, names in columns.items():
            if table not in LAYOUTS:
                raise ValueError(f"has no table {table!r}; there are {', '.join(LAYOUTS)}")
            if unknown := names.keys() - LAYOUTS[table].columns.keys():
                raise ValueError(f"has no column {min(unknown)!r} in {table}")
        return columns

    @classmethod
    def checked(cls, values: dict[str, Any], place: object) -> Self:
        """Return the options with these values, or raise an `InputError` that names the `place`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise InputError("{}: {} {}.".format(place, *first_problem(error))) from None

    def keys(self, layout: Layout) -> list[str]:
        """Return the names by which a table's header is recognised."""
        first, others = next(iter(layout.main.items()))
        return [self.columns.get(layout.name, {}).get(first) or first, first, *others]

    def matched(self, layout: Layout, names: Iterable[str], path: Path) -> dict[str, str]:
        """Return which of a file's column `names` stands for each column of the layout that it has."""
        free = {plain(name): name for name in reversed(list(names))}
        found = {}
        for column, given in self.columns.get(layout.name, {}).items():
            if given and plain(given) not in free:
                raise InputError(f"{path}: there is no column '{given}' to use as {column}.")
            found[column] = given and free[plain(given)]
        free = {key: name for key, name in free.items() if name not in found.values()}
        for column, others in layout.columns.items():
            if column not in found:
                found[column] = next((free[plain(name)] for name in (column, *others) if plain(name) in free), "")
        return {column: name for column, name in found.items() if name}

    def renamed(self, layout: Layout, table: Table) -> Table:
        """Return the layout's columns of a table, under our names."""
        found = self.matched(layout, table.cells.columns, table.path)
        return Table(table.path, table.cells[list(found.values())].set_axis(list(map(plain, found)), axis=1))

    def read(self, layout: Layout, path: Path) -> Table:
        """Read a small table, with its columns under our names."""
        check_size(path, path.stat().st_size, MOST_SMALL_BYTES, "bytes")
        return self.renamed(layout, read_table(path, *self.keys(layout)))


def read_options(folder: Path) -> Options:
    """Return a folder's options; it need not have the file."""
    path = folder / OPTIONS_FILE
    return Options.checked(read_toml(path), path) if path.exists() else Options()
