"""Duplicity methods against each other, and one pair of devices in detail."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from bokeh.models import LinearColorMapper

from mndviz.duplicity.bayesian import Duplicity
from mndviz.duplicity.trajectory import signed_distances
from mndviz.pipeline.stages import Stages
from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart, Curves, unit_square
from mndviz.plots.maps import Map, extent_of
from mndviz.plots.timeline import TimeChart, frame_times, time_axis
from mndviz.quality.classification import Roc, calibration, roc
from mndviz.quality.known import Known
from mndviz.quality.pairs import pair_roc

_LEAST_CASES = 8
_THRESHOLDS = np.linspace(0.01, 0.99, 99)


class MethodCharts:
    """ROC curves of devices and of pairs, precision against recall, and calibration, for several methods."""

    def __init__(self, methods: Sequence[str]) -> None:
        self.devices = Curves("ROC of devices", "False positive rate", "True positive rate", methods)
        quiet: dict[str, Any] = {"names": methods, "legend": False}
        self.pairs = Curves("ROC of pairs, near the origin", "False positive rate", "True positive rate", **quiet)
        self.precision = Curves("Precision against recall", "Recall", "Precision", **quiet)
        self.calibration = Curves("Calibration", "Probability of duplicity", "Share that are twins", dots=True, **quiet)
        for chart in (self.devices, self.precision, self.calibration):
            unit_square(chart, diagonal=chart is not self.precision)

    def changes(self, results: Mapping[str, Duplicity], known: Known) -> tuple[Changes, dict[str, tuple[Roc, Roc]]]:
        """Return the changes, and each method's curves of devices and of pairs."""
        curves = {
            name: (roc(found.probability, known.has_twin), pair_roc(found, known.owner))
            for name, found in results.items()
        }
        changes = self.devices.changes({name: rates(devices) for name, (devices, _) in curves.items()})
        # Nearly all pairs are strangers, so the methods differ only at tiny rates.
        changes += self.pairs.changes({name: rates(pairs, 0.01) for name, (_, pairs) in curves.items()})
        changes += self.precision.changes(
            {name: (devices.recall, devices.precision) for name, (devices, _) in curves.items()}
        )
        changes += self.calibration.changes(
            {name: calibration_points(devices) for name, (devices, _) in curves.items()}
        )
        return changes, curves


class ProbabilityCurves(Curves):
    """How many devices each threshold would call twins. It stands in for an ROC curve, as it needs no truth."""

    def __init__(self, names: Sequence[str], legend: bool = True) -> None:
        super().__init__("Devices called twins", "Threshold on the probability", "Share of devices", names, legend)
        unit_square(self, diagonal=False)

    def showing(self, results: Mapping[str, Duplicity]) -> Changes:
        """Draw a curve for each name."""
        below = {name: np.searchsorted(np.sort(found.probability), _THRESHOLDS) for name, found in results.items()}
        return self.changes({name: (_THRESHOLDS, 1 - below[name] / len(results[name].probability)) for name in below})


def calibration_points(curve: Roc) -> tuple[np.ndarray, np.ndarray]:
    """Return stated and observed probabilities, without the bins that hold too few devices to mean anything."""
    bins = calibration(curve, 4)
    return bins.predicted[bins.cases >= _LEAST_CASES], bins.observed[bins.cases >= _LEAST_CASES]


def rates(curve: Roc, up_to: float = 1) -> tuple[np.ndarray, np.ndarray]:
    """Return the false and the true positive rates, as far as a false positive rate."""
    false, true = curve.false_positive_rate, curve.recall
    return np.append(false[false < up_to], up_to), np.append(true[false < up_to], np.interp(up_to, false, true))


class PairCharts:
    """Two devices' tracks, and the distributions of their signed distance east and north (ESSnet I.3, 4.13)."""

    def __init__(self) -> None:
        self.map = Map("", own_extent=True)
        self._truths = self.map.add("multi_line", "xs ys", legend="truth", color=style.TRUTH, line_width=1.2)
        colours = style.ESTIMATE, style.ANTENNA
        self._tracks = [
            self.map.add("line", "x y", legend=name, color=colour, line_width=width)
            for name, colour, width in zip(("first", "second"), colours, (5, 2), strict=True)
        ]
        self._dots = self.map.add("scatter", "x y fill_color size", animated=True, line_color="white")
        self.distances = [TimeChart(f"Signed distance, {way}", "Metres") for way in ("east", "north")]
        self._images = [
            chart.add("image", "image x y dw dh", color_mapper=LinearColorMapper(style.AMOUNTS, low=0), level="image")
            for chart in self.distances
        ]
        self.charts: list[Chart] = [self.map, *self.distances]

    def changes(self, stages: Stages, pair: Sequence[int]) -> Changes:
        """Show the devices with these indices."""
        model, found = stages.geolocation.model, stages.geolocation.locations
        known, clock = stages.quality.known, stages.scenario.clock
        x, y = (values[model.records.of_device[pair]] for values in (found.x, found.y))
        frames, (times, _) = frame_times(clock), time_axis(clock)
        first, second = stages.scenario.events.device_ids[pair]
        verdict = "" if known is None else ": one owner" if len(set(known.owner[pair])) == 1 else ": two owners"
        changes = self.map.outline(stages.scenario.regions) + self.map.titled(f"Devices {first} and {second}{verdict}")
        changes += self.map.looking_at([extent_of(x.ravel(), y.ravel(), 4 * stages.radio.grid.dx)])
        changes += self._truths.changes(
            **({} if known is None else {"xs": known.x[pair].tolist(), "ys": known.y[pair].tolist()})
        )
        for track, east, north in zip(self._tracks, x, y, strict=True):
            changes += track.changes(x=east, y=north)
        looks = {
            "fill_color": np.repeat([style.ESTIMATE, style.ANTENNA], len(frames)),
            "size": np.repeat([16, 10], len(frames)),
        }
        changes += self._dots.changes(x=x[:, frames], y=y[:, frames], first=np.tile(np.arange(len(frames)), 2), **looks)
        for chart, image, distance in zip(self.distances, self._images, signed_distances(model, *pair), strict=True):
            used = np.flatnonzero(distance.probability.max(axis=0) > 0.005)
            metres = distance.metres[used[0] : used[-1] + 1]
            step = abs(np.diff(distance.metres, append=distance.metres[-1] + 1)[0])
            values = distance.probability[frames, used[0] : used[-1] + 1].T.astype(np.float32)
            place = {
                "x": [times[0]],
                "y": [metres[0] - step / 2],
                "dw": [max(np.ptp(times), 1)],
                "dh": [len(metres) * step],
            }
            changes += chart.over(clock) + image.changes(image=[values], **place)
        return changes
