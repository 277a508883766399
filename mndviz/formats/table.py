"""Delimited tables as people save them, with errors that name the line."""

import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.formats.text import read_text
from mndviz.runtime.arrays import Bools, Floats, Ints

_DELIMITERS = ",;\t|"
_TITLE_LINES = 20
_NUMBER = r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,2})?"
_BLANKS = ("", "NA", "NaN", "nan")  # as spreadsheets, R and numpy write a missing value
_LARGEST_WHOLE = 2**53  # beyond this, neighbouring integers are the same float


@dataclass(frozen=True)
class Table:
    """A file's cells as stripped text, indexed by line. Column names have no case, spaces or underscores."""

    path: Path
    cells: pd.DataFrame

    def __len__(self) -> int:
        return len(self.cells)

    def __contains__(self, name: str) -> bool:
        return _plain(name) in self.cells

    def column(self, *names: str) -> str:
        """Return the first of these names that the table has."""
        for name in names:
            if name in self:
                return name
        raise InputError(f"{self.path}: there is no column '{names[0]}'.")

    def text(self, name: str) -> pd.Series:
        """Return a column's cells."""
        return self.cells[_plain(self.column(name))]

    def numbers(self, name: str, may_be_empty: bool = False) -> Floats:
        """Return a column of finite numbers, with a decimal point or comma; NaN where it may be empty."""
        cells = self.text(name)
        is_number = cells.str.fullmatch(_NUMBER).to_numpy()
        self.require(is_number | (may_be_empty & cells.isin(_BLANKS).to_numpy()), name, "is not a number")
        with_points = cells.str.replace(",", ".", regex=False).where(is_number)
        return with_points.astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)

    def integers(self, name: str) -> Ints:
        """Return a column of whole numbers."""
        values = self.counts(name, signed=True)
        self.require((values % 1 == 0) & (np.abs(values) < _LARGEST_WHOLE), name, "is not a whole number")
        return values.astype(np.int64)

    def counts(self, name: str, signed: bool = False) -> Floats:
        """Return a column of amounts, in which a separator before three digits could mark thousands."""
        ambiguous = self.text(name).str.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+").to_numpy()
        self.require(~ambiguous, name, "is ambiguous: write it without a thousands separator")
        values = self.numbers(name)
        self.require(signed | (values >= 0), name, "is negative")
        return values

    def require(self, is_fine: Bools, name: str, complaint: str) -> None:
        """Raise for the first row that is not fine."""
        if not is_fine.all():
            row = int(np.argmin(is_fine))
            self.fail(row, f"{name} {self.text(name).iloc[row][:40]!r} {complaint}")

    def fail(self, row: int, complaint: str) -> NoReturn:
        """Raise an error about one row."""
        raise InputError(f"{self.path}, line {self.cells.index[row]}: {complaint}.")


def read_table(path: Path, key: str, overflow: str | None = None) -> Table:
    """Read the table whose header names the column `key`, skipping titles above it and empty rows.

    With `overflow`, rows may be ragged: they may lack the last cell, or add one under that name.
    """
    text = read_text(path).replace("\r\n", "\n").replace("\r", "\n").rstrip("\n ")
    skipped, delimiter, names = _find_header(path, text, key)
    try:
        cells = pd.read_csv(
            io.StringIO(text),
            sep=delimiter,
            names=range(len(names) + 1),
            skiprows=skipped,
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise InputError(f"{path}: {str(error).split('error: ')[-1].strip()}.") from None
    cells.index += skipped + 1
    cells = cells.iloc[1:].apply(lambda column: column.str.strip())
    cells = cells[(cells != "").any(axis=1)].set_axis([*names, overflow or "?"], axis=1)
    table = Table(path, cells.loc[:, (cells.columns != "") & ~cells.columns.duplicated()])

    if overflow is None and len(table):
        table.require((table.text("?") == "").to_numpy(), "?", "lies beyond the last column")
    cells_needed = len([name for name in names if name]) - (overflow is not None)
    last_line = text.rpartition("\n")[2]
    if len(table) and last_line.strip(delimiter + " ") and last_line.count(delimiter) + 1 < cells_needed:
        table.fail(-1, "the file ends in the middle of a row; it looks truncated")
    return table


def _find_header(path: Path, text: str, key: str) -> tuple[int, str, list[str]]:
    """Return the number of lines above the header, the delimiter and the column names."""
    for number, line in enumerate(text.split("\n", _TITLE_LINES)[:_TITLE_LINES]):
        for delimiter in _DELIMITERS:
            names = [_plain(name) for name in line.split(delimiter)]
            if _plain(key) in names and sum(map(bool, names)) > 1:
                return number, delimiter, names
    raise InputError(f"{path}: found no header line with a column '{key}'.")


def _plain(name: str) -> str:
    return re.sub(r"""[\s_"']""", "", name).lower()
