"""The target population: the estimate at the first time, carried through the others (ESSnet I.3, 7.4)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mndviz.aggregation.origin_destination import along_chain, along_paths, as_matrix
from mndviz.aggregation.region_paths import RegionPaths
from mndviz.aggregation.summary import Estimates, estimates_of
from mndviz.aggregation.tally import Riders, Tally, count_at_start, in_own_draw, tally
from mndviz.aggregation.weights import Weights
from mndviz.filtering.selection import Selection
from mndviz.inference.start import Start
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.runtime.streams import stream
from mndviz.settings.counts import Flows, IntervalSettings

_GROUPS = 3


@dataclass(frozen=True, eq=False)
class Crowd:
    """The `detected` persons that each device stands for and its undetected `followers`, both (devices, draws).

    `idle` (regions, draws) counts the undetected who follow nobody. They stay where they are, unless the flows
    are chained: then all the undetected leave each region at the same rates as the detected.
    """

    detected: Floats
    followers: Floats
    idle: Ints
    is_chained: bool

    def carried(self, paths: RegionPaths) -> Tally:
        """Move everyone through time. Every draw keeps its total."""
        start = count_at_start(paths, self.detected + self.followers) + self.idle
        if self.is_chained:
            return tally(paths, [in_own_draw(self.detected)], start, count_at_start(paths, self.detected))
        return tally(paths, self.riders(paths), start)

    def riders(self, paths: RegionPaths) -> Iterator[Riders]:
        """Yield the detected, then the followers in groups that take other draws of their device's path.

        Followers move like the device, but not with it. On its very path they would multiply the noise of its
        location, which makes intervals too wide.
        """
        own = in_own_draw(self.detected)
        yield own
        following, draw = _next_with_same_origin(paths.origin, paths.regions), own.draw
        first_of_device = np.arange(len(draw)) - draw
        for group in range(_GROUPS):
            draw = following.take(first_of_device + draw)
            yield Riders(np.floor((self.followers.take(first_of_device + draw) + group) / _GROUPS), draw)


def target_crowd(
    paths: RegionPaths, weights: Weights, start: Start, selection: Selection, flows: Flows, seed: int
) -> Crowd:
    """Let the undetected follow the detected, and keep the selected devices with their followers.

    The register and the rates describe everyone, so `weights` and `start` must too. Where nobody was
    detected, the undetected belong to the target as often as the detected do overall.
    """
    is_selected = selection.is_selected
    if flows == "chained" and is_selected.all():
        return Crowd(weights.persons, np.zeros_like(weights.persons), start.undetected, True)
    generator, is_kept = stream(seed, "followers"), is_selected[:, None]
    followers, unguided = _followers(generator, paths.origin, weights.persons, start.undetected)
    idle = generator.binomial(unguided, np.average(is_selected, weights=weights.mean))
    return Crowd(weights.persons * is_kept, followers * is_kept, idle, flows == "chained")


def population_over_time(paths: RegionPaths, crowd: Crowd, interval: IntervalSettings) -> Estimates:
    """Return the population of each region, and its flows between consecutive times."""
    return estimates_of(crowd.carried(paths), interval, unit=1)


def population_between(paths: RegionPaths, crowd: Crowd, first: int, second: int, interval: IntervalSettings) -> Floats:
    """Return the population by its region at one output time and at another, (regions, regions, 6)."""
    if crowd.is_chained:
        cells = along_chain(crowd.carried(paths), first, second)
    else:
        cells = along_paths(paths, crowd.riders(paths), first, second, crowd.idle)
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


@kernel
def _next_with_same_origin(origin: Ints, regions: int) -> Ints:
    """Link each device's draws that start in the same region into a ring, and return each one's successor."""
    following = np.empty(origin.shape, np.uint16)
    last = np.empty(regions, np.uint16)
    for device in range(len(origin)):
        for draw in range(origin.shape[1]):
            last[origin[device, draw]] = draw
        for draw in range(origin.shape[1]):
            following[device, last[origin[device, draw]]] = draw
            last[origin[device, draw]] = draw
    return following
