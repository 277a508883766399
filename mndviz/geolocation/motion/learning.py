"""Learning the motion that all devices share, from a bounded sample of them.

The chances of changing gait and heading are found by EM. Strides, and how united the crowd is in its headings, are
found by climbing the likelihood.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from mndviz.geolocation.motion.chances import more_united, reestimated
from mndviz.geolocation.motion.evidence import Evidence
from mndviz.geolocation.motion.layout import READING
from mndviz.geolocation.motion.model import log_likelihoods
from mndviz.geolocation.motion.modes import HEADINGS, STILL, TRAVELLING, WANDERING, Gait, Motion
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.threads import side_by_side
from mndviz.scenario.sampling import evenly_spaced

SLOW, FAST = 0, 1  # the classes' strides; any others are leaps

_KNOTS_FOR_PACE, _KNOTS_FOR_STRIDES, _LEAST_DEVICES, _MOST_KNOTS = 2000, 4500, 24, 60_000
_KNOTS_FOR_CHANCES = 3000, 5000, 10_000  # in each round of EM; the first only has to point the way
_KNOTS_OF_SMALL_LOG, _MOST_ENLARGED = 25_000, 8
_SLOWER = 5.0  # a walk against a drive; the prior of the ratio is log-normal about this
_SLOWER_SPREAD = 0.7
_LEAP_RATIO, _MOST_LEAPS, _LEAPING = 3.0, 4, 0.25
_WORTHWHILE = 1.0  # the least gain in log-likelihood for which a search goes on
_FLICKER = 2e-5  # more would, in a long log, drive still devices out of the tiles that their cell serves in part
_AGREEMENT = 0.99999
_PACE = 1.5  # the fast stride over the one that would, at all times, give the rate at which readings change
_WIDEST = 0.35  # of the map: longer strides are all alike, and would leave the slow class to do all the work


def learn_motion(evidence: Evidence, with_headings: bool) -> Motion:
    """Return the motion that explains the events best."""
    few = _sample(evidence, _KNOTS_FOR_STRIDES)
    opening, middle, last = _KNOTS_FOR_CHANCES
    rounds = opening, *[middle] * int(1 + np.log2(_enlargement(evidence))), last  # EM creeps when events are sparse
    first, *later = (_sample(evidence, knots, turn / (len(rounds) + 1)) for turn, knots in enumerate(rounds, 1))
    motion = reestimated(evidence, rough_motion(evidence, with_headings), first)
    is_slow = np.arange(len(motion.strides)) == SLOW
    motion = _climb(evidence, partial(_longer, motion, 0.6 * ~is_slow), few)
    motion = _climb(evidence, partial(_longer, motion, 1.0 * is_slow), few)
    for records in later:
        motion = reestimated(evidence, motion, records)
    return _climb(evidence, partial(more_united, motion), few) if with_headings else motion


def rough_motion(evidence: Evidence, with_headings: bool) -> Motion:
    """Return the first guess with its overall pace and its leaps fitted."""
    motion, few = first_guess(evidence, with_headings), _sample(evidence, _KNOTS_FOR_PACE)
    return _with_useful_leaps(evidence, _climb(evidence, partial(_longer, motion, 1.0), few), few)


def first_guess(evidence: Evidence, with_headings: bool) -> Motion:
    """Return a slow and a fast class of device, at the pace that the changes of cell suggest."""
    rate, width = _changes_of_reading(evidence)
    leaving = float(np.clip(rate, 1e-3, 0.06))
    kinds = (STILL, WANDERING, TRAVELLING) if with_headings else (STILL, WANDERING)
    gaits = tuple(Gait(kind, stride) for stride in (SLOW, FAST) for kind in kinds)
    stride = np.array([gait.stride for gait in gaits])
    changes = np.where(stride[:, None] == stride, leaving, leaving / 25)
    changes += np.diag(1 - changes.sum(axis=1))
    periods = evidence.timing.periods
    classes = Motion(
        step=evidence.timing.step,
        gaits=gaits,
        strides=_PACE * rate * width * np.array([1 / _SLOWER, 1]),
        changes=np.tile(changes, (periods, 1, 1)),
        turning=np.full(periods, 0.6 * leaving),
        headings=np.full((periods, HEADINGS), 1 / HEADINGS),
        first_gaits=np.full(len(gaits), 1 / len(gaits)),
        restart=1e-5,
        flicker=_FLICKER,
        spot=_wholeness(evidence),
        agreement=_AGREEMENT,
    )
    return _with_leap(classes, leaving / 25, _LEAP_RATIO * classes.strides[FAST])


def _changes_of_reading(evidence: Evidence) -> tuple[float, float]:
    """Return how often a device's reading changes per step, and the usual width of a reading's area, in metres."""
    events, (_, firsts, values) = evidence.records.chains.events, evidence.world.likelihoods
    record = evidence.records.chains.of_row
    is_within, reading = np.diff(record) == 0, evidence.world.symbols[events[:, 1], READING]
    changes, steps = (
        (np.diff(reading) != 0) @ (1.0 * is_within),
        np.diff(events[:, 0]) @ is_within / evidence.timing.step,
    )
    tiles = np.median(np.add.reduceat(values, firsts[:-1])[events[:, 1]]) if len(events) else 1
    return min((changes + 0.5) / (steps + 10), 0.5), float(
        np.sqrt(max(tiles, 0.1) * evidence.grid.dx * evidence.grid.dy)
    )


def _usual_jump(evidence: Evidence) -> float:
    """Return the upper quartile of the metres between the areas of two different readings a step apart."""
    events, boxes = evidence.records.chains.events, evidence.world.likelihoods.boxes
    record = evidence.records.chains.of_row
    seconds, symbols = np.diff(events[:, :2], axis=0).T
    change = np.flatnonzero((np.diff(record) == 0) & (symbols != 0) & (seconds <= evidence.timing.step))
    one, other = boxes[events[change, 1]], boxes[events[change + 1, 1]]
    tiles = np.maximum(one[:, ::2] - other[:, 1::2], other[:, ::2] - one[:, 1::2]).clip(0)
    return float(np.quantile(np.hypot(*(tiles * (evidence.grid.dy, evidence.grid.dx)).T), 0.75)) if len(change) else 0


def _wholeness(evidence: Evidence) -> float:
    """Return Σ B² / Σ B over tiles, on average over events: near 0 if readings change many times within a tile."""
    symbols, (_, starts, values) = evidence.records.chains.events[:, 1], evidence.world.likelihoods
    if not len(symbols):
        return 1.0
    return float((np.add.reduceat(values**2, starts[:-1]) / np.add.reduceat(values, starts[:-1]))[symbols].mean())


def _span(evidence: Evidence) -> float:
    return max(evidence.grid.nx * evidence.grid.dx, evidence.grid.ny * evidence.grid.dy)


def _sample(evidence: Evidence, knots: int, phase: float = 0.5) -> Ints:
    """Return the records of evenly spaced devices: about so many knots in all, or more if records are long."""
    each = _knots_per_record(evidence)
    devices = min(_enlargement(evidence) * max(knots / each, _LEAST_DEVICES), _MOST_KNOTS / each)
    return evenly_spaced(evidence.by_mobility, devices, phase)


def _enlargement(evidence: Evidence) -> float:
    """Return the factor by which a sparse log's samples grow, as far as the fit stays a small part of the run.

    Knots without an event say nothing. Strides fitted to a few events can be twice too long, which blurs every
    posterior and slows every later pass.
    """
    knots = _knots_per_record(evidence) * len(evidence.records)
    return min(max(knots / max(len(evidence.chains.events), _KNOTS_OF_SMALL_LOG), 1), _MOST_ENLARGED)


def _knots_per_record(evidence: Evidence) -> float:
    return max(len(evidence.records.outputs), len(evidence.chains.events) / len(evidence.records))


def _with_leap(motion: Motion, chance: float, stride: float) -> Motion:
    """Add a gait of single steps, longer than any so far, which every gait takes up with the `chance`."""
    periods, count, _ = motion.changes.shape
    changes = np.full((periods, count + 1, count + 1), chance)
    changes[:, :count, :count] = (1 - chance) * motion.changes
    changes[:, count, :count] = (1 - chance) * motion.first_gaits
    return replace(
        motion,
        gaits=(*motion.gaits, Gait(WANDERING, len(motion.strides))),
        strides=np.append(motion.strides, stride),
        changes=changes,
        first_gaits=np.append((1 - chance) * motion.first_gaits, chance),
    )


def _with_useful_leaps(evidence: Evidence, motion: Motion, records: Ints) -> Motion:
    """Lengthen the tail of the steps while that pays. Long leaps slow every pass, so they must earn their place."""
    best = log_likelihoods(evidence, motion, records).sum()
    chance = _LEAPING * motion.changes[0, 0, 1]
    # Where devices cross many cells in a step, every shorter leap would fail, and end the search.
    shortest = _usual_jump(evidence) / 2
    while len(motion.strides) < 2 + _MOST_LEAPS and _LEAP_RATIO * motion.strides[-1] < _span(evidence):
        longer = _with_leap(motion, chance, max(_LEAP_RATIO * motion.strides[-1], shortest))
        found = log_likelihoods(evidence, longer, records).sum()
        if found < best + _WORTHWHILE:
            break
        motion, best = longer, found
    return motion


def _longer(motion: Motion, doublings: Floats | float, power: float) -> Motion:
    return replace(motion, strides=motion.strides * 2 ** (power * doublings))


def _climb(evidence: Evidence, scaled: Callable[[float], Motion], records: Ints) -> Motion:
    """Take whole powers of a change to the motion while the posterior rises, and end on the top of a parabola."""

    def height(power: int) -> float:
        if power not in heights:
            strides = scaled(power).strides
            oddness = np.log(strides[FAST] / strides[SLOW] / _SLOWER) / _SLOWER_SPREAD
            excess = max(np.log(strides[FAST] / (_WIDEST * _span(evidence))), 0)
            heights[power] = log_likelihoods(evidence, scaled(power), records).sum() - oddness**2 / 2 - 1000 * excess**2
        return heights[power]

    heights: dict[int, float] = {}
    here, higher = side_by_side(lambda: height(0), lambda: height(1))
    best, direction = 0, 1 if higher > here else -1
    while abs(best) < 8 and height(best + direction) > height(best) + _WORTHWHILE / 2:
        best += direction
    below, top, above = height(best - 1), height(best), height(best + 1)
    return scaled(best + np.clip((above - below) / (2 * max(2 * top - below - above, 1)), -0.5, 0.5))
