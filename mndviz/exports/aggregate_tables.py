"""Tables about many devices at once, beyond those of the results folder."""

from typing import get_args

import numpy as np
import pandas as pd

from mndviz.aggregation.summary import STATISTICS
from mndviz.exports.release import Release
from mndviz.quality import classification
from mndviz.runtime.arrays import Floats
from mndviz.settings.counts import InferenceModel
from mndviz.settings.duplicity import CandidateFilter


def tile_counts(release: Release) -> pd.DataFrame:
    """Return time, tile, x, y, mean and sd of the detected individuals, at the release's times."""
    times, clock, grid = np.unique(release.times), release.scenario.clock, release.stages.radio.grid
    counts, (x, y) = release.by_tile(times), grid.centres()
    tiles = {
        name: np.tile(values, len(times)) for name, values in {"tile": np.arange(grid.size), "x": x, "y": y}.items()
    }
    time = clock.labels(clock.times[times]).repeat(grid.size)
    return pd.DataFrame({"time": time, **tiles, "mean": counts.mean.ravel(), "sd": counts.sd.ravel()})


def detected_origin_destination(release: Release) -> pd.DataFrame:
    """Return the detected individuals by their regions at the release's two times."""
    return _matrix_table(release, release.stages.aggregation.origin_destination(*release.times))


def population_origin_destination(release: Release) -> pd.DataFrame | None:
    """Return the same for the population."""
    matrix = release.stages.inference.origin_destination(*release.times)
    return None if matrix is None else _matrix_table(release, matrix)


def point_estimates(release: Release) -> pd.DataFrame | None:
    """Return every point estimate of each region's whole population at the first time."""
    points = release.stages.inference.point_estimates
    return None if points is None else _start_table(release, slice(None), points)


def inference_models(release: Release) -> pd.DataFrame:
    """Return those point estimates under each inference model."""
    tables = {
        model: _start_table(release, slice(None), release.stages.inference.by_model(model).point_estimates or {})
        for model in get_args(InferenceModel)
    }
    return pd.concat(tables, names=["model"]).reset_index(0).reset_index(drop=True)


def predictive_checks(release: Release) -> pd.DataFrame | None:
    """Return each region's ppRB and ppRV."""
    if (checks := release.stages.inference.checks) is None:
        return None
    columns = {"relative_bias": checks.relative_bias, "relative_variance": checks.relative_variance}
    return _start_table(release, checks.regions, columns)


def error_causes(release: Release) -> pd.DataFrame | None:
    """Return each region's relative errors at the first time, beside their possible causes."""
    if (parts := release.stages.quality.decomposition) is None:
        return None
    errors = {f"Relative error ({name})": values for name, values in parts.errors.items()}
    return _start_table(release, parts.regions, errors | parts.causes)


def register_gaps(release: Release) -> pd.DataFrame | None:
    """Return each region's relative gaps to the register at the first time, beside what could explain them."""
    if (parts := release.stages.quality.register_gaps) is None:
        return None
    gaps = {f"Relative gap ({name})": values for name, values in parts.errors.items()}
    return _start_table(release, parts.regions, gaps | parts.causes)


def convergence(release: Release) -> pd.DataFrame | None:
    """Return the diagnostics of the hierarchical model's chains."""
    if (start := release.stages.inference.start) is None or (chains := start.convergence) is None:
        return None
    return pd.DataFrame({"quantity": chains.names, "r_hat": chains.r_hat, "effective_draws": chains.effective_draws})


def diagnostics(release: Release) -> pd.DataFrame:
    """Return name and value of each score and diagnostic."""
    summary = release.result.summary
    figures = summary["scores"] | release.stages.filtering.routine_scores | summary["diagnostics"]
    return pd.DataFrame({"name": list(figures), "value": np.array(list(figures.values()), float)})


