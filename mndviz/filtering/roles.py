"""Residents, commuters and visitors."""

import math
from dataclasses import dataclass

import numpy as np

from mndviz.filtering.places import Places, wall_seconds
from mndviz.radio.emission import Emission
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.scenario.clock import DAY, HOUR, Clock
from mndviz.scenario.events import Events


@dataclass(frozen=True, eq=False)
class Roles:
    """Each is (devices,). Commuters are residents too, and a device that no event locates has no role.

    `days_seen` counts the days with an event, and `hours_seen` runs from the first event to the last.
    """

    is_resident: Bools
    is_commuter: Bools
    is_visitor: Bools
    days_seen: Ints
    hours_seen: Floats


def assign_roles(
    emission: Emission,
    clock: Clock,
    places: Places,
    resident_share: float,
    longest_visit: float,
    work_share: float,
    same_place: float,
) -> Roles:
    """Apply the rules that the settings of the same names describe.

    Presence is read from the events, as the posteriors keep a device on the map after it has left.
    """
    days = math.ceil(wall_seconds(clock) / DAY)
    seen = (_seen(events, clock, days) for events in emission.events.chunks())
    days_seen, hours_seen = map(np.concatenate, zip(*seen, strict=True))
    is_resident = (days_seen >= resident_share * days) & (hours_seen > longest_visit)
    is_commuter = is_resident & (places.overlap < same_place) & (places.work.share >= work_share)
    return Roles(is_resident, is_commuter, (days_seen > 0) & ~is_resident, days_seen, hours_seen)


def _seen(events: Events, clock: Clock, days: int) -> tuple[Ints, Floats]:
    since_start = clock.on_the_wall(events.time) - clock.on_the_wall(clock.times[:1])
    devices, day = len(events.device_ids), np.clip(since_start // DAY, 0, days - 1)
    is_first = np.diff(events.device, prepend=-1) != 0
    days_seen = np.bincount(events.device[is_first | (np.diff(day, prepend=-1) != 0)], minlength=devices)
    return days_seen, np.bincount(events.device, np.diff(events.time, prepend=0) * ~is_first, devices) / HOUR
