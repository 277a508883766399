import re
import subprocess
import sys
import zipfile

import pandas as pd
from playwright.sync_api import expect

# The place on the page of one run's point, in the first chart.
POINT = """index => {
  const view = [...Bokeh.index.all_views()].find(view => view.model.name == "study chart")
  const { x, score } = view.model.renderers.map(r => r.data_source?.data ?? {}).find(data => "run" in data)
  const box = view.canvas_view.el.getBoundingClientRect()
  return [box.x + view.frame.x_scale.compute(x[index]), box.y + view.frame.y_scale.compute(score[index])]
}"""


def status(app, pattern):
    return app.page.get_by_text(re.compile(pattern))


def fill(app, label, values):
    field = app.page.get_by_role("textbox", name=re.compile(f"^{label}"))
    field.fill(values)
    field.press("Enter")


def start_long_sweep(app):
    app.open("Sensitivity", "Sweep")
    fill(app, "Path-loss exponent", "2.01:5.99:200")
    app.click("Start")
    expect(status(app, r"Running: [1-9]\d* of 200")).to_be_visible()


def test_clicking_a_point_loads_its_settings_and_keeps_the_study(app):
    app.open("Sensitivity", "Sweep")
    fill(app, "Path-loss exponent", "3, 4.5, 5")
    app.click("Start")
    expect(status(app, "Finished: 3 of 3")).to_be_visible()
    app.page.wait_for_timeout(1500)
    app.until_figures_change(lambda: app.page.mouse.click(*app.page.evaluate(POINT, 1)))
    expect(app.slider("Path-loss exponent")).to_have_value("4.5")
    expect(status(app, "Finished: 3 of 3")).to_be_visible()


def test_a_cancelled_study_is_downloaded_and_resumed_on_the_command_line(app, tmp_path):
    app.open("Sensitivity", "Sweep")
    app.choose("Ready-made study", "Figure 7.10: rate bias")
    expect(status(app, "Finished: 11 of 11")).to_be_visible()
    fill(app, "Rate bias", "-0.5:0.5:150")
    app.click("Start")
    expect(status(app, r"Running: [1-9]\d* of 150")).to_be_visible()
    app.click("Cancel")
    done = int(re.search(r"\d+", status(app, "Cancelled: ").inner_text()).group())
    with app.page.expect_download() as download:
        app.click("Study")
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "begun")
    begun = pd.read_csv(tmp_path / "begun/sweep.csv")
    assert 0 < len(begun) == done < 150

    command = [sys.executable, "-m", "mndviz", "sweep", "town", "--resume", "begun/study.json", "--out", "out"]
    subprocess.run(command, cwd=tmp_path, check=True)
    whole = pd.read_csv(tmp_path / "out/sweep.csv")
    assert len(whole) == 150
    assert whole.head(done).equals(begun)


def test_each_kind_of_study_draws_its_chart(app):
    for view, label, option, runs in (("Sobol", "Samples", "16", 80), ("Replications", "Seeds", "5", 5)):
        app.open("Sensitivity", view)
        app.choose(label, option)
        app.click("Start")
        expect(status(app, f"Finished: {runs} of {runs}")).to_be_visible()
    expect(app.page.get_by_role("row", name=re.compile("^Coverage of population intervals 0"))).to_be_visible()
    app.open("Sensitivity", "Tornado")
    for title in ("Path-loss exponent", "Power change", "Tile size"):
        app.click(f"Remove: {title}")
        app.settle()
    app.choose("Add a setting", "Inference: Undetected people")
    app.click("Start")
    expect(status(app, "Finished: 7 of 7")).to_be_visible()


def test_a_study_that_is_wrong_or_too_large_is_refused(app):
    app.open("Sensitivity", "Sweep")
    for values, cause in (("3, <b>x</b>", "'<b>x</b>'"), ("2:6:501", "501 runs")):
        fill(app, "Path-loss exponent", values)
        app.click("Start")
        expect(app.page.get_by_role("alert")).to_contain_text(cause)


def test_another_browser_is_served_while_a_study_runs(app, visit):
    start_long_sweep(app)
    other = visit()
    other.until_figures_change(lambda: other.slide("Tile size", 500))
    other.open("Sensitivity", "Sweep")
    expect(status(other, "Press Start")).to_be_visible()
    expect(status(app, "Running: ")).to_be_visible()
    app.click("Cancel")
