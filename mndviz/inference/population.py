"""The target population: the estimate at the first time, carried through the others (ESSnet I.3, 7.4)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from mndviz.aggregation.batches import Batch, Load, along_batches, start_by_batch, tally_batches, whole_batch
from mndviz.aggregation.origin_destination import along_chain, as_matrix
from mndviz.aggregation.region_paths import RegionPaths
from mndviz.aggregation.summary import Estimates, estimates_of
from mndviz.aggregation.tally import Riders, Tally, count_at_start, in_own_draw
from mndviz.aggregation.weights import Weights
from mndviz.filtering.selection import Selection
from mndviz.inference.absent import undetected_with_absent
from mndviz.inference.start import Start
from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.runtime.streams import stream
from mndviz.settings.counts import Flows, IntervalSettings

_GROUPS = 3


@dataclass(frozen=True, eq=False)
class Party:
    """The `detected` persons that each device of a batch stands for and its `followers`, both (devices, draws).

    `idle` (regions, draws) counts the undetected who follow nobody. They stay where they are, unless the flows
    are chained: then all the undetected leave each region at the same rates as the detected.
    """

    detected: Floats
    followers: Floats
    idle: Ints
    is_chained: bool

    def load(self, paths: RegionPaths) -> Load:
        """Put everyone on the batch's paths."""
        start = count_at_start(paths, self.detected + self.followers) + self.idle
        if self.is_chained:
            return Load([in_own_draw(self.detected)], start, count_at_start(paths, self.detected))
        return Load(self.riders(paths), start, idle=self.idle)

    def riders(self, paths: RegionPaths) -> Iterator[Riders]:
        """Yield the detected, then the followers in groups that take other draws of their device's path.

        Followers move like the device, but not with it. On its very path they would multiply the noise of its
        location, which makes intervals too wide.
        """
        own = in_own_draw(self.detected)
        yield own
        following, draw = _next_with_same_origin(paths.origin, paths.regions), own.draw
        for group in range(_GROUPS):
            persons, draw = _next_group(following, draw, self.followers, group)
            yield Riders(persons, draw)


@dataclass(frozen=True, eq=False)
class Crowd:
    """Everyone, with the `undetected` (batches, regions, draws) shared among the batches of devices.

    The target population is the `members` (devices, samples), who are a `target_share` of the detected.
    A batch's party is drawn when it is needed. Where there is just one batch, that `only` party is kept.
    """

    weights: Weights
    undetected: Ints
    members: Array
    target_share: float
    is_chained: bool
    seed: int
    only: Party | None = None

    def party(self, batch: Batch) -> Party:
        """Return a batch's selected devices and their followers."""
        persons, undetected = batch.share_of(self.weights.persons), self.undetected[batch.number]
        if self.is_chained and self.target_share == 1:
            return Party(persons, np.zeros_like(persons), undetected, True)
        generator = stream(self.seed, f"followers {batch.number}" if batch.number else "followers")
        followers, unguided = _followers(generator, batch.paths.origin, persons, undetected)
        idle = generator.binomial(unguided, self.target_share)
        is_kept = batch.share_of(self.members)
        return Party(persons * is_kept, followers * is_kept, idle, self.is_chained)

    def load(self, batch: Batch) -> Load:
        """Put a batch's party on its paths."""
        return (self.only or self.party(batch)).load(batch.paths)

    def carried(self, paths: RegionPaths) -> Tally:
        """Move everyone through time. Every draw keeps its total."""
        return tally_batches(paths, self.load, "Counting the population")


def target_crowd(
    paths: RegionPaths, weights: Weights, start: Start, selection: Selection, flows: Flows, seed: int
) -> Crowd:
    """Let the undetected follow the detected, and keep the selected devices with their followers.

    The register and the rates describe everyone, so `weights` and `start` must too. Where nobody was
    detected, the undetected belong to the target as often as the detected do overall.
    """
    undetected = undetected_with_absent(start, paths, weights)
    members = selection.members(weights.persons.shape[1])
    target_share = float(np.average(selection.chance, weights=weights.mean))
    crowd = Crowd(weights, undetected[None], members, target_share, flows == "chained", seed)
    if paths.sharing is None:
        return replace(crowd, only=crowd.party(whole_batch(paths)))
    # Sums of a Dirichlet's parts are Dirichlet too, so sharing among batches first leaves the law of `_followers` as
    # it is. Those with nobody to follow go to the last batch.
    generator = stream(seed, "batches")
    share = generator.standard_gamma(np.stack(list(start_by_batch(paths, weights.persons)), axis=2))
    share /= np.maximum(share.sum(axis=2, keepdims=True), 1e-300)
    return replace(crowd, undetected=np.moveaxis(generator.multinomial(undetected, share), 2, 0).astype(np.int32))


def population_over_time(paths: RegionPaths, crowd: Crowd, interval: IntervalSettings) -> Estimates:
    """Return the population of each region, and its flows between consecutive times."""
    return estimates_of(crowd.carried(paths), interval, unit=1)


def population_between(paths: RegionPaths, crowd: Crowd, first: int, second: int, interval: IntervalSettings) -> Floats:
    """Return the population by its region at one output time and at another, (regions, regions, 6)."""
    if crowd.is_chained:
        cells = along_chain(crowd.carried(paths), first, second)
    else:
        cells = along_batches(paths, crowd.load, first, second)
    return as_matrix(*cells, paths.regions, interval, unit=1)[: paths.on_map, : paths.on_map]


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
def _next_group(following: Ints, earlier: Ints, followers: Floats, group: int) -> tuple[Floats, Ints]:
    """Move each path on to the next draw of its ring. Return that draw's followers in this group, and the draw."""
    persons, later = np.empty(len(earlier), np.float32), np.empty_like(earlier)
    draws = following.shape[1]
    for device in range(len(following)):
        for path in range(device * draws, (device + 1) * draws):
            later[path] = following[device, earlier[path]]
            persons[path] = (int(followers[device, later[path]]) + group) // _GROUPS
    return persons, later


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
