"""Whether twins share their choice of cell is learnt from the events."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import softmax

import mndviz
from mndviz.duplicity.agreement import with_learnt_agreement
from mndviz.pipeline.stages import Stages
from mndviz.radio import signal
from mndviz.scenario.events import EventCode

SOFT = mndviz.Settings().replace({"radio.softness": 2})


def with_own_choices(scenario):
    """Let every phone draw its cell by itself, as softly as the settings assume."""
    events, truth = scenario.events.serving(), scenario.truth
    at = truth.owners_of(events.device_ids)[events.device], np.searchsorted(scenario.clock.times, events.time)
    dbm = np.column_stack([signal.strength(antenna, truth.x[at], truth.y[at]) for antenna in scenario.network.antennas])
    cell = np.random.default_rng(0).multinomial(1, softmax(dbm / 2, axis=1)).argmax(axis=1)
    return replace(scenario, events=replace(events, cell=cell, code=np.full_like(events.code, EventCode.ATTACHED)))


@pytest.mark.parametrize(("change", "agreement"), [(lambda scenario: scenario, 1), (with_own_choices, 0)])
def test_twins_are_found_either_way(change, agreement):
    run = Stages(change(mndviz.load_scenario("town")), SOFT)
    learnt = with_learnt_agreement(run.geolocation.model, run.duplicity.candidates)
    assert learnt.motion.agreement == pytest.approx(agreement, abs=1e-3)
    assert run.duplicity.devices.probability[run.quality.known.has_twin].mean() > 0.6
