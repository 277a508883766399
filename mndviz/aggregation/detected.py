"""The number of individuals that the network detects."""

from dataclasses import dataclass

import numpy as np

from mndviz.aggregation.region_paths import RegionPaths
from mndviz.aggregation.summary import Estimates, estimates_of
from mndviz.aggregation.tally import tally
from mndviz.duplicity.bayesian import Duplicity
from mndviz.runtime.arrays import Floats
from mndviz.runtime.streams import stream
from mndviz.settings.counts import IntervalSettings


@dataclass(frozen=True, eq=False)
class Weights:
    """The `persons` that each device stands for in each draw, (devices, draws), in multiples of `unit`."""

    persons: Floats
    unit: float


def half_weights(duplicity: Duplicity, draws: int, seed: int) -> Weights:
    """Count a device as half a person with its probability of duplicity, else as one (ESSnet I.3, 6.1)."""
    chance = stream(seed, "weights").random((len(duplicity.probability), draws), np.float32)
    return Weights(np.where(chance < duplicity.probability[:, None], np.float32(0.5), np.float32(1)), 0.5)


def detected_individuals(paths: RegionPaths, weights: Weights, interval: IntervalSettings) -> Estimates:
    """Return the detected individuals in each region, and their flows between consecutive times."""
    return estimates_of(tally(paths, weights.persons), interval, weights.unit)
