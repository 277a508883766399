"""The rasters that the network map can show."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from bokeh.palettes import Set3

from mndviz.pipeline.stages import Stages
from mndviz.plots import style
from mndviz.radio import signal
from mndviz.radio.coverage import coverage, strength_map
from mndviz.radio.footprints import points_per_side
from mndviz.radio.patches import subdivided
from mndviz.radio.priors import Prior, uniform_prior
from mndviz.runtime.arrays import Floats
from mndviz.scenario.grid import Grid, Window


@dataclass(frozen=True)
class Raster:
    """`values` (rows, columns) on a grid, NaN where transparent. Without a `unit` the colours are categories."""

    grid: Grid
    values: Floats
    unit: str = ""
    low: float = 0
    high: float | None = None
    palette: Sequence[str] = style.SEQUENTIAL


def served_points(stages: Stages, cells: Sequence[int]) -> Iterator[tuple[int, Window, Floats]]:
    """Yield each cell with its window on the fine grid, and its appeal there; -inf where it cannot serve."""
    network, grid = stages.radio.network, stages.radio.grid
    for cell in cells:
        found = coverage(network.antennas[cell], network.handover, grid, points_per_side(grid))
        yield cell, subdivided(found.window, points_per_side(grid)), found.appeal


def fine_grid(stages: Stages) -> Grid:
    """Return the grid on which coverage is drawn."""
    return stages.radio.grid.subdivided(points_per_side(stages.radio.grid))


def _best_server(stages: Stages, cells: Sequence[int], _: Sequence[int]) -> Raster:
    fine, palette = fine_grid(stages), Set3[12]
    best, colour = np.full(fine.shape, -np.inf), np.full(fine.shape, np.nan)
    for cell, window, appeal in served_points(stages, cells):
        colour[window][appeal > best[window]] = cell % len(palette) + 0.5
        best[window] = np.maximum(best[window], appeal)
    return Raster(fine, colour, high=len(palette), palette=palette)


def _strength(stages: Stages, _: Sequence[int], chosen: Sequence[int]) -> Raster:
    grid, antennas = stages.radio.grid, stages.radio.network.antennas
    dbm = _largest(grid, (strength_map(antennas[cell], grid) for cell in chosen))
    return Raster(grid, dbm, "Strongest signal (dBm)", -110, -50)


def _dominance(stages: Stages, _: Sequence[int], chosen: Sequence[int]) -> Raster:
    grid, antennas = stages.radio.grid, stages.radio.network.antennas
    maps = (signal.dominance(antennas[cell], strength_map(antennas[cell], grid)) for cell in chosen)
    return Raster(grid, _largest(grid, maps), "Highest dominance", 0, 1)


def _emission(stages: Stages, _: Sequence[int], chosen: Sequence[int]) -> Raster:
    grid = stages.radio.grid
    chance = _largest(grid, (stages.radio.footprints.of(cell).on(grid) for cell in chosen))
    return Raster(grid, np.where(chance > 0, chance, np.nan), "Highest P(cell | tile)", 0, 1)


def _overlap(stages: Stages, cells: Sequence[int], _: Sequence[int]) -> Raster:
    count = np.zeros(fine_grid(stages).shape)
    for _cell, window, appeal in served_points(stages, cells):
        count[window] += appeal > -np.inf
    return Raster(fine_grid(stages), np.where(count > 0, count, np.nan), "Cells that can serve", 1)


def _holes(stages: Stages, cells: Sequence[int], chosen: Sequence[int]) -> Raster:
    overlap = _overlap(stages, cells, chosen)
    is_inside = shapely.intersects_xy(stages.scenario.territory, *overlap.grid.centres()).reshape(overlap.grid.shape)
    return Raster(overlap.grid, np.where(np.isnan(overlap.values) & is_inside, 1, np.nan), palette=("#c4452d",))


def _nothing(stages: Stages, *_: Sequence[int]) -> Raster:
    return Raster(stages.radio.grid, np.full(stages.radio.grid.shape, np.nan))


def _prior(choose: Callable[[Stages], Prior]) -> Callable[..., Raster]:
    def layer(stages: Stages, *_: Sequence[int]) -> Raster:
        relative = choose(stages).probability * stages.radio.grid.size
        return Raster(stages.radio.grid, np.where(relative > 0, relative, np.nan), "P(tile), relative to uniform")

    return layer


def _largest(grid: Grid, maps: Iterator[Floats]) -> Floats:
    largest = np.full(grid.shape, np.nan)
    for values in maps:
        np.fmax(largest, values, out=largest)
    return largest


FOOTPRINTS = "Footprints"
# Each takes the active cells of one operator, and the chosen cells.
LAYERS: dict[str, Callable[[Stages, Sequence[int], Sequence[int]], Raster]] = {
    "Best server": _best_server,
    "Signal strength": _strength,
    "Dominance": _dominance,
    FOOTPRINTS: _nothing,
    "Emission": _emission,
    "Overlap": _overlap,
    "Holes": _holes,
    "Uniform prior": _prior(lambda stages: uniform_prior(stages.radio.grid)),
    "Land-use prior": _prior(lambda stages: stages.radio.land_use_prior),
    "Network prior": _prior(lambda stages: stages.radio.network_prior),
    "Composite prior": _prior(lambda stages: stages.radio.prior),
}
