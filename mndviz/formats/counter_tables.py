"""Table scenarios of counters: `cells`, `counters` and optionally `regions`, each as CSV or Parquet."""

from pathlib import Path

import numpy as np
import pandas as pd
import shapely
from pydantic import ValidationError
from scipy.spatial import KDTree

from mndviz.density.maps import cells_of
from mndviz.errors import InputError, first_problem
from mndviz.formats.any_table import find_table, read_any_table
from mndviz.formats.projection import Projection
from mndviz.formats.table import Table
from mndviz.formats.text import parse_area
from mndviz.formats.zones import MOST_REGIONS
from mndviz.runtime.arrays import Array, Floats
from mndviz.scenario.counter_tables import CounterTables
from mndviz.scenario.counters import Cells, Counters
from mndviz.scenario.grid import Bounds
from mndviz.scenario.network import Antenna, Handover, Network

_RADIO_COLUMNS = (
    "height", "power", "path_loss_exponent", "min_strength", "midpoint", "steepness", "azimuth", "tilt",
    "beam_horizontal", "beam_vertical", "back_horizontal", "back_vertical",
)  # fmt: skip
# A macrocell that reaches 10 km, as in Eurostat's Multi-MNO pipeline.
_MACROCELL = {"height": 30, "power": 10, "path_loss_exponent": 3.75, "min_strength": -110, "tilt": 5}
_WEAKEST_DBM = -300
_LEAST_MARGIN_M = 500
_LARGEST_COUNT = 1e10


def holds_counters(folder: Path) -> bool:
    """Say whether a folder is a table scenario of counters."""
    return find_table(folder, "counters") is not None


def read_counter_tables(folder: Path, name: str) -> CounterTables:
    """Read a table scenario. Longitudes and latitudes are projected to metres.

    Raises:
        InputError: naming the file, the line and the cause.
    """
    table = read_any_table(folder, "cells", "cell")
    if not len(table):
        raise InputError(f"{table.path}: there are no cells.")
    table.require((table.text("cell") != "").to_numpy(), "cell", "is empty")
    table.require(~table.text("cell").duplicated().to_numpy(), "cell", "is repeated")
    projection = Projection.of(table)
    x, y = projection.positions(table)
    outlines = projection.shapes(_read_shapes(table, "footprint")) if "footprint" in table else None
    if outlines is not None and shapely.is_missing(outlines).all():
        outlines = None
    network = _read_network(table, x, y)
    cells = cells_of(network)
    has_footprint = np.ones(len(cells), bool) if outlines is None else ~shapely.is_missing(outlines)
    counters, notes = _read_counters(read_any_table(folder, "counters", "kind"), network, cells, has_footprint)
    regions = _read_regions(folder, projection)
    if outlines is None:
        bounds = _around_masts(x, y)
        notes += (f"{table.path.name} has no footprints, so they come from the radio model.",)
    else:
        bounds = tuple(shapely.total_bounds(outlines).tolist())
    if regions and not shapely.intersects([shape for _, shape in regions], shapely.box(*bounds)).any():
        raise InputError(f"{find_table(folder, 'regions')}: no region lies on the map.")
    kept = None if outlines is None else tuple(outlines)
    return CounterTables(name, network, cells, kept, counters, bounds, regions, projection.crs, notes)


def _read_network(table: Table, x: Floats, y: Floats) -> Network:
    """A cell with an azimuth is directional. What a row leaves empty is that of a usual macrocell."""
    given = {name: table.numbers(name, may_be_empty=True) for name in _RADIO_COLUMNS if name in table}
    operator, area = (
        table.text(name).to_numpy(object) if name in table else np.full(len(table), "")
        for name in ("operator", "location_area")
    )
    antennas = []
    for row, cell in enumerate(table.text("cell")):
        radio = {name: values[row] for name, values in given.items() if not np.isnan(values[row])}
        place = {"id": cell, "operator": operator[row], "location_area": area[row] or None, "x": x[row], "y": y[row]}
        try:
            antennas.append(Antenna.model_validate(_MACROCELL | radio | place | {"directional": "azimuth" in radio}))
        except ValidationError as error:
            table.fail(row, " ".join(first_problem(error)))
    operators = tuple(dict.fromkeys(antenna.operator for antenna in antennas))
    return Network(operators=operators, antennas=tuple(antennas), handover=Handover(threshold=_WEAKEST_DBM))


