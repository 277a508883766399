"""The events as the kernels take them."""

from dataclasses import dataclass

import numpy as np

from mndviz.geolocation.motion.dynamics import Timing, tabulate
from mndviz.geolocation.motion.layout import Dynamics, World
from mndviz.geolocation.motion.modes import Motion
from mndviz.geolocation.records import Chains, Records, records_of
from mndviz.radio.emission import Emission
from mndviz.radio.patches import Patch, pack
from mndviz.radio.priors import Prior
from mndviz.radio.silence import Silence
from mndviz.radio.territory import Territory
from mndviz.runtime.arrays import Ints
from mndviz.scenario.clock import Clock
from mndviz.scenario.grid import Grid

_CROWDED_WEIGHT = 0.5
_ANYWHERE = 1e-4  # the share of a flat prior that is mixed in, so that no event is ever impossible
_MOST_PERIODS = 30
_GAP_RATIO = 2**0.5  # gaps are rounded to powers of this, times the usual one


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that a model of motion is fitted to.

    `chains` are those of the `records`, in seconds, with a row for each silence that is evidence.
    `row_of_event` gives each event of the emission its row there. `by_mobility` has each device's record, in the order
    of `Events.by_mobility`.
    """

    grid: Grid
    records: Records
    chains: Chains
    row_of_event: Ints
    world: World
    timing: Timing
    by_mobility: Ints

    def tabulated(self, motion: Motion) -> Dynamics:
        """Return a motion's tables for these tiles and gaps."""
        return tabulate(motion, self.timing, self.grid, self.world.openness)

    def rows_of(self, record: int) -> Ints:
        """Return a record's rows of the chains."""
        return self.chains.events[self.chains.starts[record] : self.chains.starts[record + 1]]


def evidence_of(
    emission: Emission, silence: Silence | None, prior: Prior, territory: Territory, clock: Clock
) -> Evidence:
    """Gather the evidence. Each operator's silence is one more symbol."""
    records = records_of(emission, clock, clock.step)
    chains, row_of_event = records.chains, records.of_event
    # Full antennas change the reading of a phone that stands still, but each new one says much the same again.
    likelihoods = tuple(
        Patch(patch.window, patch.values**_CROWDED_WEIGHT) if reading < 0 else patch
        for patch, reading in zip(emission.likelihoods, emission.reading, strict=True)
    )
    symbols = np.column_stack([emission.operator, emission.reading, np.zeros_like(emission.reading)])
    if silence is not None:
        operators = np.arange(len(silence.likelihoods))
        unused = emission.reading.max(initial=0) + 1 + operators
        symbols = np.vstack([symbols, np.column_stack([operators, unused, np.ones_like(operators)])])
        chains, new_row = _with_silences(records, silence, len(likelihoods))
        row_of_event, likelihoods = new_row[row_of_event], likelihoods + silence.likelihoods
    start = (1 - _ANYWHERE) * prior.probability + _ANYWHERE / emission.grid.size
    world = World(start, territory.share, pack(likelihoods), symbols, records.outputs)
    by_mobility = records.of_device[emission.events.by_mobility]
    return Evidence(emission.grid, records, chains, row_of_event, world, _timing(records, clock), by_mobility)


def _with_silences(records: Records, silence: Silence, first_symbol: int) -> tuple[Chains, Ints]:
    """Add a row for each silent output time. Return the chains, and where each old row went."""
    (starts, events), device = records.chains, records.first_device
    silent, output = np.nonzero(silence.is_silent[device])
    added = np.zeros((len(silent), events.shape[1]), np.int64)
    added[:, 0], added[:, 1] = records.outputs[output], first_symbol + silence.operator[device[silent]]
    record = np.concatenate([records.chains.of_row, silent])
    rows = np.vstack([events, added])
    order = np.lexsort((rows[:, 0], record))
    return Chains(np.searchsorted(record[order], np.arange(len(starts))), rows[order]), np.argsort(order)


def _timing(records: Records, clock: Clock) -> Timing:
    """Find the gaps between knots. A pair's knots are those of both its records, so any shorter gap may occur."""
    seconds = records.chains.events[:, 0]
    period_edges = np.linspace(0, records.outputs[-1], min(_MOST_PERIODS, clock.count) + 1)[1:-1]
    if np.isin(seconds, records.outputs).all():
        return Timing(np.array([float(clock.step)]), clock.step, period_edges)
    within = np.diff(seconds)[np.diff(records.chains.of_row) == 0]
    step = min(float(np.median(within)), clock.step) if len(within) else clock.step
    longest = max(clock.step, -seconds.min(), seconds.max() - records.outputs[-1])
    lowest, highest = np.log(np.array([1, longest]) / step) / np.log(_GAP_RATIO)
    return Timing(step * _GAP_RATIO ** np.arange(round(lowest), round(highest) + 1), step, period_edges)
