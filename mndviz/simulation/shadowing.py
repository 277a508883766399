"""Shadowing: the loss or gain that buildings and terrain add to a mast's signal."""

import numpy as np

from mndviz.runtime.arrays import Floats
from mndviz.runtime.streams import stream
from mndviz.scenario.conditions import Shadowing
from mndviz.scenario.network import Antenna

_WAVES = 48


class ShadowField:
    """A field fixed in space, with covariance sd² exp(-d / distance) (Gudmundson's model).

    It is a sum of plane waves drawn from that covariance's spectrum, so it needs no grid. The mast's
    position picks the waves: sectors on one mast share them, and no other antenna affects them.
    """

    def __init__(self, shadowing: Shadowing, antenna: Antenna, seed: int) -> None:
        random = stream(seed, f"shadowing at {round(antenna.x)}, {round(antenna.y)}")
        # One wave from each quantile band keeps a single field's correlation near the mean one.
        above = (np.arange(_WAVES) + 1 - random.random(_WAVES)) / _WAVES
        number = np.sqrt(above**-2 - 1) / shadowing.distance
        angle, phase = random.uniform(0, 2 * np.pi, (2, _WAVES))
        self._waves = np.column_stack([number * np.cos(angle), number * np.sin(angle), phase]).astype(np.float32)
        self._amplitude = shadowing.sd * np.sqrt(2 / _WAVES)
        self._mast = antenna.x, antenna.y

    def at(self, x: Floats, y: Floats) -> Floats:
        """Return the gain in dB at each point."""
        # Single precision makes the cosines several times faster, and is ample relative to the mast.
        east, north = (x - self._mast[0]).astype(np.float32), (y - self._mast[1]).astype(np.float32)
        total = np.zeros_like(east)
        for along_x, along_y, phase in self._waves:
            total += np.cos(along_x * east + along_y * north + phase)
        return self._amplitude * total
