"""A step of EM in the chances of changing gait and heading.

Each period's chances borrow from its neighbours and from all periods, and what is used is their posterior mean
under Dirichlet priors. A rare change therefore stays possible, where maximum likelihood would rule it out.
"""

from dataclasses import replace

import numpy as np

from mndviz.geolocation.motion.batches import smooth_all
from mndviz.geolocation.motion.evidence import Evidence
from mndviz.geolocation.motion.layout import Tally
from mndviz.geolocation.motion.modes import HEADINGS, UNDIRECTED, Motion
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.threads import map_chunks

_RECORDS_PER_CHUNK = 6
_SMOOTHING = 1.5  # periods
# Prior weights, as numbers of imagined steps: of the old chances in the pooled ones, of the pooled ones in a
# period's, and of each heading.
_INERTIA, _POOLING, _EACH_HEADING = 10.0, 30.0, 1.0
_OVERSHOOT = 2.0
_SHARPER, _MORE_TURNS, _RAREST_HEADING = 2.0, 2.8, 0.004


def reestimated(evidence: Evidence, motion: Motion, records: Ints) -> Motion:
    """Return the motion with chances that explain the records better."""
    held, entered, changed, restarts = _expected(evidence, motion, records)
    periods = np.arange(len(held))
    near = np.exp(-0.5 * ((periods[:, None] - periods) / _SMOOTHING) ** 2)

    def in_time(counts: Floats, old: Floats) -> Floats:
        pooled = _shares(counts.sum(axis=0) + _INERTIA * old.mean(axis=0))
        return _beyond(old, np.tensordot(near, counts, 1) + _POOLING * pooled)

    by_gait = held @ np.eye(len(motion.gaits))[motion.gait_of]
    changes = changed + by_gait[..., None] * np.eye(len(motion.gaits))
    # Only a traveller can take up its own gait again, which is to pick a heading anew.
    turns = np.column_stack([np.trace(changed, axis1=1, axis2=2), held @ (motion.heading_of != UNDIRECTED)])
    picked = entered @ (motion.heading_of[:, None] == np.arange(HEADINGS))
    events = np.diff(evidence.chains.starts)[records].sum()
    return replace(
        motion,
        changes=in_time(changes, motion.changes),
        turning=in_time(turns, np.column_stack([motion.turning, 1 - motion.turning]))[:, 0],
        headings=_beyond(motion.headings, near @ picked + _EACH_HEADING),
        first_gaits=_beyond(motion.first_gaits, changes[0].sum(axis=1) + _INERTIA * motion.first_gaits),
        restart=float(np.clip((restarts + 0.1) / (events + 1000), 1e-6, 0.2)),
    )


def more_united(motion: Motion, power: float) -> Motion:
    """Return the motion with travellers who pick a heading more often, and agree more on it.

    A crowd that turns as one needs both. EM hardly moves this way: few picks leave the headings to their prior, and
    with vague headings more picks do not pay.
    """
    headings = _shares(motion.headings ** (_SHARPER**power))
    turning = 1 - (1 - motion.turning) ** (_MORE_TURNS**power)
    return replace(motion, headings=_shares(np.maximum(headings, _RAREST_HEADING)), turning=turning)


def _expected(evidence: Evidence, motion: Motion, records: Ints) -> tuple[Floats, Floats, Floats, float]:
    """Return the expected numbers of `Tally`, summed over gaps, and of restarts. Holding counts by the step."""
    dynamics = evidence.tabulated(motion)
    by_mode = (*dynamics.hold.shape[:2], len(dynamics.opposite))

    def count(chunk: Ints) -> tuple[Floats, Floats, Floats, float]:
        tally = Tally(np.zeros(by_mode), np.zeros(by_mode), np.zeros(dynamics.change.shape))
        _, restarts, _ = smooth_all(evidence.world, dynamics, evidence.chains, records[chunk], tally, np.inf)
        return *tally, float(restarts.sum())

    parts = map_chunks(count, len(records), _RECORDS_PER_CHUNK)
    held, entered, changed, restarts = (np.sum(part, axis=0) for part in zip(*parts, strict=True))
    steps = evidence.timing.gaps / motion.step
    return np.tensordot(steps, held, 1), entered.sum(axis=0), changed.sum(axis=0), float(restarts)


def _shares(counts: Floats) -> Floats:
    return counts / counts.sum(axis=-1, keepdims=True)


def _beyond(old: Floats, counts: Floats) -> Floats:
    """Go from the `old` chances past those in proportion to `counts`: plain EM creeps when events say little."""
    new = _shares(counts)
    return _shares(new * np.clip(new / old, 0.3, 3) ** (_OVERSHOOT - 1) + 1e-7)
