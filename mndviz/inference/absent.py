"""The undetected who go with devices that are absent at the first time."""

import numpy as np

from mndviz.inference.start import Start
from mndviz.runtime.arrays import Floats, Ints

_FEWEST_DETECTED = 10


def undetected_with_absent(start: Start, absent: Floats) -> Ints:
    """Return the undetected at the first time, (regions, draws), and then those who go with the `absent`.

    `absent` (regions, draws) counts the detected who have yet to appear, and has no rows if all count throughout.
    Each brings as many as one had in that region at the start. Regions that had too few to tell are taken together,
    and with all others if that is still too few.
    """
    if not len(absent):
        return start.undetected
    # The undetected with nobody to follow never leave, so nobody need replace them.
    followers, detected = start.undetected * (start.detected > 0), start.detected.mean(axis=1, keepdims=True)
    is_thin = detected < _FEWEST_DETECTED
    is_pooled = is_thin | (detected[is_thin].sum() < _FEWEST_DETECTED)
    pooled = (followers * is_pooled).sum(axis=0) / np.maximum(detected[is_pooled].sum(), 1)
    each = np.where(is_thin, pooled, followers / np.maximum(detected, 1))
    return np.vstack([start.undetected, np.rint(absent * each).astype(start.undetected.dtype)])
