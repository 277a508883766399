"""A table scenario of any number of devices: one day of an operator's events on a map of 50 regions.

People live and work around a few towns, and a tenth of them carry a second phone. Events come at random times, on
the sector of the nearest or second nearest mast. The bundled simulator would be truer, but keeps every position.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree

from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.scenario.clock import DAY, HOUR

_CORNER = 3_160_000 + 2_020_000j  # in EPSG:3035; places are east + i north
_COLUMNS, _ROWS = 10, 5
_SECOND_PHONES, _RATE = 0.1, 0.35
_SECTORS, _TOWNS, _SPEED = 3, 12, 8.0
_EVENTS_PER_PART = 500_000


def write_day(
    folder: Path, devices: int, cells: int = 2000, side: float = 40_000, seed: int = 0, events: int = 50
) -> pd.DataFrame:
    """Write so many `events` for each device, and return the true phone owners by hour (rows) and region (columns)."""
    random, folder = np.random.default_rng(seed), Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    towns = _anywhere(random, _TOWNS, side)
    masts = _around(random, towns, -(-cells // _SECTORS), side, rural=0.6)
    place, number = _CORNER + masts.repeat(_SECTORS)[:cells], np.arange(cells)
    plan = {"cell": number, "x": place.real, "y": place.imag, "azimuth": 120 * (number % _SECTORS)}
    pd.DataFrame(plan).to_csv(folder / "cells.csv", index=False)

    owners = round(devices / (1 + _SECOND_PHONES))
    home, work = (_around(random, towns, owners, side, rural=0.3) for _ in range(2))
    work = home + (work - home) * random.random(owners) ** 2 * (random.random(owners) < 0.7)
    leaves, returns = random.normal([[8], [17]], 1.2, (2, owners)) * HOUR

    def position(owner: Ints, time: Floats) -> Array:
        way = work[owner] - home[owner]
        out, back = (((time - at[owner]) * _SPEED / (abs(way) + 1)).clip(0, 1) for at in (leaves, returns))
        return home[owner] + way * (out - back)

    with (folder / "events.csv").open("w") as file:
        for first in range(0, devices, _EVENTS_PER_PART // events):
            device = np.arange(first, min(first + _EVENTS_PER_PART // events, devices)).repeat(events)
            time = random.integers(DAY, size=len(device))
            cell = _serving(random, masts, position(device % owners, time)).clip(max=cells - 1)
            pd.DataFrame({"device": device, "time": time, "cell": cell}).to_csv(file, index=False, header=not first)

    counts = [_by_region(position(np.arange(owners), np.float64(hour * HOUR)), side) for hour in range(25)]
    _write_regions(folder, side, counts[0])
    (folder / "scenario.toml").write_text('crs = "EPSG:3035"\n')
    return pd.DataFrame(counts)


def _anywhere(random: np.random.Generator, count: int, side: float) -> Array:
    return random.uniform(0, side, (count, 2)) @ [1, 1j]


def _around(random: np.random.Generator, towns: Array, count: int, side: float, rural: float) -> Array:
    urban = random.choice(towns, count) + random.normal(0, side / 20, (count, 2)) @ [1, 1j]
    is_off_map = np.maximum(abs(urban.real - side / 2), abs(urban.imag - side / 2)) >= side / 2
    return np.where(is_off_map | (random.random(count) < rural), _anywhere(random, count, side), urban)


def _serving(random: np.random.Generator, masts: Array, places: Array) -> Ints:
    tree = KDTree(np.column_stack([masts.real, masts.imag]))
    metres, nearest = tree.query(np.column_stack([places.real, places.imag]), k=2)
    mast = np.where(metres[:, 1] < metres[:, 0] * random.lognormal(0, 0.2, len(places)), nearest[:, 1], nearest[:, 0])
    bearing = 90 - np.angle(places - masts[mast], deg=True) + random.normal(0, 10, len(places))
    return mast * _SECTORS + np.rint(bearing / 120).astype(int) % _SECTORS


def _by_region(places: Array, side: float) -> Ints:
    region = (places.imag * _ROWS // side) * _COLUMNS + places.real * _COLUMNS // side
    return np.bincount(region.astype(int), minlength=_ROWS * _COLUMNS)


def _write_regions(folder: Path, side: float, owners: Ints) -> None:
    region = np.arange(_ROWS * _COLUMNS)
    width, height = side / _COLUMNS, side / _ROWS
    west, south = _CORNER.real + region % _COLUMNS * width, _CORNER.imag + region // _COLUMNS * height
    columns = {
        "regions": {"wkt": shapely.to_wkt(shapely.box(west, south, west + width, south + height))},
        "pop_reg": {"count": np.rint(owners * (1 + _SECOND_PHONES) / _RATE).astype(int)},
        "pnt_rate": {"rate": _RATE},
    }
    for name, values in columns.items():
        pd.DataFrame({"region": region} | values).to_csv(folder / f"{name}.csv", index=False)
