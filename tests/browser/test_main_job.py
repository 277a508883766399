"""Knobs, playback and every page, in Chromium."""

import pytest
from playwright.sync_api import expect

from mndviz.ui.pages import PAGES
from tests.support import outside
from tests.support.browser import served

# Views that say why the default scenario cannot fill them.
REFUSING = {"Home and work"}


def test_each_group_of_knobs_changes_the_numbers(app):
    knobs = {"Mast height": 900, "Uniform prior": 1, "Tile size": 500, "Path-loss exponent": 4.4}
    for name, value in knobs.items():
        app.until_figures_change(lambda name=name, value=value: app.slide(name, value))
    app.slider("Path-loss exponent").focus()
    app.until_figures_change(lambda: app.page.keyboard.press("PageUp"))
    assert app.page.locator(".headline .change").count() > 0


def test_a_slider_reads_the_value_that_it_has(visit):
    app = visit("?page=Counts&view=Flows&geolocation.model=static")
    reading = app.page.locator("label", has_text="Tile size")
    expect(reading).to_contain_text("Tile size: auto")
    for metres in (500, 1000):
        app.until_figures_change(lambda metres=metres: app.slide("Tile size", metres))
        expect(reading).to_contain_text(f"Tile size: {metres} m")
    app.click("Unset: Tile size")
    expect(reading).to_contain_text("Tile size: auto")
    app.slider("Period").last.fill("30")
    expect(app.page.locator("label", has_text="Period")).to_contain_text("0 s .. 300 s")


def test_maps_fit_another_scenario_after_a_zoom_or_a_visit_elsewhere(visit):
    def widths():
        return app.on_plots("v.model.x_range.end - v.model.x_range.start")

    app = visit("?page=Counts&view=Tiles&geolocation.model=static&scenario=rural")
    wide = widths()
    app.open("Lessons")
    app.choose("Scenario", "town")
    app.open("Counts")
    app.until(lambda: widths() and max(widths()) < 0.8 * min(wide))
    narrow = widths()
    app.page.mouse.move(*app.on_screen(5000, 5000))
    app.page.mouse.wheel(0, -400)
    app.until(lambda: widths() != narrow)
    app.choose("Scenario", "rural")
    app.until(lambda: widths() == pytest.approx(wide, rel=0.05))


def test_playing_moves_the_maps_and_tells_the_server_nothing(app):
    first, sent = app.pictures(), app.messages_sent
    app.click("Play")
    app.until(lambda: app.model("timeline", "m.value") > 12)
    app.click("Pause")
    stopped = app.model("timeline", "m.value")
    app.page.wait_for_timeout(500)
    assert app.model("timeline", "m.value") == stopped
    assert app.pictures() != first
    assert app.messages_sent == sent


def test_the_roc_curve_sharpens_and_the_threshold_moves_the_table(visit):
    app = visit("?page=Duplicity&geolocation.model=isotropic")
    caption, cells = app.page.locator(".confusion caption"), app.page.locator(".confusion td")
    expect(caption).to_contain_text("Events up to 0 s")
    early = float(caption.inner_text().split()[-1])
    app.seek(89)
    assert float(caption.inner_text().split()[-1]) == float(app.figures()[1]) > early + 0.1
    before = cells.all_inner_texts()
    app.model("threshold", "{ m.value = 0.02 }")
    after = cells.all_inner_texts()
    assert int(after[1]) > int(before[1])
    assert sum(int(cell or 0) for cell in after) == sum(int(cell or 0) for cell in before)


@pytest.mark.parametrize("page", ["Network", "Geolocation", "Duplicity", "Movement", "Counts", "Population"])
def test_every_view_fills(visit, page):
    app = visit(f"?page={page}")
    for view in PAGES[page]:
        app.open(page, view.title)
        assert app.page.get_by_role("alert").count() == 0, view.title
        if view.title in REFUSING:
            expect(app.page.locator(".vacant:visible")).to_contain_text("whole day")
        elif view.title != "Checks":
            app.until(lambda: app.rows_drawn() > 10)


def test_a_setting_that_cannot_work_says_why_and_keeps_the_last_result(app):
    app.until_figures_change(lambda: app.slide("Uniform prior", 0))
    figures = app.figures()
    app.slide("Land-use prior", 0)
    expect(app.page.get_by_role("alert")).to_contain_text("at least one weight")
    expect(app.slider("Land-use prior")).to_have_value("0.95")
    assert app.figures() == figures


def test_an_outside_scenario_under_panel_serve(visit):
    command = ("panel", "serve", "app.py", "--address", "127.0.0.1", "--port", "{port}", "--args")
    with served(outside.folder("essnet-report"), command=command) as (address, _):
        app = visit("/app", address)
        app.choose("Preset", "published")
        assert float(app.figures()[0]) == pytest.approx(374, abs=8)
        app.context.close()
