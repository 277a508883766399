"""Delimited text that is too long to hold, as Arrow's batches."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa
from pyarrow.csv import ConvertOptions, ParseOptions, ReadOptions, open_csv

from mndviz.errors import InputError
from mndviz.formats.delimited import Header, find_header, lines_of, quoted_breaks, with_plain_breaks
from mndviz.formats.text import decoded
from mndviz.runtime.arrays import Ints
from mndviz.scenario.ledger import SetAside

type Collector[Kept] = Callable[[Iterable[pa.RecordBatch], Callable[[Ints], Ints]], Kept]

_HEAD_BYTES, _BLOCK_BYTES = 2**16, 2**20
_MOST_RAGGED = 10_000  # each costs a call into Python


@dataclass(frozen=True)
class LongText:
    """A file as its start shows it. `width` is the usual number of fields, which trailing delimiters may raise."""

    path: Path
    encoding: str
    header: Header
    width: int

    @classmethod
    def at(cls, path: Path, keys: Sequence[str]) -> Self:
        """Look for the header that names one of the `keys`, or else take the likeliest."""
        head = decoded(path, _HEAD_BYTES)
        lines = with_plain_breaks(str(head)).split("\n")
        try:
            header = find_header(path, lines, keys)
        except InputError:
            header = find_header(path, lines, ())
        rows = csv.reader(lines[header.end :], delimiter=header.delimiter, skipinitialspace=True)
        named = max((place + 1 for place, name in enumerate(header.names) if name), default=1)
        widths = Counter(len(row) for row in rows if len(row) >= named and not "".join(row[named:]).strip())
        return cls(path, head.encoding, header, widths.most_common(1)[0][0] if widths else len(header.names))

    def read[Kept](self, columns: list[str], collect: Collector[Kept]) -> tuple[Kept, tuple[SetAside, ...]]:
        """Return what `collect` makes of some columns, named "0", "1" and so on, and the account of ragged lines.

        It is given the batches, and a function from the index of a row that it has met to that row's line.
        """
        try:
            return self._read(columns, collect)
        except (UnicodeError, pa.ArrowInvalid) as error:
            if self.encoding != "utf_8":
                raise InputError(f"{self.path}: cannot be read as a table ({str(error)[:200]}).") from None
        # The start of a Windows file may be plain ASCII, which passes for UTF-8.
        return replace(self, encoding="cp1252").read(columns, collect)

    def _read[Kept](self, columns: list[str], collect: Collector[Kept]) -> tuple[Kept, tuple[SetAside, ...]]:
        path, header, width = self.path, self.header, self.width
        with path.open(encoding=self.encoding, errors="replace") as file:
            breaks = quoted_breaks(path, file, header)
        ragged: list[int] = []

        def line_of(rows: Ints) -> Ints:
            passed = np.searchsorted(np.array(ragged) - np.arange(len(ragged)), rows, side="right")
            return lines_of(rows + passed, header, breaks)

        def skip(row: Any) -> str:
            ragged.append(row.number - header.end - 1)
            return "skip" if len(ragged) <= _MOST_RAGGED else "error"

        def first_ragged() -> str:
            return f"line {lines_of(np.array(ragged[0]), header, breaks)}"

        names = list(map(str, range(width)))
        reading = ReadOptions(
            use_threads=False, block_size=_BLOCK_BYTES, skip_rows=header.end, column_names=names, encoding=self.encoding
        )
        parsing = ParseOptions(
            delimiter=header.delimiter,
            newlines_in_values=len(breaks) > 0,
            ignore_empty_lines=False,
            invalid_row_handler=skip,
        )
        converting = ConvertOptions(column_types=dict.fromkeys(columns, pa.string()), include_columns=columns)
        try:
            with open_csv(path, reading, parsing, converting) as batches:
                kept = collect(batches, line_of)
        except pa.ArrowInvalid as error:
            if len(ragged) > _MOST_RAGGED:
                complaint = f"this and many other lines do not have {width} fields"
                raise InputError(f"{path}, {first_ragged()}: {complaint}.") from None
            if "Empty CSV" in str(error) or "skip initial" in str(error):
                raise InputError(f"{path}: there are no rows.") from None
            raise
        return kept, (SetAside(f"do not have {width} fields", len(ragged), first_ragged()),) if ragged else ()
