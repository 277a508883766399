"""Who carries which operator's phones."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from mndviz.runtime.arrays import Ints
from mndviz.scenario.market import Market


def draw_phones(markets: Sequence[Market], region: Ints, random: Generator) -> tuple[Ints, Ints]:
    """Return each phone's owner, in ascending order, and its operator. `region` picks each person's market.

    A person joins each operator independently. Whoever joined exactly one may get a second phone from it.
    """
    joining, doubling = np.array([_chances(market) for market in markets])[region].transpose(1, 0, 2)
    joins = random.random(joining.shape) < joining
    doubles = joins & (joins.sum(axis=1, keepdims=True) == 1) & (random.random(joining.shape) < doubling)
    phones = joins.astype(np.int64) + doubles
    owner, operator = np.divmod(np.repeat(np.arange(phones.size), phones.ravel()), phones.shape[1])
    return owner, operator


def _chances(market: Market) -> tuple[list[float], list[float]]:
    """Return, for each operator, the chance of joining it and that of then taking a second phone."""
    if len(market.shares) == 1:
        return list(market.shares), [market.second_phone]
    joining = [share - market.excess for share in market.shares]
    return joining, [market.excess / chance if chance else 0 for chance in joining]
