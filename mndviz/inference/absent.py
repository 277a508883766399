"""The undetected who go with devices that are absent at the first time."""

from functools import reduce

import numpy as np

from mndviz.aggregation.batches import start_by_batch
from mndviz.aggregation.region_paths import RegionPaths
from mndviz.aggregation.weights import Weights
from mndviz.inference.start import Start
from mndviz.runtime.arrays import Ints

_FEWEST_DETECTED = 10


def undetected_with_absent(start: Start, paths: RegionPaths, weights: Weights) -> Ints:
    """Return the undetected at the first time, (regions, draws), with rows for the regions that are `away`.

    A device that appears later brings as many as one had in that region at the start. Regions that had
    too few to tell are taken together, and with all others if that is still too few.
    """
    if not paths.away:
        return start.undetected
    absent = reduce(np.add, start_by_batch(paths, weights.persons))[paths.on_map :]
    # The undetected with nobody to follow never leave, so nobody need replace them.
    followers, detected = start.undetected * (start.detected > 0), start.detected.mean(axis=1, keepdims=True)
    is_thin = detected < _FEWEST_DETECTED
    is_pooled = is_thin | (detected[is_thin].sum() < _FEWEST_DETECTED)
    pooled = (followers * is_pooled).sum(axis=0) / max(detected[is_pooled].sum(), 1)
    each = np.where(is_thin, pooled, followers / np.maximum(detected, 1))
    return np.vstack([start.undetected, np.rint(absent * each).astype(start.undetected.dtype)])
