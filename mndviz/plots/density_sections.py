"""The sections that footprints cut the map into, and one cell's footprint within its location area."""

import numpy as np

from mndviz.density.sections import UNCOVERED
from mndviz.pipeline.stages.density import DensityStages
from mndviz.plots import style
from mndviz.plots.chart import Changes
from mndviz.plots.maps import Map
from mndviz.plots.network import marker_size

_TILES_FOR_FULL_LINES = 60  # a side; on finer grids the borders would blacken the map


class SectionCharts:
    """Two maps that zoom together."""

    def __init__(self) -> None:
        self.sections = Map("", "Cells that cover the tile", palette=style.SEQUENTIAL).with_hover("Cells")
        self._borders = self.sections.add("segment", "x0 y0 x1 y1", color="#10151c", alpha=0.55)
        self.footprint = Map(
            "", "P(cell | tile), across its location area", like=self.sections, palette=style.SEQUENTIAL
        ).with_hover("P(cell)")
        self._masts = self.footprint.add(
            "scatter", "x y size", marker="triangle", fill_color=style.NEUTRAL, line_color=None
        )
        self._mast = self.footprint.add(
            "scatter", "x y", marker="triangle", size=16, fill_color=style.ANTENNA, line_color="white"
        )

    def changes(self, stages: DensityStages, cell: int) -> Changes:
        """Show the sections, and the cell with this index."""
        source, hard, sections = stages.source, stages.hard_sections, stages.sections
        cells, grid = source.maps.cells, source.maps.grid
        depth = np.where(hard.of_tile == UNCOVERED, np.nan, np.diff(hard.chance.indptr)[hard.of_tile])
        in_area = (cells.area == cells.area[cell]) @ source.maps.weight > 0
        chance = np.where(in_area, sections.chance[:, [cell]].toarray().ravel()[sections.of_tile], np.nan)
        count = stages.estimate.counts[cell]

        section = hard.of_tile.reshape(grid.shape)
        (row, column), (upper, along) = np.nonzero(np.diff(section, axis=1)), np.nonzero(np.diff(section, axis=0))
        ends = {
            "x0": (column + 1, along),
            "y0": (row, upper + 1),
            "x1": (column + 1, along + 1),
            "y1": (row + 1, upper + 1),
        }
        origin, side = {"x": grid.x0, "y": grid.y0}, {"x": grid.dx, "y": grid.dy}
        borders = {name: origin[name[0]] + side[name[0]] * np.concatenate(parts) for name, parts in ends.items()}
        return [
            *self.sections.outline(source.regions),
            *self.sections.raster(grid, depth.reshape(grid.shape)),
            *self.sections.titled(f"{len(cells):,} cells make {len(hard):,} sections"),
            *self._borders.changes(**borders),
            (self._borders.renderer.glyph, {"line_width": min(_TILES_FOR_FULL_LINES / max(grid.shape), 1)}),
            *self.footprint.outline(source.regions),
            *self.footprint.raster(grid, chance.reshape(grid.shape)),
            *self.footprint.titled(
                f"Cell {cells.ids[cell]}: {count:{'.3g' if count < 100 else ',.0f'}} phones after projection"
            ),
            *self._masts.changes(x=cells.x, y=cells.y, size=np.full(len(cells), marker_size(len(cells)))),
            *self._mast.changes(x=cells.x[[cell]], y=cells.y[[cell]]),
        ]
