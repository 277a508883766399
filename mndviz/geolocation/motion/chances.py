"""A step of EM in the chances of changing gait and heading.

Each period's chances borrow from its neighbours and from all periods, and what is used is their posterior mean
under Dirichlet priors. A rare change therefore stays possible, where maximum likelihood would rule it out.
"""

from dataclasses import replace

import numpy as np

from mndviz.geolocation.motion import batches
from mndviz.geolocation.motion.dynamics import tabulate
from mndviz.geolocation.motion.evidence import Evidence
from mndviz.geolocation.motion.modes import HEADINGS, UNDIRECTED, Motion
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.threads import map_chunks

_RECORDS_PER_CHUNK = 16
_SMOOTHING = 1.5  # periods
# Prior weights, as numbers of imagined steps: of the old chances in the pooled ones, of the pooled ones in a
# period's, and of each heading.
_INERTIA, _POOLING, _EACH_HEADING = 10.0, 30.0, 1.0
_OVERSHOOT = 2.0


def reestimated(evidence: Evidence, motion: Motion, records: Ints) -> Motion:
    """Return the motion with chances that explain the records better."""
    slope, restarts = _slope(evidence, motion, records)
    switches, gait = slope * motion.switch, motion.gait_of  # expected numbers, (periods, from, to)
    periods = np.arange(len(switches))
    near = np.exp(-0.5 * ((periods[:, None] - periods) / _SMOOTHING) ** 2)

    def in_time(counts: Floats, old: Floats) -> Floats:
        pooled = _shares(counts.sum(axis=0) + _INERTIA * old.mean(axis=0))
        return _beyond(old, np.tensordot(near, counts, 1) + _POOLING * pooled)

    member = np.eye(len(motion.gaits))[gait]
    changes = member.T @ switches @ member
    # A traveller who keeps a heading either went straight on, or picked the same one again.
    is_directed = motion.heading_of != UNDIRECTED
    goes_on = np.diagonal(motion.changes, axis1=1, axis2=2)[:, gait] * (1 - motion.turning[:, None]) * is_directed
    straight = np.diagonal(slope, axis1=1, axis2=2) * goes_on
    picked = (switches.sum(axis=1) - straight) @ (motion.heading_of[:, None] == np.arange(HEADINGS))
    travelled = (switches * (gait[:, None] == gait) * is_directed).sum(axis=(1, 2))
    turns = np.column_stack([travelled - straight.sum(axis=1), straight.sum(axis=1)])
    events = np.diff(evidence.chains.starts)[records].sum()
    return replace(
        motion,
        changes=in_time(changes, motion.changes),
        turning=in_time(turns.clip(0), np.column_stack([motion.turning, 1 - motion.turning]))[:, 0],
        headings=_beyond(motion.headings, near @ picked.clip(0) + _EACH_HEADING),
        first_gaits=_beyond(motion.first_gaits, changes[0].sum(axis=1) + _INERTIA * motion.first_gaits),
        restart=float(np.clip((restarts + 0.1) / (events + 1000), 1e-6, 0.2)),
    )


def _slope(evidence: Evidence, motion: Motion, records: Ints) -> tuple[Floats, float]:
    """Return the log-likelihood's slope in `motion.switch`, and the expected number of restarts.

    A gap shorter than a step counts for its share of one, and a longer one for a single step.
    """
    dynamics = tabulate(motion, evidence.timing, evidence.grid, evidence.world.openness)
    parts = map_chunks(
        lambda chunk: batches.slopes(evidence.world, dynamics, evidence.chains, records[chunk]),
        len(records),
        _RECORDS_PER_CHUNK,
    )
    slopes, restarts = (np.sum(part, axis=0) for part in zip(*parts, strict=True))
    steps = evidence.timing.gaps / motion.step
    within = np.tensordot(np.where(steps <= 1, steps, 0), slopes, 1)
    across = np.tensordot(steps > 1, slopes * dynamics.switch, 1) / np.maximum(motion.switch, 1e-30)
    return within + across / max(steps.max(), 1), float(restarts)


def _shares(counts: Floats) -> Floats:
    return counts / counts.sum(axis=-1, keepdims=True)


def _beyond(old: Floats, counts: Floats) -> Floats:
    """Go from the `old` chances past those in proportion to `counts`: plain EM creeps when events say little."""
    new = _shares(counts)
    return _shares(new * np.clip(new / old, 0.3, 3) ** (_OVERSHOOT - 1) + 1e-7)
