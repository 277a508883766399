"""Legends, and colours that are told apart under common colour blindness, on light and dark backgrounds."""

from typing import Any

from bokeh.palettes import Viridis256

TRUTH = "#e5397f"
ESTIMATE = "#2b83d6"
ANTENNA = "#f29d1f"
NEUTRAL = "#8a8f98"
ACCENT = "#1f5f99"
INK = "#22364d"
SERIES = (ESTIMATE, ANTENNA, "#1f9d6b", "#8f6bd6", "#56c4e0", "#a6761d", NEUTRAL)

SEQUENTIAL = Viridis256
# For amounts. The lowest fade out, or a map would be darkest where there is almost nothing.
AMOUNTS = tuple(f"{colour}{min(30 + 6 * level, 255):02x}" for level, colour in enumerate(Viridis256))
TINTS = tuple(f"{ESTIMATE}{14 + round(241 * (level / 255) ** 0.8):02x}" for level in range(256))
# It fades towards 0, which thus takes the colour of either theme's ground.
DIVERGING = tuple(
    f"{ESTIMATE if level < 0 else '#e0552b'}{round(255 * (abs(level) / 127) ** 0.75):02x}" for level in range(-127, 128)
)
LAND_USE_COLOURS = {"urban": "#c9805b", "road": "#5f6672", "other": "#a9c99a", "water": "#6fb3e0"}

LEGEND: dict[str, Any] = {
    "orientation": "horizontal",
    "location": "center_left",
    "margin": 0,
    "padding": 2,
    "stylesheets": [":host { font-size: 12px; }"],
}
