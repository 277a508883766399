"""Files that came from a browser. They are known by their bytes; no name in them can reach a file of the server's."""

import io
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any

import tomli_w

from mndviz.errors import InputError
from mndviz.formats.archive import unpacked
from mndviz.formats.loading import read_source
from mndviz.formats.map_files import COMPANIONS, GEOJSON, SIGNATURES
from mndviz.formats.table import TABLE_SUFFIXES, find_table
from mndviz.formats.tables.areas import check_self_contained
from mndviz.formats.tables.folder import holds_tables
from mndviz.formats.tables.layouts import CELLS, EVENTS, LAYOUTS
from mndviz.formats.tables.long_table import column_names
from mndviz.formats.tables.options import OPTIONS_FILE, Options, read_options
from mndviz.scenario.counter_tables import CounterTables
from mndviz.scenario.scenario import Scenario

MOST_UPLOAD_BYTES, MOST_UPLOAD_FILES = 200 * 2**20, 30
MAPPED = EVENTS, CELLS  # the tables whose files and columns a user can choose
_MAP_SUFFIXES = (*GEOJSON, *SIGNATURES, *COMPANIONS)
_SUFFIXES = (*TABLE_SUFFIXES, *_MAP_SUFFIXES)
_STEMS = (*LAYOUTS, "counters", "pop_reg", "pnt_rate", "subscribers")


@dataclass(frozen=True)
class Survey:
    """What a table scenario's upload holds: its `options`, and for each table its columns' `names` and `matches`."""

    options: Options
    names: dict[str, list[str]]
    matches: dict[str, dict[str, str]]


@dataclass(frozen=True)
class Upload:
    """One zip, or loose `files`. `chosen` names the file for a table, and `options` override scenario.toml."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    chosen: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)

    def adding(self, files: Mapping[str, bytes]) -> Upload:
        """Return the upload with more files. A zip stands alone, and a file takes the place of one for its table."""
        new = {PureWindowsPath(name).name: data for name, data in files.items()}
        if any(map(_is_zip, new)) and len(new) > 1:
            raise InputError("Upload either one zip, or loose tables.")
        roles = {_role_of(name) for name in new} - {None}
        is_afresh = any(map(_is_zip, [*new, *self.files]))
        kept = {} if is_afresh else {name: data for name, data in self.files.items() if _role_of(name) not in roles}
        both = kept | new
        if len(both) > MOST_UPLOAD_FILES or sum(map(len, both.values())) > MOST_UPLOAD_BYTES:
            raise InputError(
                f"An upload may hold {MOST_UPLOAD_FILES} files and {MOST_UPLOAD_BYTES // 2**20} MB. "
                "Open larger data with mndviz serve FOLDER."
            )
        return replace(self, files=both) if kept and not roles & {table.name for table in MAPPED} else Upload(both)

    @property
    def is_zip(self) -> bool:
        """Whether the upload is one zip."""
        return any(map(_is_zip, self.files))

    @property
    def roles(self) -> dict[str, str]:
        """The table that each loose file stands for. A file that is absent here is not used."""
        guessed = {name: role for name in self.files if (role := _role_of(name)) and role not in self.chosen}
        return guessed | {
            name: role
            for role, name in self.chosen.items()
            if Path(name).suffix.lower() in TABLE_SUFFIXES and name in self.files
        }

    def survey(self) -> Survey | None:
        """Return the columns of the events and the cells, or None for a simulator scenario."""
        with self._folder() as (folder, _):
            if (folder / "simulation.xml").exists():
                return None
            options, names, matches = read_options(folder), {}, {}
            for table in MAPPED:
                path = find_table(folder, *table.stems)
                names[table.name] = column_names(path, table, options) if path else []
                matches[table.name] = options.matched(table, names[table.name], path) if path else {}
            return Survey(options, names, matches)

    def load(self) -> Scenario | CounterTables:
        """Return the scenario, or the counters if there are no events."""
        with self._folder() as (folder, name):
            if not self.is_zip and not holds_tables(folder):
                raise InputError("Choose which of the files holds the events, and which the cells.")
            check_self_contained(folder)
            return read_source(folder, name)

    @contextmanager
    def _folder(self) -> Iterator[tuple[Path, str]]:
        name = next(filter(_is_zip, self.files), None)
        with unpacked(io.BytesIO(self.files[name]), name) if name else self._laid_out() as folder:
            if self.options:
                values = read_options(folder).model_dump()
                stated, chosen = values["columns"], self.options.get("columns", {})
                merged = {table: stated.get(table, {}) | chosen.get(table, {}) for table in stated | chosen}
                values |= {**self.options, "columns": merged}
                options = Options.checked(values, "The choices for this upload").model_dump(exclude_none=True)
                (folder / OPTIONS_FILE).write_text(tomli_w.dumps(options), encoding="utf-8")
            yield folder, Path(name).stem if name else "upload"

    @contextmanager
    def _laid_out(self) -> Iterator[Path]:
        """Write each file under its table's name, so that no name from the browser is used."""
        with tempfile.TemporaryDirectory(prefix="mndviz-") as scratch:
            for name, role in self.roles.items():
                Path(scratch, role + Path(name).suffix.lower()).write_bytes(self.files[name])
            try:
                yield Path(scratch)
            except InputError as error:
                raise InputError(str(error).replace(scratch + os.sep, "").replace(scratch, "The upload")) from None


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _role_of(name: str) -> str | None:
    """Guess a file's table from its name. A map by any other name is taken for the regions."""
    stem, suffix = Path(name).stem.lower(), Path(name).suffix.lower()
    if name.lower() == OPTIONS_FILE:
        return stem
    if suffix not in _SUFFIXES:
        return None
    named = (role for role in _STEMS if role.removesuffix("s") in stem)
    if suffix in _MAP_SUFFIXES:
        return "land_use" if "land" in stem else "regions"
    return stem if stem in _STEMS else max(named, key=lambda role: role != CELLS.name, default=None)
