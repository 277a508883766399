"""Fitting the radio model to the events, by the likelihood of the `distance` model. No truth is needed."""

from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from mndviz.geolocation.motion.evidence import Evidence, evidence_of
from mndviz.geolocation.motion.learning import first_guess, rough_motion
from mndviz.geolocation.motion.model import log_likelihoods
from mndviz.geolocation.motion.modes import Motion
from mndviz.radio.emission import emission
from mndviz.radio.footprints import LEAST_CHANCE, Footprints, footprints
from mndviz.radio.priors import Prior
from mndviz.radio.silence import silence_of
from mndviz.radio.territory import Territory
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.cache import remember
from mndviz.runtime.threads import side_by_side
from mndviz.scenario.clock import Clock
from mndviz.scenario.events import EventCode, Events
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Network
from mndviz.scenario.sampling import evenly_spaced

SOFTNESSES = (0.0, 1.0, 2.0, 4.0, 8.0)  # dB
_EVENTS_FOR_SOFTNESS = 5000
_LEAST_DEVICES = 24
_SIGNIFICANT = 3.0  # a gain in log-likelihood
# The log-likelihood of a reading that no tile could give. Its stand-in alone would explain it all too well.
_IMPOSSIBLE = -12.0


@dataclass(frozen=True, eq=False)
class Plan:
    """The `evidence` under one network, and how often each device takes up a reading that is `impossible` in it."""

    evidence: Evidence
    impossible: Ints

    def log_likelihoods(self, motion: Motion) -> Floats:
        """Return each device's log-likelihood."""
        return log_likelihoods(self.evidence, motion, self.evidence.records.of_device) + _IMPOSSIBLE * self.impossible


@dataclass(frozen=True, eq=False)
class Trial:
    """A sample of the events, against which plans of the network can be tried.

    `uncrowded` lacks the instants at which an antenna was full, as the cell that serves then is not the best.
    """

    heard: Events
    uncrowded: Events
    grid: Grid
    territory: Territory
    clock: Clock
    use_timing_advance: bool

    def plan(self, network: Network, served: Footprints) -> Plan:
        """Return the sample as it looks under a network with these footprints."""
        found = emission(self.uncrowded, network, served, self.use_timing_advance, False, self.territory)
        silence = silence_of(self.heard, network, served, self.territory, self.clock)
        prior = Prior(self.territory.share / self.territory.share.sum())
        is_new = (np.diff(found.symbol, prepend=-1) != 0) | (np.diff(found.events.device, prepend=-1) != 0)
        is_impossible = is_new & found.is_stand_in[found.symbol]
        impossible = np.bincount(found.events.device[is_impossible], minlength=len(self.heard.device_ids))
        return Plan(evidence_of(found, silence, prior, self.territory, self.clock), impossible)


def trial_of(
    events: Events, grid: Grid, territory: Territory, clock: Clock, use_timing_advance: bool, size: int
) -> Trial:
    """Keep evenly spaced devices, for about `size` events or output times."""
    each = max(len(events) // len(events.device_ids), clock.count)
    chosen = np.sort(evenly_spaced(events.by_mobility, max(size // each, _LEAST_DEVICES)))
    kept = events.of_devices(chosen)
    heard = replace(kept, device_ids=events.device_ids[chosen], device=np.searchsorted(chosen, kept.device))
    refusals = heard.where(heard.code == EventCode.REFUSED)
    is_crowded = np.isin(heard.device + 1j * heard.time, refusals.device + 1j * refusals.time)
    return Trial(heard, heard.where(~is_crowded), grid, territory, clock, use_timing_advance)


def learn_softness(
    events: Events, network: Network, grid: Grid, territory: Territory, clock: Clock, use_timing_advance: bool
) -> float:
    """Return the softness of the handover, in dB: the first of `SOFTNESSES` that the next does not improve on.

    Long strides can stand in for softness and the reverse, so each softness gets its own, unless a first
    look already favours a sharp handover.
    """
    trial = trial_of(events, grid, territory, clock, use_timing_advance, _EVENTS_FOR_SOFTNESS)
    served = (remember(footprints, network, grid, "best_server", LEAST_CHANCE, softness) for softness in SOFTNESSES)
    plans = (trial.plan(network, each) for each in served)
    sharp = next(plans)
    motion = first_guess(sharp.evidence, with_headings=False)
    if_sharp, soft = side_by_side(lambda: sharp.log_likelihoods(motion), lambda: next(plans))
    if soft.log_likelihoods(motion).sum() <= if_sharp.sum():
        return SOFTNESSES[0]
    chosen, best = SOFTNESSES[0], -np.inf
    for softness, plan in zip(SOFTNESSES, chain([sharp, soft], plans), strict=True):
        found = float(plan.log_likelihoods(rough_motion(plan.evidence, with_headings=False)).sum())
        if found < best + _SIGNIFICANT:
            break
        chosen, best = softness, found
    return chosen
