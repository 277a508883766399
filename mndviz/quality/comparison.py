"""Nearest tower, static model and hidden Markov model side by side (ESSnet I.3, figures 3.6 to 3.13)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mndviz.geolocation.locations import Locations
from mndviz.geolocation.model import LocationModel
from mndviz.quality.baselines import Positions
from mndviz.quality.fixes import Track
from mndviz.quality.known import Known
from mndviz.radio.emission import Emission
from mndviz.runtime.arrays import Bools, Floats

MODELS = "nearest tower", "static", "HMM"
_QUANTILES = {"p05": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}


@dataclass(frozen=True, eq=False)
class ModelComparison:
    """Each of the `measures` is (`MODELS`, devices, times), in metres.

    "dispersion" is about the centre (3.13). With truth there are also "error", from the centre to the
    true position, and "dispersion_about_truth" (3.11); both are NaN at times without a true position.
    `is_moving` (devices,) is judged from the events,
    as in the report: a device that keeps to one cell counts as still.
    """

    measures: dict[str, Floats]
    is_moving: Bools

    def summary(self) -> pd.DataFrame:
        """Return the mean and quantiles for each measure, model and group that has devices."""
        levels = list(_QUANTILES.values())
        rows = [
            (measure, model, group, len(values), np.nanmean(values), *np.nanquantile(values, levels))
            for measure in self.measures
            for (model, group), values in self._groups(measure).items()
        ]
        return pd.DataFrame(rows, columns=["measure", "model", "group", "devices", "mean", *_QUANTILES])

    def histograms(self, measure: str, bins: int = 40) -> pd.DataFrame:
        """Return each model's and group's `share` of values in common bins; the last bin takes the far tail."""
        edges = np.linspace(0, max(float(np.nanquantile(self.measures[measure], 0.99)), 1), bins + 1)
        tables = []
        for (model, group), values in self._groups(measure).items():
            known = values[np.isfinite(values)]
            share = np.histogram(np.minimum(known, edges[-1]), edges)[0] / known.size
            tables.append(
                pd.DataFrame({"model": model, "group": group, "lower": edges[:-1], "upper": edges[1:], "share": share})
            )
        return pd.concat(tables, ignore_index=True)

    def _groups(self, measure: str) -> dict[tuple[str, str], Floats]:
        groups = {"all": np.ones_like(self.is_moving), "moving": self.is_moving, "still": ~self.is_moving}
        return {
            (model, group): values[members]
            for model, values in zip(MODELS, self.measures[measure], strict=True)
            for group, members in groups.items()
            if np.isfinite(values[members]).any()
        }


def positions_of(model: LocationModel, locations: Locations) -> Positions:
    """Give each device its record's centres and dispersions."""
    record = model.records.of_device
    return Positions(locations.x[record], locations.y[record], locations.rmsd[record])


def compare_models(
    emission: Emission, tower: Positions, static: Positions, hidden_markov: Positions, known: Known | Track | None
) -> ModelComparison:
    """Gather the three models' dispersions, and their errors if the truth is known."""
    models, events = (tower, static, hidden_markov), emission.events
    measures = {"dispersion": np.stack([model.rmsd for model in models])}
    if known is not None:
        measures["error"] = np.stack([np.hypot(model.x - known.x, model.y - known.y) for model in models])
        measures["dispersion_about_truth"] = np.hypot(measures["error"], measures["dispersion"])
    changes_cell = (np.diff(events.cell) != 0) & (np.diff(events.device) == 0)
    return ModelComparison(measures, np.bincount(events.device[1:][changes_cell], minlength=len(tower.x)) > 0)
