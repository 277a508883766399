"""When devices are there to be counted, in a log of several days."""

from dataclasses import dataclass

import numpy as np

from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.runtime.spill import blocks
from mndviz.scenario.clock import DAY, Clock
from mndviz.scenario.events import Events

_STRAY_SHARE = 0.001  # of the events, at either end of the log


@dataclass(frozen=True, eq=False)
class Presence:
    """Whether each device `is_seen` on each day, (devices, days), and the `day` of each output time."""

    is_seen: Bools
    day: Ints

    def at(self, devices: Ints | slice, instants: Ints | slice = slice(None)) -> Bools:
        """Return whether some devices count at some output times, (devices, times)."""
        return self.is_seen[devices][:, self.day[instants]]


def presence_of(events: Events, clock: Clock) -> Presence | None:
    """Let a device count on the local days on which it has an event. None: every device counts throughout.

    Half a day or less at either end of the log would miss too many devices, and joins the day beside it.
    """
    if not len(events):
        return None
    first, last = clock.on_the_wall(np.quantile(events.sample().time, [_STRAY_SHARE, 1 - _STRAY_SHARE]))
    midnights = DAY * np.arange((first + DAY / 2) // DAY + 1, (last - DAY / 2) / DAY)
    if not len(midnights):
        return None

    def day_of(seconds: Floats | Ints) -> Ints:
        return np.searchsorted(midnights, clock.on_the_wall(seconds), side="right")

    is_seen = np.zeros((len(events.device_ids), len(midnights) + 1), bool)
    for device, time in blocks(events.device, events.time):
        is_seen[device, day_of(time)] = True
    return None if is_seen.all() else Presence(is_seen, day_of(clock.times))
