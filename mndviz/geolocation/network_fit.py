"""The mast height and path-loss exponent, common to all antennas, that explain the events best."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from mndviz.geolocation.calibration import Plan, learn_softness, trial_of
from mndviz.geolocation.motion.learning import rough_motion
from mndviz.radio.assumed import assumed_network
from mndviz.radio.coverage import compute_coverage
from mndviz.radio.footprints import LEAST_CHANCE, footprints
from mndviz.radio.territory import Territory
from mndviz.runtime.arrays import Array, Floats
from mndviz.scenario.clock import Clock
from mndviz.scenario.events import Events
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Network
from mndviz.settings.radio import Masts

_HEIGHTS = (0, 30, 100, 300, 600, 1000, 1500, 2500)
_EXPONENTS = (2.0, 3.0, 3.5, 4.0, 4.5, 5.0, 6.0)
_HEIGHT_STEP, _EXPONENT_STEP = 5.0, 0.05  # as on the sliders
_HALVINGS = 3
_EVENTS = 20_000
_SIGNIFICANT = 5.0  # the gain in log-likelihood for which a common value replaces each antenna's own
_STANDARD_ERRORS = 2


@dataclass(frozen=True, eq=False)
class Profile:
    """The `log_likelihoods` at rising `values` of one parameter, less that of the plan as it is given."""

    values: Floats
    log_likelihoods: Floats


@dataclass(frozen=True, eq=False)
class NetworkFit:
    """Values for the `radio` settings of these names; None where each antenna's own does as well.

    `gain` is their log-likelihood less that of the plan as given. `heights` is the profile at the chosen
    exponent, and `exponents` that at the best height under each antenna's own exponent.
    """

    height: float | None
    height_of: Masts
    path_loss_exponent: float | None
    gain: float
    heights: Profile
    exponents: Profile

    @property
    def changes(self) -> dict[str, float | str | None]:
        """The fit as changes to the settings."""
        return {
            "radio.height": self.height,
            "radio.height_of": self.height_of,
            "radio.path_loss_exponent": self.path_loss_exponent,
        }


def fit_network(
    events: Events, network: Network, power_change: float, grid: Grid, territory: Territory, clock: Clock
) -> NetworkFit:
    """Search one parameter at a time, by the likelihood of a sample of devices under the `distance` model."""
    softness = learn_softness(events, network, grid, territory, clock, True)
    trial = trial_of(events, grid, territory, clock, True, _EVENTS)

    def plan(masts: Masts, height: float | None, exponent: float | None) -> Plan:
        changed = assumed_network(network, exponent, power_change, height, masts)
        return trial.plan(changed, footprints(changed, grid, "best_server", LEAST_CHANCE, softness, compute_coverage))

    given = plan("all", None, None)
    motion = rough_motion(given.evidence, with_headings=False)
    baseline, last_cell = given.log_likelihoods(motion), np.zeros(len(trial.heard.device_ids), int)
    last_cell[trial.heard.device] = trial.heard.cell

    @cache
    def gains(masts: Masts, height: float | None, exponent: float | None) -> Array:
        return np.bincount(last_cell, plan(masts, height, exponent).log_likelihoods(motion) - baseline)

    def fit(masts: Masts) -> NetworkFit:
        height, heights = _search(_HEIGHTS, _HEIGHT_STEP, lambda value: gains(masts, value, None))
        exponent, exponents = _search(_EXPONENTS, _EXPONENT_STEP, lambda value: gains(masts, height, value))
        if exponent is not None:
            height, heights = _search(_HEIGHTS, _HEIGHT_STEP, lambda value: gains(masts, value, exponent))
        return NetworkFit(height, masts, exponent, float(gains(masts, height, exponent).sum()), heights, exponents)

    best = fit("all")
    if len({antenna.directional for antenna in network.antennas}) > 1:
        other = fit("omnidirectional")
        return other if other.gain > best.gain + _SIGNIFICANT else best
    return best


def _search(
    start: Sequence[float], step: float, gains: Callable[[float | None], Floats]
) -> tuple[float | None, Profile]:
    """Halve, a few times, the intervals beside the best value. Return it if it clearly beats None.

    `gains` are by cell. A hill or a building moves a border for all who are there, so the cells are what counts as
    independent evidence, and not the devices.
    """
    values = [float(value) for value in start]
    for _ in range(_HALVINGS):
        best = int(np.argmax([gains(value).sum() for value in values]))
        around = np.array(values[max(best - 1, 0) : best + 2])
        values = sorted({*values, *np.round(np.rint((around[1:] + around[:-1]) / 2 / step) * step, 6).tolist()})
    found = np.array([gains(value).sum() for value in values])
    lead = gains(values[found.argmax()]) - gains(None)
    is_clear = lead.sum() > max(_SIGNIFICANT, _STANDARD_ERRORS * np.linalg.norm(lead))
    return values[found.argmax()] if is_clear else None, Profile(np.array(values), found)
