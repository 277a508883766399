import numpy as np
import pytest
from scipy import stats

from mndviz import Settings
from mndviz.experiments import Findings, Study
from mndviz.experiments.analysis import over_seeds, sobol, study_tables, tornado
from mndviz.experiments.measures import Outcome

KEYS = "prior.uniform", "prior.land_use", "prior.network"


def found(study, function, finished=None):
    outcomes = {
        index: Outcome(measures={"f": function(*study.runs[index].values())}) for index in study.order()[:finished]
    }
    return Findings(study, "formula", "", outcomes)


def ishigami(*shares):
    x, y, z = 2 * np.pi * (np.array(shares) - 0.5)
    return np.sin(x) + 7 * np.sin(y) ** 2 + 0.1 * z**4 * np.sin(x)


def ishigami_indices():
    of_x, of_y, of_xz = (1 + 0.1 * np.pi**4 / 5) ** 2 / 2, 49 / 8, 0.01 * np.pi**8 * 8 / 225
    return np.array([[of_x, of_y, 0], [of_x + of_xz, of_y, of_xz]]) / (of_x + of_y + of_xz)


def sobol_study(samples, seed=0):
    return Study.of("sobol", dict.fromkeys(KEYS, "0,1"), Settings(seed=seed), samples)


def test_sobol_indices_match_those_of_the_ishigami_function():
    table, (first, total) = sobol(found(sobol_study(2048), ishigami), "f"), ishigami_indices()
    assert table["first_order"].to_numpy() == pytest.approx(first, abs=0.02)
    assert table["total_order"].to_numpy() == pytest.approx(total, abs=0.02)
    assert (table["total_upper"] - table["total_lower"]).max() < 0.15


def test_sobol_intervals_hold_the_analytic_indices():
    held = []
    for seed in range(20):
        table = sobol(found(sobol_study(128, seed), ishigami), "f")
        for order, exact in zip(("first", "total"), ishigami_indices(), strict=True):
            held += list((table[f"{order}_lower"] <= exact) & (exact <= table[f"{order}_upper"]))
    assert np.mean(held) >= 0.93


def test_an_unfinished_sobol_study_uses_its_whole_samples():
    study = sobol_study(64)
    assert sobol(found(study, ishigami, 39), "f").empty
    assert set(sobol(found(study, ishigami, 5 * 20), "f")["samples"]) == {16}


def test_a_constant_has_no_sobol_indices():
    assert list(study_tables(found(sobol_study(8), lambda *_: 3.0))) == ["sweep"]


def test_the_tornado_ranks_settings_by_their_swing():
    settings = Settings().replace(dict.fromkeys(KEYS, 0.5))
    study = Study.of("tornado", dict.fromkeys(KEYS, "0,1"), settings)
    table = tornado(found(study, lambda a, b, c: a - 4 * b + 8 * (c - 0.5) ** 2), "f")
    assert list(table["key"].unique()) == ["prior.land_use", "prior.network", "prior.uniform"]
    assert list(table["change"]) == [2, -2, 2, 2, -0.5, 0.5]
    assert [study.runs[row.run][row.key] for row in table.itertuples()] == [0, 1] * 3


def test_replications_give_the_t_interval_of_the_mean():
    row = over_seeds(found(Study.of("replications", samples=9), np.sqrt)).iloc[0]
    assert (row["lower"], row["upper"]) == pytest.approx(stats.ttest_1samp(np.sqrt(range(9)), 0).confidence_interval())


def test_the_interval_of_a_coverage_ends_at_1():
    outcomes = {run: Outcome(measures={"a_coverage": value, "b": value}) for run, value in enumerate([0.9, 1, 1])}
    coverage, other = over_seeds(Findings(Study.of("replications", samples=3), "", "", outcomes))["upper"]
    assert coverage == 1 < other
