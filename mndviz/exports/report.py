"""One HTML file that shows a run, and plays without a server or a network."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import jinja2
import numpy as np
from bokeh.document import Document
from bokeh.embed import components
from bokeh.events import DocumentReady
from bokeh.layouts import column, row
from bokeh.resources import Resources

from mndviz.aggregation.summary import Estimates
from mndviz.experiments.measures import title_of
from mndviz.exports.release import Release
from mndviz.formats.settings_file import settings_text
from mndviz.plots.assets import asset_text
from mndviz.plots.chart import Changes, Chart, apply
from mndviz.plots.device import DeviceCharts, EveryoneMap
from mndviz.plots.intervals import IntervalCharts
from mndviz.plots.maps import Map
from mndviz.plots.network import NetworkMap, marker_columns
from mndviz.plots.roc import RocCharts, has_roc
from mndviz.plots.timeline import Timeline, frame_times
from mndviz.runtime.arrays import Floats

_HEIGHT = 520


@dataclass(frozen=True)
class _Section:
    """`columns` of charts, side by side, and the `changes` that fill them."""

    title: str
    about: str
    columns: list[list[Chart]]
    changes: Changes


def report_html(release: Release) -> str:
    """Return the report. Nothing that is withheld is in the file, shown or not."""
    result, sections, timeline = release.result, _sections(release), Timeline()
    apply([change for section in sections for change in section.changes])
    charts = [chart for section in sections for stack in section.columns for chart in stack]
    apply(timeline.changes(release.scenario.clock, charts))
    roots = [
        row(timeline.button, timeline.slider, sizing_mode="stretch_width", spacing=12),
        *map(_laid_out, sections),
    ]
    document = Document()
    for root in roots:
        document.add_root(root)
    document.js_on_event(DocumentReady, timeline.show_frame)
    code, (player, *places) = components(roots)
    figures = {"Scores": result.summary["scores"], "Diagnostics": result.summary["diagnostics"]}
    return _template().render(
        scenario=release.scenario,
        notes=dict.fromkeys([*release.notes, *result.notes]),
        tables={"Inputs": release.scenario.counts(), **figures},
        title_of=title_of,
        sections=zip(sections, places, strict=True),
        settings=settings_text(result.settings),
        player=player,
        code=code,
        # Not render_js(), which adds links to the scripts of whatever extensions this process has loaded.
        library=Resources(mode="inline", components=["bokeh", "bokeh-widgets"]).js_raw,
    )


def _sections(release: Release) -> list[_Section]:
    stages = release.stages
    known, population = stages.quality.known if release.shows_truth else None, stages.inference.population
    sections = [
        _maps(release),
        _counts(release, "Detected individuals", stages.aggregation.detected, known.detected if known else None),
    ]
    if population is not None:
        sections.append(_counts(release, "Population", population, known.population if known else None))
    if release.device_level:
        sections += [_device(release), _duplicity(release)]
    return [*sections, _network(release)]


def _maps(release: Release) -> _Section:
    stages, regions, grid = release.stages, release.scenario.regions, release.stages.radio.grid
    if release.device_level and not release.disclosure:
        people: Map = (with_truth := EveryoneMap())
        changes = with_truth.changes(stages)
    else:
        people = Map("Detected individuals", "Individuals per tile", animated=True)
        frames = np.nan_to_num(release.by_tile(frame_times(release.scenario.clock)).mean)
        changes = people.outline(regions) + people.film(grid, frames)
    density = Map("Density, averaged over time", "Phones per tile")
    phones = release.result.density["count"].to_numpy().reshape(grid.shape)
    changes += density.outline(regions) + density.raster(grid, np.where(phones > 0, phones, np.nan))
    about = "All posteriors added up, with twins counted once; and the map that the cells' counters give."
    return _Section("Where people are", about, [[people], [density]], changes)


def _counts(release: Release, what: str, estimates: Estimates, true: Floats | None) -> _Section:
    charts, estimates = IntervalCharts(what), release.by_region(estimates)
    mean = np.nan_to_num(estimates.count("mean"))
    level, largest = release.result.settings.interval.level, int(mean.sum(axis=0).argmax())
    changes = charts.changes(release.scenario, estimates, true, level, largest)
    about = "Each region's estimate with its credible interval, and the largest region over time."
    return _Section(what, about, [[charts.map], [charts.regions, charts.history]], changes)


def _device(release: Release) -> _Section:
    charts, title = DeviceCharts(), f"Device {release.scenario.events.device_ids[release.device]}"
    columns: list[list[Chart]] = [[charts.prior, charts.likelihood], [charts.posterior], [charts.errors]]
    changes = charts.changes(release.stages, release.device)
    return _Section(title, "Prior × likelihood gives the posterior.", columns, changes)


def _duplicity(release: Release) -> _Section:
    charts, stages, clock = RocCharts(), release.stages, release.scenario.clock
    has_twin = stages.quality.known.has_twin if stages.quality.known else None
    changes = charts.changes(clock, {clock.count - 1: stages.duplicity.devices.probability}, has_twin)
    columns = [[charts.roc], [charts.histogram]] if has_roc(has_twin) else [[charts.histogram]]
    return _Section("Duplicity", "Which devices share an owner, given all events.", columns, changes)


def _network(release: Release) -> _Section:
    stages, assumed, maps = release.stages, release.stages.radio.network, (NetworkMap(), NetworkMap())
    changes = maps[0].antennas.changes(**marker_columns(assumed, stages.scenario.grid, assumed.antennas))
    for chart, layer in zip(maps, ("Best server", "Composite prior"), strict=True):
        changes += chart.changes(stages, layer, assumed.operators[0], [])
    return _Section("Assumptions", "The assumed network and the prior.", [[chart] for chart in maps], changes)


def _laid_out(section: _Section) -> Any:
    stacks = [column([chart.figure for chart in stack], sizing_mode="stretch_both") for stack in section.columns]
    return row(stacks, sizing_mode="stretch_width", height=_HEIGHT, spacing=16)


@cache
def _template() -> jinja2.Template:
    return jinja2.Environment(autoescape=True).from_string(asset_text("report.html"))
