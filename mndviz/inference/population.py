"""The target population: the estimate at the first time, carried through the others (ESSnet I.3, 7.4)."""

from dataclasses import dataclass

import numpy as np

from mndviz.aggregation.origin_destination import along_chain, along_paths, as_matrix
from mndviz.aggregation.region_paths import RegionPaths
from mndviz.aggregation.summary import Estimates, estimates_of
from mndviz.aggregation.tally import Tally, count_at_start, tally
from mndviz.aggregation.weights import Weights
from mndviz.filtering.selection import Selection
from mndviz.inference.start import Start
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.streams import stream
from mndviz.settings.counts import Flows, IntervalSettings


@dataclass(frozen=True, eq=False)
class Crowd:
    """The persons `on_paths` (devices, draws), and all those in each region `at_start` (regions, draws).

    Those on no path stay where they are, unless the flows are chained.
    """

    on_paths: Floats
    at_start: Floats
    is_chained: bool

    def carried(self, paths: RegionPaths) -> Tally:
        """Move everyone through time. Every draw keeps its total."""
        return tally(paths, self.on_paths, self.at_start, self.is_chained)


def target_crowd(
    paths: RegionPaths, weights: Weights, start: Start, selection: Selection, flows: Flows, seed: int
) -> Crowd:
    """Let the undetected follow the detected, and keep the selected devices with their followers.

    The register and the rates describe everyone, so `weights` and `start` must too. Where nobody was
    detected, the undetected belong to the target as often as the detected do overall.
    """
    is_selected = selection.is_selected
    if flows == "chained" and is_selected.all():
        return Crowd(weights.persons, start.detected + start.undetected, True)
    generator, is_kept = stream(seed, "followers"), is_selected[:, None]
    followers, unguided = _followers(generator, paths.origin, weights.persons, start.undetected)
    on_paths = (weights.persons + followers) * is_kept
    share = np.average(is_selected, weights=weights.mean)
    at_start = count_at_start(paths, on_paths) + generator.binomial(unguided, share)
    return Crowd(weights.persons * is_kept if flows == "chained" else on_paths, at_start, flows == "chained")


def population_over_time(paths: RegionPaths, crowd: Crowd, interval: IntervalSettings) -> Estimates:
    """Return the population of each region, and its flows between consecutive times."""
    return estimates_of(crowd.carried(paths), interval, unit=1)


def population_between(paths: RegionPaths, crowd: Crowd, first: int, second: int, interval: IntervalSettings) -> Floats:
    """Return the population by its region at one output time and at another, (regions, regions, 6)."""
    if crowd.is_chained:
        cells = along_chain(crowd.carried(paths), first, second)
    else:
        cells = along_paths(paths, crowd.on_paths, first, second, crowd.at_start)
    return as_matrix(*cells, paths.regions, interval, unit=1)


def _followers(generator: np.random.Generator, origin: Ints, weights: Floats, undetected: Ints) -> tuple[Floats, Ints]:
    """Share each region's undetected among the paths that start there: Multinomial(Dirichlet(weights)).

    The Dirichlet carries the uncertainty of judging everyone's movement from a sample. Those who have
    nobody to follow are returned too.
    """
    draws = origin.shape[1]
    slot = origin.astype(np.int64) * draws + np.arange(draws)
    share = generator.standard_gamma(weights, dtype=np.float32)
    share_left = np.bincount(slot.ravel(), share.ravel(), undetected.size)
    left, followers = undetected.ravel().copy(), np.empty_like(weights)
    for device, at in enumerate(slot):
        taken = generator.binomial(left[at], share[device] / np.maximum(share_left[at], share[device] + 1e-30))
        followers[device] = taken
        left[at] -= taken
        share_left[at] -= share[device]
    return followers, left.reshape(undetected.shape)
