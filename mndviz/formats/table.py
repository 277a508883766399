"""Tables as people save them, with errors that name the line."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mndviz.errors import InputError
from mndviz.formats.delimited import TITLE_LINES, find_header, plain, split_table
from mndviz.formats.excel import EXCEL, sheet_rows
from mndviz.formats.limits import check_size
from mndviz.formats.parquet import PARQUET, is_parquet, opened_parquet
from mndviz.formats.text import read_text
from mndviz.runtime.arrays import Bools, Floats, Ints

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", PARQUET, EXCEL)
MOST_ROWS, MOST_BYTES = 2_000_000, 2**30
_NUMBER = r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,2})?"
_BLANKS = ("", "NA", "NaN", "nan")  # as spreadsheets, R and numpy write a missing value
_LARGEST = 1e100  # sums of squares stay finite
_LARGEST_WHOLE = 2**53  # beyond this, neighbouring integers are the same float


@dataclass(frozen=True)
class Table:
    """A file's cells as stripped text, indexed by line. Column names have no case, spaces or underscores."""

    path: Path
    cells: pd.DataFrame

    def __len__(self) -> int:
        return len(self.cells)

    def __contains__(self, name: str) -> bool:
        return plain(name) in self.cells

    def column(self, *names: str) -> str:
        """Return the first of these names that the table has."""
        for name in names:
            if name in self:
                return name
        raise InputError(f"{self.path}: there is no column '{names[0]}'.")

    def text(self, name: str) -> pd.Series:
        """Return a column's cells."""
        return self.cells[plain(self.column(name))]

    def numbers(self, name: str, may_be_empty: bool = False) -> Floats:
        """Return a column of finite numbers, with a decimal point or comma; NaN where it may be empty."""
        cells = self.text(name)
        if not _are_digits(cells):
            is_number = cells.str.fullmatch(_NUMBER).to_numpy()
            self.require(is_number | (may_be_empty & cells.isin(_BLANKS).to_numpy()), name, "is not a number")
            cells = cells.str.replace(",", ".", regex=False).where(is_number)
        values = cells.astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)
        self.require(~(np.abs(values) > _LARGEST), name, "is too large")
        return values

    def integers(self, name: str) -> Ints:
        """Return a column of whole numbers."""
        values = self.counts(name, signed=True)
        self.require((values % 1 == 0) & (np.abs(values) < _LARGEST_WHOLE), name, "is not a whole number")
        return values.astype(np.int64)

    def counts(self, name: str, signed: bool = False) -> Floats:
        """Return a column of amounts, in which a separator before three digits could mark thousands."""
        if not _are_digits(self.text(name)):
            ambiguous = self.text(name).str.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+").to_numpy()
            self.require(~ambiguous, name, "is ambiguous: write it without a thousands separator")
        values = self.numbers(name)
        self.require(signed | (values >= 0), name, "is negative")
        return values

    def where(self, keep: Bools) -> Table:
        """Return some of the rows."""
        return Table(self.path, self.cells[keep])

    def require(self, is_fine: Bools, name: str, complaint: str) -> None:
        """Raise for the first row that is not fine."""
        if not is_fine.all():
            row = int(np.argmin(is_fine))
            self.fail(row, f"{name} {self.text(name).iloc[row][:40]!r} {complaint}")

    def fail(self, row: int, complaint: str) -> NoReturn:
        """Raise an error about one row."""
        raise InputError(f"{self.path}, line {self.cells.index[row]}: {complaint}.")


def find_table(folder: Path, *stems: str) -> Path | None:
    """Return the file, or the folder of Parquet files, that goes by one of these names, if there is one.

    Raises:
        InputError: if there are two.
    """
    names = {stem + suffix for stem in stems for suffix in TABLE_SUFFIXES}
    return only_one(
        [path for path in folder.iterdir() if path.name.lower() in (names | set(stems) if path.is_dir() else names)]
    )


def only_one(paths: Sequence[Path]) -> Path | None:
    """Return the only one of the files that could hold a table, or None if there is none."""
    if len(paths) > 1:
        first, second, *_ = sorted(paths)
        raise InputError(f"{first.parent}: there is both {first.name} and {second.name}; keep one.")
    return paths[0] if paths else None


def read_table(path: Path, *keys: str, overflow: str | None = None) -> Table:
    """Read the table whose header names one of the columns `keys`, skipping titles above it and empty rows.

    In Parquet, a row's number stands for its line. With `overflow`, the rows of a text file may be ragged:
    they may lack the last cell, or add one under that name.
    """
    if is_parquet(path):
        with opened_parquet(path, MOST_ROWS, MOST_BYTES) as stored:
            cells = pd.DataFrame({plain(name): text for name, text in stored.as_text().items()})
        return Table(path, cells.set_axis(range(1, len(cells) + 1)))
    if path.suffix.lower() == EXCEL:
        rows = sheet_rows(path, MOST_ROWS)
        lines = ["\t".join(" ".join(cell.replace('"', "").split()) for cell in row) for row in rows[:TITLE_LINES]]
        skipped, _, names, _ = find_header(path, lines, keys)
        cells = pd.DataFrame(rows, range(1, len(rows) + 1), dtype=str).iloc[skipped + 1 :, : len(names)]
        return _tidied(path, cells, names)
    if path.is_file():
        check_size(path, path.stat().st_size, MOST_BYTES, "bytes")
    return _read_delimited(path, keys, overflow)


def _are_digits(cells: pd.Series) -> bool:
    """Most columns are, and this is far quicker to see than a match of a pattern."""
    return bool(pc.all(pc.ascii_is_decimal(pa.array(cells, pa.large_string()))).as_py())


def _tidied(path: Path, cells: pd.DataFrame, names: Sequence[str]) -> Table:
    """Name the columns, and drop empty rows and columns without a name of their own."""
    is_filled = (cells != "").any(axis=1)
    cells = (cells if is_filled.all() else cells[is_filled]).set_axis([plain(name) for name in names], axis=1)
    return Table(path, cells.loc[:, (cells.columns != "") & ~cells.columns.duplicated()])


def _read_delimited(path: Path, keys: Sequence[str], overflow: str | None) -> Table:
    names, cells, fields_at_end = split_table(path, read_text(path), keys)
    table = _tidied(path, cells, [*names, overflow or "?"])

    if overflow is None and len(table):
        table.require((table.text("?") == "").to_numpy(), "?", "lies beyond the last column")
    cells_needed = len([name for name in names if name]) - (overflow is not None)
    if len(table) and fields_at_end < cells_needed:
        table.fail(-1, "the file ends in the middle of a row; it looks truncated")
    return table
