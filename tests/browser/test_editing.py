"""Reshaping the network and the regions, in Chromium."""

import json

from playwright.sync_api import expect

import mndviz


def test_dragging_an_antenna_moves_the_posterior_and_undo_brings_it_back(visit):
    town = mndviz.load_scenario("town")
    events, antennas = town.events.serving(), town.network.antennas
    row = next(
        row for row in range(len(events)) if events.time[row] == 0 and not antennas[events.cell[row]].directional
    )
    antenna, device = antennas[events.cell[row]], town.events.device_ids[events.device[row]]
    app = visit(f"?device={device}&geolocation.model=static")
    figures, pictures = app.figures(), app.pictures()

    app.open("Network")
    app.until_figures_change(lambda: app.drag((antenna.x, antenna.y), (antenna.x + 600, antenna.y - 400)))
    (edit,) = json.loads(app.link()["network.edits"])
    assert edit["id"] == antenna.id
    assert abs(edit["x"] - antenna.x - 600) < 60 and abs(edit["y"] - antenna.y + 400) < 60
    app.open("Geolocation")
    assert app.pictures() != pictures

    app.open("Network")
    app.until_figures_change(lambda: app.click("Undo"))
    assert app.figures() == figures


def test_adding_tuning_switching_off_and_resetting(visit):
    app = visit("?page=Network&geolocation.model=static")
    figures = app.figures()
    app.until_figures_change(lambda: app.click("Add"))
    app.until_figures_change(lambda: app.slide("Power", 80))
    app.until_figures_change(lambda: app.click("Switch off"))
    assert app.figures()[0] == figures[0]
    (edit,) = json.loads(app.link()["network.edits"])
    assert (edit["id"], edit["power"], edit["active"]) == ("new-1", 80, False)
    app.click("Reset")
    app.until(lambda: "network.edits" not in app.link())


def test_a_drawn_region_is_counted_and_its_name_stays_text(visit):
    app, name = visit("?page=Counts&view=Draw+regions&geolocation.model=isotropic"), "<img src=x onerror=alert(1)>"
    for corner in ((4000, 4000), (6500, 4000), (5000, 6500)):
        app.page.mouse.click(*app.on_screen(*corner))
        app.page.wait_for_timeout(400)
    app.page.get_by_label("Name of the new region").fill(name)
    app.until_figures_change(lambda: app.click("Make the region"))
    expect(app.page.get_by_role("textbox", name="Name of the new region")).to_have_value("")
    app.open("Population", "Checks")
    expect(app.page.get_by_role("cell", name=name)).to_be_visible()
    assert app.page.locator("img[src=x]").count() == 0


def test_the_editor_fits_the_window_and_its_tab_is_legible_in_the_dark(visit):
    app = visit("?theme=dark")
    app.open("Network")
    app.until(lambda: app.on_plots("Math.abs(v.canvas_view.bbox.height - v.el.clientHeight) < 3") == [True, True])
    expect(app.page.get_by_role("tab", name="Network", exact=True)).to_have_css("color", "rgb(255, 255, 255)")
