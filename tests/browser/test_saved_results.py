"""A finished results folder in the browser."""

from playwright.sync_api import expect

import mndviz
from tests.support.browser import served


def test_saved_results_open_without_their_scenario(visit, tmp_path):
    settings = mndviz.Settings().replace({"geolocation.model": "static", "disclosure.min_devices": 10})
    result = mndviz.run(mndviz.load_scenario("town"), settings)
    result.save(tmp_path)
    with served(tmp_path) as (address, _):
        app = visit(address=address)

        def titles():
            return app.on_plots("v.model.title.text")

        def estimates():
            tops = app.on_plots("[...v.model.renderers[0].data_source.data.top ?? []].filter(isFinite)")
            return [round(top) for plot in tops for top in plot]

        def upper(table, time):
            return table.loc[table["time"] == result.scenario.clock.times[time], "upper"].dropna().round().tolist()

        app.until(lambda: estimates() == upper(result.population, 0))
        app.seek(30)
        app.until(lambda: estimates() == upper(result.population, 30))
        app.choose("Count", "Detected individuals")
        app.until(lambda: estimates() == upper(result.detected, 30))
        app.choose("Region", "3")
        app.until(lambda: "Region 3 over time" in titles())

        app.open("Flows")
        app.slide("Step", 5)
        app.until(lambda: "Persons, {} s to {} s".format(*result.scenario.clock.times[4:6]) in titles())
        assert "withheld" in app.on_plots("v.model.renderers[0].data_source.data.detail ?? []")[0]
        app.open("Density")
        app.until(lambda: titles()[0].startswith("Every tile is withheld"))
        app.open("Run")
        expect(app.page.get_by_text("fewer than 10 devices")).to_be_visible()
