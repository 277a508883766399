"""Which devices belong to the target population (ESSnet I.3, 5.3)."""

from dataclasses import dataclass

import numpy as np

from mndviz.runtime.arrays import Bools


@dataclass(frozen=True, eq=False)
class Selection:
    """`is_selected` (devices,) marks the devices that are counted."""

    is_selected: Bools


def everyone(devices: int) -> Selection:
    """Select the present population: every device that the network saw."""
    return Selection(np.ones(devices, bool))
