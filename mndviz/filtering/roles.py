"""Residents, commuters and visitors."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from mndviz.filtering.places import Places, wall_seconds
from mndviz.radio.emission import Emission
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.scenario.clock import DAY, HOUR, Clock
from mndviz.scenario.events import Events

_MOST_WORKPLACES = 2000


@dataclass(frozen=True, eq=False)
class Roles:
    """Each is (devices,). Commuters are residents too, and a device that no event locates has no role.

    `days_seen` counts the days with an event, and `hours_seen` runs from the first event to the last.
    `commuter_chance` is 1 for commuters, and above 0 for residents who may work too near home for it to show.
    """

    is_resident: Bools
    is_commuter: Bools
    is_visitor: Bools
    days_seen: Ints
    hours_seen: Floats
    commuter_chance: Floats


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
    is_settled = is_resident & (places.work.share >= work_share)
    is_commuter = is_settled & (places.overlap < same_place)
    chance = _commuter_chance(places, is_settled, is_commuter, same_place)
    return Roles(is_resident, is_commuter, (days_seen > 0) & ~is_resident, days_seen, hours_seen, chance)


def _commuter_chance(places: Places, is_settled: Bools, is_commuter: Bools, same_place: float) -> Floats:
    """Return each device's chance of commuting. Those who are settled spend their working hours at one place.

    Let q be the share of the known workplaces that would pass for a device's home. If a share π of the settled
    commute, π Σ (1 - q) are seen to, which gives π. One who seems at home commutes with the odds π q : (1 - π).
    """
    chance = is_commuter.astype(float)
    if not is_commuter.any():
        return chance
    workplaces = np.column_stack([places.work.x, places.work.y])[is_commuter]
    known = KDTree(workplaces[:: math.ceil(len(workplaces) / _MOST_WORKPLACES)])
    homes = np.column_stack([places.home.x, places.home.y])[is_settled]
    # Two round Normal maps of spread s, at a distance d, overlap by exp(-d² / 4 s²).
    reach = 2 * math.sqrt(-math.log(same_place)) * places.home.spread[is_settled]
    hidden = known.query_ball_point(homes, reach, return_length=True) / known.n
    # The half devices of Jeffreys' prior keep π below 1.
    share = (is_commuter.sum() + 0.5) / (max((1 - hidden).sum(), is_commuter.sum()) + 1)
    chance[is_settled] = np.maximum(chance[is_settled], share * hidden / (share * hidden + 1 - share))
    return chance


def _seen(events: Events, clock: Clock, days: int) -> tuple[Ints, Floats]:
    since_start = clock.on_the_wall(events.time) - clock.on_the_wall(clock.times[:1])
    devices, day = len(events.device_ids), np.clip(since_start // DAY, 0, days - 1)
    is_first = np.diff(events.device, prepend=-1) != 0
    days_seen = np.bincount(events.device[is_first | (np.diff(day, prepend=-1) != 0)], minlength=devices)
    return days_seen, np.bincount(events.device, np.diff(events.time, prepend=0) * ~is_first, devices) / HOUR
