"""The error of location that all devices share."""

import numpy as np
import pytest

from mndviz.aggregation.detected import detected_individuals
from mndviz.aggregation.region_paths import sample_region_paths
from mndviz.aggregation.tilts import deal_by_tilt, draw_tilts
from mndviz.scenario.sampling import FEW_DEVICES
from mndviz.settings.counts import IntervalSettings
from tests.support.chains import toy_model
from tests.support.paths import one_each, strip


@pytest.mark.parametrize("draws", [10, 11, 400])
def test_a_device_keeps_all_its_paths(draws):
    tiles, path = np.random.default_rng(0).integers(3, size=(5, draws), dtype=np.uint32), np.arange(draws)
    deal_by_tilt(draw_tilts(3, draws, draws, 5, 0), tiles, np.arange(3, dtype=np.int16)[:, None], 7, path)
    assert sorted(path) == list(range(draws)) != path.tolist()


@pytest.mark.parametrize("devices", [400, FEW_DEVICES + 400])
@pytest.mark.parametrize("sd", [0, 0.15])
def test_a_tilt_adds_the_square_of_the_variance(devices, sd):
    """Each device stays in one of two regions, at even odds. Their log odds then err by √2 sd."""
    model = toy_model([[[1, 1]]], [[0, 0]] * devices, theta=(0, 0))
    paths = sample_region_paths(model, strip([0, 1]), 400, 0, shared_error=sd)
    found = detected_individuals(paths, one_each(devices, paths.origin.shape[1]), IntervalSettings())
    variance = devices / 4
    assert found.count("mean") == pytest.approx(np.full((2, 2), devices / 2), rel=0.01)
    assert found.count("sd")[1, 0] == pytest.approx(np.sqrt(variance + 2 * (sd * variance) ** 2), rel=0.15)
    assert (found.draws.sum(axis=1) == devices).all()
