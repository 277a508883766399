"""Quick returns across borders, which the location model misses and the events reveal.

A model of motion cannot match both how often people cross a line and how far they get, and its likelihood chooses the
second. But the borders of cells are lines like any other, and each change of cell is logged. So sampled paths are
made to waver (see `slipped`) until they cross those borders as often as the devices did.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mndviz.geolocation.motion.layout import Slip
from mndviz.geolocation.motion.model import MotionModel
from mndviz.geolocation.motion.slip import slip_of, slipped
from mndviz.geolocation.records import Chains, Records
from mndviz.geolocation.track.model import TrackModel
from mndviz.radio.emission import Emission
from mndviz.radio.servers import NO_SERVER, Servers
from mndviz.radio.territory import Territory
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.streams import stream
from mndviz.runtime.threads import map_chunks
from mndviz.scenario.sampling import evenly_spaced

_EVENTS, _LEAST_DEVICES, _MOST_KNOTS = 9000, 24, 40_000  # in the sample whose paths are drawn
_EVENTS_FOR_SKIPS = 50_000
_RECORDS_PER_CHUNK = 6
_LONGEST_LAG = 8  # steps; events further apart say little about quick returns
# Each path is read so many lags away from the two events. Between them it is drawn towards what they say.
_SHIFTS = np.tile([-2, -1, 1, 2], 2)
_TRIED, _CHOICES = np.array([0, 0.06, 0.16, 0.4, 1]), np.linspace(0, 1, 201)
_PRIOR_SCALE = 0.7  # of a half-Normal; it matters only where few events are close in time
_RARE_SKIPS, _RARE_LEAPS = 0.01, 0.1  # shares of the changes of cell


class Pairs(NamedTuple):
    """Consecutive events of a `chain` and `operator`, at an output `time` and `lag` steps later, and their cells."""

    chain: Ints
    operator: Ints
    time: Ints
    lag: Ints
    left: Ints
    reached: Ints

    def changes(self) -> Pairs:
        """Return those that change cell within one step."""
        is_change = (self.lag == 1) & (self.left != self.reached)
        return Pairs(*(column[is_change] for column in self))


def with_returns(model: MotionModel, emission: Emission, servers: Servers) -> MotionModel:
    """Return the model with the wavering that its events call for, and without the kept posteriors."""
    slip = model.slip._replace(wavering=_learnt_wavering(model, model.slip, emission, servers))
    return replace(model, slip=slip, smoothed=(None,) * len(model.records))


def track_with_returns(
    model: TrackModel, emission: Emission, servers: Servers, territory: Territory, chance: float
) -> TrackModel:
    """Return the model with paths that slip with this `chance` and waver, if its events call for that."""
    slip = slip_of(model.grid, territory.share, chance)
    wavering = _learnt_wavering(model, slip, emission, servers)
    return replace(model, slip=slip._replace(wavering=wavering)) if wavering else model


def _learnt_wavering(model: MotionModel | TrackModel, slip: Slip, emission: Emission, servers: Servers) -> float:
    """Return the mode of its posterior, if the changes of cell at each lag are Poisson about those of the paths."""
    records = model.records
    events = max(len(records.chains.events) / len(records), 1)
    devices = min(max(_EVENTS / events, _LEAST_DEVICES), _MOST_KNOTS / max(events, len(records.outputs)))
    sample = evenly_spaced(records.of_device[emission.events.by_mobility], devices)
    pairs = _pairs(records.chains.only(sample), records, emission)
    if not (pairs.left != pairs.reached).any():
        return 0.0
    seeds = stream(0, "returns").integers(2**63, size=len(sample) + 1).tolist()

    def draw(chunk: Ints) -> Ints:
        return np.hstack([model.chain_paths(sample[number], len(_SHIFTS), seeds[number])[0] for number in chunk])

    tiles = np.hstack(map_chunks(draw, len(sample), _RECORDS_PER_CHUNK))
    # A track's smooth paths never leap, so they cannot tell long steps from shadowing.
    is_frayed = isinstance(model, MotionModel) and _skips_cells(records, emission, servers)
    if is_frayed and not _leaps(pairs.changes(), tiles, model.grid.nx):
        return 0.0
    paths = (slipped(slip._replace(wavering=wavering), tiles, seeds[-1]) for wavering in _TRIED.tolist())
    tried = _expected_changes(pairs, np.array(list(paths)), servers)
    expected = np.array([np.interp(_CHOICES, _TRIED, at_lag) for at_lag in tried.T])
    seen = np.bincount(pairs.lag, pairs.left != pairs.reached)
    log_posterior = seen @ np.log(expected + 0.1) - expected.sum(axis=0) - (_CHOICES / _PRIOR_SCALE) ** 2 / 2
    return float(_CHOICES[log_posterior.argmax()])


def _pairs(chains: Chains, records: Records, emission: Emission) -> Pairs:
    """Return the chains' pairs, without those at which an antenna was full: they may change cell on the spot."""
    second, symbol = chains.events[:, :2].T
    is_kept = np.isin(second, records.outputs) & (emission.reading[symbol] >= 0)
    chain, time, symbol = chains.of_row[is_kept], np.searchsorted(records.outputs, second[is_kept]), symbol[is_kept]
    operator, cell, lag = emission.operator[symbol], emission.cell[symbol], np.diff(time)
    first = np.flatnonzero((np.diff(chain) == 0) & (np.diff(operator) == 0) & (lag <= _LONGEST_LAG))
    return Pairs(chain[first], operator[first], time[first], lag[first], cell[first], cell[first + 1])


