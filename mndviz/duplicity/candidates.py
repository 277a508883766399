"""Choosing the pairs worth comparing (ESSnet I.3, 4.4)."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from mndviz.errors import InputError
from mndviz.geolocation.locations import Locations
from mndviz.geolocation.model import LocationModel
from mndviz.radio.emission import Emission
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.streams import stream
from mndviz.runtime.threads import map_chunks
from mndviz.scenario.clock import Clock
from mndviz.scenario.network import Network
from mndviz.scenario.presence import Presence
from mndviz.scenario.sampling import FEW_DEVICES

MOST_PAIRS = 5_000_000
_FEW_NEIGHBOURS = 30  # with no more, only the memory limits the number of devices
_TRACK_POINTS = 8
_SLACK = 0.5  # among many tracks, a search may miss one that is less than this much nearer than the last it keeps
_SAMPLED_TIMES = 10


@dataclass(frozen=True, eq=False)
class Candidates:
    """`pairs` (n, 2) of records, the lower first. A record is paired with itself if devices share it."""

    pairs: Ints


def nearest_tracks(model: LocationModel, locations: Locations, neighbours: int) -> Candidates:
    """Pair each record with those whose tracks lie nearest, so that the work grows linearly."""
    records = len(model.records)
    if neighbours > _FEW_NEIGHBOURS:
        _check_size(records * min(neighbours, records) // 2)
    periods = np.array_split(
        np.stack([locations.x, locations.y], axis=1), min(_TRACK_POINTS, locations.x.shape[1]), axis=2
    )
    tracks = np.hstack([period.mean(axis=2) for period in periods])
    tree, count, slack = KDTree(tracks), min(neighbours + 1, records), _SLACK * (records > FEW_DEVICES)
    # In the tree's own order, one search finds in the processor's cache what the last one read.
    parts = map_chunks(lambda chunk: tree.query(tracks[tree.indices[chunk]], count, slack)[1], records, FEW_DEVICES)
    return _candidates(model, tree.indices.repeat(count), np.concatenate(parts).ravel())


def near_antennas(
    model: LocationModel, emission: Emission, network: Network, clock: Clock, distance: float, share: float
) -> Candidates:
    """Keep the pairs whose serving antennas are within `distance` metres at `share` of the output times.

    At each time a device counts as served by the antenna of its nearest event.
    """
    sites, served = np.array([(antenna.x, antenna.y) for antenna in network.antennas]), []
    for events in emission.events.chunks():
        for own in map(np.arange, events.starts[:-1], events.starts[1:], strict=True):
            if len(own):
                served.append(events.cell[np.rint(np.interp(clock.times, events.time[own], own)).astype(np.int64)])
    is_heard, devices = np.diff(emission.events.starts) > 0, model.records.first_device
    heard = np.flatnonzero(is_heard[devices])
    cells = np.array(served, np.int64).reshape(-1, clock.count)[(np.cumsum(is_heard) - 1)[devices[heard]]]
    first, second = _often_near(sites[cells.T], distance, share)
    return _candidates(model, heard[first], heard[second])


def near_at_sampled_times(
    model: LocationModel, locations: Locations, distance: float, share: float, seed: int
) -> Candidates:
    """Keep the pairs whose centres are within `distance` metres at `share` of a few random times."""
    times = stream(seed, "candidates").permutation(locations.x.shape[1])[:_SAMPLED_TIMES]
    centres = np.stack([locations.x.T[times], locations.y.T[times]], axis=2)
    return _candidates(model, *_often_near(centres, distance, share))


def all_pairs(model: LocationModel) -> Candidates:
    """Keep every pair."""
    _check_size(math.comb(len(model.records), 2))
    first, second = np.triu_indices(len(model.records))
    return _candidates(model, first, second)


def seen_together(candidates: Candidates, model: LocationModel, presence: Presence) -> Candidates:
    """Keep the pairs that were both seen on at least half of the days on which either was.

    One phone that gets a new id each day would otherwise pass for twins, since nothing contradicts that.
    """
    is_seen = np.packbits(presence.is_seen, axis=1)[model.records.first_device]
    first, second = is_seen[candidates.pairs.T]
    both, either = (np.bitwise_count(days).sum(axis=1) for days in (first & second, first | second))
    return Candidates(candidates.pairs[2 * both >= either])


def _often_near(points: Floats, distance: float, share: float) -> tuple[Ints, Ints]:
    """Return the pairs of tracks in `points` (times, tracks, 2) that are near at `share` of the times."""
    shape = (points.shape[1], points.shape[1])
    times_near = csr_array(shape)
    for at_time in points:
        tree = KDTree(at_time)
        _check_size(max(tree.count_neighbors(tree, distance) // 2, times_near.nnz))
        near = tree.query_pairs(distance, output_type="ndarray")
        times_near += csr_array((np.ones(len(near)), tuple(near.T)), shape)
    return (times_near >= share * len(points) - 1e-9).nonzero()


def _candidates(model: LocationModel, first: Ints, second: Ints) -> Candidates:
    """List each pair once, and add each record that several devices share."""
    records = len(model.records)
    codes = (np.minimum(first, second).astype(np.int64) * records + np.maximum(first, second))[first != second]
    shared = np.flatnonzero(model.records.devices > 1)
    return Candidates(np.column_stack(np.divmod(np.union1d(codes, shared * (records + 1)), records)))


def _check_size(pairs: int) -> None:
    if pairs > MOST_PAIRS:
        raise InputError(
            f"The candidate filter would keep about {pairs:,} pairs of devices, and the limit is {MOST_PAIRS:,}. "
            "Choose nearest_tracks with fewer candidates, or a shorter filter distance."
        )
