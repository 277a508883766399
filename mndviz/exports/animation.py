"""An animated map as a GIF, for slides."""

import io
from copy import copy
from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image, ImageColor, ImageDraw, ImageFont

from mndviz.errors import InputError
from mndviz.exports.release import Release
from mndviz.plots import style
from mndviz.plots.device import MOST_DOTS
from mndviz.plots.maps import brightest
from mndviz.plots.timeline import frame_labels, frame_times
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.scenario.grid import Grid
from mndviz.scenario.zones import Zones

ANIMATIONS = {
    "tiles": "Detected individuals by tile",
    "detected": "Detected individuals by region",
    "population": "Population by region",
    "device": "One device's posterior",
}

_FRAME_MS = 100
_SIDE, _MARGIN, _TOP, _BOTTOM = 640, 30, 56, 84  # pixels: the map's longer side, and the room around it
_SHADES = 192
_RAMP = np.array([ImageColor.getrgb(style.SEQUENTIAL[i * 255 // (_SHADES - 1)]) for i in range(_SHADES)], np.uint8)
_GROUND = 238, 238, 238


@dataclass(frozen=True)
class _Film:
    """`values` (frames, places), NaN where nothing is shown. Places are the tiles of `grid`, or else regions.

    `dots` (people, frames, 2) are true positions.
    """

    unit: str
    values: Floats
    grid: Grid | None
    high: float
    dots: Floats | None = None


def animation_names(release: Release) -> list[str]:
    """Return the names of the animations that a release allows."""
    is_allowed = {"population": release.scenario.register is not None, "device": release.device_level}
    return [name for name in ANIMATIONS if is_allowed.get(name, True)]


def animation_gif(release: Release, name: str = "tiles") -> bytes:
    """Return an animation that loops, with the app's frames and one colour scale for all of them."""
    if name not in animation_names(release):
        raise InputError(f"This run has no animation {name!r}; choose {', '.join(animation_names(release))}.")
    clock = release.scenario.clock
    canvas = _Canvas(release, _film(release, name, frame_times(clock)), ANIMATIONS[name])
    first, *others = (canvas.frame(index, time) for index, time in enumerate(frame_labels(clock)))
    buffer = io.BytesIO()
    first.save(buffer, "GIF", save_all=True, append_images=others, duration=_FRAME_MS, loop=0, optimize=False)
    return buffer.getvalue()


def _film(release: Release, name: str, frames: Ints) -> _Film:
    stages = release.stages
    if name in ("detected", "population"):
        estimates = stages.inference.population if name == "population" else stages.aggregation.detected
        assert estimates is not None
        persons = release.by_region(estimates).count("mean")[frames]
        return _Film("Persons", persons, None, float(np.nanmax(persons, initial=0)))
    if name == "device":
        model, shown = stages.geolocation.model, [release.device]
        unit, values = "P(tile | events)", model.marginals(model.records.of_device[shown])[frames].toarray()
        high = np.quantile(values.max(axis=1), 0.8)
        values[values < high / 1000] = np.nan
    else:
        unit, values = "Individuals per tile", release.by_tile(frames).mean.reshape(len(frames), -1)
        shown = list(range(min(len(release.scenario.events.device_ids), MOST_DOTS)))
        high = brightest(np.nan_to_num(values))
    known = stages.quality.known if release.shows_truth and release.device_level else None
    dots = None if known is None else np.dstack([known.x[shown][:, frames], known.y[shown][:, frames]])
    return _Film(unit, values, stages.radio.grid, float(high), dots)


def _region_of(regions: Zones, x: Floats, y: Floats) -> Ints:
    """Follow the outlines as they are drawn, which may be smoother than the regions' own raster."""
    region = regions.locate(x, y)
    for index, shape in enumerate(regions.shapes):
        west, south, east, north = shape.bounds
        is_near = (x >= west) & (x <= east) & (y >= south) & (y <= north)
        region[is_near] = np.where(_holds(shape, x[is_near], y[is_near]), index, region[is_near])
    return region


def _holds(shape: shapely.Geometry, x: Floats, y: Floats) -> Bools:
    """A prepared shape must not be used by two threads at once, hence the copy."""
    shapely.prepare(own := copy(shape))
    return shapely.contains_xy(own, x, y)


class _Canvas:
    """Draws what all frames share once, and then each frame on a copy."""

    def __init__(self, release: Release, film: _Film, title: str) -> None:
        west, south, east, north = release.scenario.territory.bounds
        self._film, self._high = film, float(film.high) or 1.0
        self._scale, self._font = _SIDE / max(east - west, north - south), ImageFont.load_default(16)
        width, height = (max(round(span * self._scale), 1) for span in (east - west, north - south))
        self._corner = np.array([_MARGIN + (_SIDE - width) // 2, _TOP])
        self._north_west = np.array([west, north])
        x, y = np.meshgrid(
            west + (np.arange(width) + 0.5) / self._scale, north - (np.arange(height) + 0.5) / self._scale
        )
        self._place = film.grid.tile_of(x, y) if film.grid else _region_of(release.scenario.regions, x, y)
        self._inside = Image.fromarray(_holds(release.scenario.territory, x, y))
        lines = shapely.get_rings(shapely.get_parts(release.scenario.regions.shapes))
        self._outlines = [self._pixels(shapely.get_coordinates(line)).ravel().tolist() for line in lines]
        self._page = Image.new("RGB", (_SIDE + 2 * _MARGIN, _TOP + height + _BOTTOM), "white")
        self._label(title, _TOP + height, release.disclosure.min_devices)
        # One palette for all frames, so that no colour flickers. The greys smooth the text.
        greys = [level for level in range(0, 256, 17) for _ in range(3)]
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette([*_RAMP.ravel().tolist(), *greys, *ImageColor.getrgb(style.TRUTH)])

    def frame(self, index: int, time: str) -> Image.Image:
        values, page = self._film.values[index], self._page.copy()
        shades = np.rint(np.clip(np.nan_to_num(values) / self._high, 0, 1) * (_SHADES - 1)).astype(int)
        colours = np.where(np.isnan(values)[:, None], np.array(_GROUND, np.uint8), _RAMP[shades])
        page.paste(Image.fromarray(colours.take(self._place, axis=0)), tuple(self._corner.tolist()), self._inside)
        pen = ImageDraw.Draw(page)
        for outline in self._outlines:
            pen.line(outline, "#999999")
        if (dots := self._film.dots) is not None:
            for centre in self._pixels(dots[:, index]).tolist():
                pen.circle(centre, 6 if len(dots) == 1 else 3, style.TRUTH, "white")
        pen.text((_MARGIN + _SIDE, 36), time, "black", self._font, "rs")
        return page.quantize(palette=self._palette, dither=Image.Dither.NONE)

    def _pixels(self, metres: Floats) -> Floats:
        return self._corner + (metres - self._north_west) * (self._scale, -self._scale)

    def _label(self, title: str, foot: int, min_devices: int) -> None:
        pen, font, left, right = ImageDraw.Draw(self._page), self._font, _MARGIN, _MARGIN + _SIDE
        pen.text((left, 36), title, "black", ImageFont.load_default(22), "ls")
        pen.text((left, foot + 30), self._film.unit, "black", font, "ls")
        self._page.paste(Image.fromarray(_RAMP[None]).resize((240, 12), Image.Resampling.NEAREST), (left, foot + 38))
        pen.text((left, foot + 70), "0", "black", font, "ls")
        pen.text((left + 240, foot + 70), f"{float(f'{self._high:.3g}'):,.10g}", "black", font, "rs")
        if self._film.dots is not None:
            pen.circle((left + 280, foot + 44), 4, style.TRUTH)
            pen.text((left + 292, foot + 44), "truth", "black", font, "lm")
        elif min_devices:
            pen.text((left + 260, foot + 44), f"Grey: under {min_devices} devices", "black", font, "lm")
        metres = 10 ** np.floor(np.log10(150 / self._scale))
        pen.line((right - metres * self._scale, foot + 44, right, foot + 44), "black", 3)
        pen.text((right, foot + 70), f"{metres:,.10g} m", "black", font, "rs")
