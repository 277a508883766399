"""The home-work models: one round of home, work and an anchor after another."""

import math

import numpy as np

from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.truth import COMMUTER, RESIDENT
from mndviz.simulation.recipe import HomeWork, Streets
from mndviz.simulation.streets import Traffic
from mndviz.simulation.walks import TRIES, Crowd, Lives

_HOME, _WORK, _ANCHOR = range(3)
_PACE_AT_WORK = 0.1


def home_work(crowd: Crowd, model: HomeWork) -> Lives:
    """Send the first persons on their rounds, while the others wander with pauses."""
    rounds = _Rounds(crowd, model)
    tracks = crowd.record(rounds.start, rounds.step)
    commutes = np.arange(len(crowd)) < rounds.commuters
    home, work = np.full((2, len(crowd), 2), np.nan)
    home[commutes], work[commutes] = rounds.stops[_HOME], rounds.stops[_WORK]
    return Lives(tracks, np.where(commutes, COMMUTER, RESIDENT), home, work)


class _Rounds:
    """The `stops` as (3, commuters, 2), the one that each is at or bound for, and when they leave it."""

    def __init__(self, crowd: Crowd, model: HomeWork) -> None:
        self._crowd, self._route = crowd, model.route
        self.commuters = count = math.floor(len(crowd) * model.commuter_share + 1e-9)
        places = model.places.homes, model.places.workplaces, model.places.anchors
        self.stops = np.stack([crowd.terrain.around(crowd.random, centres, count) for centres in places])
        self.start = crowd.scattered()
        self._traffic = Traffic(crowd, model.route) if isinstance(model.route, Streets) else None
        if self._traffic:
            self.stops = np.stack([self._traffic.onto_crossings(points) for points in self.stops])
            self.start = self._traffic.onto_crossings(self.start)
        self.start[:count] = self.stops[_HOME]
        self._has_anchor = crowd.random.random(count) < model.anchor_chance

        distance = np.linalg.norm(self.stops - self.stops[_HOME], axis=2)
        longest = np.maximum(distance[_WORK], distance[_ANCHOR] * self._has_anchor)
        detour = math.sqrt(2) if self._traffic else 1
        self._stride = crowd.stride
        self._stride[:count] = detour * longest / (crowd.clock.count * model.travel_time)
        self._stay = crowd.clock.count * np.array([model.time_at_home, model.time_at_work, model.time_at_anchor])
        self._stop = np.full(count, _HOME)
        self._leaves = np.full(count, self._stay[_HOME])  # an instant; infinite while on the way

    def step(self, position: Floats, instant: int, not_pausing: Ints) -> None:
        """Move everybody in place."""
        wandering = not_pausing[not_pausing >= self.commuters]
        (self._traffic or self._crowd).advance(position, wandering, self._stride[wandering])

        leaving = self._leaves < instant
        after_work = np.where(self._has_anchor, _ANCHOR, _HOME)
        self._stop[leaving] = np.choose(self._stop, [_WORK, after_work, _HOME])[leaving]
        self._leaves[leaving] = np.inf
        is_travelling = np.isinf(self._leaves)
        if not self._traffic:
            working = np.flatnonzero(~is_travelling & (self._stop == _WORK))
            self._crowd.advance(position, working, _PACE_AT_WORK * self._stride[working])

        who = np.flatnonzero(is_travelling)
        goal = self.stops[self._stop[who], who]
        arrives = np.linalg.norm(goal - position[who], axis=1) <= self._stride[who]
        position[who[arrives]] = goal[arrives]
        self._leaves[who[arrives]] = instant + self._stay[self._stop[who[arrives]]]
        self._travel(position, who[~arrives], goal[~arrives])

    def _travel(self, position: Floats, who: Ints, goal: Floats) -> None:
        """Step towards the goal, or else in any direction that is free."""
        if isinstance(self._route, Streets):
            assert self._traffic
            blocked = self._traffic.advance(position, who, self._stride[who], goal)
        else:
            east, north = (goal - position[who]).T
            heading = np.degrees(np.arctan2(north, east)) + self._route.draw(self._crowd.random, len(who))
            blocked = self._crowd.advance(position, who, self._stride[who], heading)
        for _ in range(TRIES):
            if len(blocked):
                blocked = (self._traffic or self._crowd).advance(position, blocked, self._stride[blocked])
