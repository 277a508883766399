"""Evenly spread values, for where a few must stand for a whole distribution."""

import numpy as np

from mndviz.runtime.arrays import Floats


def midpoints(count: int) -> Floats:
    """Return the middles of so many equal parts of the range from 0 to 1."""
    return (np.arange(count) + 0.5) / count
