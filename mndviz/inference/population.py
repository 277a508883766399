"""The target population: estimated at the first time, then carried through the others."""

from dataclasses import dataclass

import numpy as np

from mndviz.aggregation.detected import Weights
from mndviz.aggregation.region_paths import RegionPaths
from mndviz.aggregation.summary import Estimates, estimates_of
from mndviz.aggregation.tally import Tally, count_at_start, tally
from mndviz.inference import undetected
from mndviz.inference.parameters import Deduplication
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.runtime.streams import stream
from mndviz.scenario.auxiliary import Register
from mndviz.scenario.zones import Zones
from mndviz.settings.counts import InferenceSettings, IntervalSettings


@dataclass(frozen=True, eq=False)
class Start:
    """Draws (regions, draws) of the `detected` and `undetected` at the first time.

    `rate` is each region's deduplicated chance of detection. `notes` says where the model had to give way.
    """

    detected: Floats
    undetected: Ints
    rate: Floats
    notes: tuple[str, ...]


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
    generator, notes = stream(seed, "inference"), []

    def note(where: Bools, text: str) -> None:
        if where.any():
            notes.append(f"Region {', '.join(map(str, regions.labels[where.ravel()]))}: {text}")

    rate = (deduplication.persons_per_device * register.rate)[:, None]
    note(rate > 1, "the rate is above one subscriber per person, so everyone counts as detected.")
    rate, persons = np.minimum(rate, 1), register.persons[:, None]
    detected = count_at_start(paths, weights.persons)
    # The models need whole numbers, and rounding at random keeps the mean.
    whole = np.floor(detected + generator.random(detected.shape)).astype(np.int64)
    match settings.model:
        case "naive":
            missed = undetected.naive(generator, whole, rate)
        case "negbin":
            missed = undetected.negbin(generator, whole, rate)
        case "beta_negbin":
            note(undetected.is_too_small(rate, persons), "too few subscribers for beta_negbin; negbin was used.")
            missed = undetected.beta_negbin(generator, whole, rate, persons)
        case "state":
            missed = undetected.state(generator, whole, rate, persons, 0, settings.register_variation)
    return Start(detected, missed, rate.ravel(), tuple(notes))


def population_over_time(
    paths: RegionPaths, weights: Weights, start: Start, flows: str, interval: IntervalSettings, seed: int
) -> Estimates:
    """Return the population of each region, and its flows between consecutive times."""
    return estimates_of(carry(paths, weights, start, flows, seed), interval, unit=1)


def carry(paths: RegionPaths, weights: Weights, start: Start, flows: str, seed: int) -> Tally:
    """Move the undetected as the detected move. Every draw keeps its total."""
    persons = start.detected + start.undetected
    if flows == "chained":
        return tally(paths, weights.persons, persons, in_proportion=True)
    followers = _followers(stream(seed, "followers"), paths.origin, weights.persons, start.undetected)
    return tally(paths, weights.persons + followers, persons)


def _followers(generator: np.random.Generator, origin: Ints, weights: Floats, undetected: Ints) -> Floats:
    """Share each region's undetected among the paths that start there: Multinomial(Dirichlet(weights)).

    The Dirichlet carries the uncertainty of judging everyone's movement from a sample.
    """
    draws = origin.shape[1]
    slot = origin.astype(np.int64) * draws + np.arange(draws)
    share = generator.standard_gamma(weights, dtype=np.float32)
    share_left = np.bincount(slot.ravel(), share.ravel(), undetected.size)
    left, followers = undetected.ravel().copy(), np.empty_like(weights)
    for device, at in enumerate(slot):
        taken = generator.binomial(left[at], share[device] / np.maximum(share_left[at], share[device] + 1e-30))
        followers[device] = taken
        left[at] -= taken
        share_left[at] -= share[device]
    return followers
