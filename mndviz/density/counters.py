"""From events to counters of cells and location areas (JRC 2015, 2.3 and section 3.3)."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.runtime.spill import blocks
from mndviz.runtime.streams import stream
from mndviz.runtime.threads import map_chunks
from mndviz.scenario.clock import Clock
from mndviz.scenario.counters import Cells, Counters
from mndviz.scenario.events import EventCode, Events
from mndviz.scenario.presence import Presence
from mndviz.settings.density import Scheme

NOT_SEEN = -1
_WINDOW_STEPS = 3
_LOOKUPS_PER_CHUNK = 500_000


@dataclass(frozen=True)
class Observation:
    """What an operator records. The window reaches `before` and `after` seconds; None is three steps."""

    scheme: Scheme
    before: float | None = None
    after: float | None = None
    call_share: float = 1
    seed: int = 0


def count_events(
    events: Events, cells: Cells, clock: Clock, observation: Observation, presence: Presence | None = None
) -> Counters:
    """Return the counters at every output time.

    The register holds a phone in the area of its last event, or of its first until then. With `presence`, a phone
    is in no counter on the days on which it is not seen.
    """
    is_signalling = any((code == EventCode.DETACHED).any() for (code,) in blocks(events.code))
    share, generator = observation.call_share if is_signalling else 1, stream(observation.seed, "call records")
    in_cell, in_area = sparse.csr_array((clock.count, len(cells))), np.zeros((clock.count, cells.areas))
    for (devices, _), chunk in zip(events.spans(), events.chunks(), strict=True):
        log, own = chunk.serving(), presence and replace(presence, is_seen=presence.is_seen[devices])
        by_cell, by_area = _count_chunk(log, generator.random(len(log)) < share, cells, clock, observation, own)
        in_cell, in_area = in_cell + by_cell, in_area + by_area
    return under_scheme(Counters(clock.times, in_cell, in_area), cells, observation.scheme)


def _count_chunk(
    log: Events, gives_cell: Bools, cells: Cells, clock: Clock, observation: Observation, presence: Presence | None
) -> tuple[sparse.csr_array, Floats]:
    scheme = observation.scheme
    before, after = (_WINDOW_STEPS * clock.step if s is None else s for s in (observation.before, observation.after))
    if scheme == "augmented":
        gives_cell[1:] |= (np.diff(cells.area[log.cell]) != 0) & (np.diff(log.device) == 0)
    sightings = log.where(gives_cell & (scheme != "register"))
    devices = np.flatnonzero(np.bincount(log.device))

    def count(instants: Ints) -> tuple[sparse.csr_array, Floats]:
        times = clock.times[instants]
        cell = proxy_cells(sightings, devices, times, before, after)
        earlier, later = _neighbours(log, devices, times)
        area = cells.area[log.cell[np.where(earlier == NOT_SEEN, later, earlier)]]
        is_listed = cell == NOT_SEEN if scheme == "augmented" else np.full(area.shape, scheme != "call_records")
        is_there = presence.at(devices, instants) if presence else True
        by_cell = _tally(cell, (cell != NOT_SEEN) & is_there, len(cells))
        return by_cell, _tally(area, is_listed & is_there, cells.areas).toarray()

    parts = map_chunks(count, clock.count, max(_LOOKUPS_PER_CHUNK // max(len(devices), 1), 1))
    in_cell, in_area = zip(*parts, strict=True)
    return sparse.vstack(in_cell), np.vstack(in_area)


def under_scheme(counters: Counters, cells: Cells, scheme: Scheme) -> Counters:
    """Return what a scheme keeps of given counters. Only `joint` takes an area's to include its cells'."""
    in_cell, in_area = counters.in_cell, counters.in_area
    if scheme == "call_records":
        in_area = np.zeros_like(in_area)
    elif scheme == "register":
        in_cell, in_area = sparse.csr_array(in_cell.shape), in_area + counters.seen_by_area(cells)
    elif scheme == "joint":
        # A phone may have called from another area than the one that it is in now.
        in_area = np.maximum(in_area - counters.seen_by_area(cells), 0)
    return Counters(counters.times, in_cell, in_area)


def proxy_cells(events: Events, devices: Ints, times: Ints, before: float, after: float) -> Ints:
    """Return the cell of the nearest event in the window (2.3), as (devices, times). A tie goes to the earlier."""
    earlier, later = _neighbours(events, devices, times)
    time, cell = np.append(events.time, np.nan), np.append(events.cell, NOT_SEEN)  # NOT_SEEN indexes the last
    since, until = times - time[earlier], time[later] - times
    later_wins = (until <= after) & ~(since <= np.minimum(until, before))
    return cell[np.where(later_wins, later, np.where(since <= before, earlier, NOT_SEEN))]


def _neighbours(events: Events, devices: Ints, times: Ints) -> tuple[Ints, Ints]:
    """Return the rows of the last event up to each time and of the first after it, each (devices, times)."""
    passed = np.bincount(
        np.searchsorted(devices, events.device) * (len(times) + 1) + np.searchsorted(times, events.time),
        minlength=len(devices) * (len(times) + 1),
    )
    later = passed.cumsum().reshape(len(devices), len(times) + 1)
    end = later[:, -1:]
    later, first = later[:, :-1], np.vstack([[0], end])[:-1]
    return np.where(later > first, later - 1, NOT_SEEN), np.where(later < end, later, NOT_SEEN)


def _tally(place: Ints, counts: Bools, places: int) -> sparse.csr_array:
    """Turn each device's place, (devices, times), into devices per place, (times, places)."""
    time = np.nonzero(counts)[1]
    return sparse.csr_array((np.ones(len(time)), (time, place[counts])), shape=(place.shape[1], places))
