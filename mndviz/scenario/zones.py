"""Partitions of the territory: regions, and classes of land use."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely
from scipy import ndimage

from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.scenario.grid import Grid

LAND_USES = ("urban", "road", "other", "water")
NO_ZONE = -1
ELSEWHERE = "elsewhere"  # the label of the land around the regions that a user gave
_SAMPLES_PER_SIDE = 4
_RASTER_SIDE = 400  # polygons are rasterised at about this many points a side


@dataclass(frozen=True, eq=False)
class Zones:
    """Labelled zones, held as a raster so that any point or tile finds its zone at once.

    `zone` (tiles of `raster`,) indexes `labels`; `shapes` holds each zone's outline, for drawing.
    """

    labels: Array
    raster: Grid
    zone: Ints
    shapes: tuple[shapely.Geometry, ...]

    @classmethod
    def from_tiles(cls, labels: Array, grid: Grid, zone: Ints, territory: shapely.Geometry) -> Self:
        """Make zones from each tile's index into `labels`; a tile with `NO_ZONE` joins the nearest."""
        zone = _fill_from_nearest(zone, grid)
        begins_run = (np.diff(zone, prepend=NO_ZONE) != 0) | (np.arange(grid.size) % grid.nx == 0)
        first = np.flatnonzero(begins_run)
        row, column = np.divmod(first, grid.nx)
        edges = column, row, column + np.diff(first, append=grid.size), row + 1
        runs = shapely.box(*edges)
        in_tiles = [shapely.union_all(runs[zone[first] == index]) for index in range(len(labels))]
        in_metres = shapely.transform(in_tiles, lambda xy: xy * (grid.dx, grid.dy) + (grid.x0, grid.y0))
        return cls(labels, grid, zone, tuple(shapely.intersection(shapely.simplify(in_metres, 0), territory)))

    @classmethod
    def from_shapes(cls, labels: Array, grid: Grid, shapes: Sequence[shapely.Geometry], fill: bool) -> Self:
        """Make zones from one shape each. With `fill`, a point in no shape joins the nearest."""
        raster = grid.subdivided(math.ceil(_RASTER_SIDE / max(grid.shape)))
        x, y = raster.axes()
        zone = np.full(raster.shape, NO_ZONE)
        for index, shape in enumerate(shapes):
            if not shape.is_empty:
                west, south, east, north = shape.bounds
                rows, columns = (
                    slice(*np.searchsorted(y, [south, north])),
                    slice(*np.searchsorted(x, [west, east])),
                )
                shapely.prepare(shape)
                zone[rows, columns][shapely.intersects_xy(shape, x[columns], y[rows, None])] = index
        return cls(labels, raster, _fill_from_nearest(zone, raster) if fill else zone.ravel(), tuple(shapes))

    def __len__(self) -> int:
        return len(self.labels)

    def locate(self, x: Floats, y: Floats) -> Ints:
        """Return the index of each point's zone."""
        return self.zone[self.raster.tile_of(x, y)]

    def sample(self, grid: Grid) -> Ints:
        """Return the zone at 16 evenly spread points of each tile of `grid`, as (16, tiles)."""
        x, y = grid.axes()
        offsets = (np.arange(_SAMPLES_PER_SIDE) + 0.5) / _SAMPLES_PER_SIDE - 0.5
        x, y = x + grid.dx * offsets[:, None], y + grid.dy * offsets[:, None]
        return self.locate(x[None, :, None, :], y[:, None, :, None]).reshape(-1, grid.size)


def default_regions(grid: Grid, territory: shapely.Geometry) -> Zones:
    """Cut the grid into three by three blocks, numbered from the south-west, without the empty ones."""
    row, column = np.divmod(np.arange(grid.size), grid.nx)
    block = 3 * row // grid.ny * 3 + 3 * column // grid.nx
    inside = shapely.intersects_xy(territory, *grid.centres())
    kept = np.unique(block[inside] if inside.any() else block)
    zone = np.where(np.isin(block, kept), np.searchsorted(kept, block), NO_ZONE)
    return Zones.from_tiles(np.arange(1, len(kept) + 1), grid, zone, territory)


def paint_land_use(
    grid: Grid, territory: shapely.Geometry, patches: Sequence[tuple[str, shapely.Geometry]] = ()
) -> Zones:
    """Paint (class, shape) patches, in order, over a territory of class "other". Outside it is `NO_ZONE`."""
    shapes = dict.fromkeys(LAND_USES, shapely.Polygon()) | {"other": territory}
    for painted, patch in patches:
        patch = (patch & territory).buffer(0)  # without the lines where they only touch, on which GEOS can fail
        shapes = {use: shape | patch if use == painted else shape - patch for use, shape in shapes.items()}
    return Zones.from_shapes(np.array(LAND_USES), grid, list(shapes.values()), fill=False)


def _fill_from_nearest(zone: Ints, grid: Grid) -> Ints:
    zone = zone.reshape(grid.shape)
    nearest = ndimage.distance_transform_edt(
        zone == NO_ZONE, sampling=(grid.dy, grid.dx), return_distances=False, return_indices=True
    )
    return zone[tuple(nearest)].ravel()
