"""A small table scenario, as text that tests can spoil."""

import numpy as np
import pandas as pd

CELLS = """cell,lon,lat
a,11.500,48.100
b,11.510,48.100
c,11.520,48.101
d,11.500,48.108
e,11.511,48.107
f,11.521,48.108
"""
EVENTS = """device,time,cell
ann,2024-03-14T08:00:05+01:00,a
ann,2024-03-14T08:04:10+01:00,b
ann,2024-03-14T08:09:00+01:00,c
bob,2024-03-14T08:01:00+01:00,d
bob,2024-03-14T08:07:30+01:00,e
bob,2024-03-14T13:20:00+01:00,f
"""
WEST, EAST = (
    f"POLYGON (({west} 48.09, {east} 48.09, {east} 48.12, {west} 48.12, {west} 48.09))"
    for west, east in ((11.49, 11.505), (11.505, 11.53))
)
REGIONS = f'region,wkt\nwest,"{WEST}"\neast,"{EAST}"\n'


def write(folder, **tables):
    """Write the scenario with some tables replaced or added. A name without a suffix gets .csv; None omits it."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in ({"cells": CELLS, "events": EVENTS} | tables).items():
        if content is not None:
            path = folder / (name.replace("__", ".") if "__" in name else f"{name}.csv")
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def crowd(**devices_by_cell):
    """Return events of so many devices on each cell, which stay there for half an hour."""
    times = pd.Timestamp("2024-03-14T08:00:07+01:00") + pd.to_timedelta(np.arange(7) * 300, "s")
    rows = [
        f"{cell}{number},{(time + pd.Timedelta(seconds=number)).isoformat()},{cell}"
        for cell, count in devices_by_cell.items()
        for number in range(count)
        for time in times
    ]
    return "\n".join(["device,time,cell", *rows, ""])


def essence(scenario):
    """Return all that results depend on, in a form that can be compared."""
    events, antennas, clock = scenario.events, scenario.network.antennas, scenario.clock
    rows = zip(events.device_ids[events.device], clock.labels(events.time), events.cell, strict=True)
    return {
        "events": [(device, time, antennas[cell]) for device, time, cell in rows],
        "grid": scenario.grid,
        "clock": clock,
        "regions": scenario.regions.labels[scenario.regions.zone].tolist(),
    }


def set_aside(scenario, file="events.csv"):
    (ledger,) = (ledger for ledger in scenario.ledgers if ledger.file == file)
    return {part.reason: part.rows for part in ledger.set_aside}
