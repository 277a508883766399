"""Disclosure control: withholding figures that rest on too few devices."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from mndviz.aggregation.region_paths import RegionPaths
from mndviz.aggregation.tally import carried
from mndviz.filtering.selection import Selection
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.spill import blocks
from mndviz.scenario.counters import CounterScenario
from mndviz.settings import Settings
from mndviz.settings.data import USUAL_MIN_DEVICES

_ROUNDING = 1e-4  # an expected number of devices is a sum in single precision


@dataclass(frozen=True)
class Disclosure:
    """The rule that every exported figure passes through. With `min_devices` 0 it withholds nothing."""

    min_devices: int

    @classmethod
    def of(cls, settings: Settings, is_simulated: bool) -> Self:
        """Return the rule that the settings ask for, or else the default for this kind of data."""
        chosen = settings.disclosure.min_devices
        return cls((0 if is_simulated else USUAL_MIN_DEVICES) if chosen is None else chosen)

    def __bool__(self) -> bool:
        return self.min_devices > 0

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader of the results should know."""
        rule = f"Figures that rest on fewer than {self.min_devices} devices are withheld from files and tables."
        return (rule,) if self else ()

    def withhold(self, table: pd.DataFrame, devices: Floats, keys: int) -> pd.DataFrame:
        """Empty all but the first `keys` columns in each row that rests on too few `devices`, (rows,)."""
        is_thin = ~(np.asarray(devices) >= self.min_devices - _ROUNDING) & bool(self)
        return table.assign(**{name: table[name].mask(is_thin) for name in table.columns[keys:]})


@dataclass(frozen=True, eq=False)
class Support:
    """The expected devices, unweighted, that are `present` (times, regions) and that take each of the `routes`.

    `routes` (n, 3) gives arrival time, origin and destination, and `moving` (n,) their devices.
    """

    present: Floats
    routes: Ints
    moving: Floats

    def on(self, routes: Ints) -> Floats:
        """Return the devices on any routes. One that no device takes has 0."""
        shape = (*self.present.shape, self.present.shape[1])
        known, wanted = (np.ravel_multi_index(tuple(rows.T), shape) for rows in (self.routes, routes))
        return pd.Series(self.moving, known).reindex(wanted, fill_value=0).to_numpy()


def support_of(paths: RegionPaths, selection: Selection) -> Support:
    """Count the devices of the target population along their sampled paths, each as 1."""
    samples, start, moving = paths.origin.shape[1], np.zeros(paths.regions), np.zeros(len(paths.routes))
    for origin in paths.origin.T:
        start += np.bincount(origin, selection.is_selected, paths.regions) / samples
    for mover, route in blocks(paths.mover, paths.route):
        moving += np.bincount(route, selection.is_selected[mover // samples], len(moving)) / samples
    found = carried(paths, moving[:, None].astype(np.float32), start[:, None], None).on_map()
    time, region = np.indices(found.staying.shape[:2]).reshape(2, -1)
    return Support(
        found.counts.mean(axis=2, dtype=float),
        np.vstack([np.column_stack([time + 1, region, region]), found.routes]),
        np.concatenate([found.staying.mean(axis=2, dtype=float).ravel(), found.moving.mean(axis=1, dtype=float)]),
    )


def counted_over_tiles(source: CounterScenario) -> Floats:
    """Return the phones in the counters of the cells and areas that cover each tile, (tiles,).

    A map made from given counters only spreads them out, so these are the devices that a tile's figure rests on.
    """
    counters, cells, covers = source.counters, source.maps.cells, source.maps.weight.sign()
    by_area = (csr_array((np.ones(len(cells)), (cells.area, np.arange(len(cells))))) @ covers).sign()
    return counters.in_cell.mean(axis=0) @ covers + counters.in_area.mean(axis=0) @ by_area
