"""Regions and land use, from whatever geopandas reads or from a table with a column of WKT."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import shapely

from mndviz.errors import InputError
from mndviz.formats.delimited import plain
from mndviz.formats.map_files import COMPANIONS, is_self_contained, read_features
from mndviz.formats.parquet import is_geoparquet
from mndviz.formats.table import TABLE_SUFFIXES, Table, only_one
from mndviz.formats.tables.cells import read_shapes
from mndviz.formats.tables.layouts import LAND_USE, REGIONS, Layout
from mndviz.formats.tables.options import Options
from mndviz.formats.tables.projection import Projection
from mndviz.formats.tables.sieve import Sieve
from mndviz.formats.zones import as_labels, check_region_count
from mndviz.runtime.arrays import Array
from mndviz.scenario.ledger import Ledger
from mndviz.scenario.zones import LAND_USES

_MOST_OVERLAP = 0.25  # borders that were drawn separately overlap by less
# Later classes are painted over earlier ones: a bridge is a road.
_CLASSES = {
    "other": ("rural", "forest", "farmland", "open_area"),
    "urban": ("residential", "commercial", "industrial", "retail", "built_up", "residential_builtup", "other_builtup"),
    "water": ("lake", "river", "sea"),
    "road": ("roads", "motorway", "railway"),
}


def find_areas(folder: Path, layout: Layout) -> Path | None:
    """Return the file of regions or of land use, whatever its format."""
    named = [path for path in folder.iterdir() if path.stem.lower() == layout.name]
    return only_one([path for path in named if path.suffix.lower() not in COMPANIONS])


def check_self_contained(folder: Path) -> None:
    """Refuse formats in which an uploaded file could name other files, or addresses, for GDAL to open."""
    for path in filter(None, (find_areas(folder, layout) for layout in (REGIONS, LAND_USE))):
        if not (path.is_file() and (path.suffix.lower() in TABLE_SUFFIXES or is_self_contained(path))):
            raise InputError(f"{path}: an upload must be GeoJSON, GeoPackage, a shapefile, FlatGeobuf or a table.")


def read_regions(path: Path, projection: Projection, options: Options) -> tuple[Array, Array, Ledger]:
    """Return the regions' labels, in order, and their shapes. Rows with one label form one region."""
    table, shapes, sieve = _read_polygons(path, REGIONS, projection, options)
    table, shapes = table.where(sieve.kept), shapes[sieve.kept]
    ledger = sieve.account.ledger()
    table.require((table.text("region") != "").to_numpy(), "region", "is empty")
    labels, index = np.unique(as_labels(table.text("region")), return_inverse=True)
    check_region_count(path, len(labels))
    outlines = np.array([shapely.union_all(shapes[index == region]) for region in range(len(labels))])
    _check_apart(path, labels, outlines)
    return labels, outlines, ledger


def read_land_use(path: Path, projection: Projection, options: Options) -> tuple[list[tuple[str, Any]], Ledger]:
    """Return a (class, shape) for each class of land use, in the order in which they are painted."""
    table, shapes, sieve = _read_polygons(path, LAND_USE, projection, options)
    known = {plain(name): use for use, others in _CLASSES.items() for name in (use, *others)}
    uses = table.text("class").map(plain).map(known)
    sieve.drop(uses.isna().to_numpy(), f"have a class that is not one of {', '.join(LAND_USES)}")
    ledger = sieve.account.ledger()
    return [(use, shapely.union_all(shapes[sieve.kept & (uses == use).to_numpy()])) for use in _CLASSES], ledger


def _check_apart(path: Path, labels: Array, outlines: Array) -> None:
    """A place counts in one region only, so a file with several levels of regions would leave some of them empty."""
    pairs = shapely.STRtree(outlines).query(shapely.point_on_surface(outlines), "within")
    for first, second in pairs[:, pairs[0] != pairs[1]].T:
        if (outlines[first] & outlines[second]).area > _MOST_OVERLAP * outlines[first].area:
            raise InputError(
                f"{path}: the region {str(labels[second])[:40]!r} covers much of {str(labels[first])[:40]!r}; "
                "give regions of one level, which do not overlap."
            )


def _read_polygons(path: Path, layout: Layout, projection: Projection, options: Options) -> tuple[Table, Array, Sieve]:
    """Return the rows and their valid shapes in metres. A feature's number stands for its line."""
    if path.suffix.lower() in TABLE_SUFFIXES and not is_geoparquet(path):
        table = options.read(layout, path)
        shapes = read_shapes(table, "wkt", projection)
    else:
        features = read_features(path, layout.name)
        values = pd.DataFrame(features).drop(columns=features.geometry.name).convert_dtypes().astype("string")
        cells = values.fillna("").astype(str).rename(columns=lambda name: plain(str(name)))
        cells = cells.loc[:, ~cells.columns.duplicated()].set_axis(range(1, len(cells) + 1))
        key = next(iter(layout.main))
        table = options.renamed(layout, Table(path, cells))
        if key not in table and cells.shape[1] == 1:
            table = Table(path, cells.set_axis([key], axis=1))
        shapes = projection.shapes(shapely.force_2d(features.geometry.to_numpy()), path, features.crs)
        shapes = shapely.make_valid(shapes, method="structure", keep_collapsed=False)
    sieve = Sieve.of(table)
    sieve.drop(~(shapely.area(shapes) > 0), "have no polygon")
    return table, shapes, sieve
