"""Walks on a lattice of streets: the Manhattan model."""

import numpy as np
from scipy.spatial import KDTree

from mndviz.errors import InputError
from mndviz.runtime.arrays import Floats, Ints
from mndviz.simulation.recipe import Streets
from mndviz.simulation.walks import Crowd, Lives

_DIRECTIONS = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
_BETTER_WAY_CHANCE = 0.8
_SPARE_POINTS = 1000


class Traffic:
    """Which way each person is going, and from which crossing."""

    def __init__(self, crowd: Crowd, streets: Streets) -> None:
        self._crowd = crowd
        self._block, self._origin = np.array(streets.block), np.array(streets.origin)
        self._direction = np.zeros((len(crowd), 2))
        self._came_from = np.full((len(crowd), 2), np.nan)

    def onto_crossings(self, points: Floats) -> Floats:
        """Move each point to its nearest crossing or, where that is not on land, to one nearby that is."""
        terrain, crossings = self._crowd.terrain, self._nearest_crossing(points)
        stray = ~terrain.allows(crossings)
        if stray.any():
            spare = self._nearest_crossing(terrain.scatter(self._crowd.random, _SPARE_POINTS))
            usable = np.concatenate([crossings[~stray], spare[terrain.allows(spare)]])
            if not len(usable):
                raise InputError("no street crossing lies on land; make the blocks smaller.")
            crossings[stray] = usable[KDTree(usable).query(points[stray])[1]]
        return crossings

    def advance(self, position: Floats, who: Ints, length: Floats, goal: Floats | None = None) -> Ints:
        """Move the persons `who` in place, turning at crossings: at random, or towards their `goal`.

        A step that ends within its own length of the next crossing snaps to it, as in the ESSnet
        simulator. Return those blocked, who turn round.
        """
        here = position[who]
        at_crossing = (here == self._nearest_crossing(here)).all(axis=1)
        turning = who[at_crossing]
        self._came_from[turning] = here[at_crossing]
        self._direction[turning] = (
            self._crowd.random.choice(_DIRECTIONS, len(turning))
            if goal is None
            else self._towards((goal - here)[at_crossing])
        )
        target = here + length[:, None] * self._direction[who]
        crossing = self._nearest_crossing(target)
        snaps = (np.abs(crossing - target).sum(axis=1) <= length) & (crossing != self._came_from[who]).any(axis=1)
        target[snaps] = crossing[snaps]
        is_free = self._crowd.terrain.allows(target)
        position[who[is_free]] = target[is_free]
        blocked = who[~is_free]
        self._direction[blocked] *= -1
        self._came_from[blocked] = np.nan
        return blocked

    def _towards(self, offset: Floats) -> Floats:
        """Pick one of the two directions that approach the goal, more often the better aligned."""
        takes_other = (self._crowd.random.random(len(offset)) > _BETTER_WAY_CHANCE) & offset.all(axis=1)
        return np.eye(2)[np.abs(offset).argmax(axis=1) ^ takes_other] * np.sign(offset)

    def _nearest_crossing(self, points: Floats) -> Floats:
        return self._origin + np.round((points - self._origin) / self._block) * self._block


def street_walk(crowd: Crowd, streets: Streets) -> Lives:
    """Start at a crossing and take any of the four directions at each one, U-turns included."""
    traffic, stride = Traffic(crowd, streets), crowd.stride
    start = traffic.onto_crossings(crowd.scattered())
    return Lives(crowd.record(start, lambda at, _, who: traffic.advance(at, who, stride[who])))
