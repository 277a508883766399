"""From a table's coordinates to metres, and back."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
import shapely

from mndviz.errors import InputError
from mndviz.formats.table import Table
from mndviz.runtime.arrays import Array, Floats
from mndviz.scenario.grid import Grid

INSPIRE, DEGREES = "EPSG:3035", "EPSG:4326"
_EUROPE = shapely.box(-32, 34, 45, 72) | shapely.box(-19, 27, -13, 34)  # with the Azores, Madeira and the Canaries
_FARTHEST_DEGREES = 25
_LEAST_SPREAD_DEGREES = 0.02
_FARTHEST_M = 1e8
_MOST_DISTORTION = 1.06
_LONGEST_EDGE_DEGREES, _MOST_ADDED_CORNERS = 0.05, 1000


@dataclass(frozen=True)
class Projection:
    """A scenario's metres are in `crs`, if that is known. `in_degrees` says how its cells were given."""

    crs: str | None
    in_degrees: bool

    @classmethod
    def of(cls, table: Table, stated: str | None) -> Self:
        """Take the `stated` projection, or else the INSPIRE grid's in Europe and the UTM zone elsewhere."""
        if stated:
            _check_axes(stated, table.path.parent)
        if "x" in table and "y" in table and (stated or "lon" not in table):
            x, y = (table.numbers(axis, may_be_empty=True) for axis in "xy")
            if (np.abs(x) <= 180).all() and (np.abs(y) <= 90).all() and 0 < max(np.ptp(x), np.ptp(y)) < 1:
                raise InputError(f"{table.path}: x and y look like degrees; if they are, name them lon and lat.")
            return cls(stated, in_degrees=False)
        lon, lat = np.nanmedian(_degrees(table)[0], axis=0)
        utm = f"EPSG:{(32601 if lat >= 0 else 32701) + int((lon + 180) // 6) % 60}"
        return cls(stated or (INSPIRE if shapely.contains_xy(_EUROPE, lon, lat) else utm), in_degrees=True)

    def positions(self, table: Table, notes: list[str]) -> tuple[Floats, Floats]:
        """Return each row's x and y, or NaN where it has none or lies far from the others."""
        if "x" in table and not ("lon" in table and self.in_degrees):
            x, y = (table.numbers(axis, may_be_empty=True) for axis in "xy")
            for axis, values in (("x", x), ("y", y)):
                table.require(~(np.abs(values) > _FARTHEST_M), axis, "is not a position in metres")
            return x + 0 * y, y + 0 * x
        if self.crs is None:
            raise InputError(f"{table.path}: give x and y as the cells do, or state their crs in scenario.toml.")
        points, swapped = _degrees(table)
        if len(swapped):
            notes.append(
                f"In {table.path.name}, longitude and latitude were swapped back in {len(swapped):,} rows "
                f"(see line {table.cells.index[swapped[0]]}), which then lie among the others."
            )
        x, y = np.where(np.isnan(points), np.nan, _transformed(points, DEGREES, self.crs)).T
        return x, y

    def check_fit(self, x: Floats, y: Floats, place: object) -> None:
        """Refuse a projection whose metres are not true ones among these points, or whose axes they have swapped."""
        if self.crs is None:
            return
        import pyproj

        east, north = np.nanmedian([x, y], axis=1)
        if not self.in_degrees and not _is_meant_for(self.crs, east, north) and _is_meant_for(self.crs, north, east):
            raise InputError(
                f"{place}: x and y look swapped. x is the easting, even where the crs {self.crs} lists it second."
            )
        factors = pyproj.Proj(self.crs).get_factors(*to_degrees(east, north, self.crs))
        if not (worst := max(factors.tissot_semimajor, 1 / factors.tissot_semiminor)) < _MOST_DISTORTION:
            raise InputError(
                f"{place}: at these cells, distances in the crs {self.crs} are off by a factor of {worst:.2f}; "
                "give lon and lat without a crs, or use a local projection."
            )

    def bearings(self, azimuth: Floats, x: Floats, y: Floats) -> Floats:
        """Turn azimuths that came with degrees from true north to the grid's, which in Europe is up to 30° off."""
        if not self.in_degrees or self.crs is None or np.isnan(azimuth).all():
            return azimuth
        import pyproj

        ahead = pyproj.Geod(ellps="WGS84").fwd(*to_degrees(x, y, self.crs), azimuth, np.full(len(x), 100.0))
        east, north = _transformed(np.column_stack(ahead[:2]), DEGREES, self.crs).T
        # One that is out of range stays so, to be refused.
        return np.where(
            (azimuth >= -360) & (azimuth <= 720), np.degrees(np.arctan2(east - x, north - y)) % 360, azimuth
        )

    def shapes(self, shapes: Array, place: object, crs: Any = None) -> Array:
        """Project shapes from their own `crs`. Without one they are in the coordinates of the cells."""
        source = crs or (DEGREES if self.in_degrees else None)
        if source and self.crs:
            shapes = _with_short_edges(shapes, source)
            shapes = shapely.transform(shapes, lambda points: _transformed(points, source, self.crs))
        if not (np.abs(shapely.get_coordinates(shapes)) <= _FARTHEST_M).all():
            unit = "degrees" if source == DEGREES else "metres"
            raise InputError(f"{place}: some coordinates are not on Earth; give all of them in {unit}.")
        return shapes


