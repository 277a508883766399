"""The maps as one GeoPackage."""

import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import shapely

from mndviz.exports.release import Release
from mndviz.exports.tables import table, table_names
from mndviz.runtime.arrays import Array
from mndviz.scenario.grid import Grid


def map_layers(release: Release) -> dict[str, Any]:
    """Return a GeoDataFrame for each layer, in the scenario's projection. A simulated scenario has none."""
    import geopandas  # here, since it takes long to load and most runs never need it

    layers = _aggregate_layers(release) | (_device_layers(release) if release.device_level else {})
    return {
        name: geopandas.GeoDataFrame(rows.reset_index(drop=True), geometry=list(shapes), crs=release.scenario.crs)
        for name, (rows, shapes) in layers.items()
        if len(rows)
    }


def geopackage(release: Release) -> bytes:
    """Return a GeoPackage of `map_layers`."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "'crs' was not provided")
        path = Path(folder, "maps.gpkg")
        for name, layer in map_layers(release).items():
            layer.to_file(path, layer=name, driver="GPKG", promote_to_multi="Polygon" in str(set(layer.geom_type)))
        return path.read_bytes()


def _aggregate_layers(release: Release) -> dict[str, tuple[pd.DataFrame, Array]]:
    """Counts are those at the release's times, so that a layer does not repeat its shapes for every time."""
    scenario, grid, offered = release.scenario, release.stages.radio.grid, table_names(release)
    times, labels = scenario.clock.labels(scenario.clock.times[list(release.times)]), pd.Index(scenario.regions.labels)
    outlines, uses = np.array(list(map(_areas_of, scenario.regions.shapes))), scenario.land_use
    antennas, tiles, density = (table(release, name) for name in ("antennas", "tile_counts", "density"))
    layers = {
        "regions": (pd.DataFrame({"region": labels}), outlines),
        "land_use": (pd.DataFrame({"class": uses.labels}), np.array(list(map(_areas_of, uses.shapes)))),
        "antennas": (antennas, shapely.points(antennas[["x", "y"]])),
    }
    for name, rows in (("tile_counts", tiles), ("density", density), ("prior", table(release, "prior"))):
        layers[name] = rows, _squares(rows, grid)
    centres = shapely.point_on_surface(outlines)
    for name in (name for name in ("detected", "population") if name in offered):
        counts = table(release, name)
        counts = counts[counts["time"].isin(times)]
        layers[name] = counts, outlines[labels.get_indexer(counts["region"])]
        moves = table(release, f"{name}_origin_destination").query("region_from != region_to and mean > 0")
        ends = (centres[labels.get_indexer(moves[end])] for end in ("region_from", "region_to"))
        layers[f"{name}_origin_destination"] = moves, shapely.shortest_line(*ends)
    return layers


def _device_layers(release: Release) -> dict[str, tuple[pd.DataFrame, Array]]:
    paths, stays = release.stages.filtering.paths, table(release, "stays")
    layers = {"stays": (stays, shapely.points(stays[["x", "y"]].to_numpy(float)))}
    if release.scenario.clock.count > 1:
        layers["tracks"] = table(release, "duplicity"), shapely.linestrings(np.dstack([paths.x, paths.y]))
    if "anchors" in table_names(release):
        anchors = table(release, "anchors")
        for name, place, roles in (("homes", "home", ["resident", "commuter"]), ("workplaces", "work", ["commuter"])):
            rows = anchors[anchors["role"].isin(roles)]
            layers[name] = rows, shapely.points(rows[[f"{place}_x", f"{place}_y"]].to_numpy(float))
    return layers


def _squares(rows: pd.DataFrame, grid: Grid) -> Array:
    x, y = rows["x"].to_numpy(), rows["y"].to_numpy()
    return shapely.box(x - grid.dx / 2, y - grid.dy / 2, x + grid.dx / 2, y + grid.dy / 2)


def _areas_of(shape: shapely.Geometry) -> shapely.Geometry | None:
    """Clipping can leave stray lines and points, which a layer of polygons cannot hold, or nothing at all."""
    parts = [part for part in shapely.get_parts(shapely.get_parts(shape)) if part.area]
    return shapely.MultiPolygon(parts) if parts else None
