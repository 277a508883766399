"""The map of a table scenario: its grid, its regions, and what becomes of the land around them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import shapely

from mndviz.errors import InputError
from mndviz.radio.learnt_reach import site_spacing
from mndviz.radio.signal import reach
from mndviz.runtime.arrays import Array, Bools, Floats, Ints
from mndviz.scenario.auxiliary import Register
from mndviz.scenario.events import Events
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Network
from mndviz.scenario.sizing import grid_for
from mndviz.scenario.zones import ELSEWHERE, Zones, default_regions
from mndviz.settings.data import USUAL_MIN_DEVICES

# A mast just across a border, or one with a wrong position, does not show that the events cover more than the regions.
_WELL_OUTSIDE_SPACINGS, _FEWEST_MASTS, _LEAST_SHARE = 0.5, 3, 0.01
_MOST_RATIO = 100  # regions without a mast of their own would give no bound


class Masts(NamedTuple):
    """For each antenna: its position, its `reach` and the `spacing` of the masts around it, and its `events`."""

    x: Floats
    y: Floats
    reach: Floats
    spacing: Floats
    events: Ints

    @classmethod
    def of(cls, network: Network, events: Events) -> Self:
        """Return those of a network."""
        x, y, metres = np.array([(a.x, a.y, reach(a, network.handover)) for a in network.antennas]).T
        return cls(x, y, metres, site_spacing(network, events), events.per_cell(len(x)))

    @property
    def plausible_reach(self) -> Floats:
        """A stated reach can be far more than a cell ever serves."""
        return np.minimum(self.reach, 2 * self.spacing)


@dataclass(frozen=True, eq=False)
class Regions:
    """The regions' `labels` and `shapes`, and which antennas `are_beyond` them all.

    With `events_elsewhere`, the last region is ours, and has so many events for each one in the others.
    """

    labels: Array
    shapes: Array
    are_beyond: Bools
    events_elsewhere: float = 0

    @classmethod
    def among(cls, masts: Masts, labels: Array, shapes: Array, path: Path, notes: list[str]) -> Self:
        """Add a region for the surroundings if the events cover those too, or their devices would count within."""
        away = _distances(masts, shapes)
        if (away > masts.reach).all():
            raise InputError(
                f"{path}: no region lies near any cell; check its projection, and the order of lon and lat."
            )
        is_outside = _in_surroundings(masts, shapes, away)
        if is_outside.any() and ELSEWHERE not in labels.astype(str):
            sites = shapely.points(masts.x, masts.y)[is_outside]
            around = shapely.union_all(shapely.buffer(sites, masts.plausible_reach[is_outside], quad_segs=4))
            labels = np.array([*labels.astype(str).tolist(), ELSEWHERE], object)
            shapes = np.append(shapes, around - shapely.union_all(shapes))
            notes.append(f"The events cover more than the regions, so the land around them is the region {ELSEWHERE}.")
            are_beyond = _distances(masts, shapes) > masts.reach
            ratio = masts.events[is_outside].sum() / np.maximum(masts.events[~is_outside & ~are_beyond].sum(), 1)
            return cls(labels, shapes, are_beyond, min(ratio, _MOST_RATIO))
        if away.any():
            notes.append(
                f"{(away > 0).sum():,} cells stand outside every region. {(away > masts.reach).sum():,} of them reach "
                "none; devices on the others count in the nearest."
            )
        return cls(labels, shapes, away > masts.reach)

    @property
    def given(self) -> Array:
        """The labels that came from the file."""
        return self.labels[:-1] if self.events_elsewhere else self.labels

    def completed(self, register: Register) -> Register:
        """Add a guess for the surroundings, so doubtful that the detected decide their population."""
        if not self.events_elsewhere:
            return register
        persons = round(self.events_elsewhere * register.persons.sum())
        return replace(
            register,
            persons=np.append(register.persons, persons),
            rate=np.append(register.rate, np.average(register.rate, weights=register.persons + 1e-9)),
            guess_variance=np.append(np.zeros(len(register.persons)), float(persons) ** 2),
        )


def lay_out(
    masts: Masts, regions: Regions | None, devices: int, notes: list[str]
) -> tuple[Zones, Grid, shapely.Geometry]:
    """Return the regions as zones, the grid and the territory."""
    grid = _grid(masts, regions)
    whole = shapely.box(*grid.bounds)
    if regions is None:
        return _made_up_regions(grid, devices, notes), grid, whole
    on_map = shapely.intersection(regions.shapes, whole)
    zones = Zones.from_shapes(regions.labels, grid, list(on_map), fill=True)
    if empty := len(zones) - len(np.unique(zones.zone)):
        notes.append(
            f"{empty:,} regions are tiny, or beyond the reach of every cell with events; they count no device."
        )
    return zones, grid, shapely.union_all(on_map[shapely.area(on_map) > 0])


def _distances(masts: Masts, shapes: Array) -> Floats:
    sites = shapely.points(masts.x, masts.y)
    return shapely.STRtree(shapes).query_nearest(sites, return_distance=True, all_matches=False)[1]


def _in_surroundings(masts: Masts, shapes: Array, away: Floats) -> Bools:
    """Mark the antennas in use that are well outside, if they are many. A wider belt would coarsen the tiles."""
    west, south, east, north = shapely.total_bounds(shapes)
    belt = np.maximum(max(east - west, north - south), masts.reach)
    is_outside = (masts.events > 0) & (away > _WELL_OUTSIDE_SPACINGS * masts.spacing) & (away <= belt)
    sites = len(np.unique((masts.x + 1j * masts.y)[is_outside]))
    share = masts.events[is_outside].sum() / max(masts.events[away <= belt].sum(), 1)
    return is_outside & (sites >= _FEWEST_MASTS and share >= _LEAST_SHARE)


def _grid(masts: Masts, regions: Regions | None) -> Grid:
    """Cover the cells that have events, as far as they plausibly serve, but no more than the regions."""
    used = Masts._make(values[masts.events > 0] for values in masts) if masts.events.any() else masts
    sites, margin = np.array([used.x, used.y]), used.reach if regions else used.plausible_reach
    low, high = (sites - margin).min(axis=1), (sites + margin).max(axis=1)
    if regions:
        bounds = shapely.total_bounds(regions.shapes)
        low, high = np.maximum(low, bounds[:2]), np.minimum(high, bounds[2:])
    return grid_for((low[0], low[1], high[0], high[1]), float(np.median(used.spacing)))


def _made_up_regions(grid: Grid, devices: int, notes: list[str]) -> Zones:
    """A few devices get very many output times, at each of which every further region would cost memory."""
    whole = shapely.box(*grid.bounds)
    if devices < USUAL_MIN_DEVICES:
        notes.append("There is no file of regions, and there are few devices, so the map is one region.")
        return Zones(np.array([1]), grid, np.zeros(grid.size, np.int64), (whole,))
    notes.append("There is no file of regions, so the map is cut into three by three blocks.")
    return default_regions(grid, whole)
