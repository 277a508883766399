"""The times at which results are given."""

from dataclasses import dataclass

import numpy as np

from mndviz.runtime.arrays import Ints

HOUR, DAY = 3600, 86_400  # time 0 is midnight


@dataclass(frozen=True)
class Clock:
    """`count` output times, `step` seconds apart, from `start`."""

    start: int
    step: int
    count: int

    @classmethod
    def spanning(cls, start: int, end: int, step: int) -> "Clock":
        """Return the clock whose times lie from `start` to strictly before `end`."""
        return cls(start, step, max(-((start - end) // step), 0))

    def index_of(self, time: Ints) -> Ints:
        """Return the position of each of these output times."""
        return (time - self.start) // self.step

    @property
    def times(self) -> Ints:
        """The output times, in seconds."""
        return self.start + self.step * np.arange(self.count)

    @property
    def last(self) -> int:
        """The last output time."""
        return self.start + self.step * (self.count - 1)
