"""Colours. All are told apart under common colour blindness, on light and dark backgrounds."""

from bokeh.palettes import Viridis256, interp_palette

TRUTH = "#e5397f"
ESTIMATE = "#2b83d6"
ANTENNA = "#f29d1f"
NEUTRAL = "#8a8f98"
ACCENT = "#1f5f99"
SERIES = (ESTIMATE, ANTENNA, "#1f9d6b", "#8f6bd6", "#56c4e0", "#a6761d", NEUTRAL)

SEQUENTIAL = Viridis256
# For amounts. The lowest fade out, or a map would be darkest where there is almost nothing.
AMOUNTS = tuple(f"{colour}{min(30 + 6 * level, 255):02x}" for level, colour in enumerate(Viridis256))
TINTS = tuple(f"{ESTIMATE}{14 + round(241 * (level / 255) ** 0.8):02x}" for level in range(256))
DIVERGING = interp_palette(("#2166ac", "#92c5de", "#f2f2f2", "#f4a582", "#b2182b"), 255)
LAND_USE_COLOURS = {"urban": "#c9805b", "road": "#5f6672", "other": "#a9c99a", "water": "#6fb3e0"}
