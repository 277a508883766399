"""The grid and the output times for events that come without either."""

import math
from dataclasses import replace

import numpy as np

from mndviz.errors import InputError
from mndviz.runtime.spill import blocks
from mndviz.scenario.clock import DAY, HOUR, Calendar, Clock
from mndviz.scenario.events import Events
from mndviz.scenario.grid import Bounds, Grid
from mndviz.scenario.scenario import Scenario

_TILE_SIDES_M = (50, 100, 200, 250, 500, 1000, 2000, 5000, 10_000, 25_000, 100_000)
_USUAL_TILES, _TILES_BETWEEN_MASTS = 40_000, 3
_CORNER_M = 1000  # on it, the usual tile sizes all give INSPIRE's tiles
_STEPS_S = (1, 2, 5, 10, 15, 20, 30, 60, 120, 300, 600, 900, 1800, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY)
_USUAL_TIMES, _USUAL_DEVICE_TIMES, _FEWEST_TIMES = 6000, 1_000_000, 30
MOST_TIMES = 200_000


def grid_for(bounds: Bounds, spacing: float) -> Grid:
    """Return round tiles of about a third of the `spacing` of the masts, or larger if they would be too many."""
    west, south, east, north = bounds
    finest = math.sqrt(max(east - west, 0) * max(north - south, 0) / _USUAL_TILES)
    fitting = [float(side) for side in _TILE_SIDES_M if side >= finest] or [finest]
    side = min(fitting, key=lambda side: abs(math.log(side * _TILES_BETWEEN_MASTS / spacing)))
    corner = max(side, _CORNER_M)
    return Grid.covering((float(west // corner * corner), float(south // corner * corner), east, north), side, side)


def clock_for(events: Events, calendar: Calendar | None, step: int | None = None) -> Clock:
    """Return output times at whole multiples of `step`, from the first event or before to the last or after.

    Without a `step`, take a round one near the usual gap between a device's events, or a longer one
    if there would be too many times for so many devices.
    """
    if not len(events):
        return Clock(0, step or HOUR, 1, calendar)
    extremes = np.array([(time.min(), time.max()) for (time,) in blocks(events.time)])
    first, last = extremes.min(), extremes.max()
    step = step or _usual_step(events.sample(), last - first)
    start = math.floor(first / step) * step
    count = math.ceil((last - start) / step) + 1
    if count > MOST_TIMES:
        raise InputError(f"A step of {step:,} s gives {count:,} output times; the limit is {MOST_TIMES:,}.")
    return Clock(start, step, count, calendar)


def at_step(scenario: Scenario, step: int) -> Scenario:
    """Return the scenario with output times `step` seconds apart. A simulated one keeps its instants."""
    if scenario.is_simulated or step == scenario.clock.step:
        return scenario
    clock, fixes = clock_for(scenario.events, scenario.clock.calendar, step), scenario.fixes
    return replace(scenario, clock=clock, truth=fixes.at(clock, scenario.events.device_ids) if fixes else None)


def _usual_step(events: Events, span: float) -> int:
    gaps = np.diff(events.time)[np.diff(events.device) == 0]
    usual = min(float(np.median(gaps)) if len(gaps) else HOUR, HOUR)
    most_times = min(max(_USUAL_DEVICE_TIMES / len(events.device_ids), _FEWEST_TIMES), _USUAL_TIMES)
    shortest = max((step for step in _STEPS_S if step <= usual), default=1)
    return next((step for step in _STEPS_S if step >= max(shortest, span / most_times)), DAY)
