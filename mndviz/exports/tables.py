"""Every table that a run offers, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

import pandas as pd

from mndviz.errors import InputError
from mndviz.exports import aggregate_tables as many
from mndviz.exports import device_tables as single
from mndviz.exports.release import Release
from mndviz.formats.results import csv_text
from mndviz.formats.settings_file import settings_text
from mndviz.formats.zipping import zipped

# What a table may need, and whether a release has it.
_NEEDS: dict[str, Callable[[Release], object]] = {
    "a register and rates": lambda release: release.scenario.register,
    "the truth of a simulation": lambda release: release.shows_truth,
    "the hierarchical model's chains": lambda release: many.convergence(release) is not None,
    "a whole day of events": lambda release: not release.stages.filtering.why_no_places,
    "device-level output to be asked for": lambda release: release.device_level,
}
_REGISTER, _TRUTH, _CHAINS, _DAY, _DEVICES = _NEEDS


@dataclass(frozen=True)
class Offer:
    """A table's title, the function that makes it, and what it needs."""

    title: str
    make: Callable[[Release], pd.DataFrame | None]
    needs: tuple[str, ...] = ()

    def lacking(self, release: Release) -> list[str]:
        """Return those of its needs that a release does not meet."""
        return [need for need in self.needs if not _NEEDS[need](release)]


TABLES = {
    "detected": Offer("Detected individuals", attrgetter("result.detected")),
    "detected_flows": Offer("Detected flows", attrgetter("result.detected_flows")),
    "detected_origin_destination": Offer("Detected origin-destination matrix", many.detected_origin_destination),
    "tile_counts": Offer("Detected individuals by tile", many.tile_counts),
    "population": Offer("Population", attrgetter("result.population"), (_REGISTER,)),
    "population_flows": Offer("Population flows", attrgetter("result.population_flows"), (_REGISTER,)),
    "population_origin_destination": Offer(
        "Population origin-destination matrix", many.population_origin_destination, (_REGISTER,)
    ),
    "point_estimates": Offer("Point estimates at the start", many.point_estimates, (_REGISTER,)),
    "inference_models": Offer("Inference models compared", many.inference_models, (_REGISTER,)),
    "predictive_checks": Offer("Predictive checks", many.predictive_checks, (_REGISTER,)),
    "convergence": Offer("Convergence of the chains", many.convergence, (_CHAINS,)),
    "error_causes": Offer("Errors and their causes", many.error_causes, (_REGISTER, _TRUTH)),
    "register_gaps": Offer("Gaps to the register", many.register_gaps, (_REGISTER,)),
    "density": Offer("Density", attrgetter("result.density")),
    "density_regions": Offer("Density by region", many.density_regions),
    "density_estimators": Offer("Density estimators compared", attrgetter("stages.density.comparison"), (_TRUTH,)),
    "density_gamma": Offer("Density error against γ", attrgetter("stages.density.gamma_curve"), (_TRUTH,)),
    "diagnostics": Offer("Scores and diagnostics", many.diagnostics),
    "antennas": Offer("Antennas and their events", many.antennas),
    "prior": Offer("Prior", many.priors),
    "location_models": Offer("Location models compared", many.model_comparison),
    "roc": Offer("ROC curve of duplicity", many.roc_curve, (_TRUTH,)),
    "calibration": Offer("Calibration of duplicity", many.calibration, (_TRUTH,)),
    "candidate_filters": Offer("Candidate filters compared", many.candidate_filters, (_TRUTH,)),
    "indicator_summary": Offer("Summary of path indicators", many.indicator_summary),
    "indicator_correlations": Offer("Correlations of path indicators", many.indicator_correlations),
    "positions": Offer("Devices: positions", attrgetter("result.positions"), (_DEVICES,)),
    "posterior": Offer("Devices: one device's posterior", single.posterior, (_DEVICES,)),
    "duplicity": Offer("Devices: duplicity", attrgetter("result.duplicity"), (_DEVICES,)),
    "pairs": Offer("Devices: likeliest pairs", single.pairs, (_DEVICES,)),
    "paths": Offer("Devices: paths", single.paths, (_DEVICES,)),
    "indicators": Offer("Devices: path indicators", single.indicators, (_DEVICES,)),
    "stays": Offer("Devices: stays", single.stays, (_DEVICES,)),
    "anchors": Offer("Devices: homes, workplaces and roles", single.anchors, (_DEVICES, _DAY)),
}


def table_names(release: Release) -> list[str]:
    """Return the names of the tables whose needs a release meets."""
    return [name for name, offer in TABLES.items() if not offer.lacking(release)]


def table(release: Release, name: str) -> pd.DataFrame:
    """Return a table.

    Raises:
        InputError: if there is none of that name, or this run cannot give it.
    """
    if name not in TABLES:
        raise InputError(f"There is no table {name!r}; choose {', '.join(table_names(release))}.")
    if lacking := TABLES[name].lacking(release):
        raise InputError(f"The table {name} needs {' and '.join(lacking)}.")
    if (found := TABLES[name].make(release)) is None:
        raise InputError(f"The table {name} needs the truth about everyone, with a phone or not.")
    return found.copy()


def table_csv(release: Release, name: str) -> str:
    """Return a table as CSV, in which no text can run as a formula."""
    return csv_text(table(release, name))


def tables_zip(release: Release) -> bytes:
    """Return a zip of every table, with the settings, and notes that say what is left out and why."""
    files = {"settings.toml": settings_text(release.result.settings)}
    notes = list(dict.fromkeys([*release.notes, *release.result.notes]))
    for name in TABLES:
        try:
            files[f"{name}.csv"] = table_csv(release, name)
        except InputError as error:
            notes.append(f"{name}.csv is left out. {error}")
    return zipped(files | {"notes.txt": "\n".join(notes) + "\n"})
