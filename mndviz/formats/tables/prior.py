"""A prior from a table of tiles, such as a census grid."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from mndviz.errors import InputError
from mndviz.formats.table import Table
from mndviz.formats.tables.layouts import PRIOR
from mndviz.formats.tables.options import Options
from mndviz.formats.tables.projection import INSPIRE, Projection, inspire_unit
from mndviz.formats.tables.sieve import Sieve
from mndviz.runtime.arrays import Floats
from mndviz.scenario.auxiliary import TileWeights
from mndviz.scenario.grid import Grid
from mndviz.scenario.ledger import Ledger

# Both of INSPIRE's spellings: 1kmN2760E4420, and CRS3035RES1000mN2760000E4420000 in whole metres.
_TILE_CODE = r"^(?P<whole>CRS3035RES)?(?P<side>[1-9]\d{0,5})(?P<kilo>k?)mN(?P<north>\d{1,8})E(?P<east>\d{1,8})$"
_SAMPLE = 2000


def read_prior(
    path: Path, grid: Grid, projection: Projection, options: Options, notes: list[str]
) -> tuple[TileWeights, Ledger]:
    """Read a `weight` for each tile, which is given by its centre or its INSPIRE code. Absent tiles weigh 0."""
    table = options.read(PRIOR, path)
    sieve = Sieve.of(table)
    sieve.account.require_rows()
    weight = table.counts("weight")
    if "x" in table or "lon" in table:
        x, y = projection.positions(table, notes)
        sieve.drop(np.isnan(x), "have no position, or one far from the others")
        side = _spacing(x[sieve.kept], y[sieve.kept]) or grid.dx
    else:
        x, y, side = _coded_tiles(table, projection)
    west, south, east, north = np.add(grid.bounds, np.array([-1, -1, 1, 1]) * side / 2)
    sieve.drop((x <= west) | (x >= east) | (y <= south) | (y >= north), "lie off the map")
    ledger, kept = sieve.account.ledger(), sieve.kept
    if not weight[kept].any():
        raise InputError(f"{path}: every tile on the map has a weight of 0.")
    notes.append(f"{path.name}, with tiles of {side:.0f} m, takes the place of the land-use prior.")
    return TileWeights(x[kept], y[kept], weight[kept], side), ledger


def _spacing(x: Floats, y: Floats) -> float:
    """Return the distance between neighbouring tiles. Empty ones may be absent, so it is a low quantile."""
    points = pd.DataFrame({"x": x, "y": y}).drop_duplicates().to_numpy()
    if len(points) < 2:
        return 0
    return float(np.quantile(KDTree(points).query(points[:: len(points) // _SAMPLE + 1], 2)[0][:, 1], 0.1))


def _coded_tiles(table: Table, projection: Projection) -> tuple[Floats, Floats, float]:
    if projection.crs != INSPIRE:
        raise InputError(f"{table.path}: give the tiles' centres; their codes serve only for a scenario in {INSPIRE}.")
    parts = table.text("tile").str.extract(_TILE_CODE)
    table.require(parts.side.notna().to_numpy(), "tile", "is not an INSPIRE code such as 1kmN2760E4420")
    sides = parts.side.astype(int).to_numpy() * np.where(parts.kilo == "k", 1000, 1)
    table.require(sides == sides[0], "tile", "is not the size of the first")
    unit = np.where(parts.whole == "CRS3035RES", 1, inspire_unit(int(sides[0])))
    x, y = (parts[axis].astype(int).to_numpy() * unit + sides / 2 for axis in ("east", "north"))
    return x, y, float(sides[0])
