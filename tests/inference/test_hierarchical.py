"""The hierarchical models against plain simulation from their priors."""

import numpy as np
import pytest
from scipy import signal, stats
from scipy.special import expit, logit

from mndviz.inference import metropolis
from mndviz.inference.convergence import diagnose
from mndviz.inference.hierarchical import uncertain_rates, uncertain_register
from mndviz.inference.parameters import gamma_parameters
from mndviz.inference.undetected import poisson_gamma

RATE, REGISTER, AREA, DETECTED = np.array([0.3, 0.5]), np.array([100.0, 40]), np.array([2.0, 1]), np.array([20, 25])


def simulate(generator, count, rate, register, area, doubts_rates=True):
    """Draw p and N, each (count, regions), from 7.9 and 7.20 as they are written."""
    b0, b1, tau_beta, xi, g0, g1, tau_gamma, zeta = generator.normal(size=(8, count, 1))
    xi, zeta, x, s = 100 * np.exp(xi), 400 * np.exp(zeta), logit(rate), np.log(register / area)
    mean = expit(generator.normal(x + 0.05 * b0 + 0.05 * b1 * (x - x.mean()), 0.1 * abs(tau_beta)))
    size = generator.gamma(1 + xi, register / xi)
    chance = generator.beta(mean * size, (1 - mean) * size) if doubts_rates else np.tile(rate, (count, 1))
    theta = generator.normal(s + 0.05 * g0 + 0.02 * g1 * (s - s.mean()), 0.1 * abs(tau_gamma))
    return chance, generator.poisson(area * generator.gamma(zeta + 1, np.exp(theta) / zeta))


def sample(detected, rate, register, area, doubts_rates=True, draws=20_000, seed=0):
    counts, labels = np.repeat(detected[:, None], draws, axis=1), tuple("abcdefghij"[: len(rate)])
    found = uncertain_register(np.random.default_rng(seed), counts, rate, register, area, labels, doubts_rates)
    return counts + found.undetected, found.convergence


def test_the_worked_example():
    runs = [sample(DETECTED, RATE, REGISTER, AREA, seed=seed) for seed in range(12)]
    persons, convergence = np.hstack([persons for persons, _ in runs]), runs[0][1]
    np.testing.assert_allclose([persons.mean(axis=1), persons.std(axis=1)], [[90.4, 44.3], [13.2, 6.07]], atol=0.3)
    assert convergence.names[-3:] == ("ζ", "Region a", "Region b")
    assert convergence.r_hat.max() < 1.1
    assert convergence.effective_draws[-2:].min() > 300


@pytest.mark.parametrize("doubts_rates", [False, True])
def test_against_importance_sampling(doubts_rates):
    detected = np.array([17, 29])
    chance, persons = simulate(np.random.default_rng(1), 400_000, RATE, REGISTER, AREA, doubts_rates)
    weight = stats.binom.pmf(detected, persons, chance).prod(axis=1)
    mean = np.average(persons, 0, weight)
    found, _ = sample(detected, RATE, REGISTER, AREA, doubts_rates)
    np.testing.assert_allclose(found.mean(axis=1), mean, atol=0.9)
    np.testing.assert_allclose(found.std(axis=1), np.average((persons - mean) ** 2, 0, weight) ** 0.5, rtol=0.06)


def test_fixed_hyperparameters_leave_the_state_model_with_a_beta_rate():
    """n = 20, p ~ Beta(30, 70) and a register of 100 with ε = 0.1 give a mean of 90.7658 and a variance of 141.2186."""
    generator, zeta, draws = np.random.default_rng(0), gamma_parameters(0, 0.1)[1], 40_000
    regions = metropolis.Regions(
        np.full(draws, logit(0.3)), np.zeros(draws), np.full(draws, 100.0), np.zeros(draws), True
    )
    hyper, detected = np.array([0, 0, -12, 10, 0, 0, -12, np.log(zeta / 400)]), np.full(draws, 20.0)
    residuals, fresh = generator.normal(size=(draws, 4)), generator.standard_t(8, (5, draws, 4))
    metropolis.advance(
        regions, detected, hyper, residuals, np.zeros((10, 8)), fresh, generator.exponential(size=(10, draws + 1))
    )
    chance, mode = metropolis.rates_and_modes(regions, detected[None], hyper[None], residuals[None])
    persons = 20 + poisson_gamma(generator, detected[:, None], chance, mode / zeta, zeta)
    assert persons.mean() == pytest.approx(90.7658, abs=0.2)
    assert persons.var() == pytest.approx(141.2186, abs=3)
    assert signal.fftconvolve(
        np.bincount(persons.ravel()), signal.windows.gaussian(17, 2), "same"
    ).argmax() == pytest.approx(89, abs=1)


