"""From a table's coordinates to metres."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely

from mndviz.errors import InputError
from mndviz.formats.table import Table
from mndviz.runtime.arrays import Array, Floats

_EUROPE = shapely.box(-25, 34, 45, 72)
_INSPIRE = "EPSG:3035"
_FARTHEST_DEGREES = 25
_FARTHEST_M = 1e8


@dataclass(frozen=True)
class Projection:
    """Maps longitudes and latitudes to `crs`. Without one, the table is in metres already."""

    crs: str | None
    place: str

    @classmethod
    def of(cls, table: Table) -> Self:
        """Choose the INSPIRE grid's projection for points in Europe, and the UTM zone elsewhere."""
        if "x" in table or "y" in table:
            return cls(None, str(table.path.parent))
        if "lon" not in table:
            raise InputError(f"{table.path}: positions need the columns x and y, or lon and lat.")
        middle = []
        for name, limit in (("lon", 180), ("lat", 90)):
            degrees = table.numbers(name)
            table.require(np.abs(degrees) <= limit, name, f"is not from -{limit} to {limit} degrees")
            middle.append(np.median(degrees))
            table.require(np.abs(degrees - middle[-1]) <= _FARTHEST_DEGREES, name, "lies far from the other rows")
        lon, lat = middle
        utm = f"EPSG:{(32601 if lat >= 0 else 32701) + int((lon + 180) // 6) % 60}"
        return cls(_INSPIRE if shapely.contains_xy(_EUROPE, lon, lat) else utm, str(table.path.parent))

    def positions(self, table: Table) -> tuple[Floats, Floats]:
        """Return each row's x and y."""
        names = ("lon", "lat") if self.crs else ("x", "y")
        x, y = self._to_metres(np.column_stack([table.numbers(name) for name in names])).T
        return x, y

    def shapes(self, shapes: Array) -> Array:
        """Project shapes that are in the table's coordinates."""
        return shapely.transform(shapes, self._to_metres)

    def _to_metres(self, points: Floats) -> Floats:
        if self.crs:
            from pyproj import Transformer  # slow to import, and most scenarios are in metres

            points = np.column_stack(Transformer.from_crs(4326, self.crs, always_xy=True).transform(*points.T))
        if not (np.abs(points) <= _FARTHEST_M).all():
            unit = "degrees" if self.crs else "metres"
            raise InputError(f"{self.place}: some coordinates are not on Earth; give all of them in {unit}.")
        return points
