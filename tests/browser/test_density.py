import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from mndviz.pipeline.density import run_density
from mndviz.ui.pages.density import VIEWS
from tests.support.browser import served
from tests.support.views import write_counters


@pytest.fixture
def app(visit):
    return visit("?page=Density")


def show(app, view, world):
    app.click(view)
    app.settle()
    app.choose("World", world)


def maps(app, expression):
    """Evaluate JavaScript on each map in view: on its figure `f` and its image's renderer `r`."""
    return app.page.evaluate(f"""() => [...new Set(Bokeh.index.all_views())]
        .filter(view => view.model.type == "Figure" && view.el.isConnected)
        .map(view => [view.model, view.model.renderers.find(r => r.glyph.type == "Image")])
        .filter(([f, r]) => r).map(([f, r]) => {expression})""")


def images(app):
    """A checksum of each map that shows something."""
    checksum = "r.data_source.data.image[0]?.reduce((sum, value, tile) => sum + (value || 0) * tile, 0)"
    return [value for value in maps(app, checksum) if value]


def test_every_view_draws_a_toy_world(app):
    show(app, "Map", "toy-thin-coverage")
    for view in VIEWS:
        app.click(view.title)
        app.settle()
        if view.title == "Time":
            expect(app.page.locator(".vacant:visible")).to_contain_text("only one instant")
        else:
            app.until(lambda: images(app))
            expect(app.page.get_by_role("alert")).to_have_count(0)


def test_a_folder_of_counters_opens_on_its_map(visit, tmp_path):
    with served(write_counters(tmp_path)) as (url, _):
        app = visit(address=url)
        assert (app.link()["page"], app.figures()[:2]) == ("Density", ["3", "120"])
        before = images(app)
        app.slide("Share that follows activity", 0)
        app.until(lambda: images(app) != before)
        with app.page.expect_download() as download:
            app.click("Map as CSV")
        assert pd.read_csv(download.value.path())["count"].sum() == pytest.approx(120, abs=0.01)
        app.open("Counts")
        expect(app.page.locator(".vacant:visible")).to_contain_text("counters but no events")
        app.choose("Scenario", "town")
        app.until(lambda: app.rows_drawn() > 10)
        expect(app.page.locator(".vacant:visible")).to_have_count(0)
        app.context.close()


def test_gamma_changes_the_towns_map(app):
    show(app, "Map", "scenario")
    before = images(app)
    app.slide("Share that follows activity", 0)
    app.until(lambda: images(app) != before)
    app.slide("Share that follows activity", 1)
    app.until(lambda: images(app) == before)


def test_estimators_share_a_scale_and_show_pythons_numbers(app):
    show(app, "Estimators", "toy-clusters")
    error = run_density("toy-clusters").scores["density_error"]
    app.until(lambda: f"Maximum likelihood\n{error:.3f}" in "".join(maps(app, "f.title.text")))
    expect(app.page.get_by_text(re.compile(r"Machine devices:\s*0"))).to_be_visible()
    assert len(images(app)) == 7
    assert len(set(maps(app, "r.glyph.color_mapper.high"))) == 1
    assert len(set(maps(app, "f.x_range.id"))) == 1


def test_the_iterations_play_in_the_browser(app):
    show(app, "Iterations", "toy-clusters")
    expect(app.page.get_by_text("Iteration 1", exact=True)).to_be_visible()
    first, sent = images(app), app.messages_sent
    app.model("iterations", "{ m.value = m.end }")
    expect(app.page.get_by_text("Refinement 3", exact=True)).to_be_visible()
    assert images(app) != first
    assert app.messages_sent == sent


def test_the_timeline_moves_the_map(app):
    show(app, "Time", "scenario")
    app.seek(0)
    first = images(app)
    app.seek(50)
    assert len(first) == 2
    assert not set(images(app)) & set(first)
