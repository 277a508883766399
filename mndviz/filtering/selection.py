"""Which devices belong to the target population (ESSnet I.3, chapter 5)."""

from dataclasses import dataclass

import numpy as np

from mndviz.filtering.conditions import HOLDS, UNDECIDED, evaluate
from mndviz.filtering.indicators import Indicators
from mndviz.filtering.roles import Roles
from mndviz.runtime.arrays import Bools


@dataclass(frozen=True, eq=False)
class Selection:
    """`is_selected` (devices,) marks the devices that are counted. `notes` tells the user what to know."""

    is_selected: Bools
    notes: tuple[str, ...] = ()


def everyone(devices: int) -> Selection:
    """Select the present population: every device that the network saw."""
    return Selection(np.ones(devices, bool))


def by_role(roles: Roles, target: str) -> Selection:
    """Select the residents, the commuters among them, or the visitors."""
    is_selected = {"residents": roles.is_resident, "commuters": roles.is_commuter, "visitors": roles.is_visitor}[target]
    is_undecided = ~(roles.is_resident | roles.is_visitor)
    return _with_notes(is_selected, is_undecided, f"counts among the {target}", "no event locates them")


def by_condition(indicators: Indicators, condition: str) -> Selection:
    """Select the devices whose path meets the condition. One that an undefined indicator leaves open is left out."""
    verdict = evaluate(condition, indicators.table)
    cause = "an indicator in the condition is undefined for their path, which moves or turns too little"
    return _with_notes(verdict == HOLDS, verdict == UNDECIDED, f"meets the condition {condition}", cause)


def _with_notes(is_selected: Bools, is_undecided: Bools, rule: str, cause: str) -> Selection:
    notes = []
    if not is_selected.any():
        notes.append(f"No device {rule}, so nobody is detected.")
    if is_undecided.any():
        notes.append(f"The filter leaves out {is_undecided.sum():,} of {len(is_undecided):,} devices because {cause}.")
    return Selection(is_selected, tuple(notes))
