"""The cell plan: ours, OpenCelliD's or Multi-MNO's daily snapshots."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import shapely
from pydantic import ValidationError

from mndviz.errors import first_problem
from mndviz.formats.limits import check_size
from mndviz.formats.table import Table
from mndviz.formats.tables.layouts import CELLS, KEY_PARTS, RADIO_COLUMNS
from mndviz.formats.tables.options import Options
from mndviz.formats.tables.projection import Projection
from mndviz.formats.tables.sieve import Sieve
from mndviz.formats.tables.validity import Validity, read_validity
from mndviz.formats.text import parse_area
from mndviz.radio.learnt_reach import with_reach
from mndviz.runtime.arrays import Array, Bools, Floats
from mndviz.scenario.ledger import Ledger
from mndviz.scenario.network import Antenna, Handover, Network

MOST_CELLS = 200_000
# Where a plan is silent, Eurostat's Multi-MNO pipeline assumes these. They reach 10 km and 1 km.
_MACROCELL = {"height": 30, "power": 10, "path_loss_exponent": 3.75, "min_strength": -110, "tilt": 5}
_MICROCELL = {"height": 8, "power": 5, "path_loss_exponent": 6, "min_strength": -143, "tilt": 5}
_WEAKEST_DBM = -300
_BEAMS = ["beam_horizontal", "beam_vertical"]
_LABELS = ["operator", "location_area", "technology"]


@dataclass(frozen=True, eq=False)
class CellPlan:
    """The network, and what links events to it.

    `has_reach` marks the antennas whose reach the plan gives, and `outlines` holds their footprints, if any
    has one. `keys` has a row for each row of the file with a position: its antenna's `name`, and the parts of
    OpenCelliD's key. `unplaced` names the cells without a position.
    """

    network: Network
    projection: Projection
    has_reach: Bools
    outlines: Array | None
    keys: pd.DataFrame
    unplaced: pd.Series
    validity: Validity
    ledger: Ledger
    notes: tuple[str, ...]


def read_cells(path: Path, options: Options) -> CellPlan:
    """Read the cells. One that changes between periods of validity becomes an antenna for each.

    Raises:
        InputError: naming the file, the line and the cause.
    """
    table, notes = options.read(CELLS, path), list[str]()
    check_size(path, table.text("cell").nunique(), MOST_CELLS, "cells")
    sieve = Sieve.of(table)
    sieve.drop((table.text("cell") == "").to_numpy(), "lack an id")
    sieve.account.require_rows()
    projection = Projection.of(table, options.crs)
    x, y = projection.positions(table, notes)
    keys = _keys(table)
    sieve.drop(np.isnan(x), "have no position, or one far from the other cells")
    sieve.account.require_rows()

    if options.crs:
        projection.check_fit(x, y, path)

    placed = sieve.kept.copy()
    table, rows = table.where(placed), _described(table, keys.name, x, y)[placed]
    version = rows.groupby(list(rows), sort=False, dropna=False).ngroup().to_numpy()
    validity = read_validity(table, rows.id.to_numpy(object), version, options)
    is_first = ~pd.Series(version).duplicated().to_numpy()
    is_repeat = np.zeros_like(placed)
    is_repeat[placed] = validity.is_repeat
    sieve.drop(is_repeat, "repeat a cell")

    table, rows = table.where(is_first), rows[is_first]
    outlines = read_shapes(table, "footprint", projection) if "footprint" in table else np.full(len(table), None)
    reach = _stated_reach(rows, outlines, notes)
    azimuth = projection.bearings(*(rows[name].to_numpy(float) for name in ("azimuth", "x", "y")))
    antennas = _antennas(table, rows.assign(azimuth=azimuth), reach)
    operators = tuple(dict.fromkeys(antenna.operator for antenna in antennas))
    return CellPlan(
        Network(operators=operators, antennas=antennas, handover=Handover(threshold=_WEAKEST_DBM)),
        projection,
        np.isfinite(reach) | rows.min_strength.notna().to_numpy(),
        None if shapely.is_missing(outlines).all() else outlines,
        keys[placed],
        keys.name[~placed],
        validity,
        sieve.account.ledger(),
        tuple(notes),
    )


def read_shapes(table: Table, column: str, projection: Projection) -> Array:
    """Return a column of WKT polygons in metres, with None where it is empty."""
    texts = table.text(column).str.replace(r"(?i)^((multi)?polygon\s+empty|na)$", "", regex=True)
    shapes = [parse_area(wkt, f"{table.path}, line {line}") if wkt else None for line, wkt in texts.items()]
    return projection.shapes(np.array(shapes, object), table.path)


def _keys(table: Table) -> pd.DataFrame:
    parts = [part for part in KEY_PARTS if part in table] if {"mcc", "net", "area"} <= set(table.cells) else []
    keys = table.cells[[*parts, "cell"]]
    return keys.assign(name=joined(keys))


def joined(parts: pd.DataFrame) -> pd.Series:
    """Return the columns of a key as one name, such as LTE-311-480-9728-9903886."""
    return parts.iloc[:, 0].str.cat(parts.iloc[:, 1:], sep="-") if parts.shape[1] > 1 else parts.iloc[:, 0]


def _described(table: Table, names: pd.Series, x: Floats, y: Floats) -> pd.DataFrame:
    """Return all that makes a row's antenna what it is, with NaN for a number that is not given."""

    def text(*columns: str) -> pd.Series:
        return next((table.text(name) for name in columns if name in table), pd.Series("", names.index))

    rows = pd.DataFrame({"id": names, "x": x, "y": y})
    for name in (*RADIO_COLUMNS, "directionality"):
        rows[name] = table.numbers(name, may_be_empty=True) if name in table else np.nan
    rows[_BEAMS] = rows[_BEAMS].replace(0, np.nan)  # Multi-MNO allows a width of 0, for a cell without a beam
    is_given = text("range").str.contains(r"\d").to_numpy()
    rows["range"] = np.nan
    if is_given.any():
        rows.loc[is_given, "range"] = table.where(is_given).counts("range", signed=True)
    has_codes = "operator" not in table and "mcc" in table and "net" in table
    return rows.assign(
        operator=joined(table.cells[["mcc", "net"]]) if has_codes else text("operator"),
        location_area=text("location_area", "area"),
        technology=np.where(text("technology", "radio").str.contains(r"(?i)lte|4g|5g|nr"), "4G", "3G"),
        is_small=text("cell_type").str.contains(r"(?i)micro|pico|femto|small"),
        footprint=text("footprint"),
    )


