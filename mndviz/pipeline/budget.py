"""Refusing, before any work is done, a run that would not fit in memory."""

import os

from mndviz.errors import InputError
from mndviz.geolocation.markov import moves_per_step
from mndviz.radio.footprints import points_per_side
from mndviz.radio.signal import reach
from mndviz.runtime.threads import THREADS
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Network
from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings

LIMIT_GB = float(os.environ.get("MNDVIZ_MEMORY_GB") or 4)
_ROUTES_PER_REGION = 6  # a region has about that many neighbours


def check_memory(scenario: Scenario, network: Network, grid: Grid, settings: Settings) -> None:
    """Raise an `InputError` with the estimate if the run may need more than the limit."""
    clock, draws = scenario.clock, settings.aggregation.draws
    windows = (
        grid.window_around(antenna.x, antenna.y, reach(antenna, network.handover)) for antenna in network.antennas
    )
    in_range = sum((rows.stop - rows.start) * (columns.stop - columns.start) for rows, columns in windows)
    radio = 40 * in_range * points_per_side(grid) ** 2 + 300 * grid.size
    # At worst, a silent device's belief covers the grid after every move, or in every mode of movement.
    is_padded = settings.geolocation.model in ("isotropic", "land_use")
    layers = moves_per_step(grid, clock, settings.geolocation.speed_limit) if is_padded else 12
    beliefs = 8 * (layers + 6) * clock.count * grid.size * THREADS
    model = settings.geolocation.model
    if model == "track" or (model == "auto" and scenario.is_irregular):
        beliefs = 100 * draws * clock.count * THREADS  # it keeps no maps, only one device's draws
    counts = 4 * draws * clock.count * len(scenario.regions) * (2 + _ROUTES_PER_REGION)
    paths = draws * len(scenario.events.device_ids) * (30 + clock.count)
    gigabytes = (radio + beliefs + counts + paths) / 1e9
    if gigabytes > LIMIT_GB:
        advice = "Choose larger tiles" + " or a lower speed limit" * is_padded
        advice = advice if radio + beliefs > counts + paths else "Choose fewer draws"
        raise InputError(
            f"Tiles of {grid.dx:g} x {grid.dy:g} m ({grid.size:,} of them) with {draws:,} draws would need about "
            f"{gigabytes:,.1f} GB of memory, and the limit is {LIMIT_GB:g} GB. {advice}, or raise MNDVIZ_MEMORY_GB."
        )
