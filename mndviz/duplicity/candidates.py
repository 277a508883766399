"""Choosing the pairs worth comparing (ESSnet I.3, 4.4)."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from mndviz.geolocation.locations import Locations
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Ints

_TRACK_POINTS = 8


@dataclass(frozen=True, eq=False)
class Candidates:
    """`pairs` (n, 2) of records, the lower first. A record is paired with itself if devices share it."""

    pairs: Ints


def nearest_tracks(model: LocationModel, locations: Locations, neighbours: int) -> Candidates:
    """Pair each record with those whose tracks lie nearest, so that the work grows linearly."""
    records = len(model.records)
    periods = np.array_split(
        np.stack([locations.x, locations.y], axis=1), min(_TRACK_POINTS, locations.x.shape[1]), axis=2
    )
    tracks = np.hstack([period.mean(axis=2) for period in periods])
    nearest = KDTree(tracks).query(tracks, k=min(neighbours + 1, records))[1].reshape(records, -1)
    own = np.arange(records)[:, None]
    nearest = np.hstack([own, nearest])
    pairs = np.column_stack(
        np.divmod(np.unique(np.minimum(own, nearest) * records + np.maximum(own, nearest)), records)
    )
    return Candidates(pairs[(pairs[:, 0] != pairs[:, 1]) | (model.records.devices[pairs[:, 0]] > 1)])
