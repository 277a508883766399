"""Conditions on path indicators, such as `length > 2000 and straightness < 0.5`.

The text is parsed, never run: only numbers, indicators, arithmetic, comparisons and logic have a meaning.
"""

import ast
import difflib
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.runtime.arrays import Floats

# With these values, "and" is the minimum, "or" the maximum, and "not" the complement.
FAILS, UNDECIDED, HOLDS = 0.0, 0.5, 1.0

_LONGEST = 300  # characters, which also bounds the depth of recursion
_ARITHMETIC: dict[type, Any] = {ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide}
_COMPARISONS: dict[type, Any] = {
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
}


def evaluate(condition: str, indicators: pd.DataFrame) -> Floats:
    """Return `HOLDS` or `FAILS` for each row, or `UNDECIDED` where that hangs on an undefined value.

    Raises:
        InputError: naming the part of the condition that has no meaning.
    """
    if len(condition) > _LONGEST:
        raise _error(f"is longer than {_LONGEST} characters")
    try:
        tree = ast.parse(" ".join(condition.split()), mode="eval")
    except SyntaxError, ValueError:
        raise _error(f"cannot be read: {condition!r}") from None
    with np.errstate(all="ignore"):
        return _verdict(tree.body, indicators)


def _verdict(node: ast.expr, indicators: pd.DataFrame) -> Floats:
    match node:
        case ast.BoolOp(op=op, values=parts):
            each = np.stack([_verdict(part, indicators) for part in parts])
            return each.min(axis=0) if isinstance(op, ast.And) else each.max(axis=0)
        case ast.UnaryOp(op=ast.Not(), operand=part):
            return HOLDS - _verdict(part, indicators)
        case ast.Compare(left=first, ops=ops, comparators=rest) if all(type(op) in _COMPARISONS for op in ops):
            sides = pairwise(_number(side, indicators) for side in (first, *rest))
            verdicts = [
                np.where(np.isnan(left) | np.isnan(right), UNDECIDED, _COMPARISONS[type(op)](left, right))
                for op, (left, right) in zip(ops, sides, strict=True)
            ]
            return np.min(verdicts, axis=0)
    raise _error(f"needs a comparison in place of {ast.unparse(node)!r}")


def _number(node: ast.expr, indicators: pd.DataFrame) -> Floats:
    match node:
        case ast.Constant(value=int() | float() as value):
            return np.full(len(indicators), float(value) if value < 1e308 else np.inf)
        case ast.Name(id=name) if name in indicators:
            return indicators[name].to_numpy(float)
        case ast.Name(id=name):
            choices = difflib.get_close_matches(name, indicators.columns, n=1) or indicators.columns
            raise InputError(f"Setting filtering.condition names no indicator {name!r}. Try {', '.join(choices)}.")
        case ast.UnaryOp(op=ast.USub(), operand=part):
            return -_number(part, indicators)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
            return _ARITHMETIC[type(op)](_number(left, indicators), _number(right, indicators))
    raise _error(f"needs a number, an indicator or + - * / in place of {ast.unparse(node)!r}")


def _error(complaint: str) -> InputError:
    return InputError(f"Setting filtering.condition {complaint}. Write it like: length > 2000 and straightness < 0.5")
