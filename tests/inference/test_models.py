"""The models of the first time against exact distributions and the authors' parameters."""

import numpy as np
import pytest
from scipy import stats

from mndviz.inference.assessment import point_estimates, predictive_checks
from mndviz.inference.parameters import Deduplication, beta_parameters, gamma_parameters, persons_per_device
from mndviz.inference.start import population_at_start
from mndviz.inference.undetected import beta_rates, most_probable, negbin, rounded
from mndviz.scenario.auxiliary import Register
from mndviz.settings.counts import InferenceSettings, IntervalSettings
from tests.support import outside
from tests.support.paths import one_each, strip, sure_paths

DRAWS = 30_000
MODELS = [
    *({"model": model} for model in ("naive", "negbin", "beta_negbin", "state", "register")),
    *({"model": "hierarchical", "hierarchy": hierarchy} for hierarchy in ("observation", "state", "both")),
]


def estimate(detected, rate, persons, draws=DRAWS, **choices):
    """Return the start and its point estimates for regions with sure counts."""
    detected, rate, persons = np.atleast_1d(detected, rate, persons)
    regions, settings = len(detected), InferenceSettings(**choices)
    paths = sure_paths(np.arange(regions).repeat(detected)[:, None], regions, draws)
    register = Register(persons.astype(float), rate.astype(float), "")
    start = population_at_start(
        paths,
        one_each(detected.sum(), draws),
        Deduplication(np.ones(regions)),
        register,
        strip(range(regions)),
        settings,
        0,
    )
    return start, point_estimates(start, register, settings, IntervalSettings())


def assert_follows(start, exact):
    drawn = np.sort(start.detected[0] + start.undetected[0])
    values = np.arange(drawn[0], drawn[-1])
    np.testing.assert_allclose(np.searchsorted(drawn, values, "right") / len(drawn), exact.cdf(values), atol=0.01)


def test_parameters_against_the_authors():
    for (bias, variation), rows in outside.reference("inference_params").groupby(["rel_bias", "cv"]):
        rate = persons_per_device(rows.sum_p.to_numpy(), rows.sum_p_dup.to_numpy()) * rows.penetration
        theta, zeta = gamma_parameters(bias, variation)
        scale = theta * rows.register
        np.testing.assert_allclose(
            [rate, *beta_parameters(rate, rows.register)], rows[["dedup_rate", "alpha", "beta"]].T
        )
        np.testing.assert_allclose(
            [scale / rows.area_km2, zeta + 0 * scale, scale / (1 + scale)], rows[["theta", "zeta", "Q"]].T, rtol=1e-6
        )


def test_deduplicated_rate():
    factors = persons_per_device(np.array([16.0, 0]), np.array([6.0, 0]))
    assert factors * 16 / 15 == pytest.approx([13 / 15, 13 / 15])


def test_gamma_parameters_do_not_cancel():
    theta, zeta = gamma_parameters(5 / 50, 0.1)
    assert (50 * theta, zeta) == pytest.approx((0.450850, 121.991869), abs=1e-6)
    assert (zeta + 1) * theta**2 == pytest.approx(0.1**2)
    theta, zeta = gamma_parameters(0, 1e-9)
    assert theta > 0
    assert theta * zeta == pytest.approx(1)


def test_naive_has_the_reports_moments():
    _, points = estimate(20, 0.3, 100, model="naive")
    assert points["naive"] == pytest.approx(20 / 0.3)
    assert (points["mean"][0], points["sd"][0] ** 2) == pytest.approx((20 / 0.3, 20 * 0.7 / 0.3**2), rel=0.025)


@pytest.mark.parametrize(
    ("detected", "choices", "exact", "mode", "mean", "variance"),
    [
        (20, {"model": "negbin"}, stats.nbinom(21, 0.3, loc=20), 66, 69, 163.3333),
        (31, {"model": "beta_negbin"}, stats.betanbinom(32, 29, 70, loc=31), 102, 111, 622.2222),
        (
            20,
            {"model": "state", "register_variation": 0.1},
            stats.nbinom(121.99020, 1 - 0.7 * 0.497537, loc=20),
            84,
            85.1905,
            100.0277,
        ),
        (
            20,
            {"model": "state", "register_variation": 0, "register_bias": 0.105},
            stats.poisson(77.35, loc=20),
            97,
            97.35,
            77.35,
        ),
    ],
)
def test_posteriors(detected, choices, exact, mode, mean, variance):
    start, points = estimate(detected, 0.3, 100, **choices)
    assert exact.stats() == pytest.approx((mean, variance), abs=2e-4)
    assert_follows(start, exact)
    assert points["map"] == mode == exact.pmf(np.arange(300)).argmax()


