import io

import geopandas
import lxml.html
import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence

import mndviz
from mndviz.exports import Release, animation_gif, animation_names, geopackage, report_html, table
from mndviz.plots import style
from tests.support.names import MARKUP, with_awkward_names


def layers_of(release, folder):
    (path := folder / "maps.gpkg").write_bytes(geopackage(release))
    return {name: geopandas.read_file(path, layer=name) for name in geopandas.list_layers(path)["name"]}


def frames_of(release, name):
    film = Image.open(io.BytesIO(animation_gif(release, name)))
    return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(film)]


def test_the_geopackage_puts_each_figure_on_its_shape(simulated, tmp_path):
    layers, scenario = layers_of(simulated, tmp_path), simulated.scenario
    assert layers["regions"].area.sum() == pytest.approx(scenario.territory.area, rel=0.01)
    assert layers["density"].centroid.x.to_numpy() == pytest.approx(layers["density"]["x"].to_numpy())
    population, inside = layers["population"], layers["population"].representative_point()
    assert (scenario.regions.labels[scenario.regions.locate(inside.x, inside.y)] == population["region"]).all()
    assert population["mean"].tail(10).to_numpy() == pytest.approx(table(simulated, "population")["mean"].tail(10))
    assert len(layers["tracks"]) == len(scenario.events.device_ids)


def test_the_geopackage_of_real_data_is_projected_and_controlled(real, tmp_path):
    layers = layers_of(real, tmp_path)
    assert {layer.crs.to_epsg() for layer in layers.values()} == {3035}
    assert not {"tracks", "stays"} & set(layers)
    assert not any(layer.is_empty.any() for layer in layers.values())  # GDAL's validator refuses empty shapes
    assert layers["tile_counts"]["mean"].min() > 4.9


def test_homes_and_workplaces_are_offered_for_whole_days(tmp_path):
    settings = mndviz.Settings().replace(
        {"geolocation.model": "static", "aggregation.draws": 10, "grid.tile_size": 1000}
    )
    release = Release(mndviz.run(mndviz.load_scenario("commute"), settings.replace({"duplicity.method": "none"})))
    layers, anchors = layers_of(release, tmp_path), table(release, "anchors")
    assert len(layers["workplaces"]) == (anchors["role"] == "commuter").sum() > 0
    assert layers["homes"].geometry.x.to_numpy() == pytest.approx(layers["homes"]["home_x"].to_numpy())


@pytest.mark.parametrize("name", ["tiles", "detected", "population", "device"])
def test_an_animation_has_a_frame_for_each_time_and_its_map_moves(simulated, name):
    known = simulated.stages.quality.known
    frames = frames_of(Release(simulated.result, device=int(np.abs(known.x[:, -1] - known.x[:, 0]).argmax())), name)
    assert len(frames) == simulated.scenario.clock.count
    assert (frames[0][60:] != frames[-1][60:]).any(axis=2).mean() > 0.005


def test_an_animation_of_real_data_shows_no_device_and_nothing_that_is_withheld(town, quick, real):
    assert "device" not in animation_names(real)
    with pytest.raises(mndviz.InputError, match="no animation"):
        animation_gif(real, "device")
    release = Release(mndviz.run(town, quick.replace({"disclosure.min_devices": 1000})))
    for name in ("tiles", "population"):
        assert np.ptp(frames_of(release, name)[0][60:-90], axis=2).max() == 0  # only greys


def test_the_truth_keeps_its_colour(simulated):
    assert (frames_of(simulated, "tiles")[0][60:-90] == ImageColor.getrgb(style.TRUTH)).all(axis=2).sum() > 1000


def test_names_stay_text_in_the_report(town, quick):
    page = lxml.html.fromstring(report_html(Release(mndviz.run(with_awkward_names(town), quick))))
    assert page.findtext(".//h1") == MARKUP
    assert not page.xpath("//img | //*[@src] | //*[@href]")


def test_the_report_of_real_data_has_devices_only_when_asked(real):
    assert ["<h2>Device " in report_html(release) for release in (real, Release(real.result, True))] == [False, True]
