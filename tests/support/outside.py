"""Outside scenarios and reference values, read in place. Tests that need them skip where they are absent."""

from functools import cache
from pathlib import Path

import pandas as pd
import pytest

import mndviz

SHARED = Path(__file__).parents[3] / "shared"
RUNS = (
    "commute-manhattan",
    "essnet-complete",
    "essnet-report",
    "essnet-report-wrong-heights",
    "levy-holes",
    "madrid-sectors",
    "manhattan-saturated",
    "tiny-two-operators",
    "v2020-levy-outside",
)


def shared(relative):
    if not SHARED.is_dir():
        pytest.skip("needs the outside data in ../shared")
    return SHARED / relative


def folder(name):
    return shared(f"data/simulator/{name}")


@cache
def scenario(name):
    return mndviz.load_scenario(folder(name))


def reference(name):
    return pd.read_csv(shared(f"data/reference/{name}.csv"))
