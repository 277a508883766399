"""Which devices belong to the target population (ESSnet I.3, chapter 5)."""

from dataclasses import dataclass

import numpy as np

from mndviz.filtering.conditions import HOLDS, UNDECIDED, evaluate
from mndviz.filtering.doubt import draw_members
from mndviz.filtering.indicators import Indicators
from mndviz.filtering.roles import Roles
from mndviz.filtering.sampled import SampledIndicators
from mndviz.runtime.arrays import Bools, Floats
from mndviz.runtime.streams import stream

_UNDEFINED = "an indicator in the condition is undefined for their path, which moves or turns too little"


@dataclass(frozen=True, eq=False)
class Selection:
    """`is_selected` (devices,) marks the target population. `notes` tells the user what to know.

    Where membership is in doubt, each device is counted with its `probability` in draws that `seed` fixes, and
    `is_selected` is the verdict for uses that need a yes or a no.
    """

    is_selected: Bools
    notes: tuple[str, ...] = ()
    probability: Floats | None = None
    seed: int = 0

    @property
    def chance(self) -> Floats:
        """The chance that each device is counted, (devices,)."""
        return self.is_selected.astype(float) if self.probability is None else self.probability

    def members(self, samples: int) -> Bools:
        """Return who is counted in each sample, (devices, samples)."""
        if self.probability is None:
            return np.broadcast_to(self.is_selected[:, None], (len(self.is_selected), samples))
        return draw_members(self.probability, samples, stream(self.seed, "members"))


def everyone(devices: int) -> Selection:
    """Select the present population: every device that the network saw."""
    return Selection(np.ones(devices, bool))


def by_role(roles: Roles, target: str, seed: int) -> Selection:
    """Select the residents, the commuters among them, or the visitors."""
    is_selected = {"residents": roles.is_resident, "commuters": roles.is_commuter, "visitors": roles.is_visitor}[target]
    undecided = int(np.sum(~(roles.is_resident | roles.is_visitor)))
    notes = _notes(is_selected, undecided, f"counts among the {target}", "no event locates them")
    if target != "commuters":
        return Selection(is_selected, notes)
    if unseen := round(roles.commuter_chance[~is_selected].sum()):
        notes += (f"The counts include about {unseen:,} more devices whose work is too near their home to be seen.",)
    return Selection(is_selected, notes, roles.commuter_chance, seed)


def by_condition(indicators: Indicators, condition: str) -> Selection:
    """Select the devices whose path meets the condition. One that an undefined indicator leaves open is left out."""
    verdict = evaluate(condition, indicators.table)
    is_selected, undecided = verdict == HOLDS, np.sum(verdict == UNDECIDED)
    return Selection(is_selected, _notes(is_selected, undecided, f"meets the condition {condition}", _UNDEFINED))


def by_chance_of_condition(indicators: SampledIndicators, condition: str, seed: int) -> Selection:
    """Count each device as often as its sampled paths meet the condition."""
    verdict = evaluate(condition, indicators.table).reshape(-1, indicators.paths)
    probability, undecided = ((verdict == value).mean(axis=1)[indicators.record] for value in (HOLDS, UNDECIDED))
    notes = _notes(probability > 0, round(undecided.sum()), f"meets the condition {condition}", _UNDEFINED)
    return Selection(probability > 0.5, notes, probability, seed)


def _notes(may_belong: Bools, undecided: int, rule: str, cause: str) -> tuple[str, ...]:
    notes = []
    if not may_belong.any():
        notes.append(f"No device {rule}, so nobody is detected.")
    if undecided:
        notes.append(f"The filter leaves out {undecided:,} of {len(may_belong):,} devices because {cause}.")
    return tuple(notes)
