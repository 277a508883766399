"""Paths, places and roles against the simulator's labelled routines."""

import numpy as np

from mndviz.filtering.indicators import Indicators
from mndviz.filtering.places import Places
from mndviz.filtering.roles import Roles
from mndviz.filtering.selection import Selection
from mndviz.geolocation.paths import Paths
from mndviz.runtime.arrays import Bools
from mndviz.scenario.events import Events
from mndviz.scenario.truth import COMMUTER, RESIDENT, VISITOR, Truth
from mndviz.scenario.zones import Zones

_ROLES_OF = {"residents": [RESIDENT, COMMUTER], "commuters": [COMMUTER], "visitors": [VISITOR]}


def true_paths(truth: Truth) -> Paths:
    """Return every person's path."""
    return Paths(truth.x, truth.y)


def of_devices(persons: Indicators, truth: Truth, events: Events) -> Indicators:
    """Give each device its owner's indicators."""
    owner = truth.owners_of(events.device_ids)
    table = persons.table.iloc[owner].reset_index(drop=True)
    return Indicators(table, persons.turning_angles[owner], persons.directional_changes[owner])


def persons_in_role(truth: Truth, target: str) -> Selection | None:
    """Select the persons who are residents, commuters or visitors; None if the truth has no roles."""
    if truth.role is None:
        return None
    return Selection(np.isin(truth.role, _ROLES_OF[target]))


def selection_scores(name: str, is_selected: Bools, belongs: Bools) -> dict[str, float]:
    """Return precision, recall and F1, leaving out any that would be 0/0."""
    hits, selected, true = (is_selected & belongs).sum(), is_selected.sum(), belongs.sum()
    totals = {"precision": selected, "recall": true, "f1": (selected + true) / 2}
    return {f"{name}_{score}": float(hits / total) for score, total in totals.items() if total}


def routine_scores(places: Places, roles: Roles, truth: Truth, events: Events, regions: Zones) -> dict[str, float]:
    """Score each role over all devices, and home and work over the devices of true commuters.

    A commuter who was not recognised as one is still scored on their main place in working hours.
    """
    owner = truth.owners_of(events.device_ids)
    scores: dict[str, float] = {}
    for name, found in ("resident", roles.is_resident), ("commuter", roles.is_commuter), ("visitor", roles.is_visitor):
        if (belongs := persons_in_role(truth, f"{name}s")) is not None:
            scores |= selection_scores(name, found, belongs.is_selected[owner])
    for name, place, true_place in ("home", places.home, truth.home), ("work", places.work, truth.work):
        if true_place is not None and truth.role is not None and (commutes := truth.role[owner] == COMMUTER).any():
            x, y = true_place[owner[commutes]].T
            scores[f"{name}_region_accuracy"] = float(np.mean(place.region[commutes] == regions.locate(x, y)))
            scores[f"{name}_error_median_m"] = float(np.median(np.hypot(place.x[commutes] - x, place.y[commutes] - y)))
    return scores
