"""Reading a results folder back, to look at it without the scenario."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import shapely

from mndviz.aggregation.summary import STATISTICS, Estimates
from mndviz.errors import InputError
from mndviz.formats.output_folder import recover
from mndviz.formats.results import FORMAT
from mndviz.formats.settings_file import read_settings
from mndviz.formats.tables.folder import holds_tables
from mndviz.formats.tables.options import Options
from mndviz.formats.tables.times import calendar_of, parse_times
from mndviz.runtime.arrays import Floats
from mndviz.scenario.clock import Clock
from mndviz.scenario.grid import Grid
from mndviz.scenario.zones import Zones
from mndviz.settings import Settings
from mndviz.settings.declaration import FARTHEST

_TIMES, _REGIONS = ("time", "time_from", "time_to"), ("region", "region_from", "region_to")


@dataclass(frozen=True, eq=False)
class SavedResults:
    """The `estimates` by table name, without their draws, and the `density` (rows, columns). Withheld is NaN."""

    summary: dict[str, Any]
    settings: Settings
    grid: Grid
    clock: Clock
    regions: Zones
    estimates: dict[str, Estimates]
    density: Floats


def holds_results(source: str | os.PathLike[str]) -> bool:
    """Say whether this is a results folder. One that also holds its scenario counts as the scenario."""
    folder = Path(source)
    is_written = os.path.isfile(folder / "summary.json")  # noqa: PTH113 - Path's method raises for a long name
    return (
        (is_written or _is_half_moved(folder)) and not holds_tables(folder) and not (folder / "simulation.xml").exists()
    )


def read_results(source: str | os.PathLike[str]) -> SavedResults:
    """Read what `mndviz run` wrote.

    Raises:
        InputError: if a file is missing or damaged, or the folder has another format.
    """
    folder = Path(source)
    try:
        if _is_half_moved(folder):
            recover(folder)
        summary = json.loads((folder / "summary.json").read_bytes())
        if summary["format"] != FORMAT:
            raise InputError(f"{folder}: this mndviz reads results of format {FORMAT}, not {summary['format']!r}.")
        grid, detected, outlines = Grid(**summary["grid"]), _table(folder, "detected"), _table(folder, "region_shapes")
        times, labels = pd.Index(detected["time"].unique()), pd.Index(outlines["region"])
        names = ["detected", *["population"] * (folder / "population.csv").exists()]
        return SavedResults(
            summary,
            read_settings(folder / "settings.toml", Settings()),
            grid,
            _clock(times, folder),
            Zones.from_shapes(labels.to_numpy(), grid, _shapes(outlines["wkt"]), fill=False),
            {name: _estimates(folder, name, times, labels) for name in names},
            _table(folder, "density")["count"].to_numpy(float).reshape(grid.shape),
        )
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}; these are not whole results of mndviz run.") from None
    except (ValueError, LookupError, TypeError, shapely.errors.ShapelyError) as error:
        raise InputError(f"{folder}: the results are damaged or were edited ({str(error)[:200]}).") from None


def _is_half_moved(folder: Path) -> bool:
    return os.path.isdir(folder) and any(folder.glob(".mndviz-results-*/old"))  # noqa: PTH112


def _table(folder: Path, name: str) -> pd.DataFrame:
    texts = dict.fromkeys((*_TIMES, *_REGIONS), str)
    return pd.read_csv(folder / f"{name}.csv", dtype=texts, keep_default_na=False, na_values=[""])


def _shapes(texts: pd.Series) -> list[shapely.Geometry]:
    with np.errstate(all="ignore"):
        shapes = shapely.from_wkt(texts)
    if not (np.abs(shapely.get_coordinates(shapes)) <= FARTHEST).all():
        raise ValueError("a region lies beyond any map")
    return list(shapes)


def _clock(times: pd.Index, folder: Path) -> Clock:
    parsed = parse_times(pd.Series(times), Options(), folder)
    calendar = calendar_of(parsed.seconds, parsed.offset, None) if parsed.has_dates else None
    seconds = parsed.seconds - (calendar.epoch if calendar else 0)
    return Clock(int(seconds[0]), int(seconds[1] - seconds[0]) if len(times) > 1 else 1, len(times), calendar)


def _estimates(folder: Path, name: str, times: pd.Index, labels: pd.Index) -> Estimates:
    counts, flows = _table(folder, name).set_index(["time", "region"]), _table(folder, f"{name}_flows")
    in_order = counts.reindex(pd.MultiIndex.from_product([times, labels]))[list(STATISTICS)].to_numpy(float)
    routes = np.column_stack(
        [times.get_indexer(flows["time_to"]), *(labels.get_indexer(flows[r]) for r in _REGIONS[1:])]
    )
    if len(counts) != len(in_order) or (routes < 0).any():
        raise ValueError(f"the times and regions of {name} differ between its files")
    shape = len(times), len(labels)
    return Estimates(
        in_order.reshape(*shape, -1), routes, flows[list(STATISTICS)].to_numpy(float), np.empty((*shape, 0)), 1
    )
