"""The twelve path indicators (ESSnet I.3, section 5.2)."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from mndviz.filtering.polylines import Ragged, polylines_of, rediscretise, shape_of
from mndviz.geolocation.paths import Paths
from mndviz.runtime.arrays import Floats

_STRAIGHT = 1e-12  # a mean cosine this near to 1 is 1, but for rounding
_PATHS_PER_CHUNK = 1024


class Indicator(NamedTuple):
    """What a column means. `needs` says what a path must have for it to be defined, if anything."""

    title: str
    unit: str
    needs: str = ""


_TURN, _EVEN_TURN = "a turn between two steps", "two whole steps after rediscretisation"
INDICATORS = {
    "points": Indicator("Number of coordinates", ""),
    "length": Indicator("Path length", "m"),
    "distance": Indicator("Net distance", "m"),
    "duration": Indicator("Duration", "s"),
    "velocity_x": Indicator("Mean velocity, east", "m/s", "two times"),
    "velocity_y": Indicator("Mean velocity, north", "m/s", "two times"),
    "radius_of_gyration": Indicator("Radius of gyration", "m"),
    "straightness": Indicator("Straightness", "", "a move"),
    "mean_turn": Indicator("Turning angle, circular mean", "rad", _TURN),
    "turn_sd": Indicator("Turning angle, standard deviation", "rad", _TURN),
    "directional_change_mean": Indicator("Directional change, mean", "rad/s (trajr: °/s)", _TURN),
    "directional_change_sd": Indicator("Directional change, standard deviation", "rad/s (trajr: °/s)", _TURN),
    "r": Indicator("r index", "", _EVEN_TURN),
    "emax_a": Indicator("Maximum expected displacement a", "", _EVEN_TURN),
    "emax_b": Indicator("Maximum expected displacement b", "m", _EVEN_TURN),
    "sinuosity": Indicator("Sinuosity", "1/√m", _EVEN_TURN),
    "sinuosity2": Indicator("Sinuosity 2", "1/√m", _TURN),
}


@dataclass(frozen=True, eq=False)
class Indicators:
    """`table` has a row per path and the columns of `INDICATORS`.

    `turning_angles` and `directional_changes` are (paths, times). NaN always means undefined: a path at
    rest has no direction. A straight path has an infinite Emax.
    """

    table: pd.DataFrame
    turning_angles: Floats
    directional_changes: Floats

    def summary(self) -> pd.DataFrame:
        """Return, by indicator, its meaning, how many values are undefined or infinite, and the others' quartiles."""
        counts = pd.DataFrame({"undefined": self.table.isna().sum(), "infinite": np.isinf(self.table).sum()})
        quartiles = self._finite().quantile([0.25, 0.5, 0.75]).T.set_axis(["p25", "median", "p75"], axis=1)
        return pd.concat([pd.DataFrame(INDICATORS.values(), index=list(INDICATORS)), counts, quartiles], axis=1)

    def correlations(self, method: Literal["pearson", "spearman"] = "pearson") -> pd.DataFrame:
        """Return correlations (figure 5.2), each over the paths where both are finite. Constants are left out."""
        finite = self._finite()
        return finite.loc[:, finite.max() > finite.min()].corr(method)

    def _finite(self) -> pd.DataFrame:
        return self.table.where(np.isfinite(self.table))


def path_indicators(paths: Paths, seconds: float, step_length: float | None, convention: str = "report") -> Indicators:
    """Measure paths whose points are `seconds` apart.

    r, Emax and sinuosity are taken on the path cut into steps of `step_length` metres; with None, on the
    path as it is. The conventions are those of the setting `filtering.convention`.
    """
    chunks = (slice(first, first + _PATHS_PER_CHUNK) for first in range(0, max(len(paths.x), 1), _PATHS_PER_CHUNK))
    parts = [
        _measure(Paths(paths.x[rows], paths.y[rows]), seconds, step_length, convention == "trajr") for rows in chunks
    ]
    tables, angles, changes = zip(*parts, strict=True)
    return Indicators(pd.concat(tables, ignore_index=True), np.concatenate(angles), np.concatenate(changes))


def _measure(
    paths: Paths, seconds: float, step_length: float | None, like_trajr: bool
) -> tuple[pd.DataFrame, Floats, Floats]:
    lines, fewer = polylines_of(paths), int(like_trajr)
    steps, turns, turn_points = shape_of(lines, like_trajr)
    even_steps, even_turns, _ = shape_of(rediscretise(lines, step_length) if step_length else lines, like_trajr)
    changes = turns._replace(
        values=np.degrees(np.abs(turns.values)) / (2 * seconds) if like_trajr else turns.values / seconds
    )
    east, north = paths.x[:, -1] - paths.x[:, 0], paths.y[:, -1] - paths.y[:, 0]
    length, distance, duration = steps.total(), np.hypot(east, north), seconds * (paths.x.shape[1] - 1)
    (cosine, sine), (even_cosine, even_sine) = _mean_direction(turns), _mean_direction(even_turns)
    with np.errstate(divide="ignore", invalid="ignore"):  # these are the undefined and infinite cases
        emax = even_cosine / (1 - even_cosine)
        spread = (1 + cosine) / (1 - cosine) + (steps.sd(fewer) / steps.mean()) ** 2
        columns = {
            "points": np.full(len(length), paths.x.shape[1]),
            "length": length,
            "distance": distance,
            "duration": np.full(len(length), duration),
            "velocity_x": east / duration,
            "velocity_y": north / duration,
            "radius_of_gyration": np.sqrt(paths.x.var(axis=1) + paths.y.var(axis=1)),
            "straightness": np.where(length > 0, np.minimum(distance / length, 1), np.nan),
            "mean_turn": np.arctan2(sine, cosine),
            "turn_sd": turns.sd(fewer),
            "directional_change_mean": changes.mean(),
            "directional_change_sd": changes.sd(fewer),
            "r": np.hypot(even_cosine, even_sine),
            "emax_a": emax,
            "emax_b": even_steps.mean() * emax,
            "sinuosity": 1.18 * even_turns.sd(fewer) / np.sqrt(even_steps.mean()),
            "sinuosity2": 2 / np.sqrt(steps.mean() * spread),
        }
    by_time = np.full((2, paths.x.size), np.nan)
    by_time[:, turn_points] = turns.values, changes.values
    return pd.DataFrame(columns), by_time[0].reshape(paths.x.shape), by_time[1].reshape(paths.x.shape)


def _mean_direction(turns: Ragged) -> tuple[Floats, Floats]:
    cosine, sine = (turns._replace(values=function(turns.values)).mean() for function in (np.cos, np.sin))
    return np.where(cosine > 1 - _STRAIGHT, 1, cosine), sine
