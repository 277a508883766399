"""Turning events into readings, and learning how noisy they are and how devices move. No truth is needed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from mndviz.geolocation.records import Chains
from mndviz.geolocation.track.kalman import Pace, Readings, log_likelihoods
from mndviz.radio.emission import Emission
from mndviz.radio.priors import Prior
from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.runtime.spill import blocks
from mndviz.scenario.network import Network

_ALONE = -1
_SAMPLE_ROWS = 20_000
_MEMORY_S = 30  # about the time in which a vehicle crosses a city cell
_LONG_GAP = 10  # times the usual one
_USUAL_PACE = Pace(5.0, 200.0)


class Fit(NamedTuple):
    """The `pace`, the `scatter` of devices about a reading in metres, and how far readings `lean` to the footprint."""

    pace: Pace
    scatter: float
    lean: float


@dataclass(frozen=True, eq=False)
class Spots:
    """For each symbol: its `cell` and `mast`, and the `centre` and `variance` per axis of prior x likelihood.

    Places are complex, and measured from the grid's corner. Where the footprint `is_trusted`, it comes from an
    azimuth or a timing advance, and not only from the positions of other masts.
    """

    cell: Ints
    mast: Array
    centre: Array
    variance: Floats
    is_trusted: Array

    @property
    def width(self) -> float:
        """The usual standard deviation of a footprint along an axis, in metres."""
        return float(np.sqrt(np.median(self.variance))) if len(self.variance) else 1.0

    def readings(self, chains: Chains, fit: Fit) -> Readings:
        """Return the chains' readings.

        A cell that goes on serving says little that is new, until `_MEMORY_S` has passed.
        """
        time, symbol = chains.events[:, 0].astype(float), chains.events[:, 1]
        mast, lean = self.mast[symbol], np.where(self.is_trusted[symbol], 1, fit.lean)
        place, variance = mast + lean * (self.centre[symbol] - mast), np.maximum(fit.scatter**2, self.variance[symbol])
        is_repeat = np.diff(symbol, prepend=-1) == 0
        is_repeat[chains.starts[chains.starts < len(symbol)]] = False
        weight = np.where(is_repeat, np.minimum(np.diff(time, prepend=0) / _MEMORY_S, 1), 1)
        run = np.cumsum(~is_repeat)
        slack = variance / np.bincount(run)[run]
        return Readings(chains.starts, time, place, variance, weight, slack)


def spots_of(emission: Emission, network: Network, prior: Prior) -> Spots:
    """Reduce each likelihood to its moments."""
    grid, events = emission.grid, emission.events
    east, north = (axis - corner for axis, corner in zip(grid.axes(), (grid.x0, grid.y0), strict=True))
    centre, variance = np.empty(len(emission.likelihoods), complex), np.empty(len(emission.likelihoods))
    for symbol, ((rows, columns), values) in enumerate((patch.window, patch.values) for patch in emission.likelihoods):
        mass = values * (prior.probability[rows, columns] + 1e-30)
        mass, places = mass / mass.sum(), east[columns] + 1j * north[rows, None]
        centre[symbol] = (mass * places).sum()
        variance[symbol] = (mass * np.abs(places - centre[symbol]) ** 2).sum() / 2 + grid.dx * grid.dy / 12
    cell, has_ring = np.zeros(len(centre), np.int64), np.zeros(len(centre), bool)
    for symbols, cells, rings in blocks(emission.symbol, events.cell, events.timing_advance):
        cell[symbols], has_ring[symbols] = cells, rings >= 0
    masts = np.array([complex(antenna.x - grid.x0, antenna.y - grid.y0) for antenna in network.antennas])
    is_sector = np.array([antenna.directional for antenna in network.antennas])
    return Spots(cell, masts[cell], centre, variance, is_sector[cell] | has_ring)


def learn(spots: Spots, chains: Chains) -> Fit:
    """Maximise the likelihood of a bounded sample. Weak priors decide what sparse events leave open.

    The pace is not adapted to each gap here: that looks ahead, and a search would exploit it.
    """
    sample = _sample(chains)
    alone, width = each_alone(sample), spots.width

    def fit_at(point: Floats) -> Fit:
        speed, lasts, scatter = np.exp(point[:3]) * (*_USUAL_PACE, width)
        return Fit(Pace(float(speed), float(lasts)), float(scatter), float(1 - point[3]))

    def cost(point: Floats) -> float:
        fit = fit_at(point)
        return float(point @ point - log_likelihoods(spots.readings(sample, fit), fit.pace, alone, False).sum())

    return fit_at(minimize(cost, np.zeros(4), method="Powell", bounds=[(-4, 3), (-3, 4), (-1, 3), (0, 1)], tol=1e-3).x)


def usual_range(readings: Readings) -> float:
    """Return the squared metres per axis between two readings of a device, half of its record apart.

    It is their upper quartile: many devices stay, and a few cross the country.
    """
    counts = np.diff(readings.starts)
    row, half = np.arange(len(readings.time)), (counts // 2).repeat(counts)
    row = row[row - readings.starts[:-1].repeat(counts) < half]
    squares = np.abs(readings.place[row + half[row]] - readings.place[row]) ** 2 / 2
    return float(np.quantile(squares, 0.75)) if len(row) else 0.0


def each_alone(chains: Chains) -> Ints:
    """Return the pairs (chains, 2) by which a kernel takes each chain without another."""
    return np.column_stack([np.arange(len(chains.starts) - 1), np.full(len(chains.starts) - 1, _ALONE)])


def _sample(chains: Chains) -> Chains:
    """Return evenly spaced records, thinned: the errors of close readings are alike, and would pass for motion.

    A long gap, in which the device may well have stood still, parts a record in two.
    """
    chosen, parts = chains.sample(_SAMPLE_ROWS), []
    for events in np.split(chosen.events, chosen.starts[1:-1]):
        thinned = events[np.unique(events[:, 0] // _MEMORY_S, return_index=True)[1][:_SAMPLE_ROWS]]
        gaps = np.diff(thinned[:, 0])
        parts += np.split(thinned, np.flatnonzero(gaps > _LONG_GAP * np.median(gaps)) + 1) if len(gaps) else [thinned]
    return Chains(np.cumsum([0, *map(len, parts)]), np.concatenate(parts))
