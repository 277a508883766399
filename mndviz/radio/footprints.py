"""The four models of P(cell | location). A device chooses among its own operator's cells."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree
from scipy.special import log_expit

from mndviz.radio import signal
from mndviz.radio.coverage import Cover, Coverage, coverage
from mndviz.radio.patches import Patch, bounding_window, shifted, subdivided, whole_tiles
from mndviz.runtime.arrays import Floats
from mndviz.scenario.grid import Grid, block_mean
from mndviz.scenario.network import Antenna, Handover, Network
from mndviz.settings.radio import EmissionModel

# Smaller chances count as 0. They would not change a posterior, but they would widen every window.
LEAST_CHANCE = 1e-6
_POINTS_PER_SIDE = {128: 16, 512: 8, 20_000: 4, math.inf: 2}  # for grids of up to so many tiles
_SHARPEST_DB = 1e-9
_DECISIVE = 10.0  # a lead in log weight
_LEAST_SOFT_CHANCE = 0.02

_LOG_WEIGHTS: dict[EmissionModel, Callable[[Antenna, Coverage], Floats]] = {
    "dominance": lambda antenna, signals: log_expit(signal.dominance_logit(antenna, signals.dbm)),
    "strength": lambda antenna, signals: math.log(10) * signals.dbm,
}
_NOWHERE = Patch((slice(0, 0), slice(0, 0)), np.zeros((0, 0)))


@dataclass(frozen=True, eq=False)
class Footprints:
    """For each cell, the chance that it serves a device at `parts` x `parts` points of each tile.

    A patch's window counts tiles, and its values count points.
    """

    grid: Grid
    parts: int
    at_points: tuple[Patch, ...]

    def of(self, cell: int) -> Patch:
        """Return P(cell | tile)."""
        patch = self.at_points[cell]
        return Patch(patch.window, block_mean(patch.values, self.parts)).trimmed()


def points_per_side(grid: Grid) -> int:
    """Return how finely tiles are cut to measure shares of their area.

    Few tiles mean large ones, in which a coarse cut would miss whole cells.
    """
    return next(parts for tiles, parts in _POINTS_PER_SIDE.items() if grid.size <= tiles)


def footprints(
    network: Network,
    grid: Grid,
    model: EmissionModel,
    least_chance: float = LEAST_CHANCE,
    softness: float = 0,
    cover: Cover = coverage,
) -> Footprints:
    """Return every cell's footprint. Over an operator's cells they sum to 1, or to 0 where none can serve.

    Under `best_server`, a cell that is `softness` dB behind another has 1 / e of its chance, and service fades
    as gradually towards the threshold.
    """
    parts = points_per_side(grid) if model in ("voronoi", "best_server") else 1
    patches = [_NOWHERE] * len(network.antennas)
    for operator in network.operators:
        if cells := network.cells_of(operator):
            antennas = [network.antennas[cell] for cell in cells]
            if model == "voronoi":
                shares = _nearest_site(antennas, grid, parts)
            else:
                signals = [cover(antenna, network.handover, grid, parts) for antenna in antennas]
                if model == "best_server":
                    shares = _handover_shares(antennas, network.handover, signals, softness, grid)
                else:
                    log_weights = [
                        Patch(found.window, np.where(found.appeal > -np.inf, _LOG_WEIGHTS[model](a, found), -np.inf))
                        for a, found in zip(antennas, signals, strict=True)
                    ]
                    shares = _normalised(log_weights, parts, np.full(grid.shape, -1e300), 1e-304)
            for cell, share in zip(cells, shares, strict=True):
                values = np.where(share.values >= least_chance, share.values, 0)
                served = whole_tiles(bounding_window(values > 0), parts)
                patches[cell] = Patch(shifted(served, share.window), values[subdivided(served, parts)].copy())
    return Footprints(grid, parts, tuple(patches))


def _handover_shares(
    antennas: list[Antenna], handover: Handover, signals: list[Coverage], softness: float, grid: Grid
) -> list[Patch]:
    """Share each point among the cells and "no service", whose appeal is the threshold.

    As in the ESSnet simulator, cells at full dominance tie, and the first wins a tie.
    """
    by_dominance, parts = handover.measure == "dominance", points_per_side(grid)
    per_db = float(np.median([antenna.steepness for antenna in antennas])) if by_dominance else 1
    full, scale = signal.FULL_DOMINANCE if by_dominance else np.inf, 1 / (per_db * max(softness, _SHARPEST_DB))
    log_weights = []
    for rank, found in enumerate(signals):
        lead = _DECISIVE * (len(signals) - rank)
        bonus = np.where(found.appeal >= full, lead, 0) if softness else lead
        log_weights.append(Patch(found.window, scale * np.minimum(found.appeal, full) + bonus))
    no_service = np.full(grid.subdivided(parts).shape, max(scale * signal.threshold_score(handover), -1e300))
    return _normalised(log_weights, parts, no_service, _LEAST_SOFT_CHANCE)


def _normalised(log_weights: list[Patch], parts: int, no_service: Floats, least: float) -> list[Patch]:
    """Scale weights to sum to 1 at each point with that of `no_service`, without those below `least` of the largest.

    The largest is subtracted first, as 10^dBm underflows.
    """
    largest = no_service.copy()
    points = [subdivided(patch.window, parts) for patch in log_weights]
    for at, patch in zip(points, log_weights, strict=True):
        np.maximum(largest[at], patch.values, out=largest[at])
    weights, total = (
        [],
        np.where(no_service - largest > math.log(least), np.exp(np.maximum(no_service - largest, -700)), 0),
    )
    for at, patch in zip(points, log_weights, strict=True):
        relative = patch.values - largest[at]
        weights.append(np.exp(relative, out=np.zeros_like(relative), where=relative > math.log(least)))
        total[at] += weights[-1]
    return [
        Patch(patch.window, weight / total[at]) for at, patch, weight in zip(points, log_weights, weights, strict=True)
    ]


def _nearest_site(antennas: list[Antenna], grid: Grid, parts: int) -> list[Patch]:
    """Give each point to the nearest site; antennas on one site share it equally (ESSnet I.3, 3.3)."""
    sites, site_of, sharing = np.unique([(a.x, a.y) for a in antennas], axis=0, return_inverse=True, return_counts=True)
    fine = grid.subdivided(parts)
    nearest = KDTree(sites).query(np.column_stack(fine.centres()))[1].reshape(fine.shape)
    extents = ndimage.find_objects(nearest + 1, max_label=len(sites))
    patches = []
    for site in site_of:
        window = whole_tiles(extents[site] or _NOWHERE.window, parts)
        patches.append(Patch(window, (nearest[subdivided(window, parts)] == site) / sharing[site]))
    return patches
