"""One device, and all devices, on the map over time."""

from typing import Any, NamedTuple

import numpy as np

from mndviz.geolocation.locations import describe
from mndviz.geolocation.model import View
from mndviz.pipeline.stages import Stages
from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart
from mndviz.plots.maps import Map, brightest, extent_of
from mndviz.plots.timeline import TimeChart, frame_times, time_axis
from mndviz.radio.emission import Emission
from mndviz.runtime.arrays import Floats, Ints

MOST_DOTS = 600
_LONGEST_TRACK = 30  # margins; beside a longer one a posterior is a speck
# What a map that follows a device shows: so many margins around it, and its track so near in time.
_SURROUNDINGS, _NEAR_FRAMES = 4, 3


class _Marks(NamedTuple):
    """The columns of the layers that all maps of a device share."""

    antenna: dict[str, Any]
    track: dict[str, Any]
    position: dict[str, Any]


class DeviceMap(Map):
    """An animated map of one device, with its true track and position and the antenna that serves it."""

    def __init__(self, title: str, unit: str, like: Map | None = None, legend: bool = False) -> None:
        super().__init__(title, unit, animated=True, like=like, own_extent=True, compact=not legend)
        self._track = self.add("line", "x y", True, color=style.TRUTH, line_width=1.5, alpha=0.8)
        self.path = self.add("line", "x y", True, color=style.ESTIMATE, line_width=2, legend="estimated path" * legend)
        outlined: dict[str, Any] = {"animated": True, "line_color": "white"}
        self._antenna = self.add(
            "scatter",
            "x y",
            marker="triangle",
            size=13,
            fill_color=style.ANTENNA,
            legend="serving antenna" * legend,
            **outlined,
        )
        self._position = self.add(
            "scatter", "x y", size=10, fill_color=style.TRUTH, legend="truth" * legend, **outlined
        )

    def changes(self, stages: Stages, frames: Floats, marks: _Marks) -> Changes:
        """Show maps (frames, rows, columns) of a device."""
        return [
            *self.outline(stages.scenario.regions),
            *self.film(stages.radio.grid, frames),
            *self._antenna.changes(**marks.antenna),
            *self._track.changes(**marks.track),
            *self._position.changes(**marks.position),
        ]


class DeviceCharts:
    """Bayes' rule for one device: prior, likelihood and posterior, and the error over time."""

    def __init__(self) -> None:
        self.prior = DeviceMap("Prior: from earlier events", "P(tile)")
        self.likelihood = DeviceMap("Likelihood of this event", "P(event | tile)", like=self.prior)
        self.posterior = DeviceMap("Posterior", "P(tile | events)", legend=True)
        self.errors = TimeChart("", "Distance (m)")
        self._error = self.errors.add("line", "x y", color=style.TRUTH, line_width=2, legend="error of the centre")
        self._spread = self.errors.add("line", "x y", color=style.ESTIMATE, line_width=2, legend="dispersion (rmsd)")
        self.errors.figure.y_range.start = 0
        self.charts: list[Chart] = [self.prior, self.likelihood, self.posterior, self.errors]

    def changes(
        self,
        stages: Stages,
        device: int,
        view: View = View.SMOOTHED,
        path: Ints | None = None,
        follows: bool | None = None,
    ) -> Changes:
        """Show the device with this index. `path` holds tiles to draw in place of the posterior's centres.

        The maps show the whole track or, if `follows`, move with the device. By default they follow a long track.
        """
        model, grid, clock = stages.geolocation.model, stages.radio.grid, stages.scenario.clock
        record, frames = model.records.of_device[[device]], frame_times(clock)
        predicted, posterior = model.marginals(record, View.PREDICTED), model.marginals(record, view)
        (tile_x, tile_y), (x, y, spread, entropy) = grid.centres(), describe(posterior, grid)

        margin = max(1.5 * float(np.median(spread)), 3 * grid.dx)
        follows = max(np.ptp(x), np.ptp(y)) > _LONGEST_TRACK * margin if follows is None else follows
        own_frame, near = np.searchsorted(frames, np.arange(clock.count)), _NEAR_FRAMES if follows else len(frames)
        while_near = {"first": own_frame - near, "last": own_frame + near}

        known, (frame, event) = stages.quality.true_positions, _events_in_frames(stages, device)
        marks = _marks(stages, device, frame, event, while_near)
        if follows:
            extents = [extent_of(x[[time]], y[[time]], _SURROUNDINGS * margin) for time in frames]
        else:
            extents = [
                extent_of(np.append(x, marks.track.get("x", [])), np.append(y, marks.track.get("y", [])), margin)
            ]
        changes = self.prior.looking_at(extents) + self.posterior.looking_at(extents)
        changes += self.likelihood.changes(
            stages, _likelihoods(stages.radio.emission, len(frames), frame, event), marks
        )
        for chart, maps in ((self.prior, predicted), (self.posterior, posterior)):
            changes += chart.changes(stages, maps[frames].astype(np.float32).toarray().reshape(-1, *grid.shape), marks)
        changes += self.posterior.path.changes(
            x=x if path is None else tile_x[path], y=y if path is None else tile_y[path], **while_near
        )
        changes += self.posterior.titled(
            "Posterior: from " + ("all events" if view == View.SMOOTHED else "events so far")
        )
        times = time_axis(clock)[0]
        changes += self.errors.titled(f"Mean entropy of the posterior: {entropy.mean() / np.log(2):.1f} bits")
        error = {"x": times, "y": np.hypot(x - known.x[device], y - known.y[device])} if known else {}
        return (
            changes + self.errors.over(clock) + self._error.changes(**error) + self._spread.changes(x=times, y=spread)
        )


