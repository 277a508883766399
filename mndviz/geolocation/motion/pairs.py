"""Filtering pairs of records. Most pairs fail at once, so a call from Python for each would cost the most."""

import numpy as np

from mndviz.geolocation.motion.knots import knots_of
from mndviz.geolocation.motion.layout import Dynamics, World, boolean
from mndviz.geolocation.motion.passes import forward
from mndviz.geolocation.records import Chains
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel


@kernel
def pair_log_likelihoods(world: World, dynamics: Dynamics, chains: Chains, pairs: Ints, hopeless: Floats) -> Floats:
    """Return the log-likelihood that one path emits both records of each pair, or a value below its `hopeless`."""
    starts, events = chains
    found = np.empty(len(pairs))
    for row in range(len(pairs)):
        first, second = pairs[row, 0], pairs[row, 1]
        knots = knots_of(
            world, dynamics, events[starts[first] : starts[first + 1]], events[starts[second] : starts[second + 1]]
        )
        found[row] = forward(world, dynamics, knots, boolean(False), hopeless[row]).log_likelihood
    return found
