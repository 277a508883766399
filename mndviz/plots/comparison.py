"""Two runs of one scenario against each other."""

from collections.abc import Mapping, Sequence

import numpy as np

from mndviz.aggregation.summary import Estimates
from mndviz.pipeline.stages import Stages
from mndviz.plots import style
from mndviz.plots.chart import Changes, Curves, unit_square
from mndviz.plots.maps import Map
from mndviz.plots.pairs import ProbabilityCurves, calibration_points, rates
from mndviz.plots.timeline import frame_times, time_axis
from mndviz.quality.classification import roc
from mndviz.runtime.arrays import Floats

_LEVELS = np.linspace(0.02, 0.98, 25)
_SAMPLED_TIMES = 12


class ReliabilityCharts:
    """Do things that are given a probability happen that often? On the diagonal, they do."""

    def __init__(self, names: Sequence[str]) -> None:
        self.location = Curves("Location regions", "Stated probability", "Share that hold the truth", names)
        self.duplicity = Curves(
            "Duplicity", "Stated probability", "Share that are twins", names, legend=False, dots=True
        )
        self.detected = Curves(
            "Intervals of the detected", "Stated probability", "Share that hold the truth", names, legend=False
        )
        self.population = Curves(
            "Intervals of the population", "Stated probability", "Share that hold the truth", names, legend=False
        )
        self.charts = [self.location, self.duplicity, self.detected, self.population]
        for chart in self.charts:
            unit_square(chart)

    def changes(self, runs: Mapping[str, Stages]) -> Changes:
        """Show each run that has the truth."""
        curves: list[dict[str, tuple[Floats, Floats]]] = [{}, {}, {}, {}]
        for name, stages in runs.items():
            known, located = stages.quality.known, stages.quality.location_quality
            if known is None or located is None:
                continue
            curve = roc(stages.duplicity.devices.probability, known.has_twin)
            regions = located.reliability()
            curves[0][name] = regions.nominal, regions.adjusted
            curves[1][name] = calibration_points(curve)
            curves[2][name] = _LEVELS, _coverage(stages.aggregation.detected, known.detected)
            if stages.inference.population is not None and known.population is not None:
                curves[3][name] = _LEVELS, _coverage(stages.inference.population, known.population)
        return [change for chart, lines in zip(self.charts, curves, strict=True) for change in chart.changes(lines)]


def _coverage(estimates: Estimates, true: Floats) -> Floats:
    """Return the share of central intervals at each level that hold the truth.

    A truth that ties with some draws counts in part, or whole numbers would seem over-covered.
    """
    below, up_to = (
        (compare(estimates.draws, true[..., None])).mean(axis=-1).reshape(-1, 1) for compare in (np.less, np.less_equal)
    )
    ends = np.clip((np.stack([1 - _LEVELS, 1 + _LEVELS])[:, None] / 2 - below) / np.maximum(up_to - below, 1e-9), 0, 1)
    return (ends[1] - ends[0]).mean(axis=0)


class DifferenceCharts:
    """A difference map, and overlaid errors, ROC curves and intervals."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self.map = Map(
            f"{names[0].capitalize()} − {names[1]}",
            "Detected per km², mean over time",
            palette=style.DIVERGING,
            compact=True,
        )
        self.errors = Curves("", "Distance (m)", "Share within", names, legend=False)
        self.roc = Curves("Duplicity ROC", "False positive rate", "True positive rate", names, legend=False)
        unit_square(self.roc)
        self.called = ProbabilityCurves(names, legend=False)
        self.region = Curves("", "Time (s)", "Persons", [*names, "truth"])
        self._bands = [self.region.add("varea", "x y1 y2", color=colour, alpha=0.2) for colour in style.SERIES[:2]]

    def changes(self, first: Stages, second: Stages, region: str) -> Changes:
        """Show two runs, with the intervals of the region with this label."""
        runs = dict(zip(self._names, (first, second), strict=True))
        return self._map_changes(first, second) + self._curve_changes(runs) + self._interval_changes(runs, region)

    def _map_changes(self, first: Stages, second: Stages) -> Changes:
        grid = max(first.radio.grid, second.radio.grid, key=lambda grid: grid.size)

        def per_area(stages: Stages) -> Floats:
            frames, own = frame_times(stages.scenario.clock), stages.radio.grid
            mean = stages.aggregation.tiles(frames[:: -(-len(frames) // _SAMPLED_TIMES)]).mean.mean(axis=0)
            return mean.ravel()[own.tile_of(*grid.centres())].reshape(grid.shape) * 1e6 / (own.dx * own.dy)

        difference = per_area(first) - per_area(second)
        reach = float(np.quantile(np.abs(difference), 0.995)) or 1.0
        return self.map.outline(first.scenario.regions) + self.map.raster(
            grid, np.where(difference == 0, np.nan, difference), -reach, reach
        )

    def _curve_changes(self, runs: Mapping[str, Stages]) -> Changes:
        errors, rocs = {}, {}
        for name, stages in runs.items():
            known, located = stages.quality.known, stages.quality.location_quality
            errors[name] = (
                np.quantile(stages.geolocation.locations.rmsd if located is None else located.error, _LEVELS),
                _LEVELS,
            )
            if (
                known is not None
                and (curve := roc(stages.duplicity.devices.probability, known.has_twin)).has_both_classes
            ):
                rocs[name] = rates(curve)
        title = self.errors.titled("Location dispersion" if located is None else "Location error")
        called = self.called.showing({name: stages.duplicity.devices for name, stages in runs.items()})
        return title + self.errors.changes(errors) + self.roc.changes(rocs) + called

    def _interval_changes(self, runs: Mapping[str, Stages], region: str) -> Changes:
        lines, changes = {}, []
        for (name, stages), band in zip(runs.items(), self._bands, strict=True):
            times, unit = time_axis(stages.scenario.clock)
            labels = stages.scenario.regions.labels.astype(str).tolist()
            population, known = stages.inference.population, stages.quality.known
            if region not in labels:
                changes += band.changes()
                continue
            estimates, at = population or stages.aggregation.detected, np.s_[:, labels.index(region)]
            lines[name] = times, estimates.count("mean")[at]
            changes += band.changes(x=times, y1=estimates.count("lower")[at], y2=estimates.count("upper")[at])
            if known is not None and (true := known.population if population else known.detected) is not None:
                lines.setdefault("truth", (times, true[at]))
        title = self.region.titled(f"{'Population' if population else 'Detected'} in region {region}")
        return [*changes, *title, (self.region.figure.below[0], {"axis_label": unit}), *self.region.changes(lines)]