def _expected_changes(pairs: Pairs, paths: Ints, servers: Servers) -> Floats:
    """Return how many of the pairs would change cell, (trials, lags), by `paths` (trials, times, chains x draws).

    As when regions are counted, a path takes the same point of both its tiles.
    """
    (_, times, columns), lag = paths.shape, pairs.lag[:, None]
    time = (pairs.time[:, None] + lag * _SHIFTS).clip(0, times - 1 - lag)
    start = time * columns + _columns(pairs)
    points = servers.cell.shape[2]
    point = pairs.operator[:, None] * servers.cell[0].size + stream(0, "points").integers(points, size=start.shape)
    shares = []
    for trial in paths * points:
        left, reached = (servers.cell.take(point + trial.take(at)) for at in (start, start + lag * columns))
        is_heard = (left != NO_SERVER) & (reached != NO_SERVER)
        changes, heard = (np.bincount(pairs.lag, mask.sum(axis=1)) for mask in (is_heard & (left != reached), is_heard))
        shares.append(changes / heard.clip(1))
    return np.array(shares) * np.bincount(pairs.lag)


def _columns(pairs: Pairs) -> Ints:
    return pairs.chain[:, None] * len(_SHIFTS) + np.arange(len(_SHIFTS))


def _skips_cells(records: Records, emission: Emission, servers: Servers) -> bool:
    """Say whether devices often go between cells that do not touch.

    Unless their steps are long, the real borders are then not the plan's. Shadowing frays them, so that one who walks
    straight crosses back and forth, and changes of cell overstate the returns.
    """
    changes = _pairs(records.chains.sample(_EVENTS_FOR_SKIPS), records, emission).changes()
    count = len(changes.chain)
    return count > 1 and count - servers.touch[changes.left, changes.reached].sum() > max(_RARE_SKIPS * count, 1)


def _leaps(changes: Pairs, tiles: Ints, width: int) -> bool:
    """Say whether paths (times, chains x draws) often go further than the next tile while they change cell."""
    before, after = (np.divmod(tiles[changes.time[:, None] + step, _columns(changes)], width) for step in (0, 1))
    is_leap = np.abs(np.subtract(after, before, dtype=np.int64)).max(axis=0) > 1
    return bool(is_leap.sum() > _RARE_LEAPS * is_leap.size)
