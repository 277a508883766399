"""Duplicity from the events up to each of several times, to show how evidence builds up."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mndviz.pipeline.stages import Stages
from mndviz.runtime.arrays import Floats
from mndviz.runtime.cache import remember
from mndviz.scenario.events import Events

_WINDOWS = 10


def growing_windows(stages: Stages) -> Iterator[tuple[int, Floats]]:
    """Yield the last output time's index and the duplicity probabilities, shortest window first.

    Each window is a run of its own, so nothing is learnt from later events. Evidence grows fastest at
    the start, and the windows lie closest there.
    """
    original, clock = stages.scenario, stages.scenario.clock
    for end in np.unique(np.rint((clock.count - 1) * np.linspace(0, 1, _WINDOWS) ** 2.2).astype(int))[:-1].tolist():
        events = remember(_until, original.events, int(clock.times[end]))
        early = replace(original, events=events, clock=replace(clock, count=end + 1), truth=None)
        yield end, stages.on(early).duplicity.devices.probability
    yield clock.count - 1, stages.duplicity.devices.probability


def _until(events: Events, time: int) -> Events:
    return events.where(events.time <= time)
