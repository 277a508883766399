"""A speed limit from the events and the cells' geometry (ESSnet I.3, A.1)."""

import numpy as np

from mndviz.radio.emission import Emission
from mndviz.radio.patches import Patch
from mndviz.scenario.grid import Grid

FASTEST = 100.0  # m/s; anything faster is a fault in the data, not a train
_RADII = 1.5  # a disc reaches 1.41 times its root mean square radius
_SHARE_OF_DEVICES = 0.98  # the rest may have events that were logged wrongly
_MARGIN = 1.5


def estimate_speed_limit(emission: Emission) -> float:
    """Return a speed in m/s that nearly all devices' events stay well below; 0 if none proves a move.

    Two events prove a speed of at least the gap between their footprints over the time between them.
    Neighbouring footprints touch, so events 1, 2, 4, ... apart are compared.
    """
    events = emission.events
    discs = np.array([_disc(patch, emission.grid) for patch in emission.likelihoods]).reshape(-1, 3)
    x, y, radius = discs.T[:, emission.symbol]
    fastest, lag = np.zeros(len(events.device_ids)), 1
    while (is_pair := events.device[lag:] == events.device[:-lag]).any():
        gap = np.sqrt((x[lag:] - x[:-lag]) ** 2 + (y[lag:] - y[:-lag]) ** 2) - radius[lag:] - radius[:-lag]
        seconds = events.time[lag:] - events.time[:-lag]
        proves = is_pair & (gap > 0) & (seconds > 0)
        np.maximum.at(fastest, events.device[lag:][proves], gap[proves] / seconds[proves])
        lag *= 2
    if not fastest.any():
        return 0.0
    return min(_MARGIN * float(np.quantile(fastest[fastest > 0], _SHARE_OF_DEVICES)), FASTEST)


def _disc(likelihood: Patch, grid: Grid) -> tuple[float, float, float]:
    """Return the centre and the radius of a disc that stands for a footprint."""
    centre, variance = [], 0.0
    for axis, (positions, window) in enumerate(zip(grid.axes(), likelihood.window[::-1], strict=True)):
        share = likelihood.values.sum(axis=axis)
        share = share / share.sum()
        centre.append(float(share @ positions[window]))
        variance += float(share @ (positions[window] - centre[-1]) ** 2)
    return centre[0], centre[1], _RADII * np.sqrt(variance + (grid.dx**2 + grid.dy**2) / 12)
