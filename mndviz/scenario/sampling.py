"""How much is kept of each device, and which devices stand for all."""

import numpy as np

from mndviz.runtime.arrays import Ints

FEW_DEVICES = 2000
SAMPLES_OF_MANY = 100


def samples_per_device(devices: int, wanted: int) -> int:
    """Return how many joint samples of its path, twin and weight a device gets.

    Sums over many devices need less of each than sums over a few.
    """
    return wanted if devices <= FEW_DEVICES else min(wanted, SAMPLES_OF_MANY)


def evenly_spaced(among: Ints, wanted: float, phase: float = 0.5) -> Ints:
    """Return about so many of some numbers, at least one and none twice. The first lies `phase` of a spacing in."""
    count = min(max(round(wanted), 1), len(among))
    return among[((np.arange(count) + phase) * len(among) / count).astype(int)]
