"""The address bar: opening the link in it, and keeping it up to date."""

from dataclasses import replace

import numpy as np
from bokeh.models import CustomJS

from mndviz.errors import InputError
from mndviz.formats.links import Link, read_link
from mndviz.pipeline.stages import Stages
from mndviz.plots.assets import asset_text
from mndviz.plots.chart import Changes, local_source
from mndviz.plots.timeline import Timeline, frame_times
from mndviz.scenario.clock import Clock
from mndviz.scenario.counter_tables import CounterTables
from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings
from mndviz.ui.catalogue import runnable
from mndviz.ui.pages import PAGES
from mndviz.ui.session import Session

# Whether these can work depends on the scenario.
_SCENARIO_BOUND = ("network.edits", "regions.edits", "grid.tile_size")


class Address:
    """Writes the link of the open view to the address bar, where the browser adds the time."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._holder = timeline, local_source()  # a model that is never drawn
        write = CustomJS(args={"slider": timeline.slider, "address": self._holder}, code=asset_text("address.js"))
        timeline.slider.js_on_change("value", write)
        self._holder.js_on_change("tags", write)
        self.time_to_open: int | None = None

    def changes(self, link: Link, clock: Clock) -> Changes:
        """Show a link. The first time, also move the timeline to `time_to_open`."""
        times = clock.times[frame_times(clock)]
        changes: Changes = [(self._holder, {"tags": [link.query, times.tolist()]})]
        if self.time_to_open is not None:
            changes.append((self._timeline.slider, {"value": int(np.abs(times - self.time_to_open).argmin())}))
            self.time_to_open = None
        return changes


def usable_link(query: str, session: Session) -> Link:
    """Read a link, and leave out whatever this server or the link's scenario lacks. It loads the scenario."""
    link = read_link(query)
    place, ignored, settings = dict(link.place), list(link.ignored), link.settings

    def keep_if(key: str, is_known: bool) -> None:
        if key in place and not is_known:
            ignored.append(f"{key}: there is no {place.pop(key)[:60]!r} here.")

    keep_if("scenario", place.get("scenario") in session.catalogue.names)
    keep_if("page", place.get("page") in PAGES)
    keep_if("view", place.get("view") in [view.title for view in PAGES.get(place.get("page", ""), ())])
    source = session.source(place.get("scenario", session.scenario_name))
    if (scenario := runnable(source)) is None:
        place = {key: value for key, value in place.items() if key in ("scenario", "page", "view")}
        place.setdefault("page", "Density" if isinstance(source, CounterTables) else "Data")
        return replace(link, place=place, ignored=tuple(ignored))
    for key in _SCENARIO_BOUND:
        if problem := _problem_with(scenario, key, settings):
            ignored.append(f"{key}: {problem}")
            settings = settings.replace({key: Settings()[key]})
    if {"device", "region"} & place.keys():
        keep_if("device", place.get("device") in scenario.events.device_ids.astype(str))
        regions = Stages(scenario, Settings().replace({"regions.edits": settings.regions.edits})).scenario.regions
        keep_if("region", place.get("region") in regions.labels.astype(str))
    keep_if("time", place.get("time") in scenario.clock.times.astype(str))
    return replace(link, place=place, settings=settings, ignored=tuple(ignored))


def _problem_with(scenario: Scenario, key: str, settings: Settings) -> str:
    if settings[key] == Settings()[key]:
        return ""
    others = {other: Settings()[other] for other in _SCENARIO_BOUND if other != key}
    try:
        Stages(scenario, settings.replace(others)).radio.grid  # noqa: B018 - the stage checks the memory
    except InputError as error:
        return str(error)
    return ""
