"""Delimited text: RFC 4180, with the other delimiters, titles and line ends that spreadsheets add."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mndviz.errors import InputError
from mndviz.runtime.arrays import Ints

TITLE_LINES = 20
_DELIMITERS = ",;\t|"
_HEADER_LINES, _HEADER_CHARACTERS, _BLOCK_CHARACTERS = 10, 2**17, 2**20
_NEITHER_QUOTE_NOR_BREAK = bytes(set(range(256)) - set(b'"\n'))

csv.field_size_limit(max(csv.field_size_limit(), 2**26))  # a region's outline is one field


class Header(NamedTuple):
    """The number of lines `skipped` above a table, its `delimiter`, its column `names` as written, and their lines."""

    skipped: int
    delimiter: str
    names: list[str]
    height: int = 1

    @property
    def end(self) -> int:
        """The number of lines above the first row."""
        return self.skipped + self.height


def plain(name: str) -> str:
    """Return a column's name without case, spaces, underscores and quotes."""
    return re.sub(r"""[\s_"'\u200b\ufeff]""", "", name).lower()


def with_plain_breaks(text: str) -> str:
    """End each line with a line feed. `str.splitlines` would also break at characters that no parser does."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def find_header(path: Path, lines: Sequence[str], keys: Sequence[str]) -> Header:
    """Return the first of the top lines that names one of the `keys`. Without keys, return the widest."""
    wanted, tried = set(map(plain, keys)), [Header(0, ",", [])]
    for number in range(min(len(lines), TITLE_LINES)):
        text = "\n".join(line[:_HEADER_CHARACTERS] for line in lines[number : number + _HEADER_LINES])
        for delimiter in _DELIMITERS:
            reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            header = Header(number, delimiter, [name.strip() for name in next(reader, [])], reader.line_num)
            if _named(header) > 1 and wanted & set(map(plain, header.names)):
                return header
            tried.append(header)
    widest = max(tried, key=_named)
    if keys:
        names = " ".join(", ".join(widest.names)[:200].split())
        found = f" The likeliest header is: {names}." if len(widest.names) > 1 else ""
        raise InputError(f"{path}: found no header line with a column '{keys[0]}'.{found}")
    return widest


def split_table(path: Path, text: str, keys: Sequence[str]) -> tuple[list[str], pd.DataFrame, int]:
    """Return the names, the stripped cells by line, and the number of fields in the last row.

    There is one more column than there are names, for what lies beyond the last. Short rows are padded.
    """
    text = with_plain_breaks(text).rstrip("\n ")
    header = find_header(path, _top_lines(text), keys)
    body, width = "".join(text.split("\n", header.end)[header.end :]), len(header.names) + 1
    if '"' not in body:
        cells, last = _split(path, body, header, width), body[body.rfind("\n") + 1 :]
        return header.names, cells, last.count(header.delimiter) + 1 if last.strip(header.delimiter + " ") else width
    breaks = quoted_breaks(path, io.StringIO(text), header)
    cells = _parse(path, body, header, width).apply(lambda column: column.str.strip())
    cells.index = pd.Index(lines_of(np.arange(len(cells)), header, breaks))
    last_lines = body.split("\n")[cells.index[-1] - header.end - 1 :]
    fields = next(csv.reader(last_lines, delimiter=header.delimiter, skipinitialspace=True), [])
    return header.names, cells, len(fields) if any(fields) else width


def quoted_breaks(path: Path, file: TextIO, header: Header) -> Ints:
    """Return, for each line break within quotes, the index of its row.

    Raises:
        InputError: if a quote is left open. Parsers would take the rows up to the next one for a single value.
    """
    blocks = iter(lambda: file.read(_BLOCK_CHARACTERS) + file.readline(), "")
    if not any(map(_has_lone_quote, blocks)):
        return np.zeros(0, np.int64)
    file.seek(0)
    reader = csv.reader(islice(file, header.end, None), delimiter=header.delimiter, skipinitialspace=True, strict=True)
    breaks: list[int] = []
    done = 0
    try:
        for row, _ in enumerate(reader):
            breaks += [row] * (reader.line_num - done - 1)
            done = reader.line_num
    except csv.Error:
        line = header.end + done + 1
        raise InputError(f"{path}, line {line}: a quote is not closed where its value ends.") from None
    return np.array(breaks, np.int64)


def lines_of(rows: Ints, header: Header, breaks: Ints) -> Ints:
    """Return the line on which each row begins, given the `quoted_breaks`."""
    return header.end + 1 + rows + np.searchsorted(breaks, rows)


def _named(header: Header) -> int:
    return sum(map(bool, header.names))


def _top_lines(text: str) -> list[str]:
    return [line[0] for line in islice(re.finditer("(?m)^.*", text), TITLE_LINES + _HEADER_LINES)]


def _has_lone_quote(lines: str) -> bool:
    return '"' in lines and b'"' in lines.encode().translate(None, _NEITHER_QUOTE_NOR_BREAK).replace(b'""', b"")


def _split(path: Path, body: str, header: Header, width: int) -> pd.DataFrame:
    """Without quotes, cutting at the delimiters is all there is to do, and several times as quick as parsing."""
    lines = pc.split_pattern(pa.array([body + "\n"], pa.large_string()), "\n").values
    rows = pc.split_pattern(lines, header.delimiter)
    starts, fields = rows.offsets.to_numpy()[:-2], np.diff(rows.offsets)[:-1]
    if (fields > width).any():
        line = header.end + 1 + np.argmax(fields > width)
        raise InputError(f"{path}, line {line}: there are more fields than the header's {width - 1}.")
    values = pc.utf8_trim_whitespace(rows.values)  # the last is that of the added line, and pads short rows
    columns = {
        column: pd.array(values.take(np.where(column < fields, starts + column, len(values) - 1)), "str")
        for column in range(width)
    }
    return pd.DataFrame(columns, header.end + 1 + np.arange(len(starts)))


def _parse(path: Path, body: str, header: Header, width: int) -> pd.DataFrame:
    # Rows in place of the header keep the parser's line numbers true, and stop it from taking a column for an index.
    above = (header.delimiter + "\n") * header.end
    try:
        cells = pd.read_csv(
            io.StringIO(above + body),
            sep=header.delimiter,
            names=range(width),
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise InputError(f"{path}: {str(error).split('error: ')[-1].strip()}.") from None
    return cells.iloc[header.end :]
