"""What is known about the population from sources other than the network."""

from dataclasses import dataclass

from mndviz.runtime.arrays import Floats

MOST_DEVICES_PER_PERSON = 2


@dataclass(frozen=True, eq=False)
class Register:
    """Each region's registered `persons` and its penetration `rate` in devices per person, at the start."""

    persons: Floats
    rate: Floats
    source: str
