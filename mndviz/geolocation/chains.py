"""Kernels that take a chunk of records, or of pairs of records, through the passes."""

import numpy as np

from mndviz.geolocation.fitting import MIDDLE, fit, fit_thoroughly, rough_guess, theta_at
from mndviz.geolocation.passes import backward, forward
from mndviz.geolocation.records import Chains
from mndviz.geolocation.sampling import sample_backwards
from mndviz.geolocation.thinning import NOT_THINNED, Theta, has_thinned, thinned_theta
from mndviz.geolocation.trellis import SMOOTHED, STEP, ZERO, World, last_belief, lay_out
from mndviz.geolocation.viterbi import viterbi
from mndviz.runtime.arrays import Array, Floats, Ints, unsigned
from mndviz.runtime.kernels import kernel

LEAST_PROBABILITY = 1e-10  # smaller entries are left out of marginals
_TOLERANCE = 1e-8
_PAIR_TOLERANCE = 1e-3
_HEADROOM = 2.5  # a trellis serves so many times the chance of moving that is expected

_SMOOTHED = SMOOTHED + ZERO  # not a plain constant, for the same reason as ZERO


@kernel
def fit_chains(world: World, chains: Chains, chunk: Ints) -> Floats:
    """Mark where each chain must start afresh, then fit it. Return rows of θ1, θ2 and log-likelihood."""
    fitted = np.empty((len(chunk), 3))
    no_outputs = chunk[:0]
    for row, chain in enumerate(chunk):
        events = _events_of(chains, chain)
        marks, most = events.sum(), _HEADROOM * rough_guess(world, events)[0]
        trellis = lay_out(world, events, no_outputs, _SMOOTHED, most)
        point, log_likelihood = MIDDLE, forward(world, trellis, theta_at(MIDDLE), events)
        if events.sum() != marks:
            trellis = lay_out(world, events, no_outputs, _SMOOTHED, most)
        while not world.is_static:
            point, log_likelihood = fit_thoroughly(world, trellis, events, _TOLERANCE)
            if point[0] <= most or not has_thinned(trellis.knots):
                break
            most = _HEADROOM * point[0]
            trellis = lay_out(world, events, no_outputs, _SMOOTHED, most)
        theta = theta_at(point)
        fitted[row, 0], fitted[row, 1], fitted[row, 2] = theta[0], theta[1], log_likelihood
    return fitted


@kernel
def fit_pairs(world: World, chains: Chains, thetas: Floats, pairs: Ints, hopeless: Floats) -> Floats:
    """Return the best log-likelihood that one path emits both records of each pair (ESSnet I.3, 4.2.1).

    A pair that cannot reach its `hopeless` value gets a lower bound.
    """
    log_likelihoods = np.empty(len(pairs))
    no_outputs = chains.starts[:0]
    for row in range(len(pairs)):
        first, second = pairs[row, 0], pairs[row, 1]
        events = merged(_events_of(chains, first), _events_of(chains, second))
        # The devices' mean variance, or more if their cells differ; off the edges, where lesser peaks lie.
        variance = 0.0
        for chain in first, second:
            variance += (4 * thetas[chain, 0] + 8 * thetas[chain, 1]) * len(_events_of(chains, chain))
        chance = min(variance / max(len(events), 1) / (2 - MIDDLE[1]), 0.9)
        guess = max(chance, rough_guess(world, events)[0]), MIDDLE[1]
        trellis = lay_out(world, events, no_outputs, _SMOOTHED, _HEADROOM * guess[0])
        log_likelihoods[row] = fit(world, trellis, events[:0], guess, _PAIR_TOLERANCE, hopeless[row])[1]
    return log_likelihoods


@kernel
def marginals(
    world: World, chains: Chains, thetas: Floats, chunk: Ints, outputs: Ints, view: int
) -> tuple[Floats, Ints, Ints]:
    """Return the compressed sparse rows of P(tile), one row per chain and output."""
    ends = np.zeros(len(chunk) * len(outputs) + 1, np.int64)
    probabilities, tiles = np.empty(64 * len(ends)), np.empty(64 * len(ends), np.int32)
    count = row = 0
    for chain in chunk:
        events, theta = _events_of(chains, chain), _theta_of(thetas, chain)
        trellis = lay_out(world, events, outputs, view, thinned_theta(theta)[1])
        forward(world, trellis, theta, events[:0])
        if view == SMOOTHED:
            backward(trellis, theta)
        for knot in trellis.knots:
            if not knot.is_output:
                continue
            if count + knot.size > len(tiles):
                room = 2 * (count + knot.size)
                probabilities, tiles = _grown(probabilities, room), _grown(tiles, room)
            belief = trellis.beliefs[last_belief(knot) : last_belief(knot) + knot.size]
            scale = 1 / belief.sum()
            for frame_row in range(knot.north - knot.south):
                first_tile = (knot.south + frame_row) * world.prior.shape[1] + knot.west
                for column in range(knot.east - knot.west):
                    probability = belief[unsigned(frame_row * knot.width + column)] * scale
                    probabilities[unsigned(count)], tiles[unsigned(count)] = (probability, first_tile + column)
                    count += probability > LEAST_PROBABILITY
            row += 1
            ends[row] = count
    return probabilities[:count], tiles[:count], ends


@kernel
def sample_chain(
    world: World, chains: Chains, thetas: Floats, chain: int, outputs: Ints, seed: int, tiles: Ints
) -> None:
    """Fill `tiles` (outputs, draws) with paths from one chain's posterior."""
    events, theta = _events_of(chains, chain), _theta_of(thetas, chain)
    trellis = lay_out(world, events, outputs, _SMOOTHED, thinned_theta(theta)[1])
    forward(world, trellis, theta, events[:0])
    sample_backwards(trellis, theta, world.prior.shape[1], seed, tiles)


@kernel
def most_probable_path(world: World, chains: Chains, thetas: Floats, chain: int, outputs: Ints) -> Ints:
    """Return the tiles (outputs,) of one chain's most probable path."""
    tiles = np.empty(len(outputs), np.int64)
    trellis = lay_out(world, _events_of(chains, chain), outputs, _SMOOTHED, NOT_THINNED)
    viterbi(world, trellis, _theta_of(thetas, chain), tiles)
    return tiles


@kernel
def merged(first: Ints, second: Ints) -> Ints:
    """Interleave two arrays of events in order of step."""
    events = np.empty((len(first) + len(second), 3), np.int64)
    taken = 0
    for row in range(len(events)):
        other = row - taken
        is_first = other == len(second) or (taken < len(first) and first[taken, STEP] <= second[other, STEP])
        for column in range(3):
            events[row, column] = first[taken, column] if is_first else second[other, column]
        taken += is_first
    return events


@kernel
def _events_of(chains: Chains, chain: int) -> Ints:
    return chains.events[chains.starts[chain] : chains.starts[chain + 1]]


@kernel
def _theta_of(thetas: Floats, chain: int) -> Theta:
    return thetas[chain, 0], thetas[chain, 1]


@kernel
def _grown(values: Array, length: int) -> Array:
    larger = np.empty(length, values.dtype)
    for i in range(len(values)):
        larger[i] = values[i]
    return larger
