"""Tables in Parquet and Excel files, whose values are turned into text so that one set of checks serves all."""

import datetime
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from mndviz.errors import InputError

PARQUET, EXCEL = ".parquet", ".xlsx"
_MOST_SHEET_BYTES = 64 * 2**20
_MOST_SHEET_COLUMNS, _MOST_SHEET_CELLS = 100, 5_000_000


def is_parquet(path: Path) -> bool:
    """Say whether this is a Parquet file, or a folder of them."""
    return path.suffix.lower() == PARQUET or path.is_dir()


@contextmanager
def opened_parquet(path: Path, most_rows: int, most_bytes: int) -> Iterator[Any]:
    """Yield a file, or a folder with partitions such as day=7, as an Arrow data set. Its size is checked first."""
    from pyarrow import dataset  # slow to import

    try:
        files = sorted(map(str, path.rglob(f"[!._]*{PARQUET}"))) if path.is_dir() else [str(path)]
        if not files:
            raise InputError(f"{path}: the folder holds no Parquet files.")
        found = dataset.dataset(files, format="parquet", partitioning="hive", partition_base_dir=str(path))
        groups = [group for part in found.get_fragments() for group in part.row_groups]
        check_size(path, sum(group.num_rows for group in groups), most_rows, "rows")
        check_size(path, sum(group.total_byte_size for group in groups), most_bytes, "bytes")
        yield found
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"{path}: not a Parquet table of text, numbers and times ({error}).") from None


def check_size(path: Path, size: int, limit: int, unit: str) -> None:
    """Refuse a table that is too large."""
    if size > limit:
        raise InputError(f"{path}: too large, at {size:,} {unit} or more; the limit for this table is {limit:,}.")


def as_text(values: Any) -> pd.Series:
    """Return an Arrow column as stripped text, with "" for a missing value and hexadecimal digits for bytes."""
    if pa.types.is_binary(values.type) or pa.types.is_large_binary(values.type):
        values = pa.array([value and value.hex() for value in values.to_pylist()], pa.string())
    text = values.cast(pa.string()).fill_null("").to_pandas().astype(str).str.strip()
    is_decimal = pa.types.is_floating(values.type) or pa.types.is_decimal(values.type)
    # A stored 1.234 is a decimal for certain; a further 0 keeps it from being taken for thousands.
    return text.mask(text.str.contains(r"\.\d{3}$"), text + "0") if is_decimal else text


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
