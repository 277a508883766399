"""Where the error in the population at the first time comes from (ESSnet I.3, figures 7.5 to 7.8)."""

from dataclasses import dataclass

import numpy as np
import shapely

from mndviz.aggregation.region_paths import RegionPaths
from mndviz.geolocation.locations import Locations
from mndviz.inference.start import Start
from mndviz.quality.known import Known
from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.zones import Zones


@dataclass(frozen=True, eq=False)
class Decomposition:
    """The relative `errors` of each point estimate and their possible `causes`, by name.

    Each has a value for each of the `regions` in which someone was truly detected; elsewhere they are undefined.
    """

    regions: Ints
    errors: dict[str, Floats]
    causes: dict[str, Floats]


def decompose(
    start: Start,
    points: dict[str, Floats],
    paths: RegionPaths,
    locations: Locations,
    record: Ints,
    known: Known,
    regions: Zones,
) -> Decomposition | None:
    """Set each region's errors beside their causes; None if the truth covers phone owners only.

    Distances are means over the devices, each weighed by its chance of starting in the region, and are
    divided by the square root of the region's area.
    """
    if known.population is None:
        return None
    used = np.flatnonzero(known.detected[0])
    detected, population = known.detected[0, used], known.population[0, used]
    side = np.sqrt(np.maximum(shapely.area(regions.shapes), 1))

    def per_side(metres: Floats) -> Floats:
        total, devices = (
            np.bincount(paths.origin.ravel(), values.repeat(paths.origin.shape[1]), len(regions))
            for values in (metres, np.ones(len(metres)))
        )
        return (total / np.maximum(devices, 1) / side)[used]

    off = np.hypot(locations.x[record, 0] - known.x[:, 0], locations.y[record, 0] - known.y[:, 0])
    causes = {
        "Relative error of the detected": start.detected.mean(axis=1)[used] / detected - 1,
        "Relative error of the rate": start.rate[used] * population / detected - 1,
        "Posterior sd / population": points["sd"][used] / population,
        "Location error / √area": per_side(off),
        "Location dispersion / √area": per_side(locations.rmsd[record, 0]),
    }
    errors = {name: points[name][used] / population - 1 for name in ("naive", "map", "median", "mean")}
    return Decomposition(used, errors, causes)
