"""What really happened. Only scores, the simulator and plots may read this."""

from dataclasses import dataclass

import numpy as np

from mndviz.runtime.arrays import Array, Floats, Ints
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
