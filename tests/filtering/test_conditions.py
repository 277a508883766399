"""Conditions on indicators."""

import numpy as np
import pandas as pd
import pytest

from mndviz.errors import InputError
from mndviz.filtering.conditions import FAILS, HOLDS, UNDECIDED, evaluate

TABLE = pd.DataFrame({"length": [0, 100, 900], "straightness": [np.nan, 1, 0.2], "emax_a": [np.nan, np.inf, 2]})


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        (" length > 50\n", [FAILS, HOLDS, HOLDS]),
        ("0 < length <= 100", [FAILS, HOLDS, FAILS]),
        ("-length / 2 + 10 * 5 == 1 - 1", [FAILS, HOLDS, FAILS]),
        ("straightness < 0.5", [UNDECIDED, FAILS, HOLDS]),
        ("straightness != 1", [UNDECIDED, FAILS, HOLDS]),
        ("not straightness < 0.5", [UNDECIDED, HOLDS, FAILS]),
        ("length == 0 or straightness < 0.5", [HOLDS, FAILS, HOLDS]),
        ("length > 0 and emax_a >= 1e9", [FAILS, HOLDS, FAILS]),
        ("length / length > 0", [UNDECIDED, HOLDS, HOLDS]),
    ],
)
def test_verdicts(condition, expected):
    assert evaluate(condition, TABLE).tolist() == expected


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("", "cannot be read"),
        ("length = 3", "cannot be read"),
        ("length", "needs a comparison"),
        ("length in (1, 2)", "needs a comparison"),
        ("lenght > 3", "no indicator 'lenght'. Try length."),
        ("length > 'far'", "needs a number"),
        ("length.mean() > 3", "needs a number"),
        ("abs(length) > 3", "needs a number"),
        ("length ** 2 > 3", "needs a number"),
        ("length > 1 and " * 30 + "length > 1", "longer than"),
    ],
)
def test_what_has_no_meaning_is_refused(condition, message):
    with pytest.raises(InputError, match=message):
        evaluate(condition, TABLE)
