"""Disclosure control: withholding figures that rest on too few devices."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from mndviz.aggregation.region_paths import RegionPaths
from mndviz.aggregation.tally import carried
from mndviz.filtering.selection import Selection
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.runtime.spill import blocks
from mndviz.scenario.counters import CounterScenario
from mndviz.settings import Settings
from mndviz.settings.data import USUAL_MIN_DEVICES

_ROUNDING = 1e-4  # an expected number of devices is a sum in single precision
_NOBODY = 0.5  # expected devices; that a remainder is smaller says nothing about anyone


@dataclass(frozen=True)
class Disclosure:
    """The rule that every exported figure passes through. With `min_devices` 0 it withholds nothing."""

    min_devices: int
    is_secondary: bool = True

    @classmethod
    def of(cls, settings: Settings, is_simulated: bool) -> Self:
        """Return the rule that the settings ask for, or else the default for this kind of data."""
        chosen = settings.disclosure.min_devices
        return cls(
            (0 if is_simulated else USUAL_MIN_DEVICES) if chosen is None else chosen, settings.disclosure.secondary
        )

    def __bool__(self) -> bool:
        return self.min_devices > 0

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader of the results should know."""
        rule = f"Figures that rest on fewer than {self.min_devices} devices are withheld from files and tables"
        rule += ", and so are those from which they could be had by subtraction." if self.is_secondary else "."
        return (rule,) if self else ()

    def withhold(self, table: pd.DataFrame, devices: Floats, keys: int) -> pd.DataFrame:
        """Empty all but the first `keys` columns in each row that rests on too few `devices`, (rows,)."""
        is_thin = ~self._suffices(np.asarray(devices)) & bool(self)
        return table.assign(**{name: table[name].mask(is_thin) for name in table.columns[keys:]})

    def protected_parts(self, devices: Floats) -> Floats:
        """Return the `devices` (..., parts) behind the parts of known totals, with 0 for a part that must go too.

        If those withheld are too few even together, the smallest other part goes with them.
        """
        is_shown = self._suffices(devices)
        is_exposed = self._exposes(np.where(is_shown, 0, devices).sum(axis=-1, keepdims=True))
        smallest = np.where(is_shown, devices, np.inf).argmin(axis=-1, keepdims=True)
        return np.where(is_exposed & is_shown & (np.arange(devices.shape[-1]) == smallest), 0, devices)

    def protected(self, support: Support) -> Support:
        """Return the support with 0 for each count or flow that must be withheld to protect others.

        Every flow into or out of a withheld count goes. So do flows until what is left of a count, after subtracting
        the flows that are shown, rests on enough devices: first those who stay, then the smallest.
        """
        present, (time, origin, destination) = self.protected_parts(support.present), support.routes.T
        ends = [np.ravel_multi_index(end, present.shape) for end in ((time - 1, origin), (time, destination))]
        is_shown = self._suffices(support.moving) & self._suffices(present.ravel()[ends]).all(axis=0)
        by_preference, before = np.lexsort((support.moving, origin != destination)), -1
        while before != (before := int(is_shown.sum())):
            for count in ends:
                left = support.present.ravel() - np.bincount(count, support.moving * is_shown, present.size)
                able = by_preference[(is_shown & self._exposes(left)[count])[by_preference]]
                is_shown[able[np.unique(count[able], return_index=True)[1]]] = False
        return replace(support, present=present, moving=support.moving * is_shown)

    def _suffices(self, devices: Floats) -> Bools:
        return devices >= self.min_devices - _ROUNDING

    def _exposes(self, remainder: Floats) -> Bools:
        return (remainder >= _NOBODY) & ~self._suffices(remainder) & self.is_secondary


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

    def between(self, first: int, second: int, devices: Floats) -> Support:
        """Return the support of two output times alone, given the `devices` by region at both, (regions, regions)."""
        origin, destination = np.indices(devices.shape).reshape(2, -1)
        routes = np.column_stack([np.ones_like(origin), origin, destination])
        return Support(self.present[[first, second]], routes, devices.ravel())


def support_of(paths: RegionPaths, selection: Selection) -> Support:
    """Count the devices of the target population along their sampled paths, each as 1."""
    samples, start, moving = paths.origin.shape[1], np.zeros(paths.regions), np.zeros(len(paths.routes))
    chance = selection.chance
    for origin in paths.origin.T:
        start += np.bincount(origin, chance, paths.regions) / samples
    for mover, route in blocks(paths.mover, paths.route):
        moving += np.bincount(route, chance[mover // samples], len(moving)) / samples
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
