"""The fitted model."""

import math
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from mndviz.geolocation.model import View
from mndviz.geolocation.motion.batches import ALONE, pair_log_likelihoods, smooth_all
from mndviz.geolocation.motion.evidence import Evidence
from mndviz.geolocation.motion.layout import KNOT, Dynamics, Slip, Tally, Trellis, single
from mndviz.geolocation.motion.modes import Motion
from mndviz.geolocation.motion.passes import backward, forward
from mndviz.geolocation.motion.rows import filtered_planes, predicted_planes, sparse_rows
from mndviz.geolocation.motion.sampling import sample_backwards
from mndviz.geolocation.motion.slip import slip_of, slipped
from mndviz.geolocation.motion.viterbi import best_path
from mndviz.geolocation.records import Records
from mndviz.runtime.arrays import Array, Bools, Floats, Ints
from mndviz.runtime.threads import map_chunks
from mndviz.scenario.grid import Grid

_RECORDS_PER_CHUNK = 6
_PAIRS_PER_CHUNK = 128
_MOST_BYTES_KEPT = 64 * 2**20
_NO_TALLY = Tally(np.zeros((0, 0, 0)), np.zeros((0, 0, 0)), np.zeros((0, 0, 0, 0)))

Smoothed = tuple[Array, Floats]  # a record's knots and their planes


@dataclass(frozen=True, eq=False)
class MotionModel:
    """A `LocationModel` in which all devices share one `motion`. `log_likelihoods` is (records,).

    Several stages read every posterior, so those of the records that fit in a fixed budget are kept in `smoothed`.
    """

    evidence: Evidence
    motion: Motion
    dynamics: Dynamics
    slip: Slip
    log_likelihoods: Floats
    is_restart: Bools
    smoothed: tuple[Smoothed | None, ...]
    remembers_places = False
    misfit = 1.0

    @property
    def grid(self) -> Grid:
        """The tiles."""
        return self.evidence.grid

    @property
    def records(self) -> Records:
        """The distinct sequences of events."""
        return self.evidence.records

    def marginals(self, records: Ints, view: View = View.SMOOTHED) -> csr_array:
        """Return P(tile) as (records x output times, tiles)."""
        none: Smoothed = np.zeros(0, KNOT), np.zeros(0, single)
        knots, planes = zip(none, *(self._planes(record, view) for record in records), strict=True)
        joined = np.concatenate([part.view(np.int64) for part in knots]).view(KNOT)  # as rows, it takes far longer
        rows = sparse_rows(self.evidence.world, self.slip, joined, np.concatenate(planes))
        return csr_array(rows, shape=(len(rows[2]) - 1, self.grid.size))

    def sample_paths(self, record: int, draws: int, seed: int) -> Ints:
        """Return tiles (output times, draws) of independent paths from the posterior."""
        return slipped(self.slip, *self.chain_paths(record, draws, seed))

    def chain_paths(self, record: int, draws: int, seed: int) -> tuple[Ints, int]:
        """Return such paths before their slip, and a seed for it."""
        tiles = np.empty((len(self.records.outputs), draws), np.uint32)
        return tiles, sample_backwards(self.evidence.world, self.dynamics, self.filtered(record), seed, tiles)

    def most_probable_path(self, record: int) -> Ints:
        """Return the tiles (output times,) of the most probable sequence of tiles and modes."""
        return best_path(self.evidence.world, self.dynamics, self.filtered(record))

    def pair_evidence(self, pairs: Ints, negligible: float) -> Floats:
        """Return l12 - l1 - l2 for pairs (n, 2) of records (ESSnet I.3, 4.4), or -inf if below `negligible`."""
        evidence, apart = self.evidence, self.log_likelihoods[pairs].sum(axis=1)

        def together(chunk: Ints) -> Floats:
            hopeless = apart[chunk] + negligible
            return pair_log_likelihoods(evidence.world, self.dynamics, evidence.chains, pairs[chunk], hopeless)

        log_ratio = np.concatenate(map_chunks(together, len(pairs), _PAIRS_PER_CHUNK)) - apart
        return np.where(log_ratio > negligible, log_ratio, -np.inf)

    def for_pairs(self, agreement: float) -> MotionModel:
        """Return the model with another κ, and without the kept posteriors, which pairs do not need."""
        motion, dynamics = replace(self.motion, agreement=agreement), self.dynamics._replace(agreement=agreement)
        return replace(self, motion=motion, dynamics=dynamics, smoothed=(None,) * len(self.records))

    def filtered(self, record: int, looks_ahead: bool = True) -> Trellis:
        """Run the forward pass on one record."""
        rows = self.evidence.rows_of(record)
        return forward(self.evidence.world, self.dynamics, rows, rows[:0], True, looks_ahead, -math.inf)

    def _planes(self, record: int, view: View) -> Smoothed:
        if view == View.SMOOTHED and (kept := self.smoothed[record]):
            return kept
        trellis = self.filtered(record, looks_ahead=view == View.SMOOTHED)
        if view == View.SMOOTHED:
            return trellis.knots, backward(self.evidence.world, self.dynamics, trellis, _NO_TALLY)
        if view == View.FILTERED:
            return trellis.knots, filtered_planes(self.dynamics, trellis)
        return predicted_planes(self.evidence.world, self.dynamics, trellis)


def log_likelihoods(evidence: Evidence, motion: Motion, records: Ints) -> Floats:
    """Return each of the records' log-likelihood."""
    dynamics = evidence.tabulated(motion)
    distinct, where = np.unique(records, return_inverse=True)

    def filter_all(chunk: Ints) -> Floats:
        alone, never = np.column_stack([distinct[chunk], np.full(len(chunk), ALONE)]), np.full(len(chunk), -np.inf)
        return pair_log_likelihoods(evidence.world, dynamics, evidence.chains, alone, never)

    return np.concatenate(map_chunks(filter_all, len(distinct), _RECORDS_PER_CHUNK))[where]


def motion_model(evidence: Evidence, motion: Motion, slip: float) -> MotionModel:
    """Apply a motion to every record. `slip` is the chance of lying one tile to each side."""
    dynamics, count = evidence.tabulated(motion), len(evidence.records)

    def apply(records: Ints) -> tuple[Floats, Bools, list[Smoothed | None]]:
        room = _MOST_BYTES_KEPT * len(records) / count
        found, restarted, kept = smooth_all(evidence.world, dynamics, evidence.chains, records, _NO_TALLY, room)
        return found, restarted > 0.5, [*kept, *[None] * (len(records) - len(kept))]

    found, restarts, kept = zip(*map_chunks(apply, count, _RECORDS_PER_CHUNK), strict=True)
    is_restart, smoothed = np.concatenate(restarts)[evidence.row_of_event], tuple(chain.from_iterable(kept))
    sideways = slip_of(evidence.grid, evidence.world.openness, slip)
    return MotionModel(evidence, motion, dynamics, sideways, np.concatenate(found), is_restart, smoothed)
