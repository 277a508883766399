"""The whole population at the first time, when everyone is taken to be where the register has them."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
import shapely

from mndviz.aggregation.batches import start_by_batch
from mndviz.aggregation.region_paths import RegionPaths
from mndviz.aggregation.weights import Weights
from mndviz.inference import hierarchical, undetected
from mndviz.inference.convergence import LARGEST_R_HAT, Convergence
from mndviz.inference.hierarchical import Posterior
from mndviz.inference.parameters import Deduplication
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.runtime.streams import stream
from mndviz.scenario.auxiliary import Register
from mndviz.scenario.zones import Zones
from mndviz.settings.counts import InferenceSettings


@dataclass(frozen=True, eq=False)
class Start:
    """Draws (regions, draws) of the `detected`, the `undetected` and the `chance` of detection.

    `rate` is each region's deduplicated penetration rate. `notes` says where the model had to give way, and
    `convergence` is there if it ran Markov chains.
    """

    detected: Floats
    undetected: Ints
    chance: Floats
    rate: Floats
    notes: tuple[str, ...]
    convergence: Convergence | None = None


def population_at_start(
    paths: RegionPaths,
    weights: Weights,
    deduplication: Deduplication,
    register: Register,
    regions: Zones,
    settings: InferenceSettings,
    seed: int,
) -> Start:
    """Draw each region's undetected people, given each draw of its detected ones."""
    generator = stream(seed, "inference")
    detected = reduce(np.add, start_by_batch(paths, weights.persons))[: paths.on_map]
    stated = deduplication.persons_per_device * register.rate * (1 + settings.rate_bias)
    rate = np.minimum(stated, 1)
    found = draw_undetected(generator, undetected.rounded(generator, detected), rate, register, regions, settings)
    notes = _notes(stated, register.persons, regions, settings)
    if found.convergence and (worst := found.convergence.r_hat.max()) > LARGEST_R_HAT:
        notes.append(f"The hierarchical model's chains disagree (R-hat {worst:.2f}), so its intervals are in doubt.")
    return Start(detected, found.undetected, found.chance, rate, tuple(notes), found.convergence)


def draw_undetected(
    generator: np.random.Generator,
    detected: Ints,
    rates: Floats,
    register: Register,
    regions: Zones,
    settings: InferenceSettings,
) -> Posterior:
    """Apply the chosen model to whole numbers `detected` (regions, draws), with deduplicated `rates` (regions,)."""
    rate, persons = rates[:, None], register.persons[:, None]
    bias, variation = settings.register_bias, settings.register_variation
    match settings.model:
        case "naive":
            missed = undetected.naive(generator, detected, rate)
        case "negbin":
            missed = undetected.negbin(generator, detected, rate)
        case "beta_negbin":
            rate = undetected.beta_rates(generator, rate, persons, detected.shape[1])
            missed = undetected.negbin(generator, detected, rate)
        case "state":
            missed = undetected.state(generator, detected, rate, persons, bias, variation)
        case "register":
            expected = persons * (1 + bias)
            variance = (variation * expected) ** 2 + np.reshape(register.guess_variance, (-1, 1))
            missed = undetected.by_register(generator, detected, rate, expected, variance, settings.rate_variation)
        case "hierarchical":
            return _hierarchical(generator, detected, rates, register.persons * (1 + bias), regions, settings)
    return Posterior(missed, np.broadcast_to(rate, detected.shape), None)


def _hierarchical(
    generator: np.random.Generator,
    detected: Ints,
    rate: Floats,
    register: Floats,
    regions: Zones,
    settings: InferenceSettings,
) -> Posterior:
    """Regions with nobody to miss stay out of the regressions, where their logarithms would be infinite."""
    missed, chance = np.zeros_like(detected), np.repeat(rate[:, None], detected.shape[1], axis=1)
    used = (rate < 1) & ((register > 0) | (settings.hierarchy == "observation"))
    if not used.any():
        return Posterior(missed, chance, None)
    known = generator, detected[used], rate[used], register[used]
    if settings.hierarchy == "observation":
        found = hierarchical.uncertain_rates(*known)
    else:
        area, labels = np.maximum(shapely.area(regions.shapes), 1)[used], tuple(regions.labels[used])
        found = hierarchical.uncertain_register(*known, area, labels, settings.hierarchy == "both")
    missed[used], chance[used] = found.undetected, found.chance
    return Posterior(missed, chance, found.convergence)


def _notes(rate: Floats, register: Floats, regions: Zones, settings: InferenceSettings) -> list[str]:
    notes = []

    def note(where: Bools, text: str) -> None:
        if where.any():
            notes.append(f"Region {', '.join(map(str, regions.labels[where]))}: {text}")

    note(rate > 1, "the rate is above one subscriber per person, so everyone counts as detected.")
    is_small = undetected.is_too_small(rate, register) & (rate < 1)
    if settings.model == "beta_negbin":
        note(is_small, "too few subscribers for beta_negbin; negbin was used.")
    elif settings.model == "hierarchical" and settings.hierarchy == "observation":
        note(is_small, "too few subscribers for the beta distribution of 7.9b, which was left out.")
    elif settings.model in ("state", "hierarchical", "register"):
        note(register == 0, "the register is 0, so nobody counts as undetected there at the start.")
    return notes
