"""The events as the kernels take them."""

from dataclasses import dataclass

import numpy as np

from mndviz.geolocation.motion.dynamics import Timing
from mndviz.geolocation.motion.layout import World
from mndviz.geolocation.records import Chains, Records, records_of
from mndviz.radio.emission import Emission
from mndviz.radio.patches import pack
from mndviz.radio.priors import Prior
from mndviz.radio.territory import Territory
from mndviz.runtime.arrays import Ints
from mndviz.scenario.clock import Clock
from mndviz.scenario.grid import Grid

_MOST_PERIODS = 30
_GAP_RATIO = 2**0.5  # gaps are rounded to powers of this, times the usual one


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that a model of motion is fitted to.

    `chains` are those of the `records`, in seconds, with a row for each silence that is evidence.
    `row_of_event` gives each event of the emission its row there.
    """

    grid: Grid
    records: Records
    chains: Chains
    row_of_event: Ints
    world: World
    timing: Timing


def evidence_of(emission: Emission, prior: Prior, territory: Territory, clock: Clock) -> Evidence:
    """Gather the evidence."""
    openness = territory.share
    records = records_of(emission, clock, clock.step)
    symbols = np.column_stack([emission.operator, emission.reading, np.zeros(len(emission.reading), np.int64)])
    world = World(prior.probability / openness, openness, pack(emission.likelihoods), symbols, records.outputs)
    return Evidence(emission.grid, records, records.chains, records.of_event, world, _timing(records, clock))


def _timing(records: Records, clock: Clock) -> Timing:
    """Find the gaps between knots. A pair's knots are those of both its records, so any shorter gap may occur."""
    starts, events = records.chains
    seconds = events[:, 0]
    period_edges = np.linspace(0, records.outputs[-1], min(_MOST_PERIODS, clock.count) + 1)[1:-1]
    if np.isin(seconds, records.outputs).all():
        return Timing(np.array([float(clock.step)]), clock.step, period_edges)
    record = np.repeat(np.arange(len(records)), np.diff(starts))
    within = np.diff(seconds)[np.diff(record) == 0]
    step = min(float(np.median(within)), clock.step) if len(within) else clock.step
    longest = max(clock.step, -seconds.min(), seconds.max() - records.outputs[-1])
    lowest, highest = np.log(np.array([1, longest]) / step) / np.log(_GAP_RATIO)
    return Timing(step * _GAP_RATIO ** np.arange(round(lowest), round(highest) + 1), step, period_edges)
