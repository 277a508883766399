"""Lessons, links, history and settings files, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from mndviz.formats.lessons import lesson_files, read_lesson

ANSWERS = {"falls": "It falls", "stays": "About the same", "rises": "It rises"}


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_a_lesson_runs_to_its_end_as_its_author_expects(visit, path):
    app, lesson = visit("?page=Lessons"), read_lesson(path)
    app.click(lesson.title)
    for number, step in enumerate(lesson.steps, start=1):
        expect(app.page.locator(".question")).to_have_text(step.question)
        app.click(ANSWERS[step.expected])
        expect(app.page.locator(".verdict")).to_be_visible()
        assert app.page.locator(".verdict").inner_text().startswith("Right"), step.question
        app.settle()
        assert app.page.get_by_role("alert").count() == 0
        assert (app.link()["page"], app.link()["view"]) == (step.page, step.view)
        app.click("Finish" if number == len(lesson.steps) else "Next")
    expect(app.page.locator(".question")).to_be_hidden()


def test_a_link_shows_a_fresh_browser_the_same(visit):
    first = visit('?scenario=rural&network.edits=[{"id":"3","power":2}]&geolocation.model=isotropic')
    first.until_figures_change(lambda: first.slide("Tile size", 400))
    device = first.page.get_by_role("combobox", name=re.compile("^Device"))
    device.click()
    first.page.get_by_role("option").nth(4).click()
    first.settle()
    first.seek(30)
    first.until(lambda: {"time", "device"} <= first.link().keys())

    second = visit("?" + first.page.url.partition("?")[2])
    assert second.figures() == first.figures()
    assert second.model("timeline", "m.value") == 30
    assert second.link() == first.link()
    assert second.pictures() == first.pictures()


def test_a_link_with_bad_values_keeps_the_others_and_names_them(visit):
    app = visit('?page=Counts&grid.tile_size=500&radio.height=tall&scenario=/etc&network.edits=[{"id":"x"}]')
    notice = app.page.get_by_role("alert").inner_text()
    assert all(key in notice for key in ("radio.height", "scenario", "network.edits"))
    assert app.link() == {
        "format": "1",
        "scenario": "town",
        "page": "Counts",
        "view": "Regions",
        "grid.tile_size": "500",
    }


def test_comparing_with_the_pinned_run_and_stepping_back(visit):
    app, other = visit("?page=Sensitivity&view=Compare"), visit()
    figures = app.figures()
    app.until_figures_change(lambda: app.slide("Tile size", 500))
    expect(app.page.get_by_role("row", name="Tile size 500 unset")).to_be_visible()
    assert other.figures() == figures
    app.until_figures_change(lambda: app.click("Previous run"))
    assert app.figures() == figures
    app.open("Sensitivity", "Presets")
    expect(app.page.get_by_role("row", name=re.compile(rf"Mean location error \(m\) {figures[0]} \d+"))).to_be_visible()


def test_settings_saved_in_one_browser_load_in_another(visit, tmp_path):
    first, second = visit("?page=Data&view=Settings&grid.tile_size=500"), visit("?page=Data&view=Settings")
    with first.page.expect_download() as download:
        first.click("Save settings")
    download.value.save_as(tmp_path / "mine.toml")
    field = second.page.locator("input[type=file]")
    for _ in range(2):
        second.until_figures_change(lambda: field.set_input_files(tmp_path / "mine.toml"))
        assert second.figures() == first.figures()
        second.until_figures_change(lambda: second.click("Reset all"))


def test_the_link_can_be_copied_where_there_is_no_clipboard(app):
    """Browsers give none to a page that comes from another machine without HTTPS."""
    offered = []
    app.page.on("dialog", lambda dialog: (offered.append(dialog.default_value), dialog.dismiss()))
    app.page.evaluate("delete Navigator.prototype.clipboard")
    app.until(app.link)
    app.page.get_by_role("button", name=re.compile("^Copy the link")).click()
    app.until(lambda: offered)
    assert offered == [app.page.url]
