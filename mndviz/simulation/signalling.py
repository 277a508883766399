"""The events that a network logs of people's phones."""

from collections.abc import Iterator

import numpy as np

from mndviz.errors import InputError
from mndviz.radio.timing_advance import timing_advance
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.runtime.streams import stream
from mndviz.scenario.clock import DAY, HOUR, Clock
from mndviz.scenario.conditions import Calls, Conditions
from mndviz.scenario.events import NO_TIMING_ADVANCE, EventCode, Events
from mndviz.scenario.network import Network
from mndviz.scenario.truth import Truth
from mndviz.scenario.zones import Zones
from mndviz.simulation.handover import NO_CELL, serve


def log_events(
    truth: Truth, operator: Ints, network: Network, clock: Clock, regions: Zones, conditions: Conditions
) -> Events:
    """Return the events of the truth's phones, each served by the `operator` at its index.

    Raises:
        InputError: if there is none.
    """
    x, y = truth.x[truth.phone_owner].T, truth.y[truth.phone_owner].T
    serving, refusals = _connect(np.where(_is_on(truth, clock), x, np.nan), y, operator, network, conditions)
    before = np.vstack([np.full_like(serving[:1], NO_CELL), serving[:-1]])
    is_logged = serving != NO_CELL
    if calls := conditions.calls:
        is_due = _is_calling(calls, clock, regions.locate(x, y), conditions.seed)
        is_logged &= is_due | (calls.area_updates and _enters_area(network, serving, before))
    parts = [
        _rows(is_logged & (serving != before), serving, EventCode.ATTACHED),
        _rows(is_logged & (serving == before), serving, EventCode.STILL_ATTACHED),
    ]
    if not calls:
        parts.append(_rows((before != NO_CELL) & (serving != before), before, EventCode.DETACHED))
        parts.append(np.vstack([refusals, np.full(refusals.shape[1], EventCode.REFUSED)]))
    instant, phone, cell, code = np.hstack(parts)
    if not len(instant):
        raise InputError(f"there are no events: {_why_silent(truth, serving)}.")
    ring = np.full(len(cell), NO_TIMING_ADVANCE)
    if conditions.timing_advance:
        for index, rows in _groups(cell):
            at = instant[rows], phone[rows]
            ring[rows] = timing_advance(network.antennas[index], x[at], y[at])
    return Events.from_log(truth.phone_ids[phone], clock.times[instant].astype(float), cell, code, ring)


def _connect(x: Floats, y: Floats, operator: Ints, network: Network, conditions: Conditions) -> tuple[Ints, Ints]:
    """Serve each operator's phones; return what `Service` holds, with indices into the whole network."""
    serving, refusals = np.full(x.shape, NO_CELL), [np.empty((3, 0), np.int64)]
    for index, name in enumerate(network.operators):
        phones, cells = np.flatnonzero(operator == index), network.cells_of(name)
        if len(phones) and cells:
            antennas = [network.antennas[cell] for cell in cells]
            service = serve(antennas, network.handover, conditions, x[:, phones], y[:, phones])
            in_network = np.array([*cells, NO_CELL])
            serving[:, phones] = in_network[service.serving]
            instant, phone, cell = service.refusals
            refusals.append(np.stack([instant, phones[phone], in_network[cell]]))
    return serving, np.hstack(refusals)


def _is_on(truth: Truth, clock: Clock) -> Bools:
    """Say when each phone is switched on, in a shape that broadcasts to (times, phones)."""
    if truth.visit is None:
        return np.array(True)
    first, last = truth.visit[truth.phone_owner].T
    return ~((clock.times[:, None] < first) | (clock.times[:, None] > last))


def _is_calling(calls: Calls, clock: Clock, region: Ints, seed: int) -> Bools:
    """Draw whether a Poisson process has a call in each step, as (times, phones)."""
    by_hour = np.array(calls.hour_factors)[clock.times % DAY // HOUR, None]
    expected = calls.per_hour * clock.step / HOUR * by_hour * np.array(calls.region_factors)[region]
    return stream(seed, "calls").standard_exponential(region.shape) < expected


def _enters_area(network: Network, serving: Ints, before: Ints) -> Bools:
    """Say where the location area differs from the instant before, or service begins."""
    _, area = np.unique([antenna.location_area or "" for antenna in network.antennas], return_inverse=True)
    return (before == NO_CELL) | (area[serving] != area[before])


def _rows(happens: Bools, cell: Ints, code: EventCode) -> Ints:
    """Return rows of instant, phone, cell and code."""
    instant, phone = np.nonzero(happens)
    return np.stack([instant, phone, cell[happens], np.full(len(instant), code)])


def _groups(keys: Ints) -> Iterator[tuple[int, Ints]]:
    order = np.argsort(keys)
    values, starts = np.unique(keys[order], return_index=True)
    return zip(values, np.split(order, starts[1:]), strict=True)


def _why_silent(truth: Truth, serving: Ints) -> str:
    if not len(truth.phone_ids):
        return "nobody has a phone"
    if (serving == NO_CELL).all():
        return "no phone is ever in range of an active antenna of its operator"
    return "nobody makes a call"
