import zipfile
from dataclasses import replace

import geopandas
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import mndviz
from mndviz.exports import Release, report_html
from tests.support.browser import served
from tests.support.names import MARKUP, with_awkward_names

SOURCES = "[...Bokeh.documents[0].all_models].filter(model => model.type == 'ColumnDataSource').map(s => s.data)"
IMAGES = (
    SOURCES + ".filter(data => data.image?.length).map(data => data.image[0].reduce((a, b) => a + (b || 0) ** 2, 0))"
)

# Holds the server's messages until the file is ready, then delivers the last just as the button is drawn as busy.
AT_THE_WORST_MOMENT = """button => {
  const doc = Bokeh.documents[0], held = []
  doc.apply_json_patch = (...last) => {
    if (!last[0].events.some(event => event.attr == "loading" && !event.new)) return held.push(last)
    delete doc.apply_json_patch
    const observer = new MutationObserver(() => { observer.disconnect(); doc.apply_json_patch(...last) })
    observer.observe(button, { attributeFilter: ["disabled"] })
    held.forEach(patch => doc.apply_json_patch(...patch))
  }
}"""


def downloaded(app, label, folder):
    with app.page.expect_download() as download:
        app.click(label)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


@pytest.fixture
def offline(browser):
    """Open a file in a tab that has no network. Any request or script error fails the test."""
    context, faults = browser.new_context(offline=True), []

    def opened(path):
        page = context.new_page()
        page.on(
            "request", lambda request: request.url.startswith(("file:", "blob:", "data:")) or faults.append(request)
        )
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.goto(path.as_uri())
        expect(page.locator("#player").get_by_text("0 s", exact=True)).to_be_visible()
        return page

    yield opened
    context.close()
    assert not faults


def test_each_kind_of_file_downloads(app, tmp_path):
    app.open("Data", "Download")
    app.choose("Table", "Population")
    for _ in range(2):
        assert len(pd.read_csv(downloaded(app, "CSV", tmp_path))) == 900
    assert (tmp_path / "population.csv").exists()
    assert "stays.csv" in zipfile.ZipFile(downloaded(app, "All tables", tmp_path)).namelist()
    assert len(geopandas.read_file(downloaded(app, "GeoPackage", tmp_path), layer="regions")) == 10
    assert Image.open(downloaded(app, "GIF", tmp_path)).n_frames == 90


def test_a_button_is_free_again_even_if_its_file_comes_while_it_is_being_drawn(app, tmp_path):
    app.open("Data", "Download")
    button = app.page.get_by_role("button", name="CSV", exact=True)
    button.evaluate(AT_THE_WORST_MOMENT)
    downloaded(app, "CSV", tmp_path)
    app.settle()
    expect(button).to_be_enabled(timeout=20_000)
    assert downloaded(app, "All tables", tmp_path).name == "tables.zip"


def test_the_report_plays_offline(app, offline, tmp_path):
    app.open("Data", "Download")
    page = offline(downloaded(app, "HTML report", tmp_path))
    before = page.evaluate(IMAGES)
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("() => Bokeh.documents[0].get_model_by_name('timeline').value >= 3")
    page.get_by_role("button", name="Pause").click()
    assert sum(old != new for old, new in zip(before, page.evaluate(IMAGES), strict=True)) >= 2


def test_a_report_of_real_data_runs_no_markup_and_holds_no_small_count(offline, tmp_path):
    scenario = replace(with_awkward_names(mndviz.load_scenario("town")), is_simulated=False)
    (path := tmp_path / "report.html").write_text(report_html(Release(mndviz.run(scenario))), encoding="utf-8")
    page = offline(path)
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    assert page.evaluate("window.ran") is None
    counts = page.evaluate(SOURCES + ".filter(data => data.recolour).map(data => [...data.recolour[0]])")
    assert len(counts) == 2
    assert pd.Series(counts[0]).isna().equals(pd.Series(counts[1]).isna())
    assert pd.Series(counts[0]).isna().any()
    assert pd.DataFrame(counts).min(axis=None) > 4.9


def test_single_devices_of_real_data_are_offered_only_when_asked_for(visit, tmp_path):
    (tmp_path / "cells.csv").write_text("cell,x,y\na,0,0\nb,2000,0\nc,0,2000\n")
    rows = [f"d{device},{60 * step},{'abc'[(device + step // 3) % 3]}" for device in range(6) for step in range(9)]
    (tmp_path / "events.csv").write_text("\n".join(["device,time,cell", *rows]))
    with served(tmp_path) as (url, _):
        app = visit(address=url)
        app.open("Data", "Download")
        expect(app.page.get_by_text("fewer than 10 devices")).to_be_visible()
        archive = zipfile.ZipFile(downloaded(app, "All tables", tmp_path))
        assert "positions.csv" not in archive.namelist()
        assert pd.read_csv(archive.open("detected.csv"))["mean"].isna().all()
        app.page.get_by_text("Include single devices").click()
        app.settle()
        app.choose("Table", "Devices: positions")
        assert pd.read_csv(downloaded(app, "CSV", tmp_path))["device"].nunique() == 6
        app.context.close()


@pytest.mark.parametrize(("page", "view"), [("Duplicity", "ROC"), ("Network", "Priors"), ("Sensitivity", "Sweep")])
def test_a_chart_saves_as_png(app, page, view):
    app.open(page, view)
    if view == "Sweep":
        app.choose("Ready-made study", "Figure 7.10: rate bias")
        expect(app.page.get_by_text("Finished:")).to_be_visible()  # until then, charts are made anew
        app.settle()
    app.page.locator(".bk-Figure").first.hover()
    with app.page.expect_download() as download:
        app.page.locator(".bk-tool-icon-save").first.click()
    image = Image.open(download.value.path())
    assert image.format == "PNG"
    assert image.width > 200
