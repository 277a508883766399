"""The parameters of the inference models, from the register and the rates."""

from dataclasses import dataclass

import numpy as np

from mndviz.duplicity.bayesian import Duplicity
from mndviz.geolocation.locations import Locations
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Floats
from mndviz.scenario.zones import Zones


@dataclass(frozen=True, eq=False)
class Deduplication:
    """Each region's `persons_per_device` at the start: Ω1 + Ω2 / 2 (ESSnet I.3, 7.5)."""

    persons_per_device: Floats


def deduplication(model: LocationModel, locations: Locations, duplicity: Duplicity, regions: Zones) -> Deduplication:
    """Weigh each device's duplicity by its chance of starting in each region."""
    region_at = regions.sample(model.grid)

    def by_region(of_device: Floats) -> Floats:
        by_tile = np.bincount(model.records.of_device, of_device) @ locations.at_start
        by_point = np.tile(by_tile / len(region_at), len(region_at))
        return np.bincount(region_at.ravel(), by_point, len(regions)).astype(float)

    probability = duplicity.probability
    return Deduplication(persons_per_device(by_region(np.ones_like(probability)), by_region(probability)))


def persons_per_device(devices: Floats, duplicated: Floats) -> Floats:
    """Return 1 - Ω2 / 2 with Ω2 = duplicated / devices. A region without devices takes the overall share."""
    overall = np.full(len(devices), duplicated.sum() / devices.sum())
    return 1 - np.divide(duplicated, devices, out=overall, where=devices > 1e-6) / 2


def beta_parameters(rate: Floats, register: Floats) -> tuple[Floats, Floats]:
    """Return α = rate x register and β = register - α (7.7)."""
    return rate * register, (1 - rate) * register


def gamma_parameters(bias: float, variation: float) -> tuple[float, float]:
    """Return θ per unit of registered density, and ζ (7.15), in a form that does not cancel.

    The density's mode is (1 + bias) times the register's, and its standard deviation `variation` times.
    """
    mode, variance = 1 + bias, max(variation, 1e-7) ** 2
    theta = 2 * variance / (mode + (mode**2 + 4 * variance) ** 0.5)
    return theta, mode / theta
