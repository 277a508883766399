"""Indicators of paths drawn from the posteriors.

A single estimated path is smoother than the true one, so its indicators are biased. Drawn paths spread about the
truth instead, and their spread is the doubt about it.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from mndviz.filtering.indicators import path_indicators
from mndviz.filtering.straying import straying_paths
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Ints
from mndviz.runtime.strata import midpoints
from mndviz.runtime.streams import stream
from mndviz.runtime.threads import map_chunks
from mndviz.scenario.sampling import FEW_DEVICES

_PATHS_OF_FEW, _PATHS_OF_MANY = 32, 8
_POINTS_PER_CHUNK = 100_000


@dataclass(frozen=True, eq=False)
class SampledIndicators:
    """`table` has the indicators of so many `paths` for each record in turn; `record` (devices,) is each device's."""

    table: pd.DataFrame
    paths: int
    record: Ints


def sampled_indicators(
    model: LocationModel, seconds: float, step_length: float, convention: str, seed: int
) -> SampledIndicators:
    """Draw paths, from the straightest to the most winding, and measure them as `path_indicators` does."""
    records = model.records
    paths = _PATHS_OF_FEW if len(records) <= FEW_DEVICES else _PATHS_OF_MANY
    seeds = stream(seed, "indicators").integers(2**63, size=len(records))
    measure = partial(_measure, model, paths, seeds, seconds, step_length, convention)
    size = max(_POINTS_PER_CHUNK // (paths * len(records.outputs)), 1)
    tables = map_chunks(measure, len(records), size, "Measuring sampled paths")
    return SampledIndicators(pd.concat(tables, ignore_index=True), paths, records.of_device)


def _measure(
    model: LocationModel, paths: int, seeds: Ints, seconds: float, step_length: float, convention: str, records: Ints
) -> pd.DataFrame:
    tiles = np.vstack([model.sample_paths(record, paths, int(seeds[record])).T for record in records.tolist()])
    angle, generator = np.tile(midpoints(paths) * np.pi / 2, len(records)), np.random.default_rng(seeds[records])
    return path_indicators(straying_paths(tiles, model.grid, angle, generator), seconds, step_length, convention).table
