"""The land that people can stand on. Points are (n, 2) arrays in metres."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from numpy.random import Generator
from scipy.special import softmax

from mndviz.errors import InputError
from mndviz.runtime.arrays import Bools, Floats
from mndviz.scenario.zones import Zones
from mndviz.simulation.recipe import Place

_TRIES = 20
_POOL = 10_000
_MARGIN_M = 0.01  # keeps a point that is put on the shore from rounding into the water


class Terrain:
    """The territory without its water, and how densely each class of land is settled."""

    def __init__(self, territory: shapely.Geometry, land_use: Zones, density: Mapping[str, float]) -> None:
        shapes = dict(zip(land_use.labels, land_use.shapes, strict=True))
        self._outline = territory.boundary
        self._land = territory - shapes.pop("water")
        shapely.prepare(self._land)
        triangles, use = shapely.get_parts(
            shapely.constrained_delaunay_triangles(list(shapes.values())), return_index=True
        )
        weight = shapely.area(triangles) * np.array([density[name] for name in shapes])[use]
        if not weight.sum() > 0:
            raise InputError("there is nowhere to live: all of the territory is water or has density 0.")
        self._corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3]
        self._chance = weight / weight.sum()

    def allows(self, points: Floats) -> Bools:
        """Say which points are on land."""
        return shapely.intersects_xy(self._land, points)

    def scatter(self, random: Generator, count: int) -> Floats:
        """Draw points with the density of the land use."""
        corners = self._corners[random.choice(len(self._chance), count, p=self._chance)]
        return np.einsum("pc,pcx->px", random.dirichlet([1, 1, 1], count), corners)

    def around(self, random: Generator, places: Sequence[Place], count: int) -> Floats:
        """Draw points on land, shared evenly among the places and normally scattered about each."""
        spots = np.empty((count, 2))
        which = random.permutation(count) % len(places)
        for index, place in enumerate(places):
            centre, sd = np.array([place.x, place.y]), np.maximum([place.x_sd, place.y_sd], _MARGIN_M)
            left = np.flatnonzero(which == index)
            for _ in range(_TRIES):
                spots[left] = random.normal(centre, sd, (len(left), 2))
                left = left[~self.allows(spots[left])]
                if not len(left):
                    break
            else:  # The scatter is far wider than the land, so weigh the land by it instead.
                pool = self.scatter(random, _POOL)
                chance = softmax(-0.5 * (((pool - centre) / sd) ** 2).sum(axis=1))
                spots[left] = random.choice(pool, len(left), p=chance)
        return spots

    def on_edge(self, random: Generator, count: int) -> Floats:
        """Draw points along the edge of the territory."""
        points = shapely.line_interpolate_point(self._outline, random.random(count), normalized=True)
        return self.ashore(shapely.get_coordinates(points))

    def ashore(self, points: Floats) -> Floats:
        """Return the points, with any that are not on land moved to the nearest land."""
        inland = self._land.buffer(-_MARGIN_M)
        shapely.prepare(inland)
        moved, stray = points.copy(), ~shapely.intersects_xy(inland, points)
        moved[stray] = shapely.get_coordinates(shapely.shortest_line(inland, shapely.points(points[stray])))[::2]
        return moved
