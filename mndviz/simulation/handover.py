"""Which antenna serves each phone at each instant."""

import math
from dataclasses import dataclass

import numpy as np

from mndviz.radio.signal import appeal, dominance_logit, reach, strength
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.scenario.conditions import Conditions
from mndviz.scenario.network import Antenna, Handover
from mndviz.simulation.shadowing import ShadowField

NO_CELL = -1
_SCORES_AT_ONCE = 2_000_000
# Beyond these log odds dominance is exactly 1 in double precision. The ESSnet simulator compares
# dominance itself, so such antennas tie, and the first in the file wins.
_FULL_DOMINANCE = 53 * math.log(2)


@dataclass(frozen=True)
class Service:
    """The `serving` antenna as (times, phones), and the `refusals` as rows of instant, phone and antenna."""

    serving: Ints
    refusals: Ints


def serve(antennas: list[Antenna], handover: Handover, conditions: Conditions, x: Floats, y: Floats) -> Service:
    """Connect one operator's phones, at positions (times, phones) that are NaN while a phone is off.

    At each instant the phones take turns. Each asks the antennas that can serve it from best to worst,
    with the hysteresis added to its present one, until one has room. A full antenna keeps its own phones.
    """
    shadowing, (times, phones) = conditions.shadowing, x.shape
    fields = [ShadowField(shadowing, antenna, conditions.seed) if shadowing else None for antenna in antennas]
    bonus = np.array([_in_appeal(conditions.hysteresis, antenna, handover) for antenna in antennas], float)
    room = np.array([min(antenna.capacity, phones) for antenna in antennas])
    serving, refusals = np.full((times + 1, phones), NO_CELL, np.int32), []
    block = max(_SCORES_AT_ONCE // (phones * len(antennas)), 1)
    for first in range(0, times, block):
        span = slice(first, first + block)
        scores = _scores(antennas, handover, fields, x[span].ravel(), y[span].ravel())
        scores = scores.reshape(-1, phones, len(antennas))
        refused = np.zeros(scores.shape, bool)
        _take_turns(scores, bonus, room, serving[first:], refused)
        instant, phone, cell = np.unravel_index(np.flatnonzero(refused), refused.shape)
        refusals.append(np.stack([first + instant, phone, cell]))
    return Service(serving[1:], np.hstack(refusals))


def _in_appeal(decibels: float, antenna: Antenna, handover: Handover) -> float:
    """Return how much the antenna's appeal rises with a gain in signal."""
    if handover.measure != "dominance":
        return decibels
    return float(np.ptp(dominance_logit(antenna, np.array([0, decibels]))))


def _scores(
    antennas: list[Antenna], handover: Handover, fields: list[ShadowField | None], x: Floats, y: Floats
) -> Floats:
    """Return each antenna's appeal as (points, antennas), working out the signal only near the antenna."""
    scores = np.full((len(x), len(antennas)), -np.inf)
    order = np.argsort(x)
    x, y = x[order], y[order]
    for cell, (antenna, field) in enumerate(zip(antennas, fields, strict=True)):
        radius = reach(antenna, handover) + 1
        west, east = np.searchsorted(x, [antenna.x - radius, antenna.x + radius])
        near = west + np.flatnonzero(np.abs(y[west:east] - antenna.y) <= radius)
        if len(near):
            points = x[near], y[near]
            dbm = strength(antenna, *points) + (field.at(*points) if field else 0)
            scores[order[near], cell] = appeal(antenna, handover, *points, dbm)
    return np.minimum(scores, _FULL_DOMINANCE, out=scores) if handover.measure == "dominance" else scores


@kernel
def _take_turns(scores: Floats, bonus: Floats, room: Ints, serving: Ints, refused: Bools) -> None:
    """Fill `refused` and the rows of `serving` after the first, which holds the instant before."""
    instants, phones, cells = scores.shape
    for instant in range(instants):
        for phone in range(phones):
            held = serving[instant, phone]
            if held != NO_CELL:
                room[held] += 1
                scores[instant, phone, held] += bonus[held]
            while True:
                best, best_score = NO_CELL, -np.inf
                for cell in range(cells):
                    if scores[instant, phone, cell] > best_score:
                        best, best_score = cell, scores[instant, phone, cell]
                if best == NO_CELL or room[best] > 0:
                    break
                refused[instant, phone, best] = True
                scores[instant, phone, best] = -np.inf
            if best != NO_CELL:
                room[best] -= 1
            serving[instant + 1, phone] = best
