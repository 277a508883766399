"""Tables about single devices, beyond those of the results folder."""

import numpy as np
import pandas as pd

from mndviz.duplicity.bayesian import top_pairs
from mndviz.exports.release import Release
from mndviz.pipeline.tables import device_time_table


def posterior(release: Release) -> pd.DataFrame:
    """Return device, time, tile and probability for the release's one device."""
    model, clock = release.stages.geolocation.model, release.scenario.clock
    rows = model.marginals(model.records.of_device[[release.device]]).tocoo()
    device, time = release.scenario.events.device_ids[release.device], clock.labels(clock.times)[rows.row]
    return pd.DataFrame({"device": device, "time": time, "tile": rows.col, "probability": rows.data})


def pairs(release: Release) -> pd.DataFrame:
    """Return device, partner and probability of the likeliest pairs, at most as many as there are devices."""
    ids = release.scenario.events.device_ids
    found, probability = top_pairs(release.stages.duplicity.devices, len(ids))
    return pd.DataFrame({"device": ids[found[:, 0]], "partner": ids[found[:, 1]], "probability": probability})


def paths(release: Release) -> pd.DataFrame:
    """Return device, time, x and y along the paths that indicators and stays are read from."""
    found = release.stages.filtering.paths
    return device_time_table({"x": found.x, "y": found.y}, release.scenario)


def indicators(release: Release) -> pd.DataFrame:
    """Return each device's path indicators, whether it is selected, and its chance of being counted."""
    filtering = release.stages.filtering
    keys = {"selected": filtering.selection.is_selected, "chance": filtering.selection.chance}
    return pd.DataFrame({"device": release.scenario.events.device_ids, **keys}).join(filtering.indicators.table)


def stays(release: Release) -> pd.DataFrame:
    """Return device, start, end, x and y of each stay."""
    table, clock = release.stages.filtering.stays.table, release.scenario.clock
    times = {name: clock.labels(table[name].to_numpy()) for name in ("start", "end")}
    return table.assign(device=release.scenario.events.device_ids[table["device"].to_numpy()], **times)


def anchors(release: Release) -> pd.DataFrame:
    """Return each device's role, and the region, position and share of time of its home and its work."""
    filtering, labels = release.stages.filtering, release.scenario.regions.labels
    places, roles = filtering.places, filtering.roles
    role = np.select([roles.is_commuter, roles.is_resident, roles.is_visitor], ["commuter", "resident", "visitor"], "")
    columns = {"device": release.scenario.events.device_ids, "role": role, "days_seen": roles.days_seen}
    for name, place in (("home", places.home), ("work", places.work)):
        parts = {"region": labels[place.region], "x": place.x, "y": place.y, "share": place.share}
        columns |= {f"{name}_{part}": values for part, values in parts.items()}
    return pd.DataFrame(columns)
