"""The spells in which a path is at rest (ESSnet I.3, figure 5.4)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mndviz.geolocation.paths import Paths
from mndviz.runtime.arrays import Bools, Ints
from mndviz.scenario.clock import Clock


@dataclass(frozen=True, eq=False)
class Stays:
    """`table` has a row per stay: `device` (its index), `start` and `end` in seconds, and the mean `x` and `y`.

    `is_staying` is (devices, times).
    """

    table: pd.DataFrame
    is_staying: Bools


def find_stays(paths: Paths, clock: Clock, speed: float, radius: float, duration: float) -> Stays:
    """Return the spells of at least `duration` seconds below `speed` and within `radius` of their mean."""
    spell = _spells(paths, speed * clock.step, radius)
    _, first, points = np.unique(spell, return_index=True, return_counts=True)
    is_stay = (points > 1) & ((points - 1) * clock.step >= duration)
    device, start = np.divmod(first, clock.count)
    x, y = (np.bincount(spell, values.ravel()) / points for values in (paths.x, paths.y))
    columns = {"device": device, "start": clock.times[start], "end": clock.times[start + points - 1], "x": x, "y": y}
    return Stays(pd.DataFrame(columns)[is_stay].reset_index(drop=True), is_stay[spell].reshape(paths.x.shape))


def _spells(paths: Paths, longest_step: float, radius: float) -> Ints:
    """Number the spell of every point, flat. A slow drift is cut by the radius, which the speed would miss."""
    position = (paths.x + 1j * paths.y).T
    begins = np.ones(position.shape, bool)
    total, points = position[0], np.ones(position.shape[1])
    for time in range(1, len(position)):
        here = position[time]
        begins[time] = (np.abs(here - position[time - 1]) >= longest_step) | (np.abs(here - total / points) > radius)
        total, points = np.where(begins[time], 0, total) + here, np.where(begins[time], 0, points) + 1
    return np.cumsum(begins.T) - 1
