"""Walks in the open: the random walk, the drift and the Lévy flight.

All persons take each step at once. Only the end of a step is tested against the land.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from mndviz.runtime.arrays import Array, Bools, Floats, Ints
from mndviz.scenario.clock import Clock
from mndviz.simulation.recipe import Drift, LevyFlight
from mndviz.simulation.terrain import Terrain

TRIES = 10


@dataclass(frozen=True)
class Crowd:
    """What each model starts from. `speed` is (persons,) in m/s; `is_paused` is (times, persons)."""

    terrain: Terrain
    clock: Clock
    speed: Floats
    is_paused: Bools
    random: Generator

    def __len__(self) -> int:
        return len(self.speed)

    @property
    def stride(self) -> Floats:
        """The length of each person's step, in metres."""
        return self.speed * self.clock.step

    def advance(self, position: Floats, who: Ints, length: Floats, heading: Floats | None = None) -> Ints:
        """Move the persons `who` in place, in a uniform heading if none is given. Return those blocked."""
        angle = np.radians(self.random.uniform(0, 360, len(who)) if heading is None else heading)
        target = position[who] + np.column_stack([length * np.cos(angle), length * np.sin(angle)])
        is_free = self.terrain.allows(target)
        position[who[is_free]] = target[is_free]
        return who[~is_free]

    def record(self, start: Floats, step: Callable[[Floats, int, Ints], object]) -> Floats:
        """Call `step(position, instant, who is not pausing)` to move people in place; return the tracks."""
        tracks = np.empty((self.clock.count, len(self), 2))
        tracks[0] = start
        for instant in range(1, self.clock.count):
            tracks[instant] = tracks[instant - 1]
            step(tracks[instant], instant, np.flatnonzero(~self.is_paused[instant]))
        return tracks

    def scattered(self) -> Floats:
        """Draw everybody's start position."""
        return self.terrain.scatter(self.random, len(self))


@dataclass(frozen=True)
class Lives:
    """The `tracks` as (times, persons, 2), and the labels that `Truth` describes."""

    tracks: Floats
    role: Array | None = None
    home: Floats | None = None
    work: Floats | None = None
    visit: Floats | None = None


def random_walk(crowd: Crowd) -> Lives:
    """Walk in a fresh uniform heading at each step, skipping a step that would leave the land."""
    stride = crowd.stride
    return Lives(crowd.record(crowd.scattered(), lambda at, _, who: crowd.advance(at, who, stride[who])))


def drift(crowd: Crowd, model: Drift) -> Lives:
    """Follow the trend. A blocked step is skipped, and switches the person's turning on or off."""
    stride, is_turning = crowd.stride, np.zeros(len(crowd), bool)

    def step(position: Floats, instant: int, who: Ints) -> None:
        trend = model.first_trend if instant < crowd.clock.count / 2 else model.second_trend
        heading = trend.draw(crowd.random, len(who)) + is_turning[who] * model.turn.draw(crowd.random, len(who))
        is_turning[crowd.advance(position, who, stride[who], heading)] ^= True

    return Lives(crowd.record(crowd.scattered(), step))


def levy_flight(crowd: Crowd, model: LevyFlight) -> Lives:
    """Jump at heavy-tailed speeds. A blocked step is drawn again, and in the end skipped."""

    def step(position: Floats, _instant: int, who: Ints) -> None:
        for _ in range(TRIES):
            own = crowd.speed[who]
            burst = model.scale / (2 * crowd.random.standard_normal(len(who)) ** 2)
            speed = np.minimum(model.offset * own + burst, model.cap * own)
            who = crowd.advance(position, who, speed * crowd.clock.step)
            if not len(who):
                break

    return Lives(crowd.record(crowd.scattered(), step))
