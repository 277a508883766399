"""The app's views without a server or a browser."""

from bokeh.document import Document

import mndviz
from mndviz.ui.catalogue import Catalogue, runnable
from mndviz.ui.pages import PAGES
from mndviz.ui.runner import Runner
from mndviz.ui.session import Session
from mndviz.ui.view import NothingToShowError


def session_of(path):
    """A session that can show changes, but starts no run."""
    session = Session(Catalogue([str(path)]))
    session.runner, session.start_lesson = Runner(Document(), None, list, None), print
    return session


def vacant_views(path):
    """Draw every view of a scenario, and return "page: view" for those that have nothing to show."""
    session = session_of(path)
    source, vacant = session.source(session.scenario_name), set()
    result = runnable(source) and mndviz.run(source)
    for page, kinds in PAGES.items():
        for kind in kinds:
            view = kind(session)
            try:
                for changes in view.updates(result) if result else view.without_events(source, session.settings):
                    session.runner.show(changes)
            except NothingToShowError:
                vacant.add(f"{page}: {kind.title}")
    return vacant


def write_counters(folder):
    """Write three cells whose 120 phones are enough to pass disclosure control."""
    edges = {"a": (0, 200), "b": (100, 400), "c": (400, 500)}
    cells = [
        f'{cell},{west + 50},50,all,"POLYGON(({west} 0,{east} 0,{east} 100,{west} 100,{west} 0))"'
        for cell, (west, east) in edges.items()
    ]
    (folder / "cells.csv").write_text("\n".join(["cell,x,y,location_area,footprint", *cells]))
    (folder / "counters.csv").write_text("kind,id,count\ncell,a,30\ncell,b,20\ncell,c,10\narea,all,60\n")
    return folder
