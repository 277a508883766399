"""How densely the devices lie, as far as the location model can resolve it."""

import math

import numpy as np
from scipy import ndimage

from mndviz.geolocation.locations import Locations
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Floats
from mndviz.runtime.streams import stream

_POINTS_PER_DEVICE, _MOST_POINTS = 64, 1_000_000
_BANDWIDTH = 0.5  # times the median dispersion
_NO_CROWD = 4  # so few devices in a patch of the kernel's size may be chance, and are added to each
_EMPTIEST = 0.03  # of the density around a typical device


def log_crowding(model: LocationModel, locations: Locations, seed: int) -> Floats:
    """Return the logarithm of the devices' density over all times, up to a constant, as (tiles,).

    It is a kernel estimate from points scattered around the centres by their dispersions.
    """
    grid, of_device, generator = model.grid, model.records.of_device, stream(seed, "crowding")
    points = min(_POINTS_PER_DEVICE * len(of_device), _MOST_POINTS)
    record = of_device[np.arange(points) * len(of_device) // points]
    chosen = record, generator.integers(locations.x.shape[1], size=points)
    rmsd = locations.rmsd[chosen]
    east, north = rmsd / math.sqrt(2) * generator.standard_normal((2, points))
    tile = grid.tile_of(locations.x[chosen] + east, locations.y[chosen] + north)
    devices = np.bincount(tile, minlength=grid.size).reshape(grid.shape) * (len(of_device) / points)
    rows, columns = _BANDWIDTH * np.median(rmsd) / np.array([grid.dy, grid.dx])
    density = ndimage.gaussian_filter(devices, (rows, columns)).ravel()
    by_chance = _NO_CROWD / (1 + 8 * math.pi * rows * columns)
    return np.log(density + by_chance + _EMPTIEST * density[tile].mean()).astype(np.float32)
