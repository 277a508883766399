"""Learning the motion that all devices share, from a bounded sample of them."""

from dataclasses import replace

import numpy as np

from mndviz.geolocation.motion import batches
from mndviz.geolocation.motion.dynamics import tabulate
from mndviz.geolocation.motion.evidence import Evidence
from mndviz.geolocation.motion.model import record_log_likelihoods
from mndviz.geolocation.motion.modes import HEADINGS, STILL, TRAVELLING, UNDIRECTED, WANDERING, Gait, Motion
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.threads import map_chunks

_KNOTS_FOR_STRIDES = 3000
_KNOTS_FOR_CHANCES = 10000
_ROUNDS = 4
_OVERSHOOT = 2.0
_SMOOTHING = 1.5
_POOLING = 30.0
_HEADING_PRIOR = 1.0
_SLOWER = 5.0
_LEAVING = 0.05
_CROSSING = 0.002
_TURNING = 0.03
_FLICKER = 0.002
_FASTER = 3.0


def learn_motion(evidence: Evidence, with_headings: bool) -> Motion:
    """Return the motion that explains the events best."""
    motion = first_guess(evidence, with_headings)
    few, many = _sample(evidence, _KNOTS_FOR_STRIDES), _sample(evidence, _KNOTS_FOR_CHANCES)
    motion = _climb(evidence, motion, few, np.ones(3), 2.0)
    for round_ in range(_ROUNDS):
        motion = _improved(evidence, motion, many)
        if round_ == _ROUNDS // 2 - 1:
            motion = _climb(evidence, motion, few, np.array([0, 1, 1]), 1.5)
            motion = _climb(evidence, motion, few, np.array([1, 0, 0]), 2.0)
    return motion


def first_guess(evidence: Evidence, with_headings: bool) -> Motion:
    """Return a slow and a fast class of device, which seldom change class and know no favourite heading."""
    kinds = (STILL, WANDERING, TRAVELLING) if with_headings else (STILL, WANDERING)
    gaits = (*(Gait(kind, stride) for stride in (0, 1) for kind in kinds), Gait(WANDERING, 2))
    stride = np.array([gait.stride for gait in gaits])
    changes = np.where(stride[:, None] == stride, _LEAVING, _CROSSING)
    changes[-1] = 0.1
    np.fill_diagonal(changes, 0)
    changes += np.diag(1 - changes.sum(axis=1))
    periods, side = evidence.timing.periods, (evidence.grid.dx * evidence.grid.dy) ** 0.5
    first = np.where(stride < 2, 1, 0.1)
    return Motion(
        step=evidence.timing.step,
        gaits=gaits,
        strides=0.7 * side * np.array([1 / _SLOWER, 1, _FASTER]),
        changes=np.tile(changes, (periods, 1, 1)),
        turning=np.full(periods, _TURNING),
        headings=np.full((periods, HEADINGS), 1 / HEADINGS),
        first_gaits=first / first.sum(),
        restart=1e-4,
        flicker=_FLICKER,
    )


def _sample(evidence: Evidence, knots: int) -> Ints:
    """Return the records of evenly spaced devices, with about so many knots in all."""
    records = evidence.records
    each = max(len(records.outputs), len(evidence.chains.events) / len(records))
    count = min(max(round(knots / each), 1), len(records.of_device))
    return records.of_device[np.arange(count) * len(records.of_device) // count]


def _climb(evidence: Evidence, motion: Motion, records: Ints, which: Floats, factor: float) -> Motion:
    """Scale some strides by powers of `factor` while the likelihood rises, and end on the top of a parabola."""

    def scaled(power: float) -> Motion:
        return replace(motion, strides=motion.strides * factor ** (power * which))

    def height(power: int) -> float:
        if power not in heights:
            dynamics = tabulate(scaled(power), evidence.timing, evidence.grid, evidence.world.openness)
            heights[power] = record_log_likelihoods(evidence, dynamics, records, np.zeros(0)).sum()
        return heights[power]

    heights: dict[int, float] = {}
    best, direction = 0, 1 if height(1) > height(0) else -1
    while abs(best) < 6 and height(best + direction) > height(best) + 0.5:
        best += direction
    below, top, above = height(best - 1), height(best), height(best + 1)
    return scaled(best + np.clip((above - below) / (2 * max(2 * top - below - above, 1)), -0.5, 0.5))


def _improved(evidence: Evidence, motion: Motion, records: Ints) -> Motion:
    """Take a step of EM in the chances of changing gait and heading."""
    dynamics = tabulate(motion, evidence.timing, evidence.grid, evidence.world.openness)
    parts = map_chunks(
        lambda chunk: batches.slopes(evidence.world, dynamics, evidence.chains, records[chunk]), len(records), 16
    )
    slopes, _, restarts = (sum(part) for part in zip(*parts, strict=True))
    steps = evidence.timing.gaps / motion.step
    slope = np.tensordot(np.minimum(steps, 1), slopes, 1)
    counts = slope * motion.switch
    periods = np.arange(len(counts))
    near = np.exp(-0.5 * ((periods[:, None] - periods) / _SMOOTHING) ** 2)
    gait = motion.gait_of
    member = np.eye(len(motion.gaits))[gait]
    by_gait = member.T @ counts @ member
    pooled = by_gait.sum(axis=0) + 10 * motion.changes.mean(axis=0)
    pooled /= pooled.sum(axis=1, keepdims=True)
    changes = np.tensordot(near, by_gait, 1) + _POOLING * pooled
    is_directed = motion.heading_of != UNDIRECTED
    straight = np.diagonal(slope, axis1=1, axis2=2) * np.diagonal(motion.changes, axis1=1, axis2=2)[:, gait]
    straight *= (1 - motion.turning[:, None]) * is_directed
    picked = (counts.sum(axis=1) - straight) @ (motion.heading_of[:, None] == np.arange(HEADINGS))
    travelled = (counts * (gait[:, None] == gait) * is_directed).sum(axis=(1, 2))
    turns = np.column_stack([travelled - straight.sum(axis=1), straight.sum(axis=1)]).clip(0)
    usual = turns.sum(axis=0) + np.array([0.3, 10])
    turns = near @ turns + _POOLING * usual / usual.sum()
    first = by_gait[0].sum(axis=1) + 1
    return replace(
        motion,
        changes=_beyond(motion.changes, changes),
        turning=_beyond(np.column_stack([motion.turning, 1 - motion.turning]), turns)[:, 0],
        headings=_beyond(motion.headings, near @ picked.clip(0) + _HEADING_PRIOR),
        first_gaits=_beyond(motion.first_gaits, first),
        restart=float(np.clip((restarts + 0.1) / max(np.diff(evidence.chains.starts)[records].sum(), 1), 1e-6, 0.2)),
    )


def _beyond(old: Floats, counts: Floats) -> Floats:
    """Go from the `old` chances past those in proportion to `counts`: plain EM creeps when events say little."""
    new = counts / counts.sum(axis=-1, keepdims=True)
    new = new * np.clip(new / old, 0.3, 3) ** (_OVERSHOOT - 1) + 1e-7
    return new / new.sum(axis=-1, keepdims=True)
