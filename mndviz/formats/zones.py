"""Regions and land use: regions.csv, map.xml and land_use.csv."""

from pathlib import Path

import numpy as np
import pandas as pd
import shapely

from mndviz.errors import InputError
from mndviz.formats.table import read_table
from mndviz.formats.text import parse_area
from mndviz.formats.xml import read_xml
from mndviz.runtime.arrays import Array
from mndviz.scenario.grid import Grid
from mndviz.scenario.zones import LAND_USES, NO_ZONE, Zones, paint_land_use

MOST_REGIONS = 1000


def read_region_tiles(path: Path, grid: Grid, territory: shapely.Geometry) -> Zones:
    """Read regions.csv. Tiles outside the territory may be left out."""
    table = read_table(path, "tile")
    tile = table.integers("tile")
    table.require((tile >= 0) & (tile < grid.size), "tile", f"is not on the grid of {grid.size} tiles")
    table.require((table.text("region") != "").to_numpy(), "region", "is empty")
    labels, index = np.unique(as_labels(table.text("region")), return_inverse=True)
    check_region_count(path, len(labels))
    zone = np.full(grid.size, NO_ZONE)
    zone[tile] = index
    table.require(zone[tile] == index, "tile", "is given two regions")
    unassigned = np.flatnonzero((zone == NO_ZONE) & shapely.intersects_xy(territory, *grid.centres()))
    if len(unassigned):
        raise InputError(
            f"{path}: {len(unassigned)} tiles on the map have no region (the first is {unassigned[0]}); "
            "it looks truncated, or made for another grid."
        )
    return Zones.from_tiles(labels, grid, zone, territory)


def read_region_map(path: Path, grid: Grid) -> Zones:
    """Read map.xml, in either layout. Each spatial unit is a region, labelled by its code."""
    parts: dict[str, list[shapely.Geometry]] = {}
    for unit in read_xml(path, "map").children(".//spatial_unit"):
        parts.setdefault(unit.text("name_code"), []).append(parse_area(unit.text("sp_spec"), unit.place))
    check_region_count(path, len(parts))
    shapes = [shapely.union_all(polygons) for polygons in parts.values()]
    if not shapely.intersects(shapes, shapely.box(*grid.bounds)).any():
        raise InputError(f"{path}: no spatial unit lies on the map.")
    return Zones.from_shapes(as_labels(pd.Series(list(parts), dtype=str)), grid, shapes, fill=True)


def snap_to_tiles(regions: Zones, grid: Grid) -> Zones:
    """Give each whole tile to the region at its centre, as regions.csv does. The outlines stay smooth."""
    at_centres = regions.locate(*grid.centres())
    labels, first, zone = np.unique(regions.labels[at_centres], return_index=True, return_inverse=True)
    return Zones(labels, grid, zone, tuple(regions.shapes[index] for index in at_centres[first]))


def read_land_use(path: Path, grid: Grid, territory: shapely.Geometry) -> Zones:
    """Read land_use.csv: a class and a WKT polygon a row, later rows painted over earlier ones."""
    table = read_table(path, "class")
    if not len(table):
        raise InputError(f"{path}: there are no rows.")
    classes = table.text("class").str.lower()
    table.require(classes.isin(LAND_USES).to_numpy(), "class", f"is not one of {', '.join(LAND_USES)}")
    shapes = [parse_area(wkt, f"{path}, line {line}") for line, wkt in table.text("wkt").items()]
    return paint_land_use(grid, territory, list(zip(classes, shapes, strict=True)))


def as_labels(names: pd.Series) -> Array:
    """Keep labels as text unless all are plain integers (3 or 3.0), which then sort as numbers."""
    whole = names.str.extract(r"^(0|-?[1-9][0-9]{0,14})(?:[.,]00?)?$", expand=False)
    return names.to_numpy(object) if whole.isna().any() else whole.astype(np.int64).to_numpy()


def check_region_count(path: Path, regions: int) -> None:
    """Refuse a file with no regions, or with too many."""
    if not 1 <= regions <= MOST_REGIONS:
        raise InputError(f"{path}: there must be 1 to {MOST_REGIONS} regions, not {regions}.")