def to_degrees(x: Floats, y: Floats, crs: str) -> tuple[Floats, Floats]:
    """Return the longitude and latitude of points in a scenario's metres."""
    return _transformer(crs, DEGREES).transform(x, y)


def inspire_ids(grid: Grid, crs: str | None) -> list[str] | None:
    """Return each tile's code, such as 100mN27600E44200, or None if the tiles are not INSPIRE's."""
    side = int(grid.dx)
    if crs != INSPIRE or not side == grid.dx == grid.dy or grid.x0 % side or grid.y0 % side:
        return None
    size, unit = f"{side}m" if side % 1000 else f"{side // 1000}km", inspire_unit(side)
    east, north = (((centres - side / 2) // unit).astype(int).tolist() for centres in grid.axes())
    return [f"{size}N{row}E{column}" for row in north for column in east]


def inspire_unit(side: int) -> int:
    """Return the metres that 1 stands for in the code of a tile: its coordinates drop the zeros of its side."""
    return side // int(str(side).rstrip("0"))


def _degrees(table: Table) -> tuple[Floats, Array]:
    """Return (longitude, latitude) for each row, and the rows in which the two had changed places."""
    if "lon" not in table or "lat" not in table:
        raise InputError(f"{table.path}: positions need the columns x and y, or lon and lat.")
    points = np.column_stack([table.numbers(name, may_be_empty=True) for name in ("lon", "lat")])
    points[np.isnan(points).any(axis=1) | (~points.any(axis=1) & (np.abs(points) > 1).any())] = np.nan  # 0, 0: unknown
    if np.isnan(points).all():
        raise InputError(f"{table.path}: no row has a position.")
    middle = np.nanmedian(points, axis=0)
    away, away_if_swapped = (np.abs(pairs - middle).max(axis=1) for pairs in (points, points[:, ::-1]))
    is_swapped = away > 10 * np.maximum(away_if_swapped, max(np.nanmedian(away), _LEAST_SPREAD_DEGREES))
    points[is_swapped] = points[is_swapped, ::-1]
    table.require(~(np.abs(points[:, 0]) > 180), "lon", "is not from -180 to 180 degrees")
    table.require(~(np.abs(points[:, 1]) > 90), "lat", "is not from -90 to 90 degrees; lon and lat may be swapped")
    points[np.abs((points - middle + 180) % 360 - 180).max(axis=1) > _FARTHEST_DEGREES] = np.nan
    if np.isnan(points).all():
        raise InputError(f"{table.path}: the positions lie too far apart; lon and lat may be swapped in some rows.")
    return points, np.flatnonzero(is_swapped)


def _with_short_edges(shapes: Array, crs: Any) -> Array:
    """An edge is straight in its own coordinates (RFC 7946, 3.1.1). Projected, 200 km of a parallel bend by 1 km."""
    import pyproj

    if not pyproj.CRS(crs).is_geographic:
        return shapes
    with np.errstate(all="ignore"):  # coordinates that are not on Earth are refused later
        length, divided = shapely.length(shapes), shapes.copy()
        is_long = np.isfinite(length) & (length > _LONGEST_EDGE_DEGREES) & shapely.is_valid(shapes)
        longest = np.maximum(length[is_long] / _MOST_ADDED_CORNERS, _LONGEST_EDGE_DEGREES)
        divided[is_long] = shapely.segmentize(shapes[is_long], longest)
    return divided


def _transformed(points: Floats, source: Any, target: Any) -> Floats:
    return np.column_stack(_transformer(source, target).transform(*points.T))


@cache
def _transformer(source: Any, target: Any) -> Any:
    from pyproj import Transformer  # slow to import, and most scenarios are in metres

    return Transformer.from_crs(source, target, always_xy=True)


def _is_meant_for(crs: str, x: Floats, y: Floats) -> bool:
    """Say whether a point lies in a projection's area of use, which may span the antimeridian."""
    import pyproj

    area, (lon, lat) = pyproj.CRS(crs).area_of_use, to_degrees(x, y, crs)
    if area is None or not area.south <= lat <= area.north:
        return False
    return bool((lon - area.west) % 360 <= (area.east - area.west) % 360)


def _check_axes(crs: str, place: object) -> None:
    import pyproj

    try:
        axes = pyproj.CRS(crs).axis_info[:2] if pyproj.CRS(crs).is_projected else []
    except pyproj.exceptions.CRSError:
        axes = []
    if {axis.unit_name for axis in axes} != {"metre"}:
        raise InputError(f"{place}: the crs {crs} is not a known projection in metres.")
    if any(axis.direction == "west" for axis in axes):  # azimuths and maps would be turned or mirrored
        raise InputError(f"{place}: the crs {crs} counts westwards; use one with eastings, or lon and lat without one.")
