"""The timeline that plays every animation, in the browser."""

from collections.abc import Iterable
from itertools import count

import numpy as np
from bokeh.models import Button, CustomJS, CustomJSTickFormatter, Slider

from mndviz.plots import style
from mndviz.plots.assets import asset_text
from mndviz.plots.chart import Changes, Chart, Layer
from mndviz.runtime.arrays import Floats, Ints
from mndviz.scenario.clock import DAY, HOUR, Clock

MOST_FRAMES = 150
_READ_TIME = 'return slider.tags[0]?.[tick] ?? ""'


def frame_times(clock: Clock) -> Ints:
    """Return the index of each frame's output time: all of them, or an even selection of a long run."""
    return np.linspace(0, clock.count - 1, min(clock.count, MOST_FRAMES)).round().astype(int)


def frame_labels(clock: Clock) -> list[str]:
    """Return the time of each frame in words."""
    return [time_label(clock, time) for time in clock.times[frame_times(clock)].tolist()]


def time_axis(clock: Clock) -> tuple[Floats, str]:
    """Return the output times in a unit that suits the run, and the axis label."""
    if clock.last - clock.start > 3 * HOUR:
        return clock.times / HOUR, f"Hours from {time_label(clock, 0)[:16]}" if clock.calendar else "Time (h)"
    return clock.times.astype(float), "Time (s)"


def time_label(clock: Clock, time: int) -> str:
    """Return a time as people would say it."""
    if clock.calendar:
        return str(clock.labels(np.array([time]))[0])[: 16 if clock.step % 60 == 0 else 19].replace("T", " ")
    if clock.last - clock.start > 3 * HOUR:
        return f"Day {time // DAY + 1}, {time % DAY // HOUR:02d}:{time % HOUR // 60:02d}"
    return f"{time} s"


class Timeline:
    """A play `button`, and a `slider` over frames that names the time. Neither tells the server what it does.

    The time is the slider's own reading, because a change to any separate label makes Bokeh lay out the whole page.
    """

    def __init__(self) -> None:
        self.slider = Slider(
            start=0, end=1, value=0, step=1, title="", tooltips=False, bar_color=style.ESTIMATE, align="center",
            sizing_mode="stretch_width", syncable=False, name="timeline", stylesheets=[asset_text("slider.css")],
        )  # fmt: skip
        self.slider.format = CustomJSTickFormatter(args={"slider": self.slider}, code=_READ_TIME)
        self.button = Button(label="Play", button_type="primary", width=76, align="center", syncable=False)
        self.button.js_on_click(
            CustomJS(args={"button": self.button, "slider": self.slider}, code=asset_text("play.js"))
        )
        self.show_frame = CustomJS(args={"slider": self.slider, "reels": []}, code=asset_text("show_frame.js"))
        self.slider.js_on_change("value", self.show_frame)
        self.slider.js_on_change("tags", self.show_frame)
        self._versions = count()

    def changes(self, clock: Clock, charts: Iterable[Chart]) -> Changes:
        """Drive these charts. Apply this after their own changes: it makes the browser show the frame anew."""
        labels = frame_labels(clock)
        reels = [list(reel) for chart in charts for reel in chart.reels]
        return [
            (self.show_frame, {"args": {"slider": self.slider, "reels": reels}}),
            (self.slider, {"end": max(len(labels) - 1, 1), "tags": [labels, next(self._versions)]}),
        ]


class TimeChart(Chart):
    """A chart against time, with a line at the timeline's position."""

    def __init__(self, title: str, y_label: str, **options: object) -> None:
        super().__init__(title, "Time (s)", y_label, **options)
        self.figure.x_range.range_padding = 0
        self._cursor: Layer = self.add("vspan", "x", animated=True, line_color=style.NEUTRAL, line_width=1.5)

    def over(self, clock: Clock) -> Changes:
        """Set the time axis and the cursor's frames."""
        times, label = time_axis(clock)
        frames = frame_times(clock)
        cursor = self._cursor.changes(x=times[frames], first=np.arange(len(frames)))
        return [*cursor, (self.figure.below[0], {"axis_label": label})]
