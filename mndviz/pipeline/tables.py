"""Results as tables, under the input's own ids and times."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import shapely

from mndviz.aggregation.summary import STATISTICS, Estimates
from mndviz.formats.tables.projection import inspire_ids, to_degrees
from mndviz.geolocation.locations import Locations
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Array, Floats
from mndviz.runtime.spill import ROWS_AT_ONCE
from mndviz.scenario.grid import Grid
from mndviz.scenario.scenario import Scenario
from mndviz.scenario.zones import Zones

_DEVICES_PER_PART = 16


def count_table(estimates: Estimates, scenario: Scenario) -> pd.DataFrame:
    """Return one row per time and region."""
    times, labels = _times(scenario), scenario.regions.labels
    keys = {"time": times.repeat(len(labels)), "region": np.tile(labels, len(times))}
    return pd.DataFrame(keys | dict(zip(STATISTICS, estimates.counts.reshape(-1, 6).T, strict=True)))


def flow_table(estimates: Estimates, scenario: Scenario) -> pd.DataFrame:
    """Return one row per pair of consecutive times, origin and destination."""
    times, labels = _times(scenario), scenario.regions.labels
    arrival, origin, destination = estimates.routes.T
    keys = {
        "time_from": times[arrival - 1],
        "time_to": times[arrival],
        "region_from": labels[origin],
        "region_to": labels[destination],
    }
    return pd.DataFrame(keys | dict(zip(STATISTICS, estimates.flows.T, strict=True)))


def shape_table(regions: Zones) -> pd.DataFrame:
    """Return each region's outline as WKT, to a decimetre."""
    return pd.DataFrame({"region": regions.labels, "wkt": shapely.to_wkt(regions.shapes, rounding_precision=1)})


def device_time_table(columns: dict[str, Floats], scenario: Scenario, devices: slice = slice(None)) -> pd.DataFrame:
    """Return one row per device and time, from arrays (devices, times)."""
    ids, times = scenario.events.device_ids[devices], _times(scenario)
    keys = {"device": ids.repeat(len(times)), "time": np.tile(times, len(ids))}
    return pd.DataFrame(keys | {name: values.ravel() for name, values in columns.items()})


def position_tables(model: LocationModel, found: Locations, scenario: Scenario) -> Iterator[pd.DataFrame]:
    """Yield one row per device and time, some devices at a time."""
    ids, times = scenario.events.device_ids, _times(scenario)
    for first in range(0, len(ids), size := max(ROWS_AT_ONCE // len(times), 1)):
        record = model.records.of_device[first : first + size]
        columns = {name: getattr(found, name)[record] for name in ("x", "y", "rmsd")}
        if scenario.crs:
            columns["lon"], columns["lat"] = to_degrees(columns["x"], columns["y"], scenario.crs)
        yield device_time_table(columns, scenario, slice(first, first + size))


def posterior_tables(model: LocationModel, scenario: Scenario) -> Iterator[pd.DataFrame]:
    """Yield the posterior's rows a few devices at a time, since all of them can be very many."""
    ids, times = scenario.events.device_ids, _times(scenario)
    for first in range(0, len(ids), _DEVICES_PER_PART):
        posterior = model.marginals(model.records.of_device[first : first + _DEVICES_PER_PART]).tocoo()
        device, time = np.divmod(posterior.row, len(times))
        yield pd.DataFrame(
            {"device": ids[first + device], "time": times[time], "tile": posterior.col, "probability": posterior.data}
        )


def with_tile_codes(table: pd.DataFrame, grid: Grid, crs: str | None) -> pd.DataFrame:
    """Add the column inspire_id to a table with a row for each tile, if the tiles are INSPIRE's."""
    codes = inspire_ids(grid, crs)
    return table.assign(inspire_id=codes) if codes else table


def _times(scenario: Scenario) -> Array:
    return scenario.clock.labels(scenario.clock.times)
