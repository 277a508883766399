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

    A device that appears later brings as many as one had in that region at the start, or as one had overall
    if the region had too few to tell.
    """
    if not paths.away:
        return start.undetected
    absent = reduce(np.add, start_by_batch(paths, weights.persons))[paths.on_map :]
    overall = start.undetected.sum(axis=0) / np.maximum(start.detected.sum(axis=0), 1)
    is_known = start.detected.mean(axis=1, keepdims=True) >= _FEWEST_DETECTED
    each = np.where(is_known, start.undetected / np.maximum(start.detected, 1), overall)
    return np.vstack([start.undetected, np.rint(absent * each).astype(start.undetected.dtype)])