def _stated_reach(rows: pd.DataFrame, outlines: Array, notes: list[str]) -> Floats:
    """Return each cell's range in metres, or else the distance to the far end of its footprint, or else NaN."""
    if zeros := (rows.range <= 0).sum():
        notes.append(f"{zeros:,} cells have a range of 0 or less, which was taken to mean unknown.")
    with np.errstate(all="ignore"):  # GEOS divides by the length of a sliver's edge
        farthest = shapely.hausdorff_distance(shapely.points(rows.x, rows.y), outlines)
    return np.where(rows.range > 0, rows.range, farthest)


def _antennas(table: Table, rows: pd.DataFrame, reach: Floats) -> tuple[Antenna, ...]:
    """A cell with an azimuth is directional, unless its directionality is 0. A second version of A is A#2."""
    number = rows.groupby("id").cumcount() + 1
    rows = rows.assign(
        id=rows.id.mask(number > 1, rows.id + "#" + number.astype(str)),
        directional=rows.azimuth.notna() & (rows.directionality != 0),
    )
    antennas = []
    fields = rows[["id", "x", "y", "directional", *_LABELS, *RADIO_COLUMNS]].to_dict("records")
    for row, (given, is_small, metres) in enumerate(zip(fields, rows.is_small, reach.tolist(), strict=True)):
        given = {name: value for name, value in given.items() if value == value}
        try:
            usual = _MICROCELL if is_small else _MACROCELL
            antenna = Antenna.model_validate(usual | given | {"location_area": given["location_area"] or None})
        except ValidationError as error:
            table.fail(row, " ".join(first_problem(error)))
        antennas.append(with_reach(antenna, metres) if metres > 0 and "min_strength" not in given else antenna)
    return tuple(antennas)
