"""The nearest-tower baseline, and its comparison with the models."""

from types import SimpleNamespace

import numpy as np
import pytest

import mndviz
from mndviz.geolocation.locations import locate
from mndviz.pipeline.stages import Stages
from mndviz.quality.baselines import nearest_tower
from mndviz.quality.comparison import compare_models, positions_of
from mndviz.scenario.clock import Clock
from mndviz.scenario.network import Antenna, Network
from tests.support.chains import toy_emission, toy_model

LIKELIHOODS = [[[1, 1, 0, 0]], [[0, 0, 1, 1]]]
SEQUENCES = [[0, None, None, None, 1], [1] * 5, [None] * 5]
EMISSION = toy_emission(LIKELIHOODS, SEQUENCES)
NETWORK = Network(operators=("o",), antennas=[Antenna(id=str(x), operator="o", x=x, y=50) for x in (100, 300)])
TOWER = nearest_tower(EMISSION, NETWORK, Clock(0, 1, 5))


def comparison(known):
    models = (toy_model(LIKELIHOODS, SEQUENCES, model=model) for model in ("static", "isotropic"))
    return compare_models(EMISSION, TOWER, *(positions_of(model, locate(model)) for model in models), known)


def test_a_device_is_at_the_tower_of_its_nearest_event():
    assert TOWER.x.tolist() == [[100, 100, 100, 300, 300], [300] * 5, [200] * 5]
    assert TOWER.rmsd[0, 0] == pytest.approx(np.sqrt((200**2 + 100**2) / 12))


def test_errors_by_model_and_group():
    x = np.full((3, 5), 330.0)
    found = comparison(SimpleNamespace(x=x, y=0 * x + 50))
    assert found.is_moving.tolist() == [True, False, False]
    means = found.summary().set_index(["measure", "model", "group"])["mean"]
    assert means["error", "nearest tower", "moving"] == pytest.approx((3 * 230 + 2 * 30) / 5)
    assert means["error", "static", "still"] == pytest.approx((30 + 130) / 2)
    assert found.measures["dispersion_about_truth"][1, 1, 0] == pytest.approx(np.sqrt((80**2 + 20**2) / 2))
    np.testing.assert_allclose(found.histograms("error").groupby(["model", "group"]).share.sum(), 1)


def test_without_truth_there_are_only_dispersions():
    assert set(comparison(None).summary().measure) == {"dispersion"}


@pytest.mark.parametrize("model", ["static", "land_use"])
def test_the_hidden_markov_model_does_best_for_moving_devices(model):
    run = Stages(mndviz.load_scenario("town"), mndviz.Settings().replace({"geolocation.model": model}))
    means = run.quality.location_models.summary().set_index(["measure", "group", "model"])["mean"].sort_index()
    assert means["error", "moving"].idxmin() == means["dispersion", "moving"].idxmin() == "HMM"
