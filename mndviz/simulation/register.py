"""The population register of a simulated scenario."""

from dataclasses import replace

import numpy as np

from mndviz.runtime.arrays import Floats
from mndviz.runtime.streams import stream
from mndviz.scenario.auxiliary import MOST_DEVICES_PER_PERSON, Register
from mndviz.simulation.recipe import RegisterError


def miscounted(exact: Register, error: RegisterError, seed: int) -> Register:
    """Return the register with errors. Rates are devices per registered person, so they inherit them."""
    noise = stream(seed, "register").lognormal(-(error.noise**2) / 2, error.noise, len(exact.persons))
    persons = np.round(exact.persons * (1 + error.bias) * noise)
    source = f"{exact.source}, with a bias of {error.bias:+.0%} and noise of {error.noise:.0%}"
    return rescaled(Register(persons, exact.rate, source), exact.persons, persons)


def rescaled(register: Register, numerator: Floats, denominator: Floats) -> Register:
    """Multiply each region's rate by a ratio of counts, or by that of the totals where either is 0."""
    overall = np.maximum(numerator.sum(), 1) / np.maximum(denominator.sum(), 1)
    ratio = np.where((numerator > 0) & (denominator > 0), numerator / np.maximum(denominator, 1), overall)
    return replace(register, rate=np.minimum(register.rate * ratio, MOST_DEVICES_PER_PERSON))
