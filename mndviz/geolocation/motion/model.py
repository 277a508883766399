"""The fitted model."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mndviz.geolocation.model import View
from mndviz.geolocation.motion import batches
from mndviz.geolocation.motion.dynamics import tabulate
from mndviz.geolocation.motion.evidence import Evidence
from mndviz.geolocation.motion.layout import Dynamics, Slip, Trellis
from mndviz.geolocation.motion.modes import Motion
from mndviz.geolocation.motion.sampling import sample_backwards
from mndviz.geolocation.motion.slip import slip_of
from mndviz.geolocation.motion.viterbi import best_path
from mndviz.geolocation.records import Records
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.runtime.threads import map_chunks
from mndviz.scenario.grid import Grid

_RECORDS_PER_CHUNK = 16
_PAIRS_PER_CHUNK = 128


@dataclass(frozen=True, eq=False)
class MotionModel:
    """A `LocationModel` in which all devices share one `motion`. `log_likelihoods` is (records,)."""

    evidence: Evidence
    motion: Motion
    dynamics: Dynamics
    slip: Slip
    log_likelihoods: Floats
    is_restart: Bools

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
        world = self.evidence.world
        parts: list[tuple[Floats, Ints, Ints]] = [(np.zeros(0), np.zeros(0, np.int32), np.zeros(1, np.int32))]
        for record in records:
            if view == View.SMOOTHED:
                parts.append(batches.smoothed_rows(world, self.dynamics, self._filtered(record), self.slip))
            else:
                parts.append(
                    batches.filtered_rows(
                        world, self.dynamics, self._filtered(record), self.slip, view == View.PREDICTED
                    )
                )
        values, tiles, counts = map(np.concatenate, zip(*parts, strict=True))
        return csr_array((values, tiles, counts.cumsum(dtype=np.int32)), shape=(len(counts) - 1, self.grid.size))

    def sample_paths(self, record: int, draws: int, seed: int) -> Ints:
        """Return tiles (output times, draws) of independent paths from the posterior."""
        tiles = np.empty((len(self.records.outputs), draws), np.uint32)
        sample_backwards(self.evidence.world, self.dynamics, self._filtered(record), self.slip, seed, tiles)
        return tiles

    def most_probable_path(self, record: int) -> Ints:
        """Return the tiles (output times,) of the most probable sequence of tiles and modes."""
        return best_path(self.evidence.world, self.dynamics, self._filtered(record))

    def pair_evidence(self, pairs: Ints, negligible: float) -> Floats:
        """Return l12 - l1 - l2 for pairs (n, 2) of records (ESSnet I.3, 4.4), or -inf if below `negligible`."""
        pairs, apart = np.ascontiguousarray(pairs, np.int64), self.log_likelihoods[pairs].sum(axis=1)
        shared = self.evidence.world, self.dynamics, self.evidence.chains

        def together(chunk: Ints) -> Floats:
            return batches.log_likelihoods(*shared, pairs[chunk], apart[chunk] + negligible, np.zeros(0))

        log_ratio = np.concatenate(map_chunks(together, len(pairs), _PAIRS_PER_CHUNK)) - apart
        return np.where(log_ratio > negligible, log_ratio, -np.inf)

    def _filtered(self, record: int) -> Trellis:
        evidence = self.evidence
        return batches.filtered(
            evidence.world, self.dynamics, evidence.chains, int(record), batches.NO_RECORD, -math.inf
        )


def record_log_likelihoods(evidence: Evidence, dynamics: Dynamics, records: Ints, restarted: Floats) -> Floats:
    """Return each of the records' log-likelihood, and fill `restarted` by row of the chains unless it is empty."""
    alone = np.column_stack([records, np.full(len(records), batches.NO_RECORD)])

    def filter_all(chunk: Ints) -> Floats:
        hopeless = np.full(len(chunk), -np.inf)
        return batches.log_likelihoods(evidence.world, dynamics, evidence.chains, alone[chunk], hopeless, restarted)

    return np.concatenate(map_chunks(filter_all, len(records), _RECORDS_PER_CHUNK))


def motion_model(evidence: Evidence, motion: Motion, slip: float) -> MotionModel:
    """Apply a motion to every record. `slip` is the chance of lying one tile to each side."""
    dynamics = tabulate(motion, evidence.timing, evidence.grid, evidence.world.openness)
    restarted = np.zeros(len(evidence.chains.events))
    found = record_log_likelihoods(evidence, dynamics, np.arange(len(evidence.records)), restarted)
    return MotionModel(
        evidence, motion, dynamics, slip_of(evidence, slip), found, restarted[evidence.row_of_event] > 0.5
    )
