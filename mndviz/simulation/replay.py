"""What if the network were different? The same walks and phones through other antennas."""

from dataclasses import replace

import numpy as np

from mndviz.errors import InputError
from mndviz.runtime.arrays import Ints
from mndviz.scenario.conditions import Conditions
from mndviz.scenario.events import NO_TIMING_ADVANCE
from mndviz.scenario.network import Network
from mndviz.scenario.scenario import Scenario, count_at_start
from mndviz.scenario.truth import Truth
from mndviz.simulation.register import rescaled
from mndviz.simulation.signalling import log_events

_UNKNOWN = -1


def replay(scenario: Scenario, network: Network) -> Scenario:
    """Return the scenario with the events that `network` would have logged.

    The truth stays, and with it shadowing and the times of calls. Penetration rates follow the number
    of devices that are still seen in each region.

    Raises:
        InputError: if the scenario has no truth, or no event results.
    """
    truth, regions = scenario.truth, scenario.regions
    if truth is None:
        raise InputError(f"{scenario.name} has no true positions, so it cannot be replayed through another network.")
    conditions = truth.conditions or Conditions(
        timing_advance=bool((scenario.events.timing_advance != NO_TIMING_ADVANCE).any())
    )
    operator = _operators_in_log(scenario, truth) if truth.phone_operator is None else truth.phone_operator
    try:
        events = log_events(truth, operator, network, scenario.clock, regions, conditions)
    except InputError as error:
        raise InputError(f"With this network {error}") from None
    (_, seen_now), (_, seen_before) = (count_at_start(truth, log, regions) for log in (events, scenario.events))
    register = scenario.register and rescaled(scenario.register, seen_now, seen_before)
    return replace(scenario, network=network, events=events, register=register)


def _operators_in_log(scenario: Scenario, truth: Truth) -> Ints:
    """Return each phone's operator. Where there are two, a phone that left no event has neither."""
    network, events = scenario.network, scenario.events
    of_cell = np.array([network.operators.index(antenna.operator) for antenna in network.antennas])
    operator = np.full(len(truth.phone_ids), 0 if len(network.operators) == 1 else _UNKNOWN)
    operator[np.searchsorted(truth.phone_ids, events.device_ids)[events.device]] = of_cell[events.cell]
    return operator