def antennas(release: Release) -> pd.DataFrame:
    """Return the assumed network, with each cell's events and those of them that the model cannot explain."""
    network, events = release.stages.radio.network, release.scenario.events
    found, table = release.stages.quality.contradictions, pd.DataFrame([a.model_dump() for a in network.antennas])
    devices = pd.Series(events.device).groupby(events.cell).nunique().reindex(table.index, fill_value=0).to_numpy()
    counts = table.assign(events=found.events, unexplained_events=found.unexplained)
    return release.disclosure.withhold(counts, devices, table.shape[1])


def priors(release: Release) -> pd.DataFrame:
    """Return tile, x, y and the composite prior's probability."""
    grid, prior = release.stages.radio.grid, release.stages.radio.prior
    x, y = grid.centres()
    return pd.DataFrame({"tile": np.arange(grid.size), "x": x, "y": y, "probability": prior.probability.ravel()})


def model_comparison(release: Release) -> pd.DataFrame:
    """Return the errors and dispersions of the nearest tower, the static model and the hidden Markov model."""
    table = release.stages.quality.location_models.summary()
    return release.disclosure.withhold(table, table["devices"].to_numpy(), 3)


def indicator_summary(release: Release) -> pd.DataFrame:
    """Return the quartiles of each path indicator."""
    indicators = release.stages.filtering.indicators
    table = indicators.summary().rename_axis("indicator").reset_index()
    return release.disclosure.withhold(
        table, len(indicators.table) - (table["undefined"] + table["infinite"]).to_numpy(), 4
    )


def indicator_correlations(release: Release) -> pd.DataFrame:
    """Return the correlations between path indicators."""
    indicators = release.stages.filtering.indicators
    defined = np.isfinite(indicators.table).astype(float)
    correlations = indicators.correlations().mask(defined.T @ defined < release.disclosure.min_devices)
    return correlations.rename_axis("indicator").reset_index()


def roc_curve(release: Release) -> pd.DataFrame | None:
    """Return threshold, true_positives and false_positives of device duplicity."""
    if (known := release.stages.quality.known) is None:
        return None
    return pd.DataFrame(vars(classification.roc(release.stages.duplicity.devices.probability, known.has_twin)))


def calibration(release: Release) -> pd.DataFrame | None:
    """Return the predicted and the observed share of twins, and the cases, in each bin of probability."""
    if (known := release.stages.quality.known) is None:
        return None
    curve = classification.roc(release.stages.duplicity.devices.probability, known.has_twin)
    return pd.DataFrame(vars(classification.calibration(curve)))


def candidate_filters(release: Release) -> pd.DataFrame:
    """Return the pairs that each filter keeps, their share of all pairs, and their share of the true twins."""
    costs = {name: release.stages.quality.filter_cost(name) for name in get_args(CandidateFilter)}
    return pd.DataFrame([{"filter": name, **vars(cost)} for name, cost in costs.items()])


def density_regions(release: Release) -> pd.DataFrame:
    """Return each region's phones according to the counters, with their bounds."""
    table = release.stages.density.regions
    table = table if release.shows_truth else table.drop(columns="truth", errors="ignore")
    return release.disclosure.withhold(table, release.disclosure.protected_parts(table["count"].to_numpy()), 1)


def _matrix_table(release: Release, matrix: Floats) -> pd.DataFrame:
    clock, labels = release.scenario.clock, release.scenario.regions.labels
    first, second = clock.labels(clock.times[list(release.times)])
    keys = {
        "time_from": first,
        "time_to": second,
        "region_from": labels.repeat(len(labels)),
        "region_to": np.tile(labels, len(labels)),
    }
    table = pd.DataFrame(keys | dict(zip(STATISTICS, matrix.reshape(-1, len(STATISTICS)).T, strict=True)))
    return release.disclosure.withhold(table, release.devices_between().ravel(), len(keys))


def _start_table(release: Release, regions: np.ndarray | slice, columns: dict[str, Floats]) -> pd.DataFrame:
    table = pd.DataFrame({"region": release.scenario.regions.labels[regions], **columns})
    return release.disclosure.withhold(table, release.devices_at_start()[regions], 1)
