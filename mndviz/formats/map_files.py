"""Files of features: GeoJSON, and whatever else geopandas reads."""

import json
import re
from pathlib import Path
from typing import Any

from mndviz.errors import InputError
from mndviz.formats.limits import check_size
from mndviz.formats.parquet import PARQUET
from mndviz.formats.text import read_text

GEOJSON = (".geojson", ".json")
SIGNATURES = {".gpkg": b"SQLite format 3\0", ".shp": b"\0\0\x27\x0a", ".fgb": b"fgb\x03fgb"}
COMPANIONS = (
    ".shx", ".dbf", ".prj", ".cpg", ".qix", ".sbn", ".sbx", ".qmd", ".qml", ".xsd", ".gfs", ".dat", ".id", ".map",
    ".gpkg-wal", ".gpkg-shm",
)  # fmt: skip
_MOST_BYTES = 2**30
# GeoJSON from before RFC 7946 may name a projection: EPSG:25830, urn:...:EPSG:6.9:25830 or http://.../EPSG/0/25830.
_EPSG_CODE = re.compile(r"EPSG[:/](?:[\d.]*[:/])?(\d+)", re.IGNORECASE)


def is_self_contained(path: Path) -> bool:
    """Say whether a file is in a format that cannot name other files, or addresses, for GDAL to open."""
    suffix = path.suffix.lower()
    return suffix in GEOJSON or (suffix in SIGNATURES and path.read_bytes().startswith(SIGNATURES[suffix]))


def read_features(path: Path, layer: str) -> Any:
    """Return a GeoDataFrame of the file's only layer, or of the one named `layer`. Its `crs` is on Earth, or None."""
    import geopandas  # slow to import

    check_size(path, path.stat().st_size, _MOST_BYTES, "bytes")
    try:
        if path.suffix.lower() in GEOJSON:
            found = geopandas.GeoDataFrame.from_features(*_from_geojson(json.loads(read_text(path))))
        elif path.suffix.lower() == PARQUET:
            found = geopandas.read_parquet(path)
        else:
            names = geopandas.list_layers(path).dropna()["name"].tolist()  # a table of styles has no geometry
            found = geopandas.read_file(path, layer=_chosen_layer(path, names, layer))
        found = found.set_geometry(found.geometry.name)
        # That is what a GeoPackage's "undefined Cartesian" system comes as.
        return found.set_crs(None, allow_override=True) if found.crs and found.crs.is_engineering else found
    except InputError:
        raise
    except Exception as error:  # each format's reader has errors of its own
        raise InputError(f"{path}: not a file of polygons that can be read ({str(error)[:200]}).") from None


def _from_geojson(document: dict[str, Any]) -> tuple[list[dict[str, Any]], str]:
    """Return the features and their crs. GDAL would pick a format by the content, and follow links to projections."""
    if document.get("type") != "Feature" and "features" not in document:
        raise ValueError("it is neither a FeatureCollection nor a Feature")
    features = []
    for feature in document.get("features", [document]):
        properties = ({"id": feature["id"]} if "id" in feature else {}) | (feature.get("properties") or {})
        properties.pop("geometry", None)  # it would take the place of the feature's own
        features.append(feature | {"properties": properties})
    code = _EPSG_CODE.search(str(document.get("crs")))
    return features, f"EPSG:{code[1] if code else 4326}"


def _chosen_layer(path: Path, names: list[str], wanted: str) -> str | None:
    if len(names) < 2:
        return next(iter(names), None)
    if named := [name for name in names if name.lower() == wanted]:
        return named[0]
    raise InputError(f"{path}: there are the layers {', '.join(names)[:200]}; keep one, or name it '{wanted}'.")
