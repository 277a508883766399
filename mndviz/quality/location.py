"""How well devices were located."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mndviz.geolocation.locations import Locations, map_marginals
from mndviz.geolocation.model import LocationModel
from mndviz.quality.known import Known
from mndviz.runtime.arrays import Floats, Ints, unsigned
from mndviz.runtime.kernels import kernel

_LEVELS = np.round(np.arange(0.05, 1, 0.05), 2)


@dataclass(frozen=True, eq=False)
class Reliability:
    """The `actual` share of true positions in the smallest regions that hold the `nominal` probabilities.

    Regions are whole tiles and hold more than is asked, so a perfect model lies above the diagonal. `adjusted`
    counts a region's last tile only if at least half of its probability is needed, which removes most of that.
    """

    nominal: Floats
    actual: Floats
    adjusted: Floats


@dataclass(frozen=True, eq=False)
class LocationQuality:
    """Each is (devices, times).

    `error` is the distance in metres from the posterior's centre to the true position. `at_truth` is the
    true tile's probability, and `above_truth` that of all more probable tiles, equal ones in order of id.
    """

    error: Floats
    at_truth: Floats
    above_truth: Floats

    def scores(self) -> dict[str, float]:
        """Return the errors, how often the smallest 90% region holds the truth, and the mean log probability."""
        return {
            "error_mean_m": float(self.error.mean()),
            "error_median_m": float(np.median(self.error)),
            "region90_coverage": float((self.above_truth < 0.9).mean()),
            "log_score": float(np.log(self.at_truth + 1e-6).mean()),
        }

    def reliability(self, levels: Floats = _LEVELS) -> Reliability:
        """Return how often the truth lies in the smallest region of each nominal level."""
        order = np.sort(self.above_truth, axis=None)
        halfway = np.sort(self.above_truth + self.at_truth / 2, axis=None)
        return Reliability(
            levels, np.searchsorted(order, levels) / len(order), np.searchsorted(halfway, levels) / len(order)
        )


def location_quality(model: LocationModel, locations: Locations, known: Known) -> LocationQuality:
    """Compare every device's posterior with its true position."""
    record, true_tile = model.records.of_device, model.grid.tile_of(known.x, known.y)
    at_truth, above_truth = np.empty((2, *true_tile.shape))

    def rank(records: Ints, posterior: csr_array) -> None:
        devices = np.flatnonzero((record >= records[0]) & (record <= records[-1]))
        rows = (posterior.indptr.astype(np.int64), posterior.indices.astype(np.int32, copy=False), posterior.data)
        _rank_truth(*rows, devices, record[devices] - records[0], true_tile, at_truth, above_truth)

    map_marginals(model, rank)
    return LocationQuality(
        np.hypot(locations.x[record] - known.x, locations.y[record] - known.y), at_truth, above_truth
    )


@kernel
def _rank_truth(
    ends: Ints,
    tiles: Ints,
    probabilities: Floats,
    devices: Ints,
    blocks: Ints,
    true_tile: Ints,
    at_truth: Floats,
    above: Floats,
) -> None:
    times = true_tile.shape[1]
    for index, device in enumerate(devices):
        for time in range(times):
            row, truth = blocks[index] * times + time, true_tile[device, time]
            entries = range(unsigned(ends[row]), unsigned(ends[row + 1]))
            own = more = 0.0
            for entry in entries:
                own += probabilities[entry] * (tiles[entry] == truth)
            for entry in entries:
                probability = probabilities[entry]
                more += probability * ((probability > own) | ((probability == own) & (tiles[entry] < truth)))
            at_truth[device, time], above[device, time] = own, more
