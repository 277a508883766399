"""Table scenarios of counters: `cells`, `counters` and optionally `regions`, each as CSV or Parquet."""

from pathlib import Path

import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree

from mndviz.errors import InputError
from mndviz.formats.table import Table, find_table, read_table
from mndviz.formats.tables.areas import find_areas, read_regions
from mndviz.formats.tables.cells import read_cells
from mndviz.formats.tables.folder import find_cells
from mndviz.formats.tables.layouts import REGIONS
from mndviz.formats.tables.options import read_options
from mndviz.runtime.arrays import Array, Floats
from mndviz.scenario.counter_tables import CounterTables
from mndviz.scenario.counters import Cells, Counters
from mndviz.scenario.grid import Bounds
from mndviz.scenario.network import Network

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
    options, counted = read_options(folder), find_table(folder, "counters")
    if counted is None:
        raise InputError(f"{folder}: there is no counters.csv or counters.parquet.")
    plan = read_cells(find_cells(folder), options)
    cells, outlines = Cells.of(plan.network), plan.outlines
    has_footprint = np.ones(len(cells), bool) if outlines is None else ~shapely.is_missing(outlines)
    counters, notes = _read_counters(read_table(counted, "kind"), plan.network, cells, has_footprint)
    notes = (*plan.notes, *plan.ledger.sentences(), *notes)
    if outlines is None:
        bounds = _around_masts(cells.x, cells.y)
        notes += (f"{plan.ledger.file} has no footprints, so they come from the radio model.",)
    else:
        bounds = tuple(shapely.total_bounds(outlines).tolist())
    regions: tuple[tuple[str, shapely.Geometry], ...] = ()
    if path := find_areas(folder, REGIONS):
        labels, shapes, ledger = read_regions(path, plan.projection, options)
        if not shapely.intersects(shapes, shapely.box(*bounds)).any():
            raise InputError(f"{path}: no region lies on the map.")
        regions, notes = tuple(zip(labels.astype(str).tolist(), shapes, strict=True)), (*notes, *ledger.sentences())
    kept = None if outlines is None else tuple(outlines)
    return CounterTables(name, plan.network, cells, kept, counters, bounds, regions, plan.projection.crs, notes)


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
    is_mapped = cells.sum_by_area(has_footprint) > 0
    table.require(
        is_cell | (count == 0) | is_mapped[area], "id", "counts phones, but none of its cells has a footprint"
    )

    slot = np.where(is_cell, cell, len(cells) + area)
    table.require(~pd.Index(slot).duplicated(), "id", "is repeated")
    counted = np.zeros(len(cells) + cells.areas)
    counted[slot] = count
    silent = len(cells) - is_cell.sum()
    notes = (f"{silent:,} of the {len(cells):,} cells have no counter, and count 0.",) if silent else ()
    return Counters.once(*np.split(counted, [len(cells)])), notes


def _around_masts(x: Floats, y: Floats) -> Bounds:
    """Return the masts' bounds, widened by the usual distance between neighbours."""
    masts = np.unique(np.column_stack([x, y]), axis=0)
    spacing = np.median(KDTree(masts).query(masts, 2)[0][:, 1]) if len(masts) > 1 else 0
    margin = max(float(spacing), _LEAST_MARGIN_M)
    return float(x.min() - margin), float(y.min() - margin), float(x.max() + margin), float(y.max() + margin)
