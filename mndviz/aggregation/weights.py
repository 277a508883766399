"""How many persons each device stands for (ESSnet I.3, 6.1)."""

from dataclasses import dataclass

import numpy as np

from mndviz.duplicity.bayesian import NO_PARTNER, Duplicity
from mndviz.filtering.doubt import shared_sd
from mndviz.filtering.selection import Selection
from mndviz.runtime.arrays import Floats
from mndviz.runtime.streams import stream


@dataclass(frozen=True, eq=False)
class Weights:
    """The `persons` that each device stands for in each sample, (devices, samples), in multiples of `unit`.

    `mean` and `mean_square` (devices,) are their exact moments. `variance` is each device's part in the
    variance of their sum, which is less than its own where a twin makes up for it. Where membership is in doubt,
    two devices also have a covariance, the product of their `shared_sd`.
    """

    persons: Floats
    unit: float
    mean: Floats
    mean_square: Floats
    variance: Floats
    shared_sd: Floats | None = None


def half_weights(duplicity: Duplicity, draws: int, seed: int) -> Weights:
    """Count a device as half a person with its probability of duplicity, else as one (6.1).

    Twins are then placed independently, so the mean is right and the variance too small.
    """
    twin = duplicity.probability
    persons = np.where(_uniform(len(twin), draws, seed) < twin[:, None], np.float32(0.5), np.float32(1))
    return Weights(persons, 0.5, 1 - twin / 2, 1 - 3 * twin / 4, twin * (1 - twin) / 4)


def whole_weights(duplicity: Duplicity, draws: int, seed: int) -> Weights:
    """Let one of two twins, at random, stand for their owner.

    Without drawn partners a device counts with probability 1 - p / 2, which has the right mean and too
    large a variance.
    """
    twin = duplicity.probability
    mean, uniform = 1 - twin / 2, _uniform(len(twin), draws, seed)
    if duplicity.partners is None:
        return Weights((uniform < mean[:, None]).astype(np.float32), 1, mean, mean, mean * (1 - mean))
    partner = duplicity.partners[:, np.arange(draws) % duplicity.partners.shape[1]]
    is_first = np.arange(len(twin))[:, None] < partner
    first_counts = np.where(is_first, uniform, np.take_along_axis(uniform, partner, axis=0)) < 0.5
    counts = (partner == NO_PARTNER) | (is_first == first_counts)
    return Weights(np.ascontiguousarray(counts, np.float32), 1, mean, mean, twin * (1 - twin) / 2)


def of_selected(weights: Weights, selection: Selection) -> Weights:
    """Let a device stand for nobody in the samples in which it is outside the target population."""
    chance, persons = selection.chance, weights.persons * selection.members(weights.persons.shape[1])
    variance = chance**2 * weights.variance + chance * (1 - chance) * weights.mean_square
    shared = None if selection.probability is None else weights.mean * shared_sd(chance)
    return Weights(persons, weights.unit, chance * weights.mean, chance * weights.mean_square, variance, shared)


def _uniform(devices: int, draws: int, seed: int) -> Floats:
    return stream(seed, "weights").random((devices, draws), np.float32)
