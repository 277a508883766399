"""The law of the sequence of sectors that serve a device, by which twins are told from neighbours.

Two neighbours at rest flip between the same few cells. The Kalman filter takes each flip for a move, which the other
device then seems to confirm, so its evidence for one owner grows without bound. Here a device's next sector is
drawn from a mixture that knows its history: the same sector; one of all its earlier ones; one of its latest ones; a
neighbour, at one of three scales; or any. Both phones of one owner give a single such sequence.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from mndviz.geolocation.records import Chains
from mndviz.geolocation.track.fitting import Spots, each_alone
from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.scenario.network import Network

_PARTS = 7
_SCALES = np.array([1.5, 5, 16])  # in widths of a footprint
_NEIGHBOURS, _APART_M = 100, 1e9
_FADING = 0.75 ** np.arange(100)  # the weight of a sector among the latest, so many events on
# The mixture has its own weights for each class of the gap, of the events so far, and of those since a change.
_GAP_CLASSES, _COUNT_CLASSES = 10, 6
_CLASS_OF_GAP = np.searchsorted(3 ** np.arange(1, _GAP_CLASSES), np.arange(1, 3**9 + 1), side="right").astype(np.int8)
_CLASS_OF_COUNT = np.searchsorted([3, 8, 20, 55, 150], np.arange(151), side="right")
_CLASS_OF_RUN = np.searchsorted([2, 4, 8, 16, 33], np.arange(34), side="right")
_SAMPLE_ROWS, _ROUNDS, _PRIOR_EVENTS, _RARE = 100_000, 20, 3, 0.01


class Sectors(NamedTuple):
    """The sector `of_symbol`. Cells of one operator on one spot and with one azimuth are one, whatever their band.

    Each sector has an `operator`, a complex `place` and a `share` of its operator's events. Its neighbours lie
    within a `squared_reach`, and `nearby` (sectors, scales) adds up their shares x (1 + d² / `squared_scale`)^-2.
    """

    of_symbol: Ints
    operator: Ints
    place: Array
    share: Floats
    squared_reach: Floats
    squared_scale: Floats
    nearby: Floats


class SequenceLaw(NamedTuple):
    """The `sectors`, and the `weights` of the mixture, (gap classes, count classes, run classes, parts)."""

    sectors: Sectors
    weights: Floats

    def log_likelihoods(self, chains: Chains, pairs: Ints) -> Floats:
        """Return log P(sectors | times) of the merger of each of `pairs` (n, 2) of chains; -1 is none."""
        return _log_likelihoods(*chains, pairs, self.sectors, self.weights, np.zeros_like(self.weights))


def sectors_of(spots: Spots, events: Ints, network: Network) -> Sectors:
    """Group the symbols, each of which has so many `events`."""
    cells = [
        (network.operators.index(a.operator), a.x, a.y, a.azimuth if a.directional else -1) for a in network.antennas
    ]
    kinds, of_symbol = np.unique(np.array(cells)[spots.cell], axis=0, return_inverse=True)
    operator, count = kinds[:, 0].astype(np.int64), np.bincount(of_symbol, events, len(kinds))
    x, y = (
        np.bincount(of_symbol, events * axis, len(kinds)) / count for axis in (spots.centre.real, spots.centre.imag)
    )
    x, share, squared_scale = (
        x + _APART_M * operator,
        count / np.bincount(operator, count)[operator],
        (spots.width * _SCALES) ** 2,
    )
    tree, reach, nearby = KDTree(np.column_stack([x, y])), np.empty(len(x)), np.empty((len(x), len(_SCALES)))
    for own in np.array_split(np.arange(len(x)), len(x) // 1000 + 1) if len(x) else ():
        metres, other = tree.query(tree.data[own], np.arange(min(_NEIGHBOURS, len(x))) + 1)
        reach[own] = metres[:, -1] + 1e-3
        pull = (share[other] * (other != own[:, None]))[..., None] / (1 + metres[..., None] ** 2 / squared_scale) ** 2
        nearby[own] = pull.sum(axis=1) + 1e-300
    return Sectors(of_symbol, operator, x + 1j * y, share, reach**2, squared_scale, nearby)


def learn_sequences(sectors: Sectors, chains: Chains) -> SequenceLaw:
    """Fit the weights to single devices by expectation-maximisation, on a bounded sample."""
    sample, weights = chains.sample(_SAMPLE_ROWS), np.full((_GAP_CLASSES, *[_COUNT_CLASSES] * 2, _PARTS), 1 / _PARTS)
    for _ in range(_ROUNDS):
        used = np.zeros_like(weights)
        _log_likelihoods(*sample, each_alone(sample), sectors, weights, used)
        overall = used.sum(axis=(0, 1, 2)) + 1
        weights = used + _PRIOR_EVENTS * overall / overall.sum()
        weights /= weights.sum(axis=3, keepdims=True)
    # A merger has shorter gaps than single devices show.
    shortest = np.searchsorted(used.sum(axis=(1, 2, 3)).cumsum(), _RARE * used.sum())
    weights[:shortest] = weights[shortest]
    return SequenceLaw(sectors, weights)


@kernel
def _log_likelihoods(
    starts: Ints, events: Ints, pairs: Ints, sectors: Sectors, weights: Floats, used: Floats
) -> Floats:
    """Each part's chance of having given an event of a lone chain is added to `used`."""
    of_symbol, _, place, share, squared_reach, squared_scale, nearby = sectors
    found, part = np.zeros(len(pairs)), np.zeros(_PARTS)
    # By sector: the pair that last met it, at which event, how often, and its weight among the latest then.
    met, latest = np.full((len(share), 3), -1), np.zeros(len(share))
    for index in range(len(pairs)):
        one, other = pairs[index, 0], pairs[index, 1]
        a, a_end, b, b_end = starts[one], starts[one + 1], starts[max(other, 0)], starts[other + 1]
        count, run, last, before, all_latest = 0, 0, 0, 0, 0.0
        while a < a_end or b < b_end:
            if b >= b_end or (a < a_end and events[a, 0] <= events[b, 0]):
                row, a = a, a + 1
            else:
                row, b = b, b + 1
            sector = of_symbol[events[row, 1]]
            if met[sector, 0] != index:
                met[sector, 0], met[sector, 1], met[sector, 2], latest[sector] = index, -1, 0, 0.0
            recent, chance = latest[sector] * _FADING[min(count - 1 - met[sector, 1], len(_FADING) - 1)], share[sector]
            if count:
                part[0], part[1], part[2], part[3] = sector == last, met[sector, 2] / count, recent / all_latest, chance
                way = place[sector] - place[last]
                squared = way.real**2 + way.imag**2
                is_near = sector != last and squared <= squared_reach[last]
                for k in range(len(squared_scale)):
                    part[4 + k] = chance / ((1 + squared / squared_scale[k]) ** 2 * nearby[last, k]) if is_near else 0.0
                gap = _CLASS_OF_GAP[min(events[row, 0] - before, len(_CLASS_OF_GAP) - 1)]
                age = _CLASS_OF_COUNT[min(count, len(_CLASS_OF_COUNT) - 1)]
                rest, chance = _CLASS_OF_RUN[min(run, len(_CLASS_OF_RUN) - 1)], 0.0
                for k in range(_PARTS):
                    part[k] *= weights[gap, age, rest, k]
                    chance += part[k]
                for k in range(_PARTS if other < 0 else 0):
                    used[gap, age, rest, k] += part[k] / chance
                run = run + 1 if sector == last else 0
            found[index] += math.log(chance)
            met[sector, 1], met[sector, 2] = count, met[sector, 2] + 1
            latest[sector], all_latest = recent * _FADING[1] + 1, all_latest * _FADING[1] + 1
            count, last, before = count + 1, sector, events[row, 0]
    return found
