"""A network of three layers for any map of phones: the denser the phones, the smaller the cells."""

from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage, sparse

from mndviz.radio.footprints import footprints
from mndviz.runtime.arrays import Ints
from mndviz.runtime.streams import stream
from mndviz.scenario.counters import CellMaps, Cells, Counters, CounterScenario, TrueDensity, stack_maps
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Antenna, Handover, Network
from mndviz.scenario.zones import default_regions
from mndviz.simulation.toy_worlds import draw_counters

_OPERATOR = "Aurora"
_PATH_LOSS_EXPONENT = 3.8
_MIDPOINT_DBM, _STEEPNESS, _LEAST_DOMINANCE = -85, 0.3, 0.05
_JITTER = 0.2  # of the spacing


class Layer(NamedTuple):
    """Masts `spacing` metres apart, wherever the phones around them are at least `least_per_km2`."""

    spacing: float
    least_per_km2: float


LAYERS = Layer(7000, 0), Layer(2500, 100), Layer(900, 1000)


def layered_world(phones: Ints, grid: Grid, seed: int) -> CounterScenario:
    """Return soft footprints and counters for `phones` (tiles,). Every phone is counted in its cell."""
    network = three_layer_network(phones.reshape(grid.shape), grid, seed)
    radio, cells = footprints(network, grid, "dominance"), Cells.of(network)
    weight = stack_maps(grid, [(patch.window, patch.values) for patch in map(radio.of, range(len(cells)))])
    active, _ = draw_counters(weight, phones, np.ones(grid.size), stream(seed, "three layers' counters"))
    return CounterScenario(
        "three layers",
        CellMaps(cells, grid, weight),
        Counters.once(active, np.zeros(cells.areas)),
        default_regions(grid, shapely.box(*grid.bounds)),
        TrueDensity(sparse.csr_array(phones[None], dtype=float)),
    )


def three_layer_network(phones: Ints, grid: Grid, seed: int) -> Network:
    """Return three-sector masts on jittered hexagonal lattices, for `phones` (rows, columns)."""
    random, antennas = stream(seed, "three layers"), list[Antenna]()
    west, south, east, north = grid.bounds
    for spacing, least_per_km2 in LAYERS:
        x, y = np.meshgrid(np.arange(west, east + spacing / 2, spacing), np.arange(south, north, spacing * 0.75**0.5))
        x[1::2] += spacing / 2
        x, y = (values.ravel() + spacing * random.uniform(-_JITTER, _JITTER, x.size) for values in (x, y))
        per_km2 = ndimage.gaussian_filter(phones * 1e6 / (grid.dx * grid.dy), spacing / 3 / grid.dx)
        is_built = per_km2.ravel()[grid.tile_of(x, y)] >= least_per_km2
        # Dominance falls to one half at 0.6 spacings, so that neighbours overlap.
        power = 10 ** ((_MIDPOINT_DBM - 30) / 10) * (0.6 * spacing) ** _PATH_LOSS_EXPONENT
        for mast_x, mast_y in zip(x[is_built], y[is_built], strict=True):
            for azimuth in range(random.integers(120), 360, 120):
                antennas.append(
                    Antenna(
                        id=str(len(antennas) + 1),
                        operator=_OPERATOR,
                        x=mast_x,
                        y=mast_y,
                        height=30,
                        power=power,
                        path_loss_exponent=_PATH_LOSS_EXPONENT,
                        min_dominance=_LEAST_DOMINANCE,
                        midpoint=_MIDPOINT_DBM,
                        steepness=_STEEPNESS,
                        directional=True,
                        azimuth=azimuth,
                        beam_vertical=60,
                    )
                )
    handover = Handover(measure="dominance", threshold=_LEAST_DOMINANCE)
    return Network(operators=(_OPERATOR,), antennas=tuple(antennas), handover=handover)
