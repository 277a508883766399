import math

import numpy as np
import pandas as pd
import pytest
import shapely

from mndviz.density.area_sizes import area_sizes, centerpoint, depth, size_distributions, thin
from mndviz.errors import InputError

PARABOLA = np.array([(i, i * i) for i in range(9)], float)


def disc(area, x, radius, cells=12, each=100):
    random, count = np.random.default_rng(area), cells * each
    offset = radius * np.sqrt(random.random(count)) * np.exp(2j * np.pi * random.random(count))
    when = {"cell": np.arange(count) % cells, "time": 3600 * np.arange(count)}
    return pd.DataFrame({"area": area, **when, "x": x + offset.real, "y": offset.imag})


@pytest.mark.parametrize(("point", "expected"), [((4, 16), 1), ((4, 20), 4), ((4, 22), 3), ((9, 0), 0)])
def test_depth(point, expected):
    assert depth(PARABOLA, np.array(point, float))[0] == expected


@pytest.mark.parametrize("seed", range(20))
def test_a_centerpoint_has_a_third_of_the_points_on_every_side(seed):
    random = np.random.default_rng(seed)
    corners = np.repeat([(0, 0), (1000, 0), (300, 800)], 10, axis=0) + random.normal(0, 5, (30, 2))
    line = np.outer(random.random(11), (3, 1))
    for points in (PARABOLA, corners, line, random.standard_cauchy((seed + 1, 2)), np.ones((4, 2))):
        angles = np.linspace(0, 2 * np.pi, 5000)
        ahead = (points - centerpoint(points)) @ [np.cos(angles), np.sin(angles)] >= -1e-6
        assert ahead.sum(axis=0).min() >= math.ceil(len(points) / 3)


def test_thinning_keeps_one_measurement_an_hour_and_a_square():
    rows = [("a", 0, 0), ("a", 60, 500), ("a", 3600, 9), ("a", 7200, 10), ("b", 0, 0)]
    kept = thin(pd.DataFrame(rows, columns=["cell", "time", "x"]).assign(area=1, y=0))
    assert sorted(zip(kept["cell"], kept["time"], strict=True)) == [("a", 0), ("a", 7200), ("b", 0)]
    with pytest.raises(InputError, match="'y'"):
        thin(kept.drop(columns="y"))


def test_sizes_ignore_outliers_and_poorly_measured_areas():
    town = disc(1, 0, 5000)
    town.loc[:9, "x"] += 2e6
    parts = town, disc(2, 9e4, 20_000), disc(3, 2e5, 30_000), disc(4, 0, 5000, cells=9), disc(5, 0, 5000, each=19)
    sizes = area_sizes(pd.concat(parts), urban=shapely.box(-1e4, -1e4, 1e4, 1e4))
    assert sizes["area"].tolist() == [1, 2, 3]
    assert sizes["radius"].tolist() == pytest.approx(np.sqrt(0.9) * np.array([5000, 20_000, 30_000]), rel=0.03)
    assert size_distributions(sizes)[["is_urban", "share"]].to_numpy().tolist() == [[False, 0.5], [False, 1], [True, 1]]
