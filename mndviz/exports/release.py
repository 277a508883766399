"""What of a run may leave in a file."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mndviz.aggregation.detected import TileCounts
from mndviz.aggregation.region_paths import check_times
from mndviz.aggregation.summary import Estimates
from mndviz.errors import InputError
from mndviz.geolocation.locations import expected_map
from mndviz.pipeline.result import Result
from mndviz.runtime.arrays import Floats, Ints


class Release:
    """A run, and the choices that its files depend on. Amounts that rest on too few devices come as NaN.

    Anything about single devices needs `device_level`, which by default is allowed for simulated data only.
    `times` are the indices of two output times, by default the first and the last: tile counts are given at
    both, and origin-destination matrices between them. `device` indexes the device that is shown alone.
    """

    def __init__(
        self, result: Result, device_level: bool | None = None, times: tuple[int, int] | None = None, device: int = 0
    ) -> None:
        self.result, self.stages, self.scenario = result, result.stages, result.scenario
        self.device_level = self.scenario.is_simulated if device_level is None else device_level
        self.times, self.device = times or (0, self.scenario.clock.count - 1), device
        self.disclosure = result.disclosure
        check_times(self.scenario.clock.count, *self.times)
        if self.times[0] > self.times[1]:
            raise InputError("The first of the two times must not be later than the second.")
        if not 0 <= device < len(self.scenario.events.device_ids):
            raise InputError(f"There is no device number {device}; there are {len(self.scenario.events.device_ids)}.")

    @property
    def notes(self) -> list[str]:
        """What the reader of a file should know: what is withheld, and whether it must be kept confidential."""
        is_personal = self.device_level and not self.scenario.is_simulated
        return [*self.disclosure.notes, *["Data about single devices of real people are included."] * is_personal]

    @property
    def shows_truth(self) -> bool:
        """Whether true counts and positions may go beside the estimates."""
        return self.stages.quality.known is not None and self.scenario.is_simulated and not self.disclosure

    def by_region(self, estimates: Estimates) -> Estimates:
        """Return estimates whose `counts` may be shown. Their flows and draws are not controlled."""
        if not self.disclosure:
            return estimates
        is_withheld = self.result.detected["mean"].isna().to_numpy().reshape(*estimates.counts.shape[:2], 1)
        return replace(estimates, counts=np.where(is_withheld, np.nan, estimates.counts))

    def by_tile(self, times: Ints) -> TileCounts:
        """Return the detected individuals in each tile at these output times."""
        counts = self.stages.aggregation.tiles(times)
        if not self.disclosure:
            return counts
        selected = self.stages.filtering.selection.chance
        expected = expected_map(self.stages.geolocation.model, selected, times, self.stages.aggregation.presence)
        devices = self.disclosure.protected_parts(expected.reshape(len(times), -1)).ravel()
        table = self.disclosure.withhold(
            pd.DataFrame({"mean": counts.mean.ravel(), "sd": counts.sd.ravel()}), devices, 0
        )
        return TileCounts(*(table[name].to_numpy().reshape(counts.mean.shape) for name in table))

    def devices_between(self) -> Floats:
        """Return the expected devices of the target population by their region at the two times, (regions, regions).

        Here and in `devices_at_start`, a figure that must be withheld to protect others has 0.
        """
        paths, chance = self.stages.aggregation.paths, self.stages.filtering.selection.chance
        (origin, destination), samples = map(paths.regions_at, self.times), paths.origin.shape[1]
        route = origin.astype(np.int64) * paths.regions + destination
        everywhere = np.bincount(route.ravel(), chance.repeat(samples), paths.regions**2) / samples
        devices = everywhere.reshape(paths.regions, -1)[: paths.on_map, : paths.on_map]
        protected = self.disclosure.protected(self.result.support.between(*self.times, devices))
        return protected.moving.reshape(devices.shape)

    def devices_at_start(self) -> Floats:
        """Return the expected devices in each region at the first time, whatever the target population."""
        paths = self.stages.aggregation.paths
        devices = np.bincount(paths.origin.ravel(), minlength=paths.regions)[: paths.on_map] / paths.origin.shape[1]
        return self.disclosure.protected_parts(devices)
