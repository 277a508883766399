"""What the operator's customer records say about each device."""

from dataclasses import dataclass

from mndviz.runtime.arrays import Ints

UNKNOWN = -1


@dataclass(frozen=True, eq=False)
class Subscribers:
    """Each device's `group`, numbered from 0, or `UNKNOWN`.

    A group is anything that one owner's devices must agree on, such as the province of residence.
    """

    group: Ints
