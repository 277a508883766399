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
from mndviz.inference.followers import draw_staying, on_other_draws, share_out
from mndviz.inference.start import Start
from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.runtime.streams import stream
from mndviz.settings.counts import Flows, IntervalSettings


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
        """Yield the detected, then their followers."""
        own = in_own_draw(self.detected)
        yield own
        yield from on_other_draws(paths, self.followers, own.draw)


@dataclass(frozen=True, eq=False)
class Crowd:
    """Everyone, with the `undetected` (batches, regions, draws) shared among the batches of devices.

    The target population is the `members` (devices, samples), who are a `target_share` (draws,) of the detected.
    Those `staying` (regions, draws) follow nobody, and go with the first batch.
    A batch's party is drawn when it is needed. Where there is just one batch, that `only` party is kept.
    """

    weights: Weights
    undetected: Ints
    staying: Ints
    members: Array
    target_share: Floats
    is_chained: bool
    seed: int
    only: Party | None = None

    def party(self, batch: Batch) -> Party:
        """Return a batch's selected devices and their followers."""
        persons, undetected = batch.share_of(self.weights.persons), self.undetected[batch.number]
        if self.is_chained and self.target_share.min() == 1:
            return Party(persons, np.zeros_like(persons), undetected, True)
        generator = stream(self.seed, f"followers {batch.number}" if batch.number else "followers")
        followers, unguided = share_out(generator, batch.paths.origin, persons, undetected)
        idle = generator.binomial(unguided + (0 if batch.number else self.staying), self.target_share)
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
    by_batch = np.stack(list(start_by_batch(paths, weights.persons)), axis=2)
    present, absent = np.split(by_batch.sum(axis=2), [paths.on_map])
    staying = np.zeros(by_batch.shape[:2], np.int64)
    if flows == "direct":
        staying[: paths.on_map] = draw_staying(stream(seed, "staying"), present, start.undetected)
    following = replace(start, undetected=start.undetected - staying[: paths.on_map])
    undetected = undetected_with_absent(following, absent)
    members = selection.members(weights.persons.shape[1])
    target_share = np.resize(_share_of_members(selection, members, weights), paths.draws)
    crowd = Crowd(weights, undetected[None], staying, members, target_share, flows == "chained", seed)
    if paths.sharing is None:
        return replace(crowd, only=crowd.party(whole_batch(paths)))
    # Sums of a Dirichlet's parts are Dirichlet too, so sharing among batches first leaves the law of `share_out` as
    # it is. Those with nobody to follow go to the last batch.
    generator = stream(seed, "batches")
    share = generator.standard_gamma(by_batch)
    share /= np.maximum(share.sum(axis=2, keepdims=True), 1e-300)
    return replace(crowd, undetected=np.moveaxis(generator.multinomial(undetected, share), 2, 0).astype(np.int32))


def _share_of_members(selection: Selection, members: Array, weights: Weights) -> Floats:
    """Return the members' share of the detected in each sample, or once if it is the same in all."""
    distinct = members[:, :1] if selection.probability is None else members
    return np.array([weights.mean[belongs].sum() for belongs in distinct.T]) / weights.mean.sum()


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
