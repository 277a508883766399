"""How far the estimated tracks are from true positions that come at any times."""

from dataclasses import dataclass

import numpy as np

from mndviz.geolocation.locations import Locations
from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.clock import Clock
from mndviz.scenario.truth import Fixes


@dataclass(frozen=True, eq=False)
class Track:
    """True `x` and `y` (devices, times), in metres; NaN at the output times that no fix is near."""

    x: Floats
    y: Floats


def true_track(fixes: Fixes, devices: int, clock: Clock) -> Track:
    """Return the positions at the output times within half a step of a fix. Between fixes a track runs straight."""
    x, y = np.full((2, devices, clock.count), np.nan)
    ends = np.searchsorted(fixes.device, np.arange(devices + 1))
    for device in np.flatnonzero(np.diff(ends)):
        own = slice(ends[device], ends[device + 1])
        near = np.rint((fixes.time[own] - clock.start) / clock.step).astype(int)
        near = near[(near >= 0) & (near < clock.count)]
        for known, values in ((x, fixes.x), (y, fixes.y)):
            known[device, near] = np.interp(clock.times[near], fixes.time[own], values[own])
    return Track(x, y)


def fix_scores(fixes: Fixes, locations: Locations, record: Ints, clock: Clock) -> dict[str, float]:
    """Return the mean and median distance in metres. Between output times a track runs straight."""
    place = ((fixes.time - clock.start) / clock.step).clip(0, clock.count - 1)
    before, after, own = np.floor(place).astype(int), np.ceil(place).astype(int), record[fixes.device]
    x, y = (
        axis[own, before] + (place - before) * (axis[own, after] - axis[own, before])
        for axis in (locations.x, locations.y)
    )
    error = np.hypot(x - fixes.x, y - fixes.y)
    return {"error_mean_m": float(error.mean()), "error_median_m": float(np.median(error))}
