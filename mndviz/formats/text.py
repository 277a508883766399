"""Reading a file as text or TOML, and geometry from text."""

import tomllib
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np
import shapely

from mndviz.errors import InputError
from mndviz.settings.declaration import FARTHEST


def read_text(path: Path) -> str:
    """Return the text of a UTF-8, UTF-16 or Windows-1252 file."""
    return str(decoded(path))


def read_toml(path: Path) -> dict[str, Any]:
    """Return the tables and values of a TOML file."""
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # tomllib passes on these for endless numbers and brackets
        raise InputError(f"{path}: not valid TOML: {error}.") from None


def decoded(path: Path, most_bytes: int = -1) -> charset_normalizer.CharsetMatch:
    """Return a file's text with its encoding. With `most_bytes`, return the whole lines at its start."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    if len(data) == most_bytes and b"\0" not in data:  # UTF-16 has zeros, and may be cut at any even length
        data = data[: max(data.rfind(b"\n"), data.rfind(b"\r")) + 1]
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None:
        raise InputError(f"{path}: this is not a text file.")
    return text


def parse_area(wkt: str, place: str) -> shapely.Geometry:
    """Return the valid polygon or multipolygon in `wkt`. Parts may share edges."""
    try:
        with np.errstate(all="ignore"):  # a NaN or an overflow is reported below
            area = shapely.force_2d(shapely.from_wkt(" ".join(wkt.split())))
    except (shapely.errors.ShapelyError, NotImplementedError) as error:
        raise InputError(f"{place}: not a WKT polygon ({str(error).strip()}).") from None
    if area.geom_type not in ("Polygon", "MultiPolygon") or area.is_empty:
        raise InputError(f"{place}: expected a POLYGON or MULTIPOLYGON with an area, not {area.wkt[:40]}.")
    if not (np.abs(shapely.get_coordinates(area)) <= FARTHEST).all():
        raise InputError(f"{place}: the polygon is invalid (a coordinate is not a number within ±{FARTHEST:g}).")
    parts = shapely.get_parts(area)
    for part in parts:
        if not part.is_valid:
            raise InputError(f"{place}: the polygon is invalid ({shapely.is_valid_reason(part)}).")
    return shapely.union_all(parts) if len(parts) > 1 else area
