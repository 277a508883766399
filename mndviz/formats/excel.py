"""Excel workbooks. Values are turned into text, so that one set of checks serves all tables."""

import datetime
import warnings
import zipfile
from itertools import islice
from pathlib import Path

from mndviz.errors import InputError
from mndviz.formats.limits import check_size

EXCEL = ".xlsx"
_MOST_SHEET_BYTES = 64 * 2**20
_MOST_SHEET_COLUMNS, _MOST_SHEET_CELLS = 100, 5_000_000


def sheet_rows(path: Path, most_rows: int) -> list[list[str]]:
    """Return the rows of a workbook's first sheet as text."""
    import openpyxl  # slow to import

    try:
        with zipfile.ZipFile(path) as archive:
            check_size(path, sum(entry.file_size for entry in archive.infolist()), _MOST_SHEET_BYTES, "bytes unpacked")
        with warnings.catch_warnings(action="ignore"), path.open("rb") as file:  # about styles that it drops
            sheet = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets[0]
            sheet.reset_dimensions()
            found = islice(sheet.iter_rows(values_only=True), most_rows + 1)
            rows = [[_cell_text(value) for value in row[:_MOST_SHEET_COLUMNS]] for row in found]
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise InputError(f"{path}: not an Excel workbook, or a damaged one ({error}).") from None
    check_size(path, len(rows), most_rows, "rows")
    width = max(map(len, rows), default=0)
    check_size(path, len(rows) * width, _MOST_SHEET_CELLS, "cells")
    return [row + [""] * (width - len(row)) for row in rows]


def _cell_text(value: object) -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()  # Excel stores a date as its midnight
    if isinstance(value, float) and round(value, 3) == value != round(value, 2):
        return f"{value:.4f}"
    return "" if value is None else str(value).strip()
