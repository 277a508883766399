"""What travels to the browser."""

import numpy as np
import pytest
import shapely
from bokeh.document import Document

from mndviz.plots import film
from mndviz.plots.basic import Matrix
from mndviz.plots.chart import apply, listing_across, local_source
from mndviz.plots.maps import RegionMap
from mndviz.scenario.grid import Grid
from mndviz.scenario.zones import ELSEWHERE, Zones

GRID = Grid(100, 200, 10, 10, 6, 4)


def unpacked(store, shape):
    frames = np.zeros(shape)
    for frame, (row, column, rows, columns, start) in zip(frames, store["windows"][0], strict=True):
        codes = store["codes"][0][start : start + rows * columns].reshape(rows, columns)
        frame[row : row + rows, column : column + columns] = (codes / 255) ** 2 * store["high"][0]
    return frames


def test_a_film_holds_only_the_windows_in_use():
    frames = np.zeros((3, *GRID.shape))
    frames[0, 1, 2:4], frames[2, [0, 3], [5, 4]] = (1, 2), (0.5, 9)
    store = film.packed(frames, GRID, 2)
    assert len(store["codes"][0]) == 2 + 1 + 8
    np.testing.assert_allclose(unpacked(store, frames.shape), np.minimum(frames, 2), atol=0.01)


def test_a_film_that_is_too_large_keeps_its_peaks_on_larger_tiles(monkeypatch):
    monkeypatch.setattr(film, "_MOST_BYTES", 6)
    store = film.packed(np.arange(1.0, 25).reshape(1, *GRID.shape), GRID, 24)
    assert store["tiles"] == [[100, 200, 20, 20]]
    np.testing.assert_allclose(unpacked(store, (1, 2, 3))[0], [[8, 10, 12], [20, 22, 24]], atol=0.1)


@pytest.mark.parametrize("column", [np.arange(3), ["a", "b"], [np.eye(2), np.ones((1, 3))], [[[0, 1]], [[2]]]])
def test_only_changed_data_is_sent_again(column):
    source, document, sent = local_source("x"), Document(), []
    source.syncable = True
    document.add_root(source)
    document.on_change(sent.append)
    for values, expected in ((column, 1), (column[:], 1), (column[::-1], 2), ([], 3), ([], 3)):
        apply([(source, {"data": {"x": values}})])
        assert len(sent) == expected


def test_a_map_keeps_the_labels_that_have_room_and_leaves_elsewhere_off_its_scale():
    shapes = [shapely.box(100, 200, 104, 240), shapely.box(104, 200, 110, 240), shapely.box(110, 200, 160, 240)]
    regions = Zones.from_shapes(np.array(["Arganzuela", "Salamanca", ELSEWHERE]), GRID, shapes, fill=True)
    chart = RegionMap("", "Persons")
    apply(chart.changes(regions, np.array([[3.0, 7.0, 500.0]])))
    (texts,) = [renderer.data_source.data for renderer in chart.figure.renderers if "text" in renderer.data_source.data]
    assert (sorted(texts["text"]), chart.colours.high) == (["Salamanca", ELSEWHERE], 7)


@pytest.mark.parametrize(("count", "length", "way"), [(10, 2, "horizontal"), (10, 9, 0.9), (40, 2, "vertical")])
def test_labels_turn_where_they_would_collide(count, length, way):
    chart = Matrix("", "", "")
    apply(listing_across(chart, [f"{number:0{length}}" for number in range(count)]))
    assert chart.figure.xaxis[0].major_label_orientation == way
