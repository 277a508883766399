"""Tables of millions of rows. Each distinct value is held and checked once, and a row is only its number."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from mndviz.errors import InputError
from mndviz.formats.stored import EXCEL, as_text, check_size, is_parquet, opened_parquet
from mndviz.formats.table import Header, Table, find_header, plain, read_table, split_line
from mndviz.formats.tables.layouts import Layout
from mndviz.formats.tables.options import OPTIONS_FILE, Options
from mndviz.formats.tables.sieve import Sieve
from mndviz.formats.text import decoded
from mndviz.runtime.arrays import Bools, Ints
from mndviz.scenario.ledger import SetAside

MOST_ROWS, MOST_BYTES = 20_000_000, 2 * 2**30
_HEAD_BYTES, _BLOCK_BYTES = 2**16, 2**23
_MOST_RAGGED = 10_000  # each costs a call into Python
_MISSING = ("", "NA", "NaN", "nan", "NULL", "null", "\\N")


@dataclass(frozen=True, eq=False)
class Column:
    """The distinct `values` as text, and each row's `index` into them."""

    values: pd.Series
    index: Ints

    @property
    def is_missing(self) -> Bools:
        """Whether each row lacks a value."""
        return self.values.isin(_MISSING).to_numpy()[self.index]


@dataclass(frozen=True, eq=False)
class LongTable:
    """The `columns` under our names, and each row's line. `ragged` accounts for lines that gave no row."""

    path: Path
    columns: dict[str, Column]
    lines: Ints
    ragged: tuple[SetAside, ...]

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    def joined(self, names: Sequence[str], separator: str) -> Column:
        """Return several columns as one."""
        whole = self[names[0]]
        for part in (self[name] for name in names[1:]):
            index, pairs = pd.factorize(whole.index.astype(np.int64) * len(part.values) + part.index)
            left, right = np.divmod(pairs, len(part.values))
            texts = whole.values.array.take(left) + separator + part.values.array.take(right)
            whole = Column(pd.Series(texts).str.strip(), index)
        return whole

    def as_table(self) -> Table:
        """Return every row as text."""
        cells = {plain(name): column.values.array.take(column.index) for name, column in self.columns.items()}
        return Table(self.path, pd.DataFrame(cells, self.lines))

    def sieve(self) -> Sieve:
        """Open the account of the rows, and set the empty ones aside."""
        sieve = Sieve(self.path, self.lines, self.ragged)
        is_empty = [(column.values == "").to_numpy()[column.index] for column in self.columns.values()]
        sieve.drop(np.logical_and.reduce(is_empty), "are empty")
        return sieve


def read_long_table(path: Path, layout: Layout, options: Options, needed: Sequence[str]) -> LongTable:
    """Read those columns of a layout that the file has, which must include the `needed`."""

    def matched(names: Sequence[str]) -> dict[str, str]:
        found = options.matched(layout, names, path)
        if absent := [column for column in needed if column not in found]:
            raise InputError(
                f"{path}: there is no column '{absent[0]}' among {', '.join(names)[:200]}. Rename it, or name it "
                f"under [columns.{layout.name}] in {OPTIONS_FILE} or on the Data page."
            )
        return found

    if is_parquet(path):
        with opened_parquet(path, MOST_ROWS, MOST_BYTES) as stored:
            found = matched(stored.schema.names)
            columns = _encoded(path, stored.to_batches(list(set(found.values()))), found)
        return LongTable(path, columns, 1 + np.arange(len(columns[needed[0]].index)), ())
    if path.suffix.lower() == EXCEL:
        cells = read_table(path, *options.keys(layout)).cells
        batches = pa.Table.from_pandas(cells).to_batches()
        return LongTable(path, _encoded(path, batches, matched(list(cells))), cells.index.to_numpy(), ())
    encoding, header, width = _look_at(path, options.keys(layout))
    places = {column: str(header.names.index(name)) for column, name in matched(header.names).items()}
    try:
        return _read_delimited(path, encoding, header, width, places)
    except (UnicodeError, pa.ArrowInvalid):
        # The start of a Windows file may be plain ASCII, which passes for UTF-8.
        try:
            return _read_delimited(path, "cp1252" if encoding == "utf_8" else encoding, header, width, places)
        except (UnicodeError, pa.ArrowInvalid) as error:
            raise InputError(f"{path}: cannot be read as a table ({str(error)[:200]}).") from None


