"""Parquet files and folders of them. Values are turned into text, so that one set of checks serves all tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from mndviz.errors import InputError
from mndviz.formats.limits import check_size

PARQUET = ".parquet"
_SIGNATURE, _NO_PARTITION = b"PAR1", "__HIVE_DEFAULT_PARTITION__"
_BUFFER_BYTES = 2**20
_PER_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}


@dataclass(frozen=True)
class ParquetFiles:
    """The files of one table, each with the values that its folders' names give, and all their flat columns."""

    partitions: dict[Path, dict[str, str]]
    schema: pa.Schema

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """Read through a small buffer. A data set's own scan would hold whole row groups, however large."""
        schema = pa.schema(map(self.schema.field, columns))
        for path, partition in self.partitions.items():
            with parquet.ParquetFile(path, buffer_size=_BUFFER_BYTES, pre_buffer=False) as file:
                own = [name for name in columns if name in file.schema_arrow.names]
                for batch in file.iter_batches(columns=own, use_threads=False):
                    found = [
                        batch[name] if name in own else pa.repeat(partition.get(name), len(batch)) for name in columns
                    ]
                    yield pa.record_batch(found, columns).cast(schema)

    def as_text(self) -> dict[str, pd.Series]:
        """Return every column whole."""
        table = pa.Table.from_batches(self.batches(self.schema.names), self.schema)
        return {name: as_text(table[name]) for name in table.column_names}


def is_parquet(path: Path) -> bool:
    """Say whether this is a Parquet file, or a folder of them."""
    return path.suffix.lower() == PARQUET or path.is_dir()


def is_geoparquet(path: Path) -> bool:
    """Say whether this is a Parquet file with a column of geometry."""
    try:
        return path.suffix.lower() == PARQUET and b"geo" in (parquet.read_schema(path).metadata or {})
    except OSError, pa.ArrowException:
        return False  # the reader of tables will say what is wrong


@contextmanager
def opened_parquet(path: Path, most_rows: int, most_bytes: int) -> Iterator[ParquetFiles]:
    """Yield a file, or a folder with partitions such as day=7, after checking its size. Files may differ in columns."""
    try:
        partitions = _partitions(path) if path.is_dir() else {path: {}}
        rows, size, schemas = 0, 0, []
        for file in partitions:
            footer = parquet.read_metadata(file)
            groups = [footer.row_group(number) for number in range(footer.num_row_groups)]
            check_size(path, rows := rows + sum(group.num_rows for group in groups), most_rows, "rows")
            check_size(path, size := size + sum(group.total_byte_size for group in groups), most_bytes, "bytes")
            schemas.append(_flat_schema(footer.schema))
        schema = pa.unify_schemas(schemas, promote_options="permissive")
        # A folder's name stays text: cell=007 is not cell 7.
        keys = dict.fromkeys(key for partition in partitions.values() for key in partition if key not in schema.names)
        yield ParquetFiles(partitions, pa.schema([*schema, *((key, pa.string()) for key in keys)]))
    except (OSError, UnicodeError, pa.ArrowException) as error:
        raise InputError(f"{path}: not a Parquet table of text, numbers and times ({error}).") from None


def as_text(values: Any) -> pd.Series:
    """Return an Arrow column as stripped text: "" if missing, bytes in hexadecimal, durations in seconds."""
    kind = values.type
    if pa.types.is_binary(kind):
        values = pa.array([value and value.hex() for value in values.to_pylist()], pa.string())
    elif pa.types.is_duration(kind):
        values = pa.array(values.cast(pa.int64()).to_numpy(zero_copy_only=False) / _PER_SECOND[kind.unit])
    text = values.cast(pa.string()).fill_null("").to_pandas().astype(str).str.strip()
    if pa.types.is_floating(values.type):
        # A column of ids turns to floats as soon as one is missing, and Arrow writes long ones with an exponent.
        has_exponent = text.str.contains("e", regex=False).to_numpy()
        numbers = values.filter(has_exponent).to_numpy(zero_copy_only=False)
        text[has_exponent] = [np.format_float_positional(number, trim="-") for number in numbers]
    elif not pa.types.is_decimal(kind):
        return text
    # A stored 1.234 is a decimal for certain; a further 0 keeps it from being taken for thousands.
    return text.mask(text.str.contains(r"\.\d{3}$"), text + "0")


def _partitions(folder: Path) -> dict[Path, dict[str, str]]:
    """Spark and Hive keep unfinished work under names that start with _ or a dot, and need not give a suffix."""
    found = {}
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(part[0] in "._" for part in parts) and _holds_parquet(path):
            pairs = (map(unquote, part.split("=", 1)) for part in parts[:-1] if "=" in part)
            found[path] = {key: "" if value == _NO_PARTITION else value for key, value in pairs}
    if not found:
        raise InputError(f"{folder}: the folder holds no Parquet files.")
    return found


def _holds_parquet(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix.lower() == PARQUET or file.read(len(_SIGNATURE)) == _SIGNATURE


def _flat_schema(stored: Any) -> pa.Schema:
    """INT96, in which Spark writes its instants in UTC, has no way to say so, and Arrow takes it for local time."""
    in_utc = {column.path for column in stored if column.physical_type == "INT96"}
    return pa.schema(
        (field.name, pa.timestamp("ns", "UTC") if field.name in in_utc else _plain_type(field.type))
        for field in stored.to_arrow_schema()
        if not field.type.num_fields
    )


def _plain_type(kind: pa.DataType) -> pa.DataType:
    """Return one type for all the ways of storing the same values."""
    if pa.types.is_dictionary(kind):
        return _plain_type(kind.value_type)
    if isinstance(kind, pa.BaseExtensionType):  # such as UUID
        return _plain_type(kind.storage_type)
    if pa.types.is_fixed_size_binary(kind) or kind in (pa.large_binary(), pa.binary_view()):
        return pa.binary()
    if kind in (pa.large_string(), pa.string_view()):
        return pa.string()
    return pa.int8() if pa.types.is_boolean(kind) else kind
