"""The results folder."""

import io
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import csv, parquet

from mndviz.formats.output_folder import replacing
from mndviz.formats.settings_file import settings_text
from mndviz.settings import Settings

FORMAT = 1


def write_results(
    out: Path,
    tables: Mapping[str, pd.DataFrame | Iterator[pd.DataFrame]],
    posterior: Iterator[pd.DataFrame] | None,
    summary: Mapping[str, Any],
    settings: Settings,
) -> None:
    """Write each table, or its parts, as CSV, with summary.json and settings.toml. Either all files land or none."""
    with replacing(out) as folder:
        for name, table in tables.items():
            with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                for number, part in enumerate([table] if isinstance(table, pd.DataFrame) else table):
                    file.write(csv_text(part, has_header=number == 0))
        if posterior is not None:
            _write_parquet(folder / "posterior.parquet", posterior)
        (folder / "summary.json").write_text(
            json.dumps({"format": FORMAT, **summary}, indent=2) + "\n", encoding="utf-8"
        )
        (folder / "settings.toml").write_text(settings_text(settings), encoding="utf-8")


def csv_text(table: pd.DataFrame, has_header: bool = True) -> str:
    """Return a table as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    texts = table.select_dtypes(exclude="number").astype(str)
    defused = {str(name): column.str.replace(r"^([=+\-@\t\r])", r"'\1", regex=True) for name, column in texts.items()}
    # Counts are drawn in single precision; probabilities keep every digit, or close ranks would tie.
    decimals = {name: 7 if name in ("lon", "lat") else 4 for name in table if name != "probability"}
    rows, file = pa.Table.from_pandas(table.assign(**defused).round(decimals), preserve_index=False), io.BytesIO()
    # Arrow is several times as fast as pandas, but quotes either every text or none.
    needs_quotes = any(column.str.contains(r'[",\r\n]').any() for column in defused.values())
    csv.write_csv(
        rows, file, csv.WriteOptions(include_header=False, quoting_style="needed" if needs_quotes else "none")
    )
    return table[:0].to_csv(index=False, lineterminator="\n") * has_header + file.getvalue().decode()


def _write_parquet(path: Path, parts: Iterator[pd.DataFrame]) -> None:
    first = pa.Table.from_pandas(next(parts), preserve_index=False)
    with parquet.ParquetWriter(path, first.schema, use_dictionary=["device", "time", "tile"]) as writer:
        writer.write_table(first)
        for part in parts:
            writer.write_table(pa.Table.from_pandas(part, preserve_index=False))
