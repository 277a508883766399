import numpy as np
import pytest
from numpy.testing import assert_allclose

import mndviz
from mndviz.density.counters import NOT_SEEN, Observation, count_events, proxy_cells
from mndviz.errors import InputError
from mndviz.pipeline.density import density_stages, run_density
from mndviz.scenario.clock import Clock
from mndviz.scenario.events import EventCode, Events
from tests.density.worlds import cells
from tests.support import outside


def events(*rows):
    """Rows of device, time, cell and code."""
    device, time, cell, code = np.array(rows).T
    return Events.from_log(device, time, cell, code, np.full(len(rows), -1))


@pytest.fixture(scope="module")
def town():
    return mndviz.load_scenario("town")


def stages_of(scenario, **changes):
    return density_stages(scenario, mndviz.Settings().replace({f"density.{k}": v for k, v in changes.items()}))


@pytest.mark.parametrize(("before", "after"), [(0, 0), (3, 3), (6, 1), (1, 6), (99, 99)])
def test_the_proxy_is_the_nearest_event_in_the_window_and_the_earlier_of_two(before, after):
    random, times = np.random.default_rng(0), np.arange(0, 40, 2)
    log = events(*[(d, t, random.integers(9), 0) for d in range(6) for t in random.choice(40, d + 1, replace=False)])
    log = log.where(log.device != 2)
    found = proxy_cells(log, np.arange(6), times, before, after)
    for device, instant in np.ndindex(found.shape):
        delay = log.time - times[instant]
        rows = np.flatnonzero((log.device == device) & (delay >= -before) & (delay <= after))
        assert found[device, instant] == (log.cell[rows[np.abs(delay[rows]).argmin()]] if len(rows) else NOT_SEEN)


@pytest.mark.parametrize(
    ("scheme", "in_cell", "in_area"),
    [
        ("call_records", [1, 0, 1], [0, 0]),
        ("register", [0, 0, 0], [3, 0]),
        ("augmented", [1, 0, 1], [1, 0]),
        ("joint", [1, 0, 1], [2, 0]),  # the second area's 0 - 1 is clipped
    ],
)
def test_the_four_schemes(scheme, in_cell, in_area):
    # At 100 s, phone 0 has just called, phone 1 has long been idle, and phone 2 is about to call from another area.
    log = events((0, 95, 0, 0), (1, 10, 1, 0), (2, 20, 1, 0), (2, 105, 2, 0))
    found = count_events(log, cells(3, area=[0, 0, 1]), Clock(100, 10, 1), Observation(scheme, 10, 10))
    assert (found.in_cell.toarray().tolist(), found.in_area.tolist()) == ([in_cell], [in_area])


def test_only_the_augmented_register_sees_an_idle_phone_change_area():
    log = events((0, 0, 0, 0), (0, 100, 0, EventCode.DETACHED), (0, 100, 1, 0))
    for scheme, expected in (("augmented", [[0, 1]]), ("joint", [[0, 0]])):
        found = count_events(log, cells(2, area=[0, 1]), Clock(100, 10, 1), Observation(scheme, call_share=0))
        assert found.in_cell.toarray().tolist() == expected


def test_gamma_changes_the_default_map_but_not_its_total(town):
    maps = [stages_of(town, gamma=gamma).estimate.phones for gamma in (1, 0.5)]
    assert np.abs(maps[0] - maps[1]).sum() > 0.02 * maps[0].sum()
    assert_allclose([phones.sum() for phones in maps], len(np.unique(town.events.serving().device)))


def test_a_period_of_one_instant_is_that_frame(town):
    instant = stages_of(town, start=400, end=400, smoothing=200)
    assert_allclose(instant.estimate.phones, instant.through_time()[40], atol=1e-5)
    assert_allclose(instant.known.truth, instant.source.truth.phones[[40]].toarray()[0])
    with pytest.raises(InputError, match="No output time lies between"):
        run_density(town, mndviz.Settings().replace({"density.start": 1e6}))


def test_the_average_of_a_linear_estimator_is_the_average_of_its_maps(town):
    stages = stages_of(town, estimator="simple_bayes")
    assert_allclose(stages.through_time().mean(axis=0), stages.estimate.phones, atol=1e-4)


def test_cells_that_the_assumed_network_silences_keep_their_phones(town):
    result = run_density(town, mndviz.Settings().replace({"radio.path_loss_exponent": 9}))
    assert result.density["count"].sum() == pytest.approx(stages_of(town).estimate.phones.sum())
    assert any("put at their masts" in note for note in result.notes)


def test_an_empty_map_says_so(town):
    result = run_density(town, mndviz.Settings().replace({"density.scheme": "call_records", "density.call_share": 0}))
    assert any("map is empty" in note for note in result.notes)
    assert np.isfinite(list(result.scores.values())).all()


@pytest.mark.parametrize("name", outside.RUNS)
def test_outside_scenarios_converge_and_count_every_served_phone(name):
    stages = stages_of(outside.scenario(name))
    assert stages.estimate.phones.sum() == pytest.approx(stages.known.truth.sum())
    assert stages.estimate.certificate.is_converged
