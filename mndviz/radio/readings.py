"""What the log says of a phone at one instant, with equal sayings numbered alike."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mndviz.runtime.arrays import Bools, Ints
from mndviz.runtime.spill import joined_columns
from mndviz.scenario.events import NO_TIMING_ADVANCE, EventCode, Events

_RINGS_PER_CELL = 2**13  # packs a cell and a ring into one number
_Packed = tuple[int, tuple[int, ...], tuple[int, ...]]  # an `Observation` of such numbers


class Reading(NamedTuple):
    """A cell, and the ring around it or `NO_TIMING_ADVANCE`."""

    cell: int
    ring: int


class Observation(NamedTuple):
    """The `main` reading, and those of the cells that `refused` the phone or from which it `detached`."""

    main: Reading
    refused: tuple[Reading, ...] = ()
    detached: tuple[Reading, ...] = ()


@dataclass(frozen=True, eq=False)
class Observations:
    """The `events` that locate a phone; each one's `symbol` indexes `distinct`.

    They are the serving events, and one refusal for each instant at which a phone was only refused.
    """

    events: Events
    symbol: Ints
    distinct: tuple[Observation, ...]


def observe(events: Events, use_timing_advance: bool, use_side_events: bool) -> Observations:
    """Group the events by phone and instant. A detachment counts only beside another event, and for its ring."""
    numbers: dict[_Packed, int] = {}
    parts = (_observed(chunk, use_timing_advance, use_side_events, numbers) for chunk in events.chunks())
    is_main, symbol = joined_columns(parts)
    distinct = (
        Observation(_unpacked(key), tuple(map(_unpacked, refusals)), tuple(map(_unpacked, detachments)))
        for key, refusals, detachments in numbers
    )
    return Observations(events.where(is_main), symbol, tuple(distinct))


def _observed(
    events: Events, use_timing_advance: bool, use_side_events: bool, numbers: dict[_Packed, int]
) -> tuple[Bools, Ints]:
    """Return which events locate a phone, and their symbols. New observations are added to `numbers`."""
    ring = events.timing_advance if use_timing_advance else np.full(len(events), NO_TIMING_ADVANCE)
    packed = events.cell.astype(np.int64) * _RINGS_PER_CELL + ring + 1
    instant = np.cumsum((np.diff(events.device, prepend=-1) != 0) | (np.diff(events.time, prepend=0) != 0))
    is_main = (events.code == EventCode.ATTACHED) | (events.code == EventCode.STILL_ATTACHED)
    is_refusal = (events.code == EventCode.REFUSED) & use_side_events
    is_detachment = (events.code == EventCode.DETACHED) & (ring != NO_TIMING_ADVANCE) & use_side_events
    unserved = np.flatnonzero(is_refusal & ~np.isin(instant, instant[is_main]))
    is_main[unserved[np.diff(instant[unserved], prepend=-1) != 0]] = True

    refused, detached = (_by_instant(instant, packed, chosen) for chosen in (is_refusal, is_detachment))
    main, main_instant = packed[is_main], instant[is_main]
    is_compound = np.isin(main_instant, [*refused, *detached])
    symbol = np.empty(len(main), np.int64)
    plain, index = np.unique(main[~is_compound], return_inverse=True)
    of_plain = [numbers.setdefault((key, (), ()), len(numbers)) for key in plain.tolist()]
    symbol[~is_compound] = np.array(of_plain, np.int64)[index]
    symbol[is_compound] = [
        numbers.setdefault((key, refused.get(at, ()), detached.get(at, ())), len(numbers))
        for key, at in zip(main[is_compound].tolist(), main_instant[is_compound].tolist(), strict=True)
    ]
    return is_main, symbol


def _by_instant(instant: Ints, packed: Ints, chosen: Bools) -> dict[int, tuple[int, ...]]:
    found: dict[int, set[int]] = {}
    for at, key in zip(instant[chosen].tolist(), packed[chosen].tolist(), strict=True):
        found.setdefault(at, set()).add(key)
    return {at: tuple(sorted(keys)) for at, keys in found.items()}


def _unpacked(key: int) -> Reading:
    return Reading(key // _RINGS_PER_CELL, key % _RINGS_PER_CELL - 1)
