"""When people stand still."""

import numpy as np
from numpy.random import Generator

from mndviz.runtime.arrays import Bools, Floats
from mndviz.scenario.clock import Clock
from mndviz.simulation.recipe import Pauses

_PERSONAL_SPREAD = 0.2


def draw_pauses(pauses: Pauses, clock: Clock, persons: int, random: Generator) -> Bools:
    """Say who stands still in the step that ends at each instant, as (times, persons).

    As in the ESSnet simulator, gaps and lengths are cut to whole seconds and rounded up to whole steps,
    and both ends of a pause count: a length of T freezes T / step + 1 steps. A gap and a length that
    are both 0 end a person's pauses for good, there as here, so that a mean length of 0 gives few.
    """

    def in_steps(seconds: Floats) -> Floats:
        return np.ceil(np.floor(np.maximum(seconds, 0)) / clock.step)

    first_gap, first_length = (
        random.exponential(pauses.mean_gap, persons),
        pauses.length.draw(random, persons),
    )
    start = in_steps(first_gap)
    end = start + in_steps(first_length)
    is_paused = np.empty((clock.count, persons), bool)
    for instant in range(clock.count):
        over = np.flatnonzero(end == instant - 1)
        length: Floats
        if pauses.personal:
            gap = random.exponential(first_gap[over])
            length = first_length[over] * random.normal(1, _PERSONAL_SPREAD, len(over))
        else:
            gap, length = (
                random.exponential(pauses.mean_gap, len(over)),
                pauses.length.draw(random, len(over)),
            )
        start[over] = end[over] + in_steps(gap)
        end[over] = start[over] + in_steps(length)
        is_paused[instant] = (start <= instant) & (instant <= end)
    return is_paused
