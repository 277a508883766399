"""A whole scenario, as loaded."""

from dataclasses import dataclass

import numpy as np
import shapely

from mndviz.runtime.arrays import Floats
from mndviz.scenario.auxiliary import Register, TileWeights
from mndviz.scenario.clock import Clock
from mndviz.scenario.events import Events
from mndviz.scenario.grid import Grid
from mndviz.scenario.ledger import Ledger
from mndviz.scenario.network import Network
from mndviz.scenario.subscribers import Subscribers
from mndviz.scenario.truth import Fixes, Truth
from mndviz.scenario.zones import Zones


@dataclass(frozen=True, eq=False, repr=False)
class Scenario:
    """Everything that a run needs, and the truth where it is known.

    `second_phone_share` is the share of phone owners who carry two. `notes` says, in sentences, what
    was set aside or filled in on loading, and `ledgers` accounts for each file's rows. Unless
    `is_simulated`, the events are taken to be about real people. `crs` names the projection of x and y.
    With `is_irregular`, events came between the output times that the scenario was loaded with.
    """

    name: str
    territory: shapely.Geometry
    grid: Grid
    clock: Clock
    network: Network
    events: Events
    regions: Zones
    land_use: Zones
    second_phone_share: float
    register: Register | None
    truth: Truth | None
    notes: tuple[str, ...] = ()
    description: str = ""
    is_simulated: bool = False
    is_irregular: bool = False
    crs: str | None = None
    subscribers: Subscribers | None = None
    tile_weights: TileWeights | None = None
    fixes: Fixes | None = None
    ledgers: tuple[Ledger, ...] = ()

    def __repr__(self) -> str:
        return f"<Scenario {self.name}: {', '.join(f'{n} {what}' for what, n in self.counts().items())}>"

    def counts(self) -> dict[str, int]:
        """Return the sizes of the inputs."""
        return {
            "devices": len(self.events.device_ids),
            "events": len(self.events),
            "antennas": len(self.network.antennas),
            "operators": len(self.network.operators),
            "regions": len(self.regions),
            "times": self.clock.count,
        }


def count_at_start(truth: Truth, events: Events, regions: Zones) -> tuple[Floats, Floats]:
    """Return each region's persons at the first instant, and those of their phones that left an event."""
    home = regions.locate(truth.x[:, 0], truth.y[:, 0])
    persons = np.bincount(home, minlength=len(regions))
    devices = np.bincount(home[truth.owners_of(events.device_ids)], minlength=len(regions))
    return persons.astype(float), devices.astype(float)


def register_from_truth(truth: Truth, events: Events, regions: Zones) -> Register:
    """Count persons and devices at the start. A region without devices gets the overall rate."""
    persons, devices = count_at_start(truth, events, regions)
    rate = np.where(devices > 0, devices / np.maximum(persons, 1), devices.sum() / persons.sum())
    return Register(persons, rate, "derived from the simulated truth")
