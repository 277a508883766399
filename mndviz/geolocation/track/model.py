"""The fitted model: a device's own movement, the crowd's drift and the trips in long gaps, put together."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from mndviz.geolocation.model import View
from mndviz.geolocation.motion.layout import Slip
from mndviz.geolocation.motion.slip import slipped
from mndviz.geolocation.records import Records, records_of
from mndviz.geolocation.track import kalman
from mndviz.geolocation.track.drift import Carried, Drift, learn_drift
from mndviz.geolocation.track.fitting import Fit, Spots, each_alone, learn, spots_of, usual_range
from mndviz.geolocation.track.on_tiles import normal_on_tiles
from mndviz.geolocation.track.sequences import SequenceLaw, learn_sequences, sectors_of
from mndviz.geolocation.track.trips import DEPARTURES, timetable_of
from mndviz.radio.emission import Emission
from mndviz.radio.priors import Prior
from mndviz.runtime.arrays import Array, Bools, Floats, Ints
from mndviz.runtime.spill import counted, cuts
from mndviz.scenario.clock import Clock
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Network

_SAMPLE_ROWS = 200_000  # the drift's error is shared by all devices, so the sample is large


class Followed(NamedTuple):
    """A record's own movement, as `seen` and `laws` of `kalman.follow`, and what adds to it at each of those times.

    That is the `drift` between its readings, and a `lasting` error with this variance per axis. The `carried` detour
    adds at the output times.
    """

    seen: Array
    laws: Array
    drift: Array
    lasting: Floats
    carried: Carried


@dataclass(frozen=True, eq=False)
class TrackModel:
    """A `LocationModel` that takes any gap in one step, and whose filter costs the same on any grid.

    A record without events keeps the `prior`. Readings are made from the records when they are needed. The
    `usual_range` is as from `fitting.usual_range`. Only the paths behind the flows may have a `slip`.
    """

    grid: Grid
    records: Records
    prior: Prior
    fit: Fit
    drift: Drift
    usual_range: float
    spots: Spots
    sequences: SequenceLaw
    slip: Slip | None = None
    remembers_places = True
    misfit = 2.5  # its laws are round, and know neither borders nor crowds; chosen on simulations

    @property
    def is_restart(self) -> Bools:
        """No event restarts a track: a jump only raises the speed of its step."""
        return np.broadcast_to(False, len(self.records.of_event))

    def marginals(self, records: Ints, view: View = View.SMOOTHED) -> csr_array:
        """Return P(tile) as (records x output times, tiles)."""
        places: list[Array] = [np.zeros(0, complex)]
        variances: list[Floats] = [np.zeros(0)]
        count = 1
        rows = np.zeros((len(records), len(self.records.outputs), DEPARTURES), np.int64)  # row 0 is the prior
        for record, own_rows in zip(records, rows, strict=True):
            if not self._is_unseen(record):
                place, variance, law = self._normal_laws(self._readings(record), view)
                places.append(place)
                variances.append(variance)
                own_rows[:], count = count + law, count + len(place)
        laws = normal_on_tiles(np.concatenate(places), np.concatenate(variances), self.grid)
        shares = np.full(rows.size, 1 / DEPARTURES), (np.arange(rows.size) // DEPARTURES, rows.ravel())
        maps = vstack([csr_array(self.prior.probability.reshape(1, -1)), laws], "csr")
        return (csr_array(shares, shape=(rows.size // DEPARTURES, count)) @ maps).sorted_indices()

    def sample_paths(self, record: int, draws: int, seed: int) -> Ints:
        """Return tiles (output times, draws) of independent paths from the posterior."""
        tiles, seed = self.chain_paths(record, draws, seed)
        return slipped(self.slip, tiles, seed) if self.slip else tiles

    def chain_paths(self, record: int, draws: int, seed: int) -> tuple[Ints, int]:
        """Return such paths before any slip, and a seed for it."""
        random = np.random.default_rng(seed)
        if self._is_unseen(record):
            still = random.choice(self.grid.size, draws, p=self.prior.probability.ravel())
            return np.tile(still.astype(np.uint32), (len(self.records.outputs), 1)), seed
        own = self._readings(record)
        times, at, gap = timetable_of(own, self.records.outputs, self.drift)
        _, laws, drift, lasting, carried = self._follow(own, times)
        noise = random.standard_normal((len(times) + 1, draws, 4), np.float32).view(np.complex64)
        places = kalman.draw(laws, noise[:-1]) + drift[:, None] + np.sqrt(lasting)[:, None] * noise[-1, :, 0]
        departure = random.integers(DEPARTURES, size=(gap[-1] + 1, draws))[gap]
        detour = carried.detour[:, None] + np.sqrt(carried.variance)[:, None] * noise[-1, :, 1]
        return self._tiles(np.take_along_axis(places, np.take_along_axis(at, departure, 1), 0) + detour), seed

    def most_probable_path(self, record: int) -> Ints:
        """Return the tiles (output times,) of the mean path, with each trip in the middle of its gap."""
        if self._is_unseen(record):
            return np.full(len(self.records.outputs), self.prior.probability.argmax())
        place, _, at = self._normal_laws(self._readings(record), View.SMOOTHED)
        return self._tiles(place[at[:, DEPARTURES // 2]])

    def pair_evidence(self, pairs: Ints, negligible: float) -> Floats:
        """Return l12 - l1 - l2 for pairs (n, 2) of records (ESSnet I.3, 4.4).

        On one operator these are likelihoods of the sequences of sectors. Two operators share no sector, and are
        compared by their tracks, which start anywhere on the map.
        """
        starts = self.records.chains.starts
        rows = np.append(0, (starts[pairs + 1] - starts[pairs]).sum(axis=1).cumsum())
        return np.concatenate([self._evidence(pairs[first:end]) for first, end in pairwise(cuts(rows))])

    def _evidence(self, pairs: Ints) -> Floats:
        singles, index = np.unique(pairs, return_inverse=True)
        chains, index, found = self.records.chains.only(singles), index.reshape(pairs.shape), np.zeros(len(pairs))
        sectors, is_seen = self.sequences.sectors, np.diff(chains.starts) > 0
        operator = np.zeros(len(singles), np.int64)
        operator[is_seen] = sectors.operator[sectors.of_symbol[chains.events[chains.starts[:-1][is_seen], 1]]]

        def ratios(log_likelihoods: Callable[[Ints], Floats], chosen: Bools) -> Floats:
            return log_likelihoods(index[chosen]) - log_likelihoods(each_alone(chains))[index[chosen]].sum(axis=1)

        both_seen, is_across = is_seen[index].all(axis=1), np.not_equal(*operator[index.T])
        found[both_seen & ~is_across] = ratios(partial(self.sequences.log_likelihoods, chains), both_seen & ~is_across)
        if (is_across := is_across & both_seen).any():
            readings, start = (
                self.spots.readings(chains, self.fit),
                np.log(self.grid.size * self.grid.dx * self.grid.dy),
            )
            found[is_across] = start + ratios(
                lambda some: kalman.log_likelihoods(readings, self.fit.pace, some, True), is_across
            )
        return found

    def _is_unseen(self, record: int) -> bool:
        return bool(self.records.chains.starts[record] == self.records.chains.starts[record + 1])

    def _readings(self, record: int) -> kalman.Readings:
        return self.spots.readings(self.records.chains.only(np.array([record])), self.fit)

    def _normal_laws(self, own: kalman.Readings, view: View) -> tuple[Array, Floats, Ints]:
        """Return some places and their variances, and which of them hold, (output times, departures)."""
        if view == View.SMOOTHED:
            times, at, _ = timetable_of(own, self.records.outputs, self.drift)
        else:
            times, at = self.records.outputs.astype(float), np.indices((len(self.records.outputs), DEPARTURES))[0]
        seen, laws, drift, lasting, carried = self._follow(own, times)
        column = 0 if view == View.PREDICTED else 2
        place, variance = kalman.smooth(laws) if view == View.SMOOTHED else seen[:, column : column + 2].T
        distinct, law = np.unique(np.arange(len(at))[:, None] * len(times) + at, return_inverse=True)
        output, time = np.divmod(distinct, len(times))
        mean, spread = (place + drift)[time], (variance.real + lasting)[time]
        return mean + carried.detour[output], spread + carried.variance[output], law

    def _follow(self, own: kalman.Readings, times: Floats) -> Followed:
        carried = self.drift.carry(own, self.fit.pace, self.records.outputs)
        rest = own._replace(place=own.place - carried.at_readings)
        seen, laws = kalman.follow(rest, self.fit.pace, 0, times, self._roaming(rest))
        drift = np.interp(times, own.time, carried.at_readings)
        return Followed(seen, laws, drift, self._lasting_error(own, times), carried)

    def _roaming(self, own: kalman.Readings) -> float:
        """Return the variance by which a device may stray before its first reading and after its last.

        It keeps to its own range, unless it was seen for too small a part of the time to show that. Then it may
        range like others.
        """
        unseen = max(1 - (own.time[-1] - own.time[0]) / max(self.records.outputs[-1], 1), 0)
        return float(own.place.var() / 2 + own.variance.mean() + unseen**2 * self.usual_range)

    def _lasting_error(self, own: kalman.Readings, times: Floats) -> Floats:
        """Return, at each time, the variance that repeating a record's reading cannot average away.

        It is that of a reading, over the number of different ones in the time that a velocity lasts.
        """
        changes = np.cumsum(np.diff(own.place, prepend=np.nan) != 0)
        before, after = (np.interp(times + side * self.fit.pace.lasts / 2, own.time, changes) for side in (-1, 1))
        return np.interp(times, own.time, own.variance) / (1 + after - before)

    def _tiles(self, places: Array) -> Ints:
        return self.grid.tile_of(places.real + self.grid.x0, places.imag + self.grid.y0).astype(np.uint32)


def fit_track_model(emission: Emission, network: Network, prior: Prior, clock: Clock) -> TrackModel:
    """Fit the model to all devices."""
    records, spots = records_of(emission, clock, clock.step), spots_of(emission, network, prior)
    sectors = sectors_of(spots, counted(emission.symbol, len(spots.cell)), network)
    fit, sequences = learn(spots, records.chains), learn_sequences(sectors, records.chains)
    crowd = spots.readings(records.chains.sample(_SAMPLE_ROWS), fit)
    return TrackModel(
        emission.grid, records, prior, fit, learn_drift(crowd, fit.pace), usual_range(crowd), spots, sequences
    )
