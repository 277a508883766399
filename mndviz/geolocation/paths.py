"""One path per device, from its posterior (ESSnet I.3, 5.1)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mndviz.geolocation.locations import Locations, map_marginals
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.threads import map_chunks

_RECORDS_PER_CHUNK = 16


@dataclass(frozen=True, eq=False)
class Paths:
    """`x` and `y` (devices, times), in metres."""

    x: Floats
    y: Floats


def centre_paths(model: LocationModel, locations: Locations) -> Paths:
    """Return the paths of the centres of location probability (3.10)."""
    return Paths(locations.x[model.records.of_device], locations.y[model.records.of_device])


def most_probable_tile_paths(model: LocationModel) -> Paths:
    """Return the sequence of most probable tiles (5.2). It may hold a move that the model forbids."""
    return _through_tiles(model, np.concatenate(map_marginals(model, lambda _, posterior: _modes(posterior))))


def viterbi_paths(model: LocationModel) -> Paths:
    """Return the most probable sequence of tiles (5.1)."""
    parts = map_chunks(
        lambda records: [model.most_probable_path(record) for record in records.tolist()],
        len(model.records),
        _RECORDS_PER_CHUNK,
    )
    return _through_tiles(model, np.concatenate(parts))


def _modes(posterior: csr_array) -> Ints:
    """Return each row's most probable tile. Of tiles that differ only by rounding, the first is taken."""
    starts = posterior.indptr[:-1]
    highest = np.maximum.reduceat(posterior.data, starts)
    ties = np.flatnonzero(posterior.data >= np.repeat(highest * (1 - 1e-6), np.diff(posterior.indptr)))
    return posterior.indices[ties[np.searchsorted(ties, starts)]]


def _through_tiles(model: LocationModel, tiles: Ints) -> Paths:
    x, y = model.grid.centres()
    by_device = tiles.reshape(len(model.records), -1)[model.records.of_device]
    return Paths(x[by_device], y[by_device])
