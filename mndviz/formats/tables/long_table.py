"""Tables of millions of rows, in parts. In a part each distinct value is held and checked once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from mndviz.errors import InputError
from mndviz.formats.delimited import plain
from mndviz.formats.excel import EXCEL
from mndviz.formats.limits import check_size
from mndviz.formats.parquet import as_text, is_parquet, opened_parquet
from mndviz.formats.table import Table, read_table
from mndviz.formats.tables.layouts import Layout
from mndviz.formats.tables.long_text import LongText
from mndviz.formats.tables.options import OPTIONS_FILE, Options
from mndviz.formats.tables.sieve import Account
from mndviz.runtime import spill
from mndviz.runtime.arrays import Bools, Ints
from mndviz.scenario.ledger import SetAside

MOST_ROWS, MOST_BYTES = 500_000_000, 64 * 2**30
MOST_ROWS_IN_ONE, MOST_BYTES_IN_ONE = 20_000_000, 2 * 2**30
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
class Part:
    """Some rows: their `columns` under our names, and their `lines` in the file."""

    columns: dict[str, Column]
    lines: Ints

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

    @property
    def is_empty(self) -> Bools:
        """Whether each row is blank."""
        return np.all([(column.values == "").to_numpy()[column.index] for column in self.columns.values()], axis=0)

    def as_table(self, path: Path) -> Table:
        """Return every row as text."""
        cells = {plain(name): column.values.array.take(column.index) for name, column in self.columns.items()}
        return Table(path, pd.DataFrame(cells, self.lines))


@dataclass(frozen=True, eq=False)
class LongTable:
    """So many `rows`, in `parts` that can be gone through repeatedly. `ragged` accounts for lines that gave no row."""

    path: Path
    parts: Iterable[Part]
    rows: int
    ragged: tuple[SetAside, ...] = ()

    def account(self) -> Account:
        """Open the account of the rows."""
        return Account(self.path, self.rows, self.ragged)


def read_long_table(
    path: Path, layout: Layout, options: Options, needed: Sequence[str], in_parts: bool = True
) -> LongTable:
    """Read those columns of a layout that the file has, which must include the `needed`.

    A table that is not read `in_parts` has just one, and lower limits.
    """
    most_rows, most_bytes = (MOST_ROWS, MOST_BYTES) if in_parts else (MOST_ROWS_IN_ONE, MOST_BYTES_IN_ONE)
    collect = partial(_collected, path, most_rows, spill.ROWS_AT_ONCE if in_parts else most_rows)

    def matched(names: Sequence[str]) -> dict[str, str]:
        if not any(names):
            raise InputError(f"{path}: the file is empty.")
        found = options.matched(layout, names, path)
        if absent := [column for column in needed if column not in found]:
            raise InputError(
                f"{path}: there is no column '{absent[0]}' among {', '.join(names)[:200]}. Rename it, or name it "
                f"under [columns.{layout.name}] in {OPTIONS_FILE} or on the Data page."
            )
        return found

    if is_parquet(path):
        with opened_parquet(path, most_rows, most_bytes) as stored:
            found = matched(stored.schema.names)
            return collect(stored.batches(list(set(found.values()))), found, lambda rows: rows + 1)
    if path.suffix.lower() == EXCEL:
        cells = read_table(path, *options.keys(layout)).cells
        return collect(pa.Table.from_pandas(cells).to_batches(), matched(list(cells)), cells.index.to_numpy().take)
    check_size(path, path.stat().st_size, most_bytes, "bytes")
    text = LongText.at(path, options.keys(layout))
    places = {column: str(text.header.names.index(name)) for column, name in matched(text.header.names).items()}
    table, ragged = text.read(list(set(places.values())), lambda batches, line_of: collect(batches, places, line_of))
    return replace(table, ragged=ragged)


def column_names(path: Path, layout: Layout, options: Options) -> list[str]:
    """Return the names of a table's columns. Of a text or Parquet file, only the start is read."""
    if is_parquet(path):
        with opened_parquet(path, MOST_ROWS, MOST_BYTES) as stored:
            return list(stored.schema.names)
    if path.suffix.lower() == EXCEL:
        return list(read_table(path).cells)
    return [name for name in LongText.at(path, options.keys(layout)).header.names if name]


def _collected(
    path: Path,
    most_rows: int,
    size: int,
    batches: Iterable[Any],
    names: dict[str, str],
    line_of: Callable[[Ints], Ints],
) -> LongTable:
    """Join Arrow's batches into parts of `size` rows or a little more, and keep those."""
    rows = 0

    def parts() -> Iterator[Part]:
        nonlocal rows
        waiting, first = [], 0
        for batch in batches:
            check_size(path, rows := rows + len(batch), most_rows, "rows")
            waiting.append({column: batch[name].dictionary_encode("encode") for column, name in names.items()})
            if rows - first >= size:
                yield part_of(waiting, first)
                waiting, first = [], rows
        if rows > first:
            yield part_of(waiting, first)

    def part_of(encoded: list[dict[str, Any]], first: int) -> Part:
        columns = {column: _merged([batch[column] for batch in encoded]) for column in names}
        return Part(columns, line_of(np.arange(first, rows)))

    kept = spill.Pile(parts())
    if not rows:
        raise InputError(f"{path}: there are no rows.")
    return LongTable(path, kept, rows)


def _merged(parts: list[Any]) -> Column:
    stored = pa.chunked_array([part.dictionary for part in parts]).dictionary_encode("encode").combine_chunks()
    # Quotes that follow a space are not the parser's to remove, and fixed-width exports pad with NUL.
    texts = as_text(stored.dictionary).str.strip("\0")
    is_quoted = texts.str.startswith('"') & texts.str.endswith('"')
    tidy, values = pd.factorize(texts.mask(is_quoted, texts[is_quoted].str[1:-1]))
    ends = np.cumsum([len(part.dictionary) for part in parts])
    numbers = np.split(tidy.astype(np.int32)[stored.indices.to_numpy()], ends[:-1])
    index = [number[part.indices.to_numpy()] for number, part in zip(numbers, parts, strict=True)]
    return Column(pd.Series(values), np.concatenate(index))
