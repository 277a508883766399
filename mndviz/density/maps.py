"""Cell maps on the grid, from the radio model or from outlines (JRC 2015, section 3.2)."""

from collections.abc import Sequence

import numpy as np
import shapely

from mndviz.radio.footprints import Footprints
from mndviz.runtime.arrays import Array, Bools
from mndviz.scenario.counters import CellMaps, Cells, stack_maps
from mndviz.scenario.grid import Grid, Window


def radio_maps(cells: Cells, footprints: Footprints, is_counted: Bools) -> CellMaps:
    """Return soft maps. A counted cell that the radio model lets serve nowhere is put on its mast's tile."""
    grid = footprints.grid
    patches = [(patch.window, patch.values) for patch in map(footprints.of, range(len(cells)))]
    lost = [cell for cell in np.flatnonzero(is_counted) if not patches[cell][1].size]
    for cell in lost:
        patches[cell] = _one_tile(grid, cells.x[cell], cells.y[cell])
    return CellMaps(cells, grid, stack_maps(grid, patches), len(lost))


def outline_maps(cells: Cells, outlines: Sequence[shapely.Geometry | None], grid: Grid) -> CellMaps:
    """Return hard maps of the tiles whose centre lies in each outline. One too small for that gets one tile."""
    return CellMaps(cells, grid, stack_maps(grid, [_tiles_within(outline, grid) for outline in outlines]))


def _tiles_within(outline: shapely.Geometry | None, grid: Grid) -> tuple[Window, Array]:
    if outline is None:
        return (slice(0, 0), slice(0, 0)), np.zeros((0, 0))
    (west, south, east, north), (x, y) = outline.bounds, grid.axes()
    rows, columns = grid.window_around((west + east) / 2, (south + north) / 2, max(east - west, north - south) / 2)
    shapely.prepare(outline)
    inside = shapely.intersects_xy(outline, x[columns], y[rows, None])
    return ((rows, columns), inside) if inside.any() else _one_tile(grid, *outline.representative_point().coords[0])


def _one_tile(grid: Grid, x: float, y: float) -> tuple[Window, Array]:
    row, column = divmod(int(grid.tile_of(np.array(x), np.array(y))), grid.nx)
    return (slice(row, row + 1), slice(column, column + 1)), np.ones((1, 1))
