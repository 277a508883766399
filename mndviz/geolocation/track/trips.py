"""When, in a long gap between readings, a device moves.

The filter spreads a move over the whole gap, so that a commuter would creep through every region on the way for hours.
People rather stay, make a trip, and stay again. So the filter's path through a long gap is run through in the time of
one trip, which may depart at any moment, but rather while the crowd is on the move.
"""

from typing import NamedTuple

import numpy as np

from mndviz.geolocation.track.drift import Drift
from mndviz.geolocation.track.kalman import Readings
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.strata import midpoints

DEPARTURES = 16
_TRIP_S, _TRIP_SPEED = 1200, 15  # a trip takes so long, plus its distance at so many m/s


class Timetable(NamedTuple):
    """At each output time, a device is where the filter has it at `times[at]`, with `at` (outputs, departures).

    Departures are equally likely, and independent from one `gap` (outputs,) to the next. Gaps are numbered from 0.
    """

    times: Floats
    at: Ints
    gap: Ints


def timetable_of(own: Readings, outputs: Ints, drift: Drift) -> Timetable:
    """Return the timetable of one record. Its `times` are the output times and the ends of the long gaps."""
    edges = np.concatenate([[min(outputs[0], own.time[0])], own.time, [max(outputs[-1], own.time[-1])]])
    distance = np.concatenate([[0], np.abs(np.diff(own.place)), [0]])
    gap = np.searchsorted(own.time, outputs, "right")
    start, end, trip = edges[gap], edges[gap + 1], _TRIP_S + distance[gap] / _TRIP_SPEED
    is_long = end - start > trip
    # No reading shows a trip before the first or after the last. One is as near as the device's others are apart.
    apart = (own.time[-1] - own.time[0]) / (1 + np.count_nonzero(distance))
    earliest = np.where(gap == 0, np.minimum(start, end - apart), start)
    latest = np.where(gap == len(own.time), np.maximum(end, start + apart), end)
    halfway = drift.moments(earliest + trip / 2, latest - trip / 2, midpoints(DEPARTURES))
    done = (0.5 + (outputs - halfway) / trip).clip(0, 1)
    times = np.unique(np.concatenate([outputs, start[is_long], end[is_long]]))
    at = np.interp(np.where(is_long, start + (end - start) * done, outputs), times, np.arange(len(times)))
    return Timetable(times, np.rint(at.T).astype(np.int64), np.cumsum(np.diff(gap, prepend=gap[0]) > 0))
