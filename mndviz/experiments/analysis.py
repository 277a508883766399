"""From a study's runs to its conclusions. Each works on the runs that have finished."""

import numpy as np
import pandas as pd
import scipy

from mndviz.experiments.findings import Findings
from mndviz.experiments.values import value_text
from mndviz.runtime.arrays import Floats
from mndviz.runtime.streams import stream

LEVEL = 0.95
FEWEST_SAMPLES = 8
_RESAMPLES = 400
_SOBOL_COLUMNS = ["first_order", "first_lower", "first_upper", "total_order", "total_lower", "total_upper"]


def tornado(findings: Findings, measure: str) -> pd.DataFrame:
    """Return how far each value moves a measure: key, value, run, score, change. The widest swing comes first.

    `change` is against the study's own settings, and the table is empty until those have given a score.
    """
    tried = [(key, value_text(value)) for key, values in findings.study.vary.items() for value in values]
    scores = findings.values(measure)
    table = pd.DataFrame(tried, columns=["key", "value"])
    table = table.assign(run=table.index + 1, score=scores[1:], change=scores[1:] - scores[0]).dropna()
    changes = table.groupby("key")["change"]
    swing = changes.transform("max").clip(lower=0) - changes.transform("min").clip(upper=0)
    return table.loc[swing.sort_values(ascending=False, kind="stable").index].reset_index(drop=True)


def sobol(findings: Findings, measure: str) -> pd.DataFrame:
    """Return each key's share of a measure's variance, alone and with its interactions, and 95% intervals.

    Only whole samples count, and of those the first power of 2, whose number is in `samples`. The table is empty
    while there are too few, or the measure does not vary.
    """
    study = findings.study
    scores = findings.values(measure).reshape(study.samples, -1)
    whole = scores[np.isfinite(scores).all(axis=1)]
    if len(whole) < FEWEST_SAMPLES or np.ptp(whole[: (samples := 1 << len(whole).bit_length() - 1), :2]) == 0:
        return pd.DataFrame(columns=["key", *_SOBOL_COLUMNS, "samples"])
    indices = sobol_indices(whole[:samples], study.settings.seed)
    return pd.DataFrame({"key": study.keys, **dict(zip(_SOBOL_COLUMNS, indices, strict=True)), "samples": samples})


def sobol_indices(scores: Floats, seed: int) -> Floats:
    """Return first-order indices with their lower and upper ends, then the same for total order, as (6, keys).

    `scores` is (samples, 2 + keys): f(A), f(B), then f(A with one key from B). The intervals are percentiles
    over resampled rows. Scipy's own `bootstrap` takes no seed, so the resamples go in as further outputs.
    """
    samples = len(scores)
    rows = np.vstack([np.arange(samples), stream(seed, "bootstrap").integers(samples, size=(_RESAMPLES, samples))])
    outputs = scores.T[:, rows]
    with np.errstate(divide="ignore", invalid="ignore"):  # a resample may be constant; scipy then gives 0
        found = scipy.stats.sobol_indices(func={"f_A": outputs[0], "f_B": outputs[1], "f_AB": outputs[2:]}, n=samples)
    tails = (1 - LEVEL) / 2, (1 + LEVEL) / 2
    orders = found.first_order, found.total_order
    return np.vstack([part for order in orders for part in (order[0], np.quantile(order[1:], tails, axis=0))])


def over_seeds(findings: Findings) -> pd.DataFrame:
    """Return each measure's mean over replications with its 95% t interval: measure, runs, mean, sd, lower, upper.

    For a coverage, this says whether the stated level is met. Seeds are independent, as regions and times are not.
    """
    scores = findings.table()[findings.measures]
    table = pd.DataFrame({"runs": scores.count(), "mean": scores.mean(), "sd": scores.std()})
    table = table[table["runs"] > 1].rename_axis("measure").reset_index()
    margin = scipy.stats.t.ppf((1 + LEVEL) / 2, table["runs"] - 1) * table["sd"] / np.sqrt(table["runs"])
    ends = pd.DataFrame({"lower": table["mean"] - margin, "upper": table["mean"] + margin})
    is_share = table["measure"].astype(str).str.endswith("_coverage")
    return table.join(ends.mask(is_share, ends.clip(0, 1), axis=0))


def study_tables(findings: Findings) -> dict[str, pd.DataFrame]:
    """Return the runs as `sweep`, and whichever of `sweep_regions`, `tornado`, `sobol` and `replications` apply."""
    tables, kind = {"sweep": findings.table(), "sweep_regions": findings.region_table()}, findings.study.kind
    if kind == "replications":
        tables[kind] = over_seeds(findings)
    elif kind != "sweep" and findings.measures:
        analyse = tornado if kind == "tornado" else sobol
        parts = {measure: analyse(findings, measure) for measure in findings.measures}
        if parts := {measure: part for measure, part in parts.items() if len(part)}:
            tables[kind] = pd.concat(parts, names=["measure"]).reset_index(0).drop(columns="run", errors="ignore")
    return {name: table for name, table in tables.items() if len(table)}
