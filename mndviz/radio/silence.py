"""Silence as evidence of a coverage hole, in logs that name each phone's cell at nearly every instant."""

from dataclasses import dataclass, replace

import numpy as np

from mndviz.radio.footprints import Footprints
from mndviz.radio.patches import Patch, subdivided
from mndviz.radio.territory import Territory
from mndviz.runtime.arrays import Bools, Ints
from mndviz.scenario.clock import Clock
from mndviz.scenario.events import EventCode, Events
from mndviz.scenario.grid import block_mean
from mndviz.scenario.network import Network

# The least chance that a phone falls silent although it has coverage: it is switched off, or the plan is wrong.
_UNEXPLAINED = 0.003
_LEAST_CONTINUITY = 0.5
_LEAST_CLUSTERING = 0.15
_STANDARD_ERRORS = 2


@dataclass(frozen=True, eq=False)
class Silence:
    """`likelihoods` holds each operator's P(no event | tile), on the whole grid.

    `is_silent` is (devices, output times), and `operator` gives each device's.
    """

    likelihoods: tuple[Patch, ...]
    is_silent: Bools
    operator: Ints


def silence_of(
    events: Events, network: Network, footprints: Footprints, territory: Territory, clock: Clock
) -> Silence | None:
    """Return what silence says, or None if the log is too sparse for it to say anything."""
    heard = events.where(events.code != EventCode.DETACHED)
    is_silent = np.ones((len(events.device_ids), clock.count), bool)
    is_silent[heard.device, np.rint((heard.time - clock.start) / clock.step).astype(int).clip(0, clock.count - 1)] = (
        False
    )
    if not is_dense(is_silent):
        return None
    grid, parts = footprints.grid, footprints.parts
    whole, likelihoods = (slice(0, grid.ny), slice(0, grid.nx)), []
    for name in network.operators:
        hole = np.ones(grid.subdivided(parts).shape)
        for cell in network.cells_of(name):
            hole[subdivided(footprints.at_points[cell].window, parts)] -= footprints.at_points[cell].values
        chance = Patch(whole, _UNEXPLAINED + (1 - _UNEXPLAINED) * hole.clip(0))
        likelihoods.append(Patch(whole, block_mean(territory.weighted(chance, parts).values, parts)))
    operator = np.zeros(len(is_silent), np.int64)
    operator[events.device] = np.array([network.operators.index(a.operator) for a in network.antennas])[events.cell]
    return Silence(tuple(likelihoods), is_silent, operator)


def with_phones_off(silence: Silence | None, territory: Territory) -> Silence | None:
    """Put down to switched-off phones the silence that the territory's holes are clearly too few to explain.

    Otherwise every phone that is off, such as a visitor's before the visit, would be crowded into the holes.
    """
    if silence is None:
        return None
    by_operator = np.array([np.average(patch.values, weights=territory.share) for patch in silence.likelihoods])
    in_holes = by_operator[silence.operator].mean()
    explained = in_holes + _STANDARD_ERRORS * np.sqrt(in_holes * max(1 - in_holes, 0) / len(silence.operator))
    if (silent := silence.is_silent.mean()) <= explained:
        return silence
    off = (silent - explained) / (1 - in_holes)
    return replace(silence, likelihoods=tuple(Patch(p.window, off + (1 - off) * p.values) for p in silence.likelihoods))


def is_dense(is_silent: Bools) -> bool:
    """Say whether an event is usually followed by another, while silence comes in spells, as holes make it.

    In a log of calls, silence is as likely after an event as after silence.
    """
    before, after = is_silent[:, :-1], is_silent[:, 1:]
    if before.all() or not before.any():
        return False
    falls_silent, stays_silent = after[~before].mean(), after[before].mean()
    return bool(falls_silent < 1 - _LEAST_CONTINUITY and stays_silent > falls_silent + _LEAST_CLUSTERING)