def test_density_against_scipy():
    """The sds of u and z come from differences, so that their part of the Jacobian is checked too."""
    regions = metropolis.Regions(np.array([-0.8]), np.array([0.2]), np.array([90.0]), np.array([0.4]), True)
    generator, gaps = np.random.default_rng(0), []
    for _ in range(5):
        values, residuals = metropolis.in_own_units(generator.normal(size=8)), generator.normal(size=(1, 4))
        b0, b1, tau_beta, xi, g0, g1, tau_gamma, zeta = values
        (density, p, z), *moved = (
            metropolis._evaluate(regions, 0, 23.0, values, residuals + step) for step in np.eye(5, 4, -1)
        )
        sd_u, sd_z = logit(moved[2][1]) - logit(p), moved[3][2] - z
        size, mean_y, mean_z = (
            (1 + xi) * 90 / xi * np.exp(residuals[0, 0] / (1 + xi) ** 0.5),
            -0.8 + b0 + 0.2 * b1,
            np.log(90) + g0 + 0.4 * g1,
        )
        slope = expit(-mean_y)
        total = slope**2 * tau_beta**2 + slope / (size * expit(mean_y)) + tau_gamma**2 + 1 / zeta + 1 / 23.5
        sd_y = tau_beta * (1 - slope**2 * tau_beta**2 / total) ** 0.5
        surprise = np.log(23.5 / expit(mean_y)) - mean_z - 0.5 / zeta
        y = mean_y + slope * tau_beta**2 * surprise / total + sd_y * residuals[0, 1]
        expected = (
            stats.gamma.logpdf(size, 1 + xi, scale=90 / xi)
            + stats.norm.logpdf([y, z], [mean_y, mean_z], [tau_beta, tau_gamma]).sum()
            + stats.beta.logpdf(p, size * expit(y), size * expit(-y))
            + stats.nbinom.logpmf(23, zeta + 1, 1 / (1 + p * np.exp(z) / zeta))
            + np.log(size * p * (1 - p) * sd_y * sd_u * sd_z / (1 + xi) ** 0.5)
        )
        gaps.append(density - expected)
    assert np.ptp(gaps) < 1e-8


@pytest.mark.parametrize("regions", [10, 200])
def test_uncertain_rates_cover_and_do_not_inflate(regions):
    generator, hits, ratios = np.random.default_rng(0), [], []
    rate, persons = generator.uniform(0.2, 0.5, regions), generator.integers(200, 2000, regions)
    for chance in simulate(generator, 4000 // regions, rate, persons, 1)[0]:
        detected = np.repeat(generator.binomial(persons, chance)[:, None], 400, axis=1)
        drawn = detected + uncertain_rates(generator, detected, rate, persons).undetected
        lower, upper = np.quantile(drawn, [0.025, 0.975], axis=1)
        hits.append((lower <= persons) & (persons <= upper))
        ratios.append(drawn.mean(axis=1).sum() / persons.sum())
    assert np.mean(hits) == pytest.approx(0.95, abs=0.025)
    assert np.mean(ratios) == pytest.approx(1, abs=0.03)


def test_large_regions_converge():
    generator = np.random.default_rng(2)
    rate, register = generator.uniform(0.2, 0.5, 10), generator.uniform(1e4, 1e6, 10)
    chance, persons = (values[0] for values in simulate(generator, 1, rate, register, 1))
    found, convergence = sample(generator.binomial(persons, chance), rate, register, np.ones(10), draws=1000)
    assert convergence.r_hat.max() < 1.1
    assert (np.abs(found.mean(axis=1) - persons) < 4 * found.std(axis=1)).all()


def test_diagnostics_of_known_chains():
    noise = np.random.default_rng(0).normal(size=(8, 20_000))
    sticky, apart, drifting = (
        signal.lfilter([1], [1, -0.8], noise),
        noise + np.arange(8)[:, None],
        noise + np.linspace(0, 4, 20_000),
    )
    found = diagnose(tuple("abcd"), np.array([noise, sticky, apart, drifting]))
    assert found.r_hat[:2].max() < 1.01
    assert found.r_hat[2:].min() > 1.2
    np.testing.assert_allclose(found.effective_draws[:2], [160_000, 160_000 * 0.2 / 1.8], rtol=0.15)
