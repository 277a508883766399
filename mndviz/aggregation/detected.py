"""The number of individuals that the network detects."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from mndviz.aggregation.batches import Batch, Load, along_batches, tally_batches
from mndviz.aggregation.origin_destination import as_matrix
from mndviz.aggregation.region_paths import RegionPaths, check_times
from mndviz.aggregation.summary import Estimates, estimates_of
from mndviz.aggregation.tally import count_at_start, in_own_draw
from mndviz.aggregation.weights import Weights
from mndviz.geolocation.locations import by_record, map_marginals, summed_at
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.presence import Presence
from mndviz.settings.counts import IntervalSettings


@dataclass(frozen=True, eq=False)
class TileCounts:
    """The `mean` and `sd` of the detected individuals in each tile, each (times, rows, columns)."""

    mean: Floats
    sd: Floats


def detected_individuals(paths: RegionPaths, weights: Weights, interval: IntervalSettings) -> Estimates:
    """Return the detected individuals in each region, and their flows between consecutive times."""
    found = tally_batches(paths, partial(_load, weights.persons), "Counting the detected")
    return estimates_of(found, interval, weights.unit)


def detected_between(
    paths: RegionPaths, weights: Weights, first: int, second: int, interval: IntervalSettings
) -> Floats:
    """Return the detected individuals by their region at one output time and at another, (regions, regions, 6)."""
    cells = along_batches(paths, partial(_load, weights.persons), first, second)
    return as_matrix(*cells, paths.regions, interval, weights.unit)[: paths.on_map, : paths.on_map]


def _load(weights: Floats, batch: Batch) -> Load:
    persons = batch.share_of(weights)
    return Load([in_own_draw(persons)], count_at_start(batch.paths, persons))


def detected_by_tile(
    model: LocationModel, weights: Weights, times: tuple[int, ...], presence: Presence | None = None
) -> TileCounts:
    """Return the moments of each tile's count at some output times, without draws (ESSnet I.3, 6.2).

    With w a device's weight and γ its chance of being in the tile, the variance is the sum over devices of
    E[w²] γ (1 - γ) + V[w] γ². Doubt that they share, with the sd s, adds (Σ s γ)² - Σ (s γ)².
    """
    check_times(len(model.records.outputs), *times)
    chosen = np.array(times)
    mean, mean_square, variance = (
        by_record(model, moment, chosen, presence) for moment in (weights.mean, weights.mean_square, weights.variance)
    )
    rest = variance - mean_square
    shared = []
    if weights.shared_sd is not None:
        shared = [by_record(model, weights.shared_sd, chosen, presence)]
        rest -= by_record(model, weights.shared_sd**2, chosen, presence)

    def moments(records: Ints, posterior: csr_array) -> list[csr_array]:
        def total(of_record: Floats, power: int) -> csr_array:
            return summed_at(chosen, of_record[records], posterior.power(power))

        return [total(mean, 1), total(mean_square, 1) + total(rest, 2), *(total(sd, 1) for sd in shared)]

    expected, spread, *together = (
        sum(parts[1:], parts[0]).toarray().reshape(len(times), *model.grid.shape)
        for parts in zip(*map_marginals(model, moments), strict=True)
    )
    return TileCounts(expected, np.sqrt(np.maximum(spread + sum(sd**2 for sd in together), 0)))
