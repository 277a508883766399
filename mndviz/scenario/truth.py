"""What really happened. Only scores, the simulator and plots may read this."""

from dataclasses import dataclass

import numpy as np

from mndviz.runtime.arrays import Array, Floats, Ints


@dataclass(frozen=True, eq=False)
class Truth:
    """Where each person was at each output time, and who carried each phone.

    `x` and `y` are (persons, times) in metres. `phone_ids` is sorted and may hold phones that left no
    event; `phone_owner` indexes `person_ids`. Unless `has_everyone`, persons without a phone are absent.
    """

    person_ids: Array
    x: Floats
    y: Floats
    phone_ids: Array
    phone_owner: Ints
    has_everyone: bool

    def owners_of(self, device_ids: Array) -> Ints:
        """Return the index of the person who carries each of these devices."""
        return self.phone_owner[np.searchsorted(self.phone_ids, device_ids)]
