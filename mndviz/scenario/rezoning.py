"""Merging regions and drawing new ones, with a register to match."""

from collections.abc import Sequence

import numpy as np
import shapely

from mndviz.errors import InputError
from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.auxiliary import Register
from mndviz.scenario.zones import Zones

_COARSE_RASTER_TILES = 40_000


def merged(regions: Zones, name: str, members: Sequence[str]) -> Zones:
    """Return the regions with those labelled `members` joined into one."""
    labels = regions.labels.astype(str)
    if unknown := sorted(set(members) - set(labels)):
        raise InputError(f"There is no region {unknown[0]!r} to merge.")
    is_member = np.isin(labels, members)
    shapes = [*regions.shapes, shapely.union_all(np.array(regions.shapes)[is_member])]
    return _with_new(regions, name, is_member[regions.zone], shapes)


def carved(regions: Zones, name: str, corners: Sequence[tuple[float, float]]) -> Zones:
    """Return the regions with a new one cut out of them."""
    outline = (
        shapely.make_valid(shapely.Polygon(corners), method="structure") if len(corners) > 2 else shapely.Polygon()
    )
    area = outline & shapely.union_all(regions.shapes)
    if regions.raster.size <= _COARSE_RASTER_TILES:
        raster = regions.raster.subdivided(4)
        regions = Zones(regions.labels, raster, regions.locate(*raster.centres()), regions.shapes)
    is_inside = shapely.intersects_xy(outline, *regions.raster.centres())
    if not (area.area and is_inside.any()):
        raise InputError(f"Region {name!r} needs three corners or more, around some of the territory.")
    return _with_new(regions, name, is_inside, [*(shape - area for shape in regions.shapes), area])


def shared_out(register: Register, before: Zones, after: Zones, density: Floats) -> Register:
    """Return the register for new regions. A region that was cut is shared by `density` on the new raster.

    Merging is exact. Rates are pooled by persons, so the number of devices stays. Land use says little about
    where in a region its people live, so a share s is doubted as if it came from a Beta(2 s, 2 (1 - s)), which for
    two halves is flat.
    """
    old: Ints = before.locate(*after.raster.centres())
    overlap = np.bincount(after.zone * len(before) + old, density + 1e-9, len(after) * len(before)).reshape(
        len(after), -1
    )
    share = overlap / np.maximum(overlap.sum(axis=0), 1e-300)
    persons, weight = share @ register.persons, share * (register.persons + 1e-9)
    of_cuts = (share * (1 - share) / 3) @ register.persons**2
    guess_variance = of_cuts + (share**2 * register.guess_variance).sum(axis=1)
    source = register.source + (", shared out by land use where regions were drawn" if of_cuts.any() else "")
    return Register(persons, weight @ register.rate / weight.sum(axis=1), source, guess_variance)


def _with_new(regions: Zones, name: str, is_inside: np.ndarray, shapes: Sequence[shapely.Geometry]) -> Zones:
    """Give some raster tiles to a new region, and drop the regions that have none left."""
    kept, zone = np.unique(np.where(is_inside, len(regions), regions.zone), return_inverse=True)
    labels = np.array([*regions.labels.astype(str).tolist(), name], object)[kept]
    if name in labels[:-1]:
        raise InputError(f"There is already a region {name!r}.")
    return Zones(labels, regions.raster, zone, tuple(shapes[index] for index in kept))
