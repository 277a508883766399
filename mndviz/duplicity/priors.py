"""What other sources say about duplicity (ESSnet I.3, 4.2.1)."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mndviz.duplicity.bayesian import Evidence
from mndviz.errors import InputError
from mndviz.runtime.arrays import Ints
from mndviz.runtime.spill import blocks
from mndviz.scenario.events import Events
from mndviz.scenario.network import Network
from mndviz.scenario.subscribers import UNKNOWN, Subscribers


@dataclass(frozen=True, eq=False)
class Operators:
    """The index of each device's operator."""

    of_device: Ints


def operators_of(events: Events, network: Network) -> Operators:
    """Give each device the operator of a cell on which it left an event."""
    of_cell = np.array([network.operators.index(antenna.operator) for antenna in network.antennas])
    of_device = np.zeros(len(events.device_ids), np.int64)
    for device, cell in blocks(events.device, events.cell):
        of_device[device] = of_cell[cell]
    return Operators(of_device)


def share_from_count(devices: int, owners: int) -> float:
    """Return the share of owners with two phones that an external count of owners implies (4.11)."""
    if not devices / 2 <= owners <= devices:
        raise InputError(
            f"Setting duplicity.owners must be from {math.ceil(devices / 2):,} to {devices:,}, not {owners:,}: "
            f"it counts the people who carry the {devices:,} devices, one or two each."
        )
    return devices / owners - 1


def with_subscribers(evidence: Evidence, subscribers: Subscribers) -> Evidence:
    """Split records by group, and drop the pairs whose groups differ.

    The prior of a pair within a group rises by 1 / (the chance that a stranger is in that group), so
    a device's prior chance of having a twin stays the same.
    """
    kinds, kind_of_device, devices = np.unique(
        np.column_stack([evidence.record_of_device, subscribers.group]), axis=0, return_inverse=True, return_counts=True
    )
    record, group = kinds.T
    member = csr_array((np.ones(len(kinds), np.int64), (np.arange(len(kinds)), record)))
    # Rows are counted from 1, as a sparse matrix drops zeros.
    one, other, row = evidence.both_ways()
    row_of_kinds = (member @ csr_array((row + 1, (one, other)), (member.shape[1],) * 2) @ member.T).tocoo()
    first, second = row_of_kinds.coords
    is_known = (group[first] != UNKNOWN) & (group[second] != UNKNOWN)
    is_pair = (first < second) | ((first == second) & (devices[first] > 1))
    keep = is_pair & (~is_known | (group[first] == group[second]))

    known = subscribers.group[subscribers.group != UNKNOWN]
    mates = np.bincount(known, minlength=1)[group[first]] - 1
    lift = np.where(is_known, max(len(known) - 1, 1) / np.maximum(mates, 1), 1)
    log_ratio = evidence.log_ratio[row_of_kinds.data - 1] + np.log(lift)
    return Evidence(np.column_stack([first, second])[keep].astype(np.int64), log_ratio[keep], kind_of_device)