def test_a_register_without_information_leaves_negbin():
    assert_follows(estimate(20, 0.3, 1e4, model="state", register_variation=100)[0], stats.nbinom(21, 0.3, loc=20))


def test_of_tied_modes_the_higher_is_given():
    assert stats.nbinom(22, 0.3).pmf(48) == pytest.approx(stats.nbinom(22, 0.3).pmf(49))
    assert most_probable("negbin", np.array([21]), np.array([0.3]), np.array([100]), 0, 0) == 49


def test_an_uncertain_rate_doubles_the_variance_at_any_size():
    generator, detected, rate = np.random.default_rng(0), np.full((1, 200_000), 30_000), np.array([[0.3]])
    uncertain = negbin(generator, detected, beta_rates(generator, rate, np.array([[1e5]]), 200_000))
    assert uncertain.var() / negbin(generator, detected, rate).var() == pytest.approx(2.0004, abs=0.03)


def test_half_persons_are_rounded_without_bias():
    drawn = rounded(np.random.default_rng(0), np.full(DRAWS, 20.5))
    assert (set(drawn), drawn.mean()) == ({20, 21}, pytest.approx(20.5, abs=0.01))


def test_register_model_weighs_both_sources():
    of_register, of_network = 100**2, 1000 * 0.75 / 0.25 + 50**2
    _, points = estimate(300, 0.25, 1000, 4000, model="register", register_variation=0.1, rate_variation=0.05)
    variance = 1 / (1 / of_register + 1 / of_network)
    assert points["mean"] == pytest.approx(variance * (1000 / of_register + 1200 / of_network), abs=3)
    assert points["sd"] == pytest.approx(variance**0.5, rel=0.04)
    _, points = estimate(30, 0.25, 100, 100, model="register", register_variation=0, register_bias=0.1)
    assert (points["lower"], points["upper"]) == (110, 110)


def test_rate_bias():
    assert estimate(30, 0.25, 100, 10, model="negbin", rate_bias=0.2)[1]["naive"] == pytest.approx(100)


def test_predictive_checks():
    found = predictive_checks(estimate([0, 20], [0.3, 0.3], [100, 100], model="negbin")[0])
    assert found.regions.tolist() == [1]
    assert (found.relative_bias[0], found.relative_variance[0]) == pytest.approx((0.035, 0.072975), abs=0.002)


@pytest.mark.parametrize("choices", MODELS, ids=str)
def test_edge_cases_are_right_or_noted(choices):
    detected, rate, persons = zip(
        (9, 1, 12), (9, 1.4, 5), (4, 0.3, 0), (0, 0.3, 0), (0, 0.3, 20), (1, 0.3, 2), (20, 0.3, 70), strict=True
    )
    start, points = estimate(detected, rate, persons, 500, **choices)
    assert all(np.isfinite(values).all() for values in points.values())
    assert start.undetected.min() == start.undetected[:2].max() == 0
    assert points["upper"].max() < 200
    assert start.notes[0].startswith("Region 2: the rate is above one")
    if choices["model"] == "beta_negbin" or choices.get("hierarchy") == "observation":
        assert start.notes[1].startswith("Region 3, 4, 6: too few subscribers")
    elif choices["model"] not in ("naive", "negbin"):
        assert start.notes[1].startswith("Region 3, 4: the register is 0")
        assert not start.undetected[2:4].any()


@pytest.mark.parametrize("choices", MODELS, ids=str)
def test_a_network_that_sees_everyone(choices):
    assert estimate([5, 7], [1, 1], [6, 6], 20, **choices)[1]["mean"].tolist() == [5, 7]
