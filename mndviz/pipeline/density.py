"""Density on its own, from events, from tables of counters or in a toy world."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mndviz.density.intervals import is_affordable
from mndviz.errors import InputError
from mndviz.formats.counter_tables import holds_counters, read_counter_tables
from mndviz.formats.loading import read_scenario, scenario_folder
from mndviz.formats.results import write_results
from mndviz.pipeline.counter_stages import CounterStages, shown_stages
from mndviz.pipeline.disclosure import Disclosure, counted_over_tiles
from mndviz.pipeline.stages import Stages
from mndviz.pipeline.stages.density import DensityStages
from mndviz.pipeline.tables import with_tile_codes
from mndviz.radio.priors import Prior
from mndviz.runtime.arrays import Floats
from mndviz.scenario.counter_tables import CounterTables
from mndviz.scenario.counters import CounterScenario
from mndviz.scenario.grid import Grid
from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings
from mndviz.simulation.toy_worlds import TOY_WORLDS

type Source = Scenario | CounterTables | CounterScenario | str | os.PathLike[str]


class DensityResult:
    """The map, `scores` against the truth, `diagnostics` and `notes`. `stages` computes the rest on demand."""

    def __init__(self, stages: DensityStages) -> None:
        self.stages, self.settings = stages, stages.settings
        given = stages.given if isinstance(stages, CounterStages) else stages.scenario
        self._is_counted = isinstance(given, CounterTables | CounterScenario)
        self._crs = getattr(given, "crs", None)
        self.disclosure = Disclosure.of(self.settings, getattr(given, "is_simulated", isinstance(given, str)))
        self.diagnostics, self.scores = dict(stages.diagnostics), dict(stages.scores)
        if stages.reference and stages.estimate.phones.any():
            transport = stages.transport(stages.estimate)
            self.scores |= {"density_transport_m": transport.metres, "density_transport_error_m": transport.error}
        self.notes = (*stages.notes, *self.disclosure.notes)
        if uncovered := self.diagnostics["density_uncovered_tiles"]:
            self.notes += (f"No cell covers {uncovered:,} tiles. They count 0, though people may be there.",)
        if not self._has_intervals:
            self.notes += ("There are too many sections for regional intervals; larger tiles would allow them.",)

    def __repr__(self) -> str:
        return f"<DensityResult for {self.stages.source.name}: {self.diagnostics['density_total']:,.0f} phones>"

    @property
    def density(self) -> pd.DataFrame:
        """Phones at tile centres: x, y, count."""
        table, source = self.stages.table, self.stages.source
        devices = counted_over_tiles(source) if self._is_counted else self._phones_behind(table)
        # Where no counter holds a phone, the 0 says nothing that the input did not.
        devices = np.where(self._is_counted & (devices == 0), np.inf, devices)
        return with_tile_codes(self.disclosure.withhold(table, devices, keys=2), source.maps.grid, self._crs)

    @property
    def density_regions(self) -> pd.DataFrame | None:
        """Phones by region: region, count, lower, least, most, upper; None if the problem is too large."""
        if not self._has_intervals:
            return None
        table = self.stages.regions.drop(columns="truth", errors="ignore")
        return self.disclosure.withhold(table, self._phones_behind(table), keys=1)

    @property
    def summary(self) -> dict[str, Any]:
        """What summary.json holds."""
        source = self.stages.source
        cells = source.maps.cells
        return {
            "scenario": source.name,
            "grid": asdict(source.maps.grid),
            "crs": source.crs,
            "inputs": {"cells": len(cells), "location_areas": cells.areas, "operators": cells.operators},
            "timings": dict(self.stages.run.seconds),
            "diagnostics": {
                k: v for k, v in self.diagnostics.items() if not (self.disclosure and k == "density_total")
            },
            "scores": self.scores,
            "notes": list(self.notes),
        }

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write density.csv, density_regions.csv, summary.json and settings.toml."""
        regions = self.density_regions
        tables = {"density": self.density} | ({} if regions is None else {"density_regions": regions})
        write_results(Path(folder), tables, None, self.summary, self.settings)

    def _phones_behind(self, parts: pd.DataFrame) -> Floats:
        return self.disclosure.protected_parts(parts["count"].to_numpy())

    @property
    def _has_intervals(self) -> bool:
        return is_affordable(self.stages.sections, self.stages.source.regions)


def run_density(source: Source, settings: Settings | None = None, prior: Floats | None = None) -> DensityResult:
    """Estimate density for a scenario, a folder or zip of counters, or the name of a toy world.

    `prior` (rows, columns) replaces the one from the settings. No file is written.

    Raises:
        InputError: if a file or the settings cannot be used.
    """
    stages = density_stages(source, settings or Settings())
    if prior is not None:
        stages.prior = _checked(np.asarray(prior, float), stages.source.maps.grid)
    return DensityResult(stages)


def density_stages(source: Source, settings: Settings) -> DensityStages:
    """Return the stages for any source. Files are read, but nothing is computed yet."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and source not in TOY_WORLDS):
        with scenario_folder(source) as (folder, name):
            source = read_counter_tables(folder, name) if holds_counters(folder) else read_scenario(folder, name)
    return shown_stages(Stages(source, settings)) if isinstance(source, Scenario) else CounterStages(source, settings)


def _checked(prior: Floats, grid: Grid) -> Prior:
    if prior.shape != grid.shape or not (np.isfinite(prior).all() and prior.min() >= 0 and prior.any()):
        raise InputError(f"The prior must be {grid.ny} rows by {grid.nx} columns of weights from 0 up, not all 0.")
    return Prior(prior / prior.sum())
