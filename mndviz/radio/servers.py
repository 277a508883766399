"""The cells as a map: which is the likeliest to serve each point, and which of them touch."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mndviz.radio.footprints import Footprints
from mndviz.radio.patches import subdivided
from mndviz.runtime.arrays import Ints
from mndviz.scenario.network import Network

NO_SERVER = -1


@dataclass(frozen=True, eq=False)
class Servers:
    """`cell` is (operators, tiles, points of a tile). `touch` (cells, cells) is true where two have a common border."""

    cell: Ints
    touch: csr_array


def servers_of(network: Network, footprints: Footprints) -> Servers:
    """Give each point to the cell of each operator that is the likeliest there."""
    grid, parts, cells = footprints.grid, footprints.parts, len(network.antennas)
    best = np.zeros((len(network.operators), *grid.subdivided(parts).shape))
    server = np.full(best.shape, NO_SERVER, np.int32)
    for cell, (antenna, patch) in enumerate(zip(network.antennas, footprints.at_points, strict=True)):
        there = network.operators.index(antenna.operator), *subdivided(patch.window, parts)
        server[there][patch.values > best[there]] = cell
        np.maximum(best[there], patch.values, out=best[there])
    # The four points around each corner all touch.
    first, *others = server[:, :-1, :-1], server[:, 1:, :-1], server[:, :-1, 1:], server[:, 1:, 1:]
    around = np.stack([first, *others])[:, np.any([first != other for other in others], axis=0)]
    one, other = around.repeat(4, axis=0), np.tile(around, (4, 1))
    are_cells = (one != NO_SERVER) & (other != NO_SERVER)
    touch = csr_array((are_cells[are_cells], (one[are_cells], other[are_cells])), shape=(cells, cells))
    by_tile = server.reshape(-1, grid.ny, parts, grid.nx, parts).swapaxes(2, 3)
    return Servers(by_tile.reshape(len(server), grid.size, -1), touch)
