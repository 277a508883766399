"""A count's distribution, and the causes of error in the population."""

import numpy as np
from bokeh.models import NumeralTickFormatter, Range1d

from mndviz.aggregation.summary import Estimates
from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart, spanning
from mndviz.plots.timeline import frame_times
from mndviz.runtime.arrays import Floats
from mndviz.scenario.clock import Clock

_MOST_BARS = 60


class Distribution(Chart):
    """One region's marginal distribution at the timeline's time, with its interval and the truth."""

    def __init__(self) -> None:
        super().__init__("", "Persons", "Probability", x_range=Range1d(), y_range=Range1d())
        self._bars = self.add("vbar", "x top width fill_alpha", True, fill_color=style.ESTIMATE, line_color=None)
        self._truth = self.add("vspan", "x", True, "truth", line_color=style.TRUTH, line_width=3)

    def changes(self, clock: Clock, estimates: Estimates, true: Floats | None, region: int) -> Changes:
        """Show a region of `estimates`, and of the `true` counts (times, regions)."""
        frames, bars = frame_times(clock), []
        for frame, time in enumerate(frames):
            counts, probability = estimates.distribution(time, region)
            step, pooled = (counts[1] - counts[0] if len(counts) > 1 else 1), -(-len(counts) // _MOST_BARS)
            x, top = (
                counts[::pooled] + step * (pooled - 1) / 2,
                np.add.reduceat(probability, np.arange(0, len(counts), pooled)),
            )
            is_inside = (x >= estimates.count("lower")[time, region]) & (x <= estimates.count("upper")[time, region])
            bars.append(np.broadcast_arrays(x, top, 0.88 * step * pooled, np.where(is_inside, 0.9, 0.3), frame))
        x, top, width, alpha, first = np.hstack(bars).astype(np.float32)
        truths = np.zeros(0) if true is None else true[frames, region]
        ends = np.concatenate([x[np.isfinite(x)], truths, [0] * (not np.isfinite(x).any())])
        return [
            *self._bars.changes(x=x, top=top, width=width, fill_alpha=alpha, first=first),
            *self._truth.changes(x=truths, first=np.arange(len(truths))),
            *spanning(self.figure.x_range, ends.min() - 1, ends.max() + 1),
            *spanning(self.figure.y_range, 0, 1.05 * top.max()),
        ]


class ErrorAgainstCause(Chart):
    """Each region's relative error against one possible cause (ESSnet I.3, figures 7.5 to 7.8)."""

    def __init__(self) -> None:
        super().__init__("", "", "")
        self.figure.yaxis.formatter = NumeralTickFormatter(format="0.[0]%")
        self.figure.xaxis.ticker.desired_num_ticks = 3
        self.figure.hspan(0, line_color=style.NEUTRAL, line_dash="dotted")
        self._points = self.add(
            "scatter", "x y | region", tooltips={"Region": "@region"}, size=9, color=style.ESTIMATE, alpha=0.8
        )

    def changes(self, cause: str, x: Floats, name: str, error: Floats, labels: np.ndarray) -> Changes:
        """Show the errors under their `name`, with their correlation."""
        has_spread = len(x) > 2 and np.ptp(x) > 0 and np.ptp(error) > 0
        title = f"Correlation {np.corrcoef(x, error)[0, 1]:.2f}" if has_spread else "No correlation to measure"
        return [
            *self._points.changes(x=x, y=error, region=labels.astype(str)),
            *self.titled(title),
            (self.figure.below[0], {"axis_label": cause}),
            (self.figure.left[0], {"axis_label": name}),
        ]
