"""The times at which results are given."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

import numpy as np

from mndviz.runtime.arrays import Array, Ints

HOUR, DAY = 3600, 86_400  # time 0 is midnight


@dataclass(frozen=True)
class Calendar:
    """Ties seconds to dates. Second 0 is the Unix time `epoch`: local midnight on the first day.

    Local time is `offsets[0]` seconds ahead of UTC, and `offsets[k + 1]` from the second `changes[k]` on.
    """

    epoch: int
    offsets: tuple[int, ...] = (0,)
    changes: tuple[int, ...] = ()

    def offset_at(self, seconds: Array) -> Ints:
        """Return how far local time is ahead of UTC, in seconds."""
        return np.array(self.offsets)[np.searchsorted(self.changes, seconds, side="right")]

    def iso(self, seconds: Array) -> Array:
        """Return local times in ISO 8601, with their offsets."""
        distinct, index = np.unique(np.asarray(seconds, np.int64), return_inverse=True)
        texts = [
            datetime.fromtimestamp(self.epoch + second, timezone(timedelta(seconds=offset))).isoformat()
            for second, offset in zip(distinct.tolist(), self.offset_at(distinct).tolist(), strict=True)
        ]
        return np.array(texts, object)[index]


@dataclass(frozen=True)
class Clock:
    """`count` output times, `step` seconds apart, from `start`. Input with dates also gives a `calendar`."""

    start: int
    step: int
    count: int
    calendar: Calendar | None = None

    @classmethod
    def spanning(cls, start: int, end: int, step: int) -> Clock:
        """Return the clock whose times lie from `start` to strictly before `end`."""
        return cls(start, step, max(-((start - end) // step), 0))

    def index_of(self, time: Ints) -> Ints:
        """Return the position of each of these output times."""
        return (time - self.start) // self.step

    def labels(self, seconds: Array) -> Array:
        """Return times as the input gives them: seconds, or ISO 8601 with an offset."""
        return self.calendar.iso(seconds) if self.calendar else seconds

    def on_the_wall(self, seconds: Array) -> Array:
        """Return seconds as local clocks count them, which jump when the clocks change."""
        return seconds + self.calendar.offset_at(seconds) - self.calendar.offsets[0] if self.calendar else seconds

    @property
    def times(self) -> Ints:
        """The output times, in seconds."""
        return self.start + self.step * np.arange(self.count)

    @property
    def last(self) -> int:
        """The last output time."""
        return self.start + self.step * (self.count - 1)