def _read_counters(
    table: Table, network: Network, cells: Cells, has_footprint: Array
) -> tuple[Counters, tuple[str, ...]]:
    kind, ids, count = table.text("kind").str.lower(), table.text("id"), table.counts("count")
    table.require(kind.isin(["cell", "area"]).to_numpy(), "kind", "is neither cell nor area")
    table.require(count <= _LARGEST_COUNT, "count", f"is above {_LARGEST_COUNT:,.0f}")
    if not count.any():
        raise InputError(f"{table.path}: no phones are counted.")
    is_cell = (kind == "cell").to_numpy()

    cell = pd.Index(cells.ids).get_indexer(ids)
    table.require(~is_cell | (cell >= 0), "id", "is not one of the cells")
    table.require(~is_cell | (count == 0) | has_footprint[cell], "id", "counts phones, but that cell has no footprint")

    areas = pd.DataFrame([(a.location_area, a.operator) for a in network.antennas], columns=["id", "operator"])
    keys = ["id", "operator"] if "operator" in table else ["id"]
    areas = areas.assign(area=cells.area).dropna().astype({"id": str}).drop_duplicates("area")
    is_shared = ids.isin(areas["id"][areas.duplicated(keys)]).to_numpy()
    table.require(is_cell | ~is_shared, "id", "is an area of several operators: add a column 'operator'")
    rows = pd.DataFrame({key: table.text(key) for key in keys})
    area = rows.merge(areas.drop_duplicates(keys), "left", on=keys)["area"].fillna(-1).to_numpy(np.int64)
    table.require(is_cell | (area >= 0), "id", "is not the location_area of any cell")
    is_mapped = cells.sum_by_area(has_footprint[None])[0] > 0
    table.require(
        is_cell | (count == 0) | is_mapped[area], "id", "counts phones, but none of its cells has a footprint"
    )

    slot = np.where(is_cell, cell, len(cells) + area)
    table.require(~pd.Index(slot).duplicated(), "id", "is repeated")
    counted = np.zeros((1, len(cells) + cells.areas))
    counted[0, slot] = count
    silent = len(cells) - is_cell.sum()
    notes = (f"{silent:,} of the {len(cells):,} cells have no counter, and count 0.",) if silent else ()
    return Counters(np.zeros(1, np.int64), *np.hsplit(counted, [len(cells)])), notes


def _read_regions(folder: Path, projection: Projection) -> tuple[tuple[str, shapely.Geometry], ...]:
    if find_table(folder, "regions") is None:
        return ()
    table = read_any_table(folder, "regions", "region")
    shapes = projection.shapes(_read_shapes(table, "wkt"))
    table.require(~shapely.is_missing(shapes), "region", "has no shape")
    table.require(~table.text("region").duplicated().to_numpy(), "region", "is repeated")
    table.require(np.arange(len(table)) < MOST_REGIONS, "region", f"is beyond the limit of {MOST_REGIONS} regions")
    return tuple(zip(table.text("region"), shapes, strict=True))


def _read_shapes(table: Table, column: str) -> Array:
    texts = table.text(column).str.replace(r"(?i)^((multi)?polygon\s+empty|na)$", "", regex=True)
    shapes = [parse_area(wkt, f"{table.path}, line {line}") if wkt else None for line, wkt in texts.items()]
    return np.array(shapes, object)


def _around_masts(x: Floats, y: Floats) -> Bounds:
    """Return the masts' bounds, widened by the usual distance between neighbours."""
    masts = np.unique(np.column_stack([x, y]), axis=0)
    spacing = np.median(KDTree(masts).query(masts, 2)[0][:, 1]) if len(masts) > 1 else 0
    margin = max(float(spacing), _LEAST_MARGIN_M)
    return x.min() - margin, y.min() - margin, x.max() + margin, y.max() + margin
