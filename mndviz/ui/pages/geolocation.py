"""The Geolocation page."""

import numpy as np

from mndviz.geolocation.model import View as Events
from mndviz.pipeline.result import Result
from mndviz.plots.basic import Ranges
from mndviz.plots.chart import Changes, Curves
from mndviz.plots.device import DeviceCharts, EveryoneMap
from mndviz.quality.comparison import MODELS
from mndviz.ui.layout import column, row
from mndviz.ui.pickers import DevicePicker
from mndviz.ui.session import Session
from mndviz.ui.view import View
from mndviz.ui.widgets import picker

_MODEL_SETTINGS = (
    "geolocation.model",
    "radio.emission",
    "radio.timing_advance",
    "radio.softness",
    "radio.silence",
    "radio.side_events",
    "geolocation.learn_start",
    "geolocation.slip",
    "geolocation.speed_limit",
    "geolocation.start",
    "geolocation.land_use_contrast",
)
_FOLLOWS = {"auto": None, "the whole track": False, "the surroundings": True}
_MEASURES = {"error": "error", "dispersion": "dispersion", "dispersion about the truth": "dispersion_about_truth"}


class OneDevice(View):
    """Bayes' rule at work on one device."""

    title = "One device"
    about = "Prior × likelihood gives the posterior. Press Play to follow the device."
    settings = _MODEL_SETTINGS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plots = plots = DeviceCharts()
        self._device = DevicePicker(session)
        self._events = picker(session, "Posterior", {"smoothed": Events.SMOOTHED, "filtered": Events.FILTERED})
        self._path = picker(session, "Estimated path", ["centres", "most probable tiles", "Viterbi"])
        self._extent = picker(session, "Maps show", list(_FOLLOWS))
        self.controls, self.charts = [self._device.widget, self._events, self._path, self._extent], plots.charts
        self.body = row(
            column(plots.prior, plots.likelihood),
            column(plots.posterior, plots.errors, weights=(3, 1.3)),
            weights=(2, 3.6),
        )

    def changes(self, result: Result) -> Changes:
        """Show the chosen device."""
        (device, offer), model, view = self._device.choose(result), result.stages.geolocation.model, self._events.value
        record, path = model.records.of_device[[device]], None
        if self._path.value == "Viterbi":
            path = model.most_probable_path(int(record[0]))
        elif self._path.value == "most probable tiles":
            path = model.marginals(record, view).argmax(axis=1)
        return offer + self._plots.changes(result.stages, device, view, path, _FOLLOWS[self._extent.value])


class Everyone(View):
    """The whole detected population on the map."""

    title = "Everyone"
    about = "All posteriors added up, with twins counted once."
    settings = _MODEL_SETTINGS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._map = EveryoneMap()
        self.body, self.charts = row(self._map), [self._map]

    def changes(self, result: Result) -> Changes:
        """Show the map."""
        return self._map.changes(result.stages)


class Models(View):
    """Nearest tower, static and hidden Markov model, for moving and still devices."""

    title = "Models"
    about = "What does a model of movement add? Compare devices that move with those that stand still."
    settings = _MODEL_SETTINGS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._measure = picker(session, "Measure", _MEASURES)
        self._curves = {
            group: Curves("", "Distance (m)", "Share of positions", MODELS, legend=False)
            for group in ("moving", "still")
        }
        self._ranges = Ranges("Median, and 5% to 95%", "", "Distance (m)", MODELS)
        self.controls = [self._measure]
        curves = column(*self._curves.values())
        self._panes = dict(zip(self._curves, curves, strict=True))
        self.body = row(curves, self._ranges, weights=(4, 3))

    def changes(self, result: Result) -> Changes:
        """Show the chosen measure, or without truth the dispersion."""
        comparison = result.stages.quality.location_models
        measure = self._measure.value if self._measure.value in comparison.measures else "dispersion"
        bins, groups = comparison.histograms(measure), {"moving": comparison.is_moving, "still": ~comparison.is_moving}
        changes: Changes = [(self._measure, {"value": measure, "disabled": len(comparison.measures) == 1})]
        for group, chart in self._curves.items():
            lines = {
                # Without the last bin, which holds the whole tail and would look like a peak.
                name: ((rows.lower + rows.upper).to_numpy()[:-1] / 2, rows.share.to_numpy()[:-1])
                for name, rows in bins[bins.group == group].groupby("model")
            }
            changes += chart.changes(lines) + chart.titled(f"{group.capitalize()} devices ({groups[group].sum():,})")
            changes.append((self._panes[group], {"visible": bool(lines)}))
        present = {group: chosen for group, chosen in groups.items() if group in set(bins.group)}
        quantiles = {
            name: np.array([np.nanquantile(values[chosen], (0.5, 0.05, 0.95)) for chosen in present.values()]).T
            for name, values in zip(MODELS, comparison.measures[measure], strict=True)
        }
        return changes + self._ranges.changes(
            list(present), {name: tuple(values) for name, values in quantiles.items()}
        )
