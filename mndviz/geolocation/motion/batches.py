"""Taking many records through the passes in one call. A pass is so short that threads would queue for Python's lock."""

import math

import numpy as np

from mndviz.geolocation.motion.knots import knots_of
from mndviz.geolocation.motion.layout import Dynamics, Tally, World, boolean
from mndviz.geolocation.motion.passes import backward, forward
from mndviz.geolocation.records import Chains
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel

ALONE = -1  # in place of the second record of a pair


@kernel
def pair_log_likelihoods(world: World, dynamics: Dynamics, chains: Chains, pairs: Ints, hopeless: Floats) -> Floats:
    """Return the log-likelihood that one path emits both records of each pair, or a value below its `hopeless`."""
    found = np.empty(len(pairs))
    for row in range(len(pairs)):
        knots = knots_of(world, dynamics, _rows(chains, pairs[row, 0]), _rows(chains, pairs[row, 1]))
        found[row] = forward(world, dynamics, knots, boolean(False), hopeless[row]).log_likelihood
    return found


@kernel
def add_to_tally(world: World, dynamics: Dynamics, chains: Chains, records: Ints, tally: Tally) -> float:
    """Add the records' expected changes of mode to the `tally`, and return their expected number of restarts."""
    restarts = 0.0
    for record in records:
        knots = knots_of(world, dynamics, _rows(chains, record), chains.events[:0])
        backward(world, dynamics, forward(world, dynamics, knots, boolean(True), -math.inf), tally)
        for index in range(1, len(knots)):
            restarts += knots[index].restarted
    return restarts


@kernel
def _rows(chains: Chains, record: int) -> Ints:
    return chains.events[:0] if record == ALONE else chains.events[chains.starts[record] : chains.starts[record + 1]]
