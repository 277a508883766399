"""What density estimation starts from: each cell's map, and counters of phones (JRC 2015, section 3.1)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse

from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.scenario.grid import Grid, Window
from mndviz.scenario.network import Network
from mndviz.scenario.zones import Zones


@dataclass(frozen=True, eq=False)
class Cells:
    """For each cell: its id, its mast's position, and the index of its operator and of its location area."""

    ids: Array
    x: Floats
    y: Floats
    operator: Ints
    area: Ints

    @classmethod
    def of(cls, network: Network) -> Self:
        """Return a network's cells. Location areas of the same name under two operators are two areas."""
        antennas = network.antennas
        ids, x, y = (np.array([getattr(antenna, name) for antenna in antennas]) for name in ("id", "x", "y"))
        operator = np.unique([antenna.operator for antenna in antennas], return_inverse=True)[1]
        name = np.unique([antenna.location_area or "" for antenna in antennas], return_inverse=True)[1]
        return cls(ids, x, y, operator, np.unique(operator * len(antennas) + name, return_inverse=True)[1])

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def operators(self) -> int:
        """The number of operators."""
        return int(self.operator.max()) + 1

    @property
    def areas(self) -> int:
        """The number of location areas."""
        return int(self.area.max()) + 1

    def sum_by_area(self, values: Array) -> Floats:
        """Sum (cells,) to (areas,)."""
        return np.bincount(self.area, values, self.areas).astype(float)


@dataclass(frozen=True, eq=False)
class CellMaps:
    """`weight` (cells, tiles): a phone picks among its operator's cells in proportion to it.

    It is 1 throughout a hard footprint. `stand_ins` counts the cells that had none, and were put on
    their mast's tile.
    """

    cells: Cells
    grid: Grid
    weight: sparse.csr_array
    stand_ins: int = 0

    @property
    def sizes(self) -> Ints:
        """The number of tiles in each footprint."""
        return np.diff(self.weight.indptr)

    def hardened(self) -> CellMaps:
        """Return the maps in which all cells that can serve a tile are equally likely."""
        return replace(self, weight=self.weight.sign())


@dataclass(frozen=True, eq=False)
class Counters:
    """Phones at each of `times`: `in_cell` (times, cells), and `in_area` (times, areas) whose cell is unknown."""

    times: Ints
    in_cell: sparse.csr_array
    in_area: Floats

    @classmethod
    def once(cls, in_cell: Floats, in_area: Floats) -> Self:
        """Return the counters of a single time, from (cells,) and (areas,)."""
        return cls(np.zeros(1, np.int64), sparse.csr_array(in_cell[None]), in_area[None])

    def at(self, instants: Array) -> Counters:
        """Return some of the times, given by index or by mask."""
        return Counters(self.times[instants], self.in_cell[instants], self.in_area[instants])

    def seen_by_area(self, cells: Cells) -> Floats:
        """Return `in_cell` summed to (times, areas)."""
        seen = self.in_cell
        return sparse.csr_array((seen.data, cells.area[seen.indices], seen.indptr), self.in_area.shape).toarray()


@dataclass(frozen=True, eq=False)
class TrueDensity:
    """`phones` (times, tiles), as they really were. Only scores and plots may read this."""

    phones: sparse.csr_array


@dataclass(frozen=True, eq=False, repr=False)
class CounterScenario:
    """What an event scenario, a folder of counters and a toy world all turn into."""

    name: str
    maps: CellMaps
    counters: Counters
    regions: Zones
    truth: TrueDensity | None = None
    notes: tuple[str, ...] = ()
    crs: str | None = None


def stack_maps(grid: Grid, patches: Sequence[tuple[Window, Array]]) -> sparse.csr_array:
    """Turn each cell's window, and its weights (rows, columns) there, into one matrix (cells, tiles)."""
    tile = np.arange(grid.size, dtype=np.int32).reshape(grid.shape)
    tiles = [tile[window][values > 0] for window, values in patches]
    weights = np.concatenate([values[values > 0] for _, values in patches], dtype=float)
    starts = np.cumsum([0, *map(len, tiles)], dtype=np.int32)
    return sparse.csr_array((weights, np.concatenate(tiles), starts), shape=(len(patches), grid.size))
