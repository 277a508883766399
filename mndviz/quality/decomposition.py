"""Where the error in the population at the first time comes from (ESSnet I.3, figures 7.5 to 7.8)."""

from dataclasses import dataclass

import numpy as np
import shapely

from mndviz.aggregation.region_paths import RegionPaths
from mndviz.geolocation.locations import Locations
from mndviz.inference.start import Start
from mndviz.quality.known import Known
from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.auxiliary import Register
from mndviz.scenario.zones import Zones

_POINTS = ("naive", "map", "median", "mean")


@dataclass(frozen=True, eq=False)
class Decomposition:
    """The relative `errors` of each point estimate and their possible `causes`, by name.

    Each has a value for each of the `regions` in which someone was detected; elsewhere they are undefined.
    """

    regions: Ints
    errors: dict[str, Floats]
    causes: dict[str, Floats]


def against_truth(
    start: Start,
    points: dict[str, Floats],
    paths: RegionPaths,
    locations: Locations,
    record: Ints,
    known: Known,
    regions: Zones,
) -> Decomposition | None:
    """Set each region's errors beside their causes; None if the truth covers phone owners only."""
    if known.population is None:
        return None
    used = np.flatnonzero(known.detected[0])
    detected, population = known.detected[0, used], known.population[0, used]
    off = np.hypot(locations.x[record, 0] - known.x[:, 0], locations.y[record, 0] - known.y[:, 0])
    causes = {
        "Relative error of the detected": start.detected.mean(axis=1)[used] / detected - 1,
        "Relative error of the rate": start.rate[used] * population / detected - 1,
        "Posterior sd / population": points["sd"][used] / population,
        "Location error / √area": _per_side(off, paths, regions)[used],
        "Location dispersion / √area": _per_side(locations.rmsd[record, 0], paths, regions)[used],
    }
    return Decomposition(used, {name: points[name][used] / population - 1 for name in _POINTS}, causes)


def against_register(
    start: Start, points: dict[str, Floats], paths: RegionPaths, dispersion: Floats, register: Register, regions: Zones
) -> Decomposition:
    """Set each region's relative gap to the register beside what could explain it. This needs no truth.

    `dispersion` is each device's, in metres, at the first time.
    """
    detected = start.detected.mean(axis=1)
    used = np.flatnonzero((detected > 0) & (register.persons > 0))
    persons, rate = register.persons[used], start.rate[used]
    causes = {
        "Detected / (rate × register) − 1": detected[used] / (rate * persons) - 1,
        "Penetration rate": rate,
        "Posterior sd / register": points["sd"][used] / persons,
        "Relative sd of the detected": start.detected.std(axis=1)[used] / detected[used],
        "Location dispersion / √area": _per_side(dispersion, paths, regions)[used],
    }
    return Decomposition(used, {name: points[name][used] / persons - 1 for name in _POINTS}, causes)


def _per_side(metres: Floats, paths: RegionPaths, regions: Zones) -> Floats:
    """Average devices' distances by their chance of starting in each region, and divide by the root of its area."""
    total, devices = (
        np.bincount(paths.origin.ravel(), values.repeat(paths.origin.shape[1]), paths.regions)[: len(regions)]
        for values in (metres, np.ones(len(metres)))
    )
    return total / np.maximum(devices, 1) / np.sqrt(np.maximum(shapely.area(regions.shapes), 1))
