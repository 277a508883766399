"""What really happened. Only scores, the simulator and plots may read this."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.scenario.clock import Clock
from mndviz.scenario.conditions import Conditions

ROLES = RESIDENT, COMMUTER, VISITOR = "resident", "commuter", "visitor"


@dataclass(frozen=True, eq=False)
class Truth:
    """Where each person was at each output time, and who carried each phone.

    `x` and `y` are (persons, times) in metres. `phone_ids` is sorted and may hold phones that left no
    event; `phone_owner` indexes `person_ids`. Unless `has_everyone`, persons without a phone are absent.

    The optional fields come from our own simulator. `phone_operator` indexes the network's operators.
    Movement with homes gives each person a `role`, and a `home` and a place of `work` as (persons, 2),
    NaN for those who have none. `visit` (persons, 2) holds the first and last second at which a visitor's
    phones are on, and NaN for the others.
    """

    person_ids: Array
    x: Floats
    y: Floats
    phone_ids: Array
    phone_owner: Ints
    has_everyone: bool
    phone_operator: Ints | None = None
    conditions: Conditions | None = None
    role: Array | None = None
    home: Floats | None = None
    work: Floats | None = None
    visit: Floats | None = None

    def owners_of(self, device_ids: Array) -> Ints:
        """Return the index of the person who carries each of these devices."""
        return self.phone_owner[np.searchsorted(self.phone_ids, device_ids)]


@dataclass(frozen=True, eq=False)
class Fixes:
    """True positions at any times, such as GPS fixes, sorted by device and then time.

    `device` indexes the events' devices, `time` is in seconds, and `x` and `y` are in metres.
    """

    device: Ints
    time: Floats
    x: Floats
    y: Floats

    def at(self, clock: Clock, device_ids: Array) -> Truth | None:
        """Return the truth at the output times, if every device has a fix within a step of each.

        Devices with one track have one owner.
        """
        ends, times = np.searchsorted(self.device, np.arange(len(device_ids) + 1)), clock.times
        tracks = []
        for first, end in pairwise(ends):
            known = self.time[first:end]
            near = np.searchsorted(known, times + clock.step, "right") - np.searchsorted(known, times - clock.step)
            if not near.all():
                return None
            tracks.append([np.interp(times, known, axis[first:end]) for axis in (self.x, self.y)])
        distinct, first_device, owner = np.unique(tracks, axis=0, return_index=True, return_inverse=True)
        return Truth(device_ids[first_device], distinct[:, 0], distinct[:, 1], device_ids, owner, has_everyone=False)