class EveryoneMap(Map):
    """The expected number of detected individuals in each tile, with dots where they truly are."""

    def __init__(self) -> None:
        super().__init__("Detected individuals: the sum of all posteriors", "Individuals per tile", animated=True)
        look: dict[str, Any] = {"size": 5, "fill_color": style.TRUTH, "line_color": "white", "line_width": 0.6}
        self._dots = self.add("scatter", "x y", animated=True, legend="truth", **look)

    def changes(self, stages: Stages) -> Changes:
        """Show a run."""
        frames, known = frame_times(stages.scenario.clock), stages.quality.known
        expected = stages.aggregation.tiles(frames).mean
        changes = self.outline(stages.scenario.regions)
        changes += self.film(stages.radio.grid, expected, brightest(expected))
        if known is None:
            return changes + self._dots.changes()
        devices, members = np.unique(known.owner, return_index=True)[1], stages.filtering.true_members
        devices = devices if members is None else devices[members.is_selected[known.owner[devices]]]
        shown = np.ix_(devices[:MOST_DOTS], frames)
        first = np.broadcast_to(np.arange(len(frames)), known.x[shown].shape)
        return changes + self._dots.changes(
            x=known.x[shown].astype(np.float32), y=known.y[shown].astype(np.float32), first=first
        )


def _events_in_frames(stages: Stages, device: int) -> tuple[Ints, Ints]:
    """Return the frames in which a device has an event, and those events' rows in the emission."""
    events, clock = stages.radio.emission.events, stages.scenario.clock
    own = np.flatnonzero(events.device == device)
    nearest = np.rint((events.time[own] - clock.start) / clock.step)
    _, frame, row = np.intersect1d(frame_times(clock), nearest, return_indices=True)
    return frame, own[row]


def _marks(stages: Stages, device: int, frame: Ints, event: Ints, while_near: dict[str, Any]) -> _Marks:
    antennas = [stages.radio.network.antennas[cell] for cell in stages.radio.emission.events.cell[event]]
    serving = {"x": [antenna.x for antenna in antennas], "y": [antenna.y for antenna in antennas], "first": frame}
    if (known := stages.quality.true_positions) is None:
        return _Marks(serving, {}, {})
    x, y, times = known.x[device], known.y[device], frame_times(stages.scenario.clock)
    return _Marks(
        serving, {"x": x, "y": y, **while_near}, {"x": x[times], "y": y[times], "first": np.arange(len(times))}
    )


def _likelihoods(emission: Emission, count: int, frames: Ints, events: Ints) -> Floats:
    maps = np.zeros((count, *emission.grid.shape), np.float32)
    for frame, event in zip(frames, events, strict=True):
        patch = emission.likelihoods[emission.symbol[event]]
        maps[frame][patch.window] = patch.values
    return maps
