"""Leaving out the tiles from which the next event is out of reach."""

from dataclasses import replace

import numpy as np
import pytest

import mndviz
from mndviz.geolocation.motion.learning import first_guess
from mndviz.geolocation.motion.model import motion_model
from mndviz.pipeline.stages import Stages

RECORDS = range(0, 200, 5)


@pytest.fixture(scope="module")
def evidence():
    return Stages(mndviz.load_scenario("calls"), mndviz.Settings().replace({"radio.softness": 0})).geolocation.evidence


def test_it_saves_tiles_and_keeps_the_likelihood(evidence):
    model = motion_model(evidence, first_guess(evidence, with_headings=True), 0)
    narrow, wide = ([model.filtered(record, looks_ahead) for record in RECORDS] for looks_ahead in (True, False))
    assert [each.log_likelihood for each in narrow] == pytest.approx([each.log_likelihood for each in wide], abs=0.02)
    assert sum(each.knots["size"].sum() for each in narrow) < 0.85 * sum(each.knots["size"].sum() for each in wide)


def test_a_device_that_water_keeps_from_its_next_event_still_has_a_posterior(evidence):
    islands = np.zeros(evidence.grid.shape)
    cut_off = replace(evidence, world=evidence.world._replace(openness=islands))
    model = motion_model(cut_off, first_guess(evidence, with_headings=True), 0)
    assert np.isfinite(model.log_likelihoods).all()
    assert model.marginals(np.array(RECORDS)).sum(axis=1) == pytest.approx(1)
