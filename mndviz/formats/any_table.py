"""A table that may be given as CSV or as Parquet."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from mndviz.errors import InputError
from mndviz.formats.table import Table, _plain, read_table

_SUFFIXES = ".csv", ".parquet"


def find_table(folder: Path, stem: str) -> Path | None:
    """Return the file that holds a table, if there is one.

    Raises:
        InputError: if there are two.
    """
    found = sorted(path for path in folder.iterdir() if path.name.lower() in [stem + end for end in _SUFFIXES])
    if len(found) > 1:
        raise InputError(f"{folder}: there is both {found[0].name} and {found[1].name}; keep one.")
    return found[0] if found else None


def read_any_table(folder: Path, stem: str, key: str) -> Table:
    """Read the table `stem`, which has a column `key`. In Parquet, a row's number stands for its line."""
    path = find_table(folder, stem)
    if path is None:
        raise InputError(f"{folder}: there is no {stem}.csv or {stem}.parquet.")
    if path.suffix.lower() == ".csv":
        return read_table(path, key)
    try:
        with parquet.ParquetFile(path) as file:
            stored = file.read()
        columns = {_plain(name): _as_text(stored[name]) for name in stored.column_names}
    except (OSError, KeyError, pa.ArrowException) as error:
        raise InputError(f"{path}: not a Parquet table of text and numbers ({error}).") from None
    return Table(path, pd.DataFrame(columns).set_axis(range(1, len(stored) + 1)))


def _as_text(column: pa.ChunkedArray) -> pd.Series:
    text = column.cast(pa.string()).fill_null("").to_pandas().str.strip()
    # A stored 1.234 is a decimal for certain; a further 0 keeps it from being taken for thousands.
    is_decimal = pa.types.is_floating(column.type) or pa.types.is_decimal(column.type)
    return text.str.replace(r"(\.\d{3})$", r"\g<1>0", regex=True) if is_decimal else text
