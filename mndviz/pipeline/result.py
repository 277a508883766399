"""A finished run, as Python users and the command line see it."""

import os
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from mndviz.aggregation.summary import Estimates
from mndviz.errors import InputError
from mndviz.formats.results import write_results
from mndviz.pipeline import tables
from mndviz.pipeline.disclosure import Disclosure, Support, support_of
from mndviz.pipeline.stages import Stages
from mndviz.quality.classification import duplicity_scores
from mndviz.quality.counts import count_scores, moves_score
from mndviz.quality.fixes import fix_scores
from mndviz.runtime.cache import remember
from mndviz.scenario.scenario import Scenario
from mndviz.settings import Settings

_TABLES = ("detected", "detected_flows", "population", "population_flows", "density")


class Result:
    """The tables, `scores` against the truth, `diagnostics` and `notes` of one run.

    `stages` holds the intermediate arrays. They are shared with other runs, so leave them unchanged;
    each table is a fresh copy. The tables are those of the results folder: `disclosure` has emptied the figures
    that rest on too few devices. The stages hold everything.
    """

    def __init__(self, scenario: Scenario, settings: Settings) -> None:
        if not len(scenario.events) and not scenario.is_simulated:
            raise InputError(
                f"{scenario.name} has cells but no events. Add events.csv, or for counters use mndviz density."
            )
        self.stages = Stages(scenario, settings)
        self.scenario, self.settings = self.stages.scenario, settings
        self.disclosure = Disclosure.of(settings, scenario.is_simulated)
        self.stages.work_ahead()
        self.diagnostics = self._diagnose()
        self.scores = self._score() | self._score_fixes()
        self.notes = self._take_notes()
        self.timings = self.stages.seconds

    def __repr__(self) -> str:
        return f"<Result for {self.scenario.name}, in {sum(self.timings.values()):.2f} s>"

    @property
    def detected(self) -> pd.DataFrame:
        """Detected individuals: time, region, mean, sd, median, mode, lower, upper."""
        return self._counts(self.stages.aggregation.detected)

    @property
    def detected_flows(self) -> pd.DataFrame:
        """Their flows: time_from, time_to, region_from, region_to, then the same statistics."""
        return self._flows(self.stages.aggregation.detected)

    @property
    def population(self) -> pd.DataFrame | None:
        """The population, laid out like `detected`; None without a register and rates."""
        estimates = self.stages.inference.population
        return self._counts(estimates) if estimates else None

    @property
    def population_flows(self) -> pd.DataFrame | None:
        """Its flows, laid out like `detected_flows`; None without a register and rates."""
        estimates = self.stages.inference.population
        return self._flows(estimates) if estimates else None

    @property
    def density(self) -> pd.DataFrame:
        """Phones at tile centres, averaged over the period: x, y, count, and on its grid inspire_id."""
        table = self.stages.density.table
        devices = self.disclosure.protected_parts(table["count"].to_numpy())
        released = self.disclosure.withhold(table, devices, keys=2)
        return tables.with_tile_codes(released, self.stages.radio.grid, self.scenario.crs)

    @property
    def positions(self) -> pd.DataFrame:
        """Each posterior's centre and dispersion, in metres: device, time, x, y, rmsd, and lon, lat if known."""
        return pd.concat(self._position_parts(), ignore_index=True)

    @property
    def posterior(self) -> pd.DataFrame:
        """Location probabilities above 1e-10: device, time, tile, probability."""
        return pd.concat(self._posterior_parts(), ignore_index=True)

    @property
    def duplicity(self) -> pd.DataFrame:
        """The chance that a device's owner carries another: device, probability."""
        return pd.DataFrame(
            {"device": self.scenario.events.device_ids, "probability": self.stages.duplicity.devices.probability}
        )

    @property
    def summary(self) -> dict[str, Any]:
        """What summary.json holds."""
        register = self.scenario.register
        # A total would give a withheld count away, by subtraction.
        shown = {
            name: value
            for name, value in self.diagnostics.items()
            if not (self.disclosure and name == "detected_total")
        }
        return {
            "scenario": self.scenario.name,
            "grid": asdict(self.stages.radio.grid),
            "crs": self.scenario.crs,
            "min_devices": self.disclosure.min_devices,
            "inputs": self.scenario.counts(),
            "rows": [
                {
                    "file": ledger.file,
                    "used": ledger.used,
                    "set_aside": {part.reason: part.rows for part in ledger.set_aside},
                }
                for ledger in self.scenario.ledgers
            ],
            "register": register and register.source,
            "timings": self.timings,
            "diagnostics": shown,
            "scores": self.scores,
            "notes": list(self.notes),
        }

    def save(self, folder: str | os.PathLike[str], device_level: bool = False) -> None:
        """Write the results folder, with the tables about single devices only if `device_level`."""
        found = {name: getattr(self, name) for name in _TABLES}
        if device_level:
            found |= {"positions": self._position_parts(), "duplicity": self.duplicity}
        present = {name: table for name, table in found.items() if table is not None}
        present["region_shapes"] = tables.shape_table(self.scenario.regions)
        write_results(
            Path(folder), present, self._posterior_parts() if device_level else None, self.summary, self.settings
        )

    @property
    def support(self) -> Support:
        """The devices behind each count and flow."""
        return remember(support_of, self.stages.aggregation.paths, self.stages.filtering.selection)

    @property
    def _support(self) -> Support:
        return remember(Disclosure.protected, self.disclosure, self.support)

    def _counts(self, estimates: Estimates) -> pd.DataFrame:
        table = tables.count_table(estimates, self.scenario)
        return self.disclosure.withhold(table, self._support.present.ravel(), keys=2) if self.disclosure else table

    def _flows(self, estimates: Estimates) -> pd.DataFrame:
        """A withheld flow loses its whole row, which would show that somebody took that route."""
        table = tables.flow_table(estimates, self.scenario)
        if not self.disclosure:
            return table
        return self.disclosure.withhold(table, self._support.on(estimates.routes), keys=4).dropna(ignore_index=True)

    def _position_parts(self) -> Iterator[pd.DataFrame]:
        return tables.position_tables(self.stages.geolocation.model, self.stages.geolocation.locations, self.scenario)

    def _posterior_parts(self) -> Iterator[pd.DataFrame]:
        return tables.posterior_tables(self.stages.geolocation.model, self.scenario)

    def _diagnose(self) -> dict[str, float]:
        stages = self.stages
        final = stages.inference.population or stages.aggregation.detected
        return stages.quality.contradictions.totals() | {
            "dispersion_mean_m": float(
                stages.geolocation.locations.rmsd[stages.geolocation.model.records.of_device].mean()
            ),
            "duplicated_share": float(stages.duplicity.devices.probability.mean()),
            "detected_total": float(stages.aggregation.detected.count("mean")[0].sum()),
            "interval_width": float((final.count("upper") - final.count("lower")).mean()),
        }

    def _score(self) -> dict[str, float]:
        stages, known, level = self.stages, self.stages.quality.known, self.settings.interval.level
        if known is None or stages.quality.location_quality is None:
            return {}
        scores = stages.quality.location_quality.scores() | duplicity_scores(
            stages.duplicity.devices.probability, known.has_twin
        )
        scores |= stages.filtering.selection_scores
        scores |= moves_score(stages.aggregation.detected, known.moves) | count_scores(
            "detected", stages.aggregation.detected, known.detected, level
        )
        if stages.inference.population is not None and known.population is not None:
            scores |= count_scores("population", stages.inference.population, known.population, level)
        return scores

    def _score_fixes(self) -> dict[str, float]:
        fixes, geolocation = self.scenario.fixes, self.stages.geolocation
        if fixes is None:
            return {}
        return fix_scores(fixes, geolocation.locations, geolocation.model.records.of_device, self.scenario.clock)

    def _take_notes(self) -> tuple[str, ...]:
        causes = {
            "events_on_inactive_cells": "are on antennas that are switched off, and were ignored",
            "events_without_footprint": "fit no tile under the assumed network, and were placed by the antenna alone",
            "restarts": "contradict the prior or the speed limit, and restarted a device's track",
        }
        notes = [f"{self.diagnostics[key]:,} events {cause}." for key, cause in causes.items() if self.diagnostics[key]]
        return (
            *(sentence for ledger in self.scenario.ledgers for sentence in ledger.sentences()),
            *self.scenario.notes,
            *notes,
            *self.stages.filtering.selection.notes,
            *self.disclosure.notes,
            *(self.stages.inference.start.notes if self.stages.inference.start else ()),
        )


def run(scenario: Scenario, settings: Settings | None = None) -> Result:
    """Run every stage, by default with the `recommended` preset. No file is written.

    Raises:
        InputError: if the settings cannot work for this scenario.
    """
    return Result(scenario, settings or Settings())
