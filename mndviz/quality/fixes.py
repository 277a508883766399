"""How far the estimated tracks are from true positions that come at any times."""

import numpy as np

from mndviz.geolocation.locations import Locations
from mndviz.runtime.arrays import Ints
from mndviz.scenario.clock import Clock
from mndviz.scenario.truth import Fixes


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
