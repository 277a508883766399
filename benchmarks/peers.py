"""Smoothing every device's events with fixed θ, here and in two peers: `python -m benchmarks.peers [SCENARIO]`."""

import sys
from dataclasses import replace

import numpy as np
from hmmlearn.base import BaseHMM
from scipy import sparse

import mndviz
from benchmarks.timing import least_seconds, report, yardstick
from mndviz.geolocation.markov import MarkovModel
from mndviz.pipeline.stages import Stages
from mndviz.runtime.arrays import Floats

THETA = 0.1, 0.05
_HMMLEARN_DEVICES = 3  # its transitions are dense, so it is timed on a few and scaled


class _GivenLikelihoods(BaseHMM):
    def _compute_likelihood(self, likelihoods: Floats) -> Floats:
        return likelihoods


def transitions(rows: int, columns: int) -> sparse.csr_array:
    """Return the isotropic model's transition matrix."""
    north, east = (sparse.diags_array([1.0, 1.0], offsets=[-1, 1], shape=(side, side)) for side in (rows, columns))
    moves = THETA[0] * sparse.kronsum(east, north) + THETA[1] * sparse.kron(north, east)
    return sparse.csr_array(moves + sparse.diags_array(1 - moves.sum(axis=1)))


def with_scipy(matrix: sparse.csr_array, likelihoods: Floats) -> Floats:
    """Return the smoothed posteriors (times, tiles) by the textbook passes."""
    forward, belief = np.empty_like(likelihoods), np.ones(matrix.shape[0])
    for time, likelihood in enumerate(likelihoods):
        belief = (matrix @ belief) * likelihood
        forward[time] = belief = belief / belief.sum()
    future = np.ones(matrix.shape[0])
    for time in range(len(likelihoods) - 2, -1, -1):
        future = matrix @ (future * likelihoods[time + 1])
        future /= future @ forward[time]
        forward[time] *= future
    return forward


def main(source: str = "town") -> None:
    """Print the three times, having checked that the posteriors agree."""
    print(f"One yardstick is {yardstick():.3f} s.")
    stages = Stages(mndviz.load_scenario(source), mndviz.Settings.preset("published"))
    fitted, emission, grid, clock = (
        stages.geolocation.model,
        stages.radio.emission,
        stages.radio.grid,
        stages.scenario.clock,
    )
    assert isinstance(fitted, MarkovModel) and fitted.records.outputs[-1] == clock.count - 1, "needs one move per step"
    model, records = replace(fitted, thetas=np.tile(THETA, (len(fitted.records), 1))), fitted.records.of_device
    maps = np.array([*(patch.on(grid).ravel() for patch in emission.likelihoods), np.ones(grid.size)])
    symbols = np.full((len(records), clock.count), -1)
    symbols[emission.events.device, clock.index_of(emission.events.time.astype(int))] = emission.symbol
    possible = np.setdiff1d(np.arange(len(records)), emission.events.device[fitted.is_restart])

    matrix, dense = transitions(*grid.shape), _GivenLikelihoods(grid.size, implementation="scaling")
    dense.startprob_, dense.transmat_ = np.full(grid.size, 1 / grid.size), matrix.toarray()
    first = maps[symbols[possible[0]]]
    for theirs in (with_scipy(matrix, first), dense.predict_proba(first)):
        np.testing.assert_allclose(model.marginals(records[possible[:1]]).toarray(), theirs, atol=1e-8)

    few = possible[:_HMMLEARN_DEVICES]
    report(f"mndviz, {len(possible)} devices", least_seconds(lambda: model.marginals(records[possible])))
    report(
        "scipy.sparse",
        least_seconds(lambda: [with_scipy(matrix, maps[symbols[device]]) for device in possible], repeats=3),
    )
    seconds = least_seconds(lambda: [dense.predict_proba(maps[symbols[device]]) for device in few], repeats=1)
    report(f"hmmlearn, scaled from {len(few)} devices", seconds * len(possible) / len(few))


if __name__ == "__main__":
    main(*sys.argv[1:])