def column_names(path: Path, layout: Layout, options: Options) -> list[str]:
    """Return the names of a table's columns. Of a text or Parquet file, only the start is read."""
    if is_parquet(path):
        with opened_parquet(path, MOST_ROWS, MOST_BYTES) as stored:
            return list(stored.schema.names)
    if path.suffix.lower() == EXCEL:
        return list(read_table(path).cells)
    return [name for name in _look_at(path, options.keys(layout))[1].names if name]


def _look_at(path: Path, keys: Sequence[str]) -> tuple[str, Header, int]:
    """Return the encoding, the header and the usual number of fields, which trailing delimiters may raise."""
    check_size(path, path.stat().st_size, MOST_BYTES, "bytes")
    head = decoded(path, _HEAD_BYTES)
    lines = str(head).splitlines()
    try:
        header = find_header(path, lines, keys)
    except InputError:
        header = find_header(path, lines, ())
    rows = (split_line(line, header.delimiter) for line in lines[header.skipped + 1 :])
    named = max((place + 1 for place, name in enumerate(header.names) if name), default=1)
    widths = Counter(len(row) for row in rows if len(row) >= named and not "".join(row[named:]).strip())
    return head.encoding, header, widths.most_common(1)[0][0] if widths else len(header.names)


def _read_delimited(path: Path, encoding: str, header: Header, width: int, places: dict[str, str]) -> LongTable:
    ragged: list[int] = []

    def skip(row: Any) -> str:
        ragged.append(row.number)
        return "skip" if len(ragged) <= _MOST_RAGGED else "error"

    names, wanted = list(map(str, range(width))), list(set(places.values()))
    reading = csv.ReadOptions(
        use_threads=False, block_size=_BLOCK_BYTES, skip_rows=header.skipped + 1, column_names=names, encoding=encoding
    )
    parsing = csv.ParseOptions(delimiter=header.delimiter, ignore_empty_lines=False, invalid_row_handler=skip)
    converting = csv.ConvertOptions(column_types=dict.fromkeys(wanted, pa.string()), include_columns=wanted)
    try:
        with csv.open_csv(path, reading, parsing, converting) as batches:
            columns = _encoded(path, batches, places)
    except pa.ArrowInvalid as error:
        if len(ragged) > _MOST_RAGGED:
            raise InputError(
                f"{path}, line {ragged[0]}: this and many other lines do not have {width} fields."
            ) from None
        if "Empty CSV" in str(error) or "skip initial" in str(error):
            raise InputError(f"{path}: there are no rows.") from None
        raise
    count, first = len(next(iter(columns.values())).index), header.skipped + 2
    lines = np.delete(first + np.arange(count + len(ragged)), np.array(ragged, int) - first)
    odd = (SetAside(f"do not have {width} fields", len(ragged), f"line {ragged[0]}"),) if ragged else ()
    return LongTable(path, columns, lines, odd)


def _encoded(path: Path, batches: Iterable[Any], names: dict[str, str]) -> dict[str, Column]:
    """Number the values of each column, a batch at a time, so that the text of all rows is never in memory."""
    parts: dict[str, list[Any]] = {column: [] for column in names}
    rows = 0
    for batch in batches:
        check_size(path, rows := rows + len(batch), MOST_ROWS, "rows")
        for column, name in names.items():
            values = batch[name].dictionary_decode() if pa.types.is_dictionary(batch[name].type) else batch[name]
            parts[column].append(values.dictionary_encode(null_encoding="encode"))
    if not rows:
        raise InputError(f"{path}: there are no rows.")
    return {column: _merged(parts.pop(column)) for column in names}


def _merged(parts: list[Any]) -> Column:
    stored = pa.chunked_array([part.dictionary for part in parts]).dictionary_encode("encode").combine_chunks()
    # Quotes that follow a space are not the parser's to remove, and fixed-width exports pad with NUL.
    tidy, values = pd.factorize(as_text(stored.dictionary).str.strip('"\0'))
    ends = np.cumsum([len(part.dictionary) for part in parts])
    numbers = np.split(tidy.astype(np.int32)[stored.indices.to_numpy()], ends[:-1])
    index = [number[part.indices.to_numpy()] for number, part in zip(numbers, parts, strict=True)]
    return Column(pd.Series(values), np.concatenate(index))
