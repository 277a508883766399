"""The track model against the Normal law of all its positions, written out in full."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

import mndviz
from mndviz.geolocation.locations import locate
from mndviz.geolocation.model import View
from mndviz.geolocation.records import Chains
from mndviz.geolocation.track import kalman
from mndviz.geolocation.track.fitting import each_alone, usual_range
from mndviz.geolocation.track.model import fit_track_model
from mndviz.geolocation.track.on_tiles import normal_on_tiles
from mndviz.pipeline.stages import Stages
from mndviz.quality.counts import count_scores, moves_score
from mndviz.scenario.grid import Grid
from tests.support.built import built
from tests.support.readings import readings_of
from tests.support.tables import write

PACE = kalman.Pace(4.0, 60.0)
TIMES, PLACES = np.array([0.0, 7, 30, 45, 80, 100]), np.array([0, 40 + 10j, 90 - 30j, 200, 260 + 80j, 400 + 50j])
VARIANCE = np.array([1.0, 2, 1, 3, 1, 2]) * 1e4
OUTPUTS = np.array([0.0, 20, 45, 60, 90])


def readings(starts=(0, 6), order=slice(None)):
    """So much slack that the pace is never adapted."""
    rows = TIMES[order], PLACES[order], VARIANCE[order], np.ones(6), np.full(6, 1e12)
    return kalman.Readings(np.array(starts), *rows)


def covariance(first, second):
    """Of the distance covered since time 0 at an Ornstein-Uhlenbeck velocity."""

    def spread(seconds):
        return PACE.speed**2 * PACE.lasts**2 * (seconds / PACE.lasts + np.expm1(-seconds / PACE.lasts))

    return spread(first)[:, None] + spread(second) - spread(np.abs(first[:, None] - second))


def posterior(outputs, rows=slice(None), vague=1e10):
    between = covariance(outputs, TIMES[rows]) + vague
    gain = between @ np.linalg.inv(covariance(TIMES[rows], TIMES[rows]) + vague + np.diag(VARIANCE[rows]))
    return gain @ PLACES[rows], covariance(outputs, outputs) + vague - gain @ between.T


def test_smoothing_filtering_and_prediction():
    seen, laws = kalman.follow(readings(), PACE, 0, OUTPUTS, 1e12)
    (place, variance), (mean, joint) = kalman.smooth(laws), posterior(OUTPUTS)
    assert place == pytest.approx(mean, abs=0.01)
    assert variance == pytest.approx(np.diag(joint), rel=1e-3)
    for column, known in ((0, 3), (2, 4)):  # the output at 45 s, without and with its own reading
        mean, joint = posterior(OUTPUTS[2:3], slice(known))
        assert seen[2, column : column + 2] == pytest.approx([mean[0], joint[0, 0]], rel=1e-3)


def test_drawn_paths_have_the_joint_law():
    noise = np.random.default_rng(0).standard_normal((5, 40_000, 4), np.float32).view(np.complex64)
    paths, (mean, joint) = kalman.draw(kalman.follow(readings(), PACE, 0, OUTPUTS, 1e12)[1], noise), posterior(OUTPUTS)
    assert paths.mean(axis=1) == pytest.approx(mean, abs=2)
    assert np.cov(paths.imag) == pytest.approx(joint, abs=200)


def test_the_likelihood_of_two_records_is_that_of_their_merger():
    steps = np.diff(np.eye(6), axis=0)
    law = multivariate_normal(cov=steps @ (covariance(TIMES, TIMES) + np.diag(VARIANCE)) @ steps.T)
    expected = law.logpdf(steps @ PLACES.real) + law.logpdf(steps @ PLACES.imag)
    parted = readings((0, 3, 6), [0, 2, 5, 1, 3, 4])
    assert kalman.log_likelihoods(readings(), PACE, np.array([[0, -1]]), False) == pytest.approx([expected])
    assert kalman.log_likelihoods(parted, PACE, np.array([[0, 1], [1, 0]]), True) == pytest.approx([expected] * 2)


def test_normal_laws_on_tiles_keep_their_mass():
    grid, places, spreads = Grid(0, 0, 100, 50, 9, 7), np.array([430 + 160j, -900 + 20j]), np.array([90.0, 40.0])

    def shares(mean, spread, side, count):
        return np.diff(norm.cdf([-np.inf, *(side * np.arange(1, count)), np.inf], mean, spread))

    expected = [
        np.outer(shares(p.imag, s, 50, 7), shares(p.real, s, 100, 9)).ravel()
        for p, s in zip(places, spreads, strict=True)
    ]
    assert normal_on_tiles(places, spreads**2, grid).toarray() == pytest.approx(np.array(expected), abs=1e-4)


@pytest.fixture(scope="module")
def drives(tmp_path_factory):
    """Two phones drive east at 10 m/s and park for six hours. A third drives west, and a fourth is switched off."""
    random, seconds = np.random.default_rng(0), np.arange(3, 1000, 7)
    cells = "cell,x,y\n" + "".join(f"{n},{100 * n},{random.normal(0, 150):.0f}\n" for n in range(101)) + "off,0,900\n"
    rows = ["dark,500,off"]
    for device, x in {"ann": 10 * seconds, "ann2": 10 * seconds, "bob": 10_000 - 10 * seconds}.items():
        served = np.rint((x + random.normal(0, 200, len(x))) / 100).clip(0, 100).astype(int)
        rows += [
            f"{device},{time},{cell}" for time, cell in zip([*seconds, 22_000], [*served, served[-1]], strict=True)
        ]
    folder = write(tmp_path_factory.mktemp("drives"), cells=cells, events="\n".join(["device,time,cell", *rows]))
    scenario = mndviz.load_scenario(folder)
    changes = {"radio.softness": 0, "network.edits": [{"id": "off", "removed": True}]}
    radio = Stages(scenario, mndviz.Settings().replace(changes)).radio
    return scenario, fit_track_model(radio.emission, radio.network, radio.prior, scenario.clock)


def test_a_track_beats_the_serving_mast_and_stays_put_in_a_gap(drives):
    scenario, model = drives
    found, times, ann = locate(model), scenario.clock.times, model.records.of_device[0]
    error = np.hypot(found.x[ann] - 10 * times, found.y[ann])[times < 1000]
    assert error.mean() < 120  # the mast is about 220 m off
    assert found.rmsd[ann].max() < 800


def test_phones_that_travel_together_have_evidence(drives):
    record = drives[1].records.of_device
    together, apart, unseen = drives[1].pair_evidence(record[np.array([[0, 1], [0, 2], [0, 3]])], -50)
    assert together > 5 and apart < -50 and unseen == 0


@pytest.mark.parametrize("history", [[], [5], [5, 5, 6, 5, 40], [100] * 200])
def test_the_next_sectors_chances_add_up_to_1(drives, history):
    law = drives[1].sequences
    symbols = np.unique(law.sectors.of_symbol, return_index=True)[1]
    rows = [[(60 * step, symbol % len(symbols), 0) for step, symbol in enumerate([*history, last])] for last in symbols]
    chains = Chains((len(history) + 1) * np.arange(len(rows) + 1), np.concatenate(rows))
    before = Chains(np.array([0, len(history)]), chains.events)
    longer = law.log_likelihoods(chains, each_alone(chains)) - law.log_likelihoods(before, each_alone(before))
    assert np.exp(longer).sum() == pytest.approx(1)


def test_two_chains_are_as_likely_as_their_merger(drives):
    rows = np.column_stack([[0, 9, 50, 400, 401, 900], [3, 3, 4, 3, 9, 9], np.zeros(6, int)])
    law, parted = drives[1].sequences, Chains(np.array([0, 3, 6]), rows[[0, 2, 5, 1, 3, 4]])
    whole = law.log_likelihoods(Chains(np.array([0, 6]), rows), np.array([[0, -1]]))[0]
    assert law.log_likelihoods(parted, np.array([[0, 1], [1, 0]])) == pytest.approx([whole, whole])


def test_twins_on_two_operators_have_evidence():
    stages = Stages(mndviz.load_scenario("city"), mndviz.Settings().replace({"geolocation.model": "track"}))
    events, owner, model = stages.radio.emission.events, stages.quality.everyone.owner, stages.geolocation.model
    operator = stages.radio.emission.operator[stages.radio.emission.symbol[events.starts[:-1]]]
    pairs = np.argwhere(operator[:60, None] < operator)
    evidence, is_twin = model.pair_evidence(model.records.of_device[pairs], -50), np.equal(*owner[pairs.T])
    assert np.median(evidence[is_twin]) > 0 > np.quantile(evidence[~is_twin], 0.9)


@pytest.mark.parametrize("view", View)
def test_every_device_has_a_map_at_every_time(drives, view):
    scenario, model = drives
    totals = model.marginals(model.records.of_device[[0, 3]], view).sum(axis=1)
    assert totals == pytest.approx(np.ones(2 * scenario.clock.count))


def test_paths_follow_the_maps(drives):
    _, model = drives
    x, found = model.grid.centres()[0], locate(model)
    drawn = x[model.sample_paths(0, 500, seed=1)]
    assert np.abs(drawn.mean(axis=1) - found.x[0]).max() < 80
    assert np.abs(x[model.most_probable_path(0)] - found.x[0]).max() <= model.grid.dx
    assert np.ptp(model.sample_paths(model.records.of_device[3], 20, seed=1), axis=0).max() == 0


def followed(**choices):
    """Thousands of devices that are logged at calls."""
    settings = mndviz.Settings().replace({"geolocation.model": "track", "aggregation.draws": 400})
    return Stages(built(persons=6000, duration=40, step=60, **choices), settings)


def test_intervals_hold_for_thousands_of_commuters():
    run = followed(movement="home_work", call_rate=40)
    assert count_scores("n", run.aggregation.detected, run.quality.known.detected, 0.95)["n_coverage"] > 0.9


def test_the_population_follows_a_crowd_that_drifts_between_sparse_events():
    run = followed(movement="drift", call_rate=10)
    assert count_scores("n", run.inference.population, run.quality.known.population, 0.95)["n_coverage"] > 0.9


def test_commuters_do_not_creep_between_rare_events():
    """If their trips filled the gaps, they would make 2.5 times their moves."""
    days = built(persons=600, movement="daily_routine", call_rate=0.5, duration=1440, step=1800)
    run = Stages(days, mndviz.Settings().replace({"geolocation.model": "track", "aggregation.draws": 200}))
    region = run.quality.known.region[run.quality.known.is_detected]
    assert moves_score(run.aggregation.detected, np.count_nonzero(np.diff(region)))["moves_ratio"] < 1.8


def test_the_usual_range_ignores_the_rare_long_journey():
    places = [[0, 0, 2000, 2000]] * 9 + [[0, 0, 500_000, 500_000]]
    assert usual_range(readings_of([[0, 1, 2, 3]] * 10, places)) == 2000**2 / 2
    assert usual_range(readings_of([[0], [5]], [0, 900])) == 0


def test_a_device_seen_only_briefly_may_later_be_as_far_as_others_go():
    run = Stages(mndviz.load_scenario("commute"), mndviz.Settings().replace({"geolocation.model": "track"}))
    model, rmsd = run.geolocation.model, run.geolocation.locations.rmsd
    last = model.records.chains.events[model.records.chains.starts[1:] - 1, 0]
    assert np.median(rmsd[last < 24 * 3600, -1]) > np.sqrt(model.usual_range) > 2 * np.median(rmsd[:, -1])


def test_the_paths_behind_the_flows_zigzag_if_the_events_do():
    run = Stages(built(persons=3000, movement="random_walk", call_rate=15, duration=40, step=30), mndviz.Settings())
    smooth, wavering = (
        np.count_nonzero(np.diff([model.sample_paths(record, 20, 0) for record in range(50)], axis=1))
        for model in (run.geolocation.model, run.geolocation.for_flows)
    )
    assert run.geolocation.kind == "track" and wavering > 1.5 * smooth
