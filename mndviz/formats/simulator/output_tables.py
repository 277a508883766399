"""The tables of a version 1.3 output folder."""

from dataclasses import astuple

import numpy as np
import pandas as pd
import shapely

from mndviz.formats.simulator.plan import ANTENNA_ELEMENTS, GRID_COLUMNS, SECTOR_ELEMENTS
from mndviz.formats.simulator.truth_log import PHONES_COLUMN
from mndviz.radio.signal import appeal, dominance, reach, strength
from mndviz.runtime.arrays import Floats
from mndviz.scenario.events import NO_TIMING_ADVANCE
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Antenna, Handover
from mndviz.scenario.scenario import Scenario
from mndviz.scenario.truth import Truth

_ANTENNA_COLUMNS = (
    "t,Antenna ID,x,y,MNO ID,mno_name,maxconnection,power,attenuationfactor,type,Smin,Qmin,Smid,SSteep,"
    "tilt,azim_dB_back,elev_dB_back,beam_h,beam_v,direction,z,Tile ID"
)
_RAYS = _POINTS_PER_RAY = 100


def grid_table(grid: Grid) -> pd.DataFrame:
    """Return grid.csv."""
    return pd.DataFrame([astuple(grid)], columns=GRID_COLUMNS)


def person_table(scenario: Scenario, truth: Truth) -> pd.DataFrame:
    """Return persons.csv."""
    persons, times = truth.x.shape
    phones = pd.Series(truth.phone_ids.astype(str)).groupby(truth.phone_owner).agg("-".join)
    x, y = truth.x.T.ravel(), truth.y.T.ravel()
    return pd.DataFrame(
        {
            "t": np.repeat(scenario.clock.times, persons),
            "Person ID": np.tile(truth.person_ids, times),
            "x": x,
            "y": y,
            "Tile ID": scenario.grid.tile_of(x, y),
            PHONES_COLUMN: np.tile(phones.reindex(range(persons), fill_value="").to_numpy(object), times),
        }
    )


def event_table(scenario: Scenario, truth: Truth) -> pd.DataFrame:
    """Return all operators' events, in order of time."""
    events, antennas = scenario.events, scenario.network.antennas
    time = events.time.astype(np.int64)
    at = truth.owners_of(events.device_ids)[events.device], scenario.clock.index_of(time)
    table = pd.DataFrame(
        {
            "t": time,
            "AntennaId": np.array([antenna.id for antenna in antennas], object)[events.cell],
            "EventCode": events.code,
            "PhoneId": events.device_ids[events.device],
            "NetworkType": np.array([antenna.technology for antenna in antennas], object)[events.cell],
            "TA": events.timing_advance,
            "x": truth.x[at],
            "y": truth.y[at],
            "TileId": scenario.grid.tile_of(truth.x[at], truth.y[at]),
        }
    ).sort_values("t", kind="stable")
    return table.drop(columns="TA") if (events.timing_advance == NO_TIMING_ADVANCE).all() else table


def antenna_table(scenario: Scenario) -> pd.DataFrame:
    """Return antennas.csv."""
    rows = [
        antenna_elements(antenna)
        | {
            "t": scenario.clock.start,
            "Antenna ID": antenna.id,
            "MNO ID": scenario.network.operators.index(antenna.operator),
            "maxconnection": antenna.capacity,
            "Tile ID": int(scenario.grid.tile_of(np.array(antenna.x), np.array(antenna.y))),
        }
        for antenna in scenario.network.antennas
    ]
    return pd.DataFrame(rows, columns=_ANTENNA_COLUMNS.split(","))


def antenna_elements(antenna: Antenna) -> dict[str, object]:
    """Return an antenna's values under the names that antennas.xml gives them."""
    names = ANTENNA_ELEMENTS | (SECTOR_ELEMENTS if antenna.directional else {})
    return {
        "mno_name": antenna.operator,
        "type": "directional" if antenna.directional else "omnidirectional",
    } | {element: getattr(antenna, field) for field, element in names.items()}


def cell_table(antennas: list[Antenna], handover: Handover) -> pd.DataFrame:
    """Return each antenna's outline: the farthest point that it can serve on each ray, without shadowing."""
    rays = np.exp(2j * np.pi * np.arange(_RAYS) / _RAYS)[:, None]
    outlines = []
    for antenna in antennas:
        radii = np.linspace(0, reach(antenna, handover) * (1 - 1e-9), _POINTS_PER_RAY)
        x, y = antenna.x + rays.real * radii, antenna.y + rays.imag * radii
        serves = np.isfinite(appeal(antenna, handover, x, y, strength(antenna, x, y)))
        # A ray that is served nowhere ends next to the mast, so that the polygon stays valid.
        farthest = np.arange(_RAYS), (serves * np.arange(_POINTS_PER_RAY)).max(axis=1, initial=1)
        outlines.append(shapely.to_wkt(shapely.Polygon(np.column_stack([x[farthest], y[farthest]])), 2))
    return pd.DataFrame({"AntennaId": [antenna.id for antenna in antennas], "Cell Coordinates": outlines})


def handover_measure(antenna: Antenna, handover: Handover, x: Floats, y: Floats) -> Floats:
    """Return what SignalMeasure holds: dBm, dominance or watts, with no range, threshold or shadowing."""
    if handover.measure == "power":
        at_ground = antenna.model_copy(update={"height": 0, "directional": False})
        return 10 ** (strength(at_ground, x, y) / 10 - 3)
    dbm = strength(antenna, x, y)
    return dominance(antenna, dbm) if handover.measure == "dominance" else dbm
