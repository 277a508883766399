"""Refusing a run that would not fit in memory, before the work that would fill it."""

import os

from mndviz.aggregation.batches import PATHS_PER_BATCH
from mndviz.aggregation.region_paths import RegionPaths
from mndviz.errors import InputError
from mndviz.geolocation.markov import moves_per_step
from mndviz.pipeline.auto import location_model
from mndviz.radio.footprints import points_per_side
from mndviz.radio.signal import reach
from mndviz.runtime.threads import THREADS
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Network
from mndviz.scenario.sampling import FEW_DEVICES, samples_per_device
from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings

LIMIT_GB = float(os.environ.get("MNDVIZ_MEMORY_GB") or 4)
_ROUTES_PER_REGION = 6  # a region has about that many neighbours
# As measured with benchmarks/scale.py.
_BYTES_AT_REST, _BYTES_PER_DEVICE, _BYTES_PER_CANDIDATE, _BYTES_PER_POSITION = 600_000_000, 1000, 150, 60
_BYTES_PER_SELECTION = 2000
_BYTES_PER_PATH = 30  # without its changes of region
_BYTES_PER_EVENT = 220  # under the models on tiles; `track` reads its events a chunk at a time
_FEW_COUNTS = 5_000_000  # with their flows, some 160 MB
_FEWER_DRAWS = "Choose fewer draws"


def check_memory(scenario: Scenario, network: Network, grid: Grid, settings: Settings) -> None:
    """Raise an `InputError` with the estimate if the run may need more than the limit."""
    needs = bytes_needed(scenario, network, grid, settings)
    run = f"Tiles of {grid.dx:g} x {grid.dy:g} m ({grid.size:,} of them) with {settings.aggregation.draws:,} draws"
    run += f" for {len(scenario.events.device_ids):,} devices"
    _check(sum(needs.values()), run, max(needs, key=needs.__getitem__))


def check_routes(paths: RegionPaths) -> None:
    """Do the same for the flows, whose number is known only once paths have been sampled."""
    flows = len(paths.routes) + 2 * paths.times * paths.regions
    _check(4 * flows * paths.draws, f"{len(paths.routes):,} flows with {paths.draws:,} draws", _FEWER_DRAWS)


def is_small(scenario: Scenario, settings: Settings) -> bool:
    """Say whether two stages of the run can be in memory at once, at a cost too small to be estimated."""
    counts = settings.aggregation.draws * scenario.clock.count * len(scenario.regions)
    return len(scenario.events.device_ids) <= FEW_DEVICES and counts <= _FEW_COUNTS


def bytes_needed(scenario: Scenario, network: Network, grid: Grid, settings: Settings) -> dict[str, int]:
    """Estimate the parts of a run's peak memory, each under the advice that would shrink it."""
    clock, draws, devices = scenario.clock, settings.aggregation.draws, len(scenario.events.device_ids)
    samples, model = samples_per_device(devices, draws), location_model(scenario, settings)
    windows = (
        grid.window_around(antenna.x, antenna.y, reach(antenna, network.handover)) for antenna in network.antennas
    )
    in_range = sum((rows.stop - rows.start) * (columns.stop - columns.start) for rows, columns in windows)
    radio = 40 * in_range * points_per_side(grid) ** 2 + 300 * grid.size
    # At worst, a silent device's belief covers the grid after every move, or in every mode of movement.
    is_padded = model in ("isotropic", "land_use")
    layers = moves_per_step(grid, clock, settings.geolocation.speed_limit) if is_padded else 12
    beliefs = 8 * (layers + 6) * clock.count * grid.size * THREADS
    events = _BYTES_PER_EVENT * len(scenario.events)
    if model == "track":
        events = 0
        beliefs = 100 * samples * clock.count * min(THREADS, devices)  # it keeps no maps, only one device's paths

    counts = 4 * draws * clock.count * len(scenario.regions) * (2 + _ROUTES_PER_REGION)
    per_path = _BYTES_PER_PATH + clock.count
    paths = 3 * PATHS_PER_BATCH * per_path * THREADS if samples < draws else samples * devices * per_path
    each = _BYTES_PER_DEVICE + _BYTES_PER_POSITION * clock.count + _BYTES_PER_PATH * samples * (samples < draws)
    candidates = _BYTES_PER_CANDIDATE * min(settings.duplicity.candidates, devices)
    each += _BYTES_PER_SELECTION * (settings.filtering.target != "present")
    return {
        "Choose larger tiles" + " or a lower speed limit" * is_padded: radio + beliefs,
        _FEWER_DRAWS: counts + paths,
        "Run fewer devices or a shorter period at a time": events + devices * (each + candidates),
    }


def _check(needed: int, what: str, advice: str) -> None:
    if (gigabytes := (_BYTES_AT_REST + needed) / 1e9) > LIMIT_GB:
        raise InputError(
            f"{what} would need about {gigabytes:,.1f} GB of memory, and the limit is {LIMIT_GB:g} GB. "
            f"{advice}, or raise MNDVIZ_MEMORY_GB."
        )
