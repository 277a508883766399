"""Duplicity as the observation window grows: the ROC curve, its confusion table, and the probabilities."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from bokeh.models import CustomJS, Div, Range1d, Slider

from mndviz.plots import style
from mndviz.plots.assets import asset_text
from mndviz.plots.chart import Changes, Chart, spanning, unit_square
from mndviz.plots.timeline import frame_times, time_label
from mndviz.quality.classification import roc
from mndviz.runtime.arrays import Bools, Floats
from mndviz.scenario.clock import Clock

_BINS = np.linspace(0, 1, 21)


class RocCharts:
    """The `threshold` slider and the `table` work in the browser alone, like the timeline."""

    def __init__(self) -> None:
        self.roc = Chart("ROC curve of device duplicity", "False positive rate", "True positive rate")
        unit_square(self.roc)
        self._final = self.roc.add("line", "x y", legend="all events", color=style.NEUTRAL, line_width=1.5)
        self._curve = self.roc.add(
            "line", "x y | cut tp fp caption", True, "events so far", color=style.ESTIMATE, line_width=3
        )
        marker = self.roc.add(
            "scatter", "x y", legend="threshold", size=12, fill_color=style.ANTENNA, line_color="white"
        )
        self.histogram = Chart(
            "Probabilities of duplicity", "Probability", "Devices", x_range=Range1d(0, 1), y_range=Range1d()
        )
        bars: dict[str, Any] = {"animated": True, "line_color": None}
        self._all = self.histogram.add(
            "quad", "left right top", legend="all devices", bottom=0, fill_color=style.ESTIMATE, **bars
        )
        self._twins = self.histogram.add(
            "quad", "left right top", legend="true twins", bottom=0, fill_color=style.TRUTH, **bars
        )
        self.charts: list[Chart] = [self.roc, self.histogram]

        local = {"sizing_mode": "stretch_width", "syncable": False}
        self.threshold = Slider(
            start=0,
            end=1,
            value=0.5,
            step=0.01,
            title="Decision threshold",
            name="threshold",
            bar_color=style.ANTENNA,
            stylesheets=[asset_text("slider.css")],
            **local,
        )
        self.table = Div(stylesheets=[asset_text("text.css")], height=150, **local)
        parts = {"curve": self._curve.shown, "threshold": self.threshold, "marker": marker.shown, "table": self.table}
        mark = CustomJS(args=parts, code=asset_text("confusion.js"))
        self.threshold.js_on_change("value", mark)
        self._curve.shown.js_on_change("data", mark)

    def changes(self, clock: Clock, windows: Mapping[int, Floats], has_twin: Bools | None) -> Changes:
        """Show each device's probability given the events up to some output times, {index: probabilities}."""
        ends, frames = sorted(windows), frame_times(clock)
        first = [0, *np.searchsorted(frames, ends[1:])]
        spans = [
            {"first": start, "last": stop - 1} for start, stop in zip(first, [*first[1:], len(frames)], strict=True)
        ]

        def histograms(chosen: Bools | slice) -> dict[str, Floats]:
            bars = [
                {
                    "left": _BINS[:-1] + 0.003,
                    "right": _BINS[1:] - 0.003,
                    "top": np.histogram(windows[end][chosen], _BINS)[0],
                }
                for end in ends
            ]
            return _stacked(bars, spans)

        everyone = histograms(slice(None))
        changes = self._all.changes(**everyone) + spanning(
            self.histogram.figure.y_range, 0, 1.05 * float(everyone["top"].max())
        )
        has_curve = has_roc(has_twin)
        changes += [(part, {"visible": has_curve}) for part in (self.roc.figure, self.threshold, self.table)]
        changes += self.histogram.titled(
            "Probabilities of duplicity" + ("" if has_curve else " (an ROC curve needs the truth)")
        )
        if has_twin is None or not has_curve:
            return changes + self._twins.changes() + self._curve.changes() + self._final.changes()
        curves = [_curve_columns(windows[end], has_twin, time_label(clock, int(clock.times[end]))) for end in ends]
        changes += self._twins.changes(**histograms(has_twin)) + self._curve.changes(**_stacked(curves, spans))
        return changes + self._final.changes(x=curves[-1]["x"], y=curves[-1]["y"])


def has_roc(has_twin: Bools | None) -> bool:
    """Say whether there is a curve to draw, which takes a truth with both twins and single devices."""
    return has_twin is not None and bool(has_twin.any() and not has_twin.all())


def _curve_columns(probability: Floats, has_twin: Bools, until: str) -> dict[str, np.ndarray]:
    curve = roc(probability, has_twin)
    tp, fp = curve.true_positives, curve.false_positives
    caption = np.where(np.arange(len(tp)) == 0, f"Events up to {until}: AUC {curve.area:.3f}", "")
    return {
        "x": curve.false_positive_rate,
        "y": curve.recall,
        "cut": np.minimum(curve.threshold, 2),
        "tp": tp,
        "fp": fp,
        "caption": caption,
    }


def _stacked(blocks: list[dict[str, np.ndarray]], spans: list[dict[str, int]]) -> dict[str, np.ndarray]:
    """Join blocks of rows, each with the frames in which it is shown."""
    sizes = [len(next(iter(block.values()))) for block in blocks]
    rows = {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
    return rows | {name: np.repeat([span[name] for span in spans], sizes) for name in ("first", "last")}
