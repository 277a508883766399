"""Taking many records through the passes in one call. A pass is so short that threads would queue for Python's lock."""

import math

import numpy as np

from mndviz.geolocation.motion.layout import NO_SYMBOL, Dynamics, Tally, World, boolean
from mndviz.geolocation.motion.passes import backward, forward
from mndviz.geolocation.records import Chains
from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.runtime.kernels import kernel

ALONE = -1  # in place of the second record of a pair


@kernel
def pair_log_likelihoods(world: World, dynamics: Dynamics, chains: Chains, pairs: Ints, hopeless: Floats) -> Floats:
    """Return the log-likelihood that one path emits both records of each pair, or a value below its `hopeless`."""
    found = np.empty(len(pairs))
    for row in range(len(pairs)):
        one, other = _rows(chains, pairs[row, 0]), _rows(chains, pairs[row, 1])
        found[row] = forward(world, dynamics, one, other, boolean(False), boolean(True), hopeless[row]).log_likelihood
    return found


@kernel
def smooth_all(
    world: World, dynamics: Dynamics, chains: Chains, records: Ints, tally: Tally, room: float
) -> tuple[Floats, Floats, list[tuple[Array, Floats]]]:
    """Return the records' log-likelihoods, each row's chance of a restart, and each record's knots and planes.

    Records are smoothed, and added to the `tally` unless it is empty, until their planes fill `room` bytes.
    """
    rows = 0
    for record in records:
        rows += len(_rows(chains, record))
    log_likelihoods, restarted, row = np.empty(len(records)), np.empty(rows), 0
    smoothed = []
    for number, record in enumerate(records):
        trellis = forward(world, dynamics, _rows(chains, record), chains.events[:0], room > 0, boolean(True), -math.inf)
        knots, log_likelihoods[number] = trellis.knots, trellis.log_likelihood
        for index in range(len(knots)):
            room -= knots.itemsize + 4 * knots[index].size
            if knots[index].symbol != NO_SYMBOL:
                restarted[row] = knots[index].restarted if index else 0
                row += 1
        if room > 0:
            smoothed.append((knots.copy(), backward(world, dynamics, trellis, tally)))
    return log_likelihoods, restarted, smoothed


@kernel
def _rows(chains: Chains, record: int) -> Ints:
    return chains.events[:0] if record == ALONE else chains.events[chains.starts[record] : chains.starts[record + 1]]
