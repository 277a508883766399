"""What later stages may ask of a fitted location model, whichever it is."""

from enum import IntEnum
from typing import Protocol

from scipy.sparse import csr_array

from mndviz.geolocation import trellis
from mndviz.geolocation.records import Records
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.scenario.grid import Grid


class View(IntEnum):
    """Which events inform the location at a time: all of them, those up to it, or those before it."""

    SMOOTHED = trellis.SMOOTHED
    FILTERED = trellis.FILTERED
    PREDICTED = trellis.PREDICTED


class LocationModel(Protocol):
    """A model fitted to every record. It keeps parameters only, and recomputes maps when asked."""

    @property
    def grid(self) -> Grid:
        """The tiles."""

    @property
    def records(self) -> Records:
        """The distinct sequences of events."""

    @property
    def is_restart(self) -> Bools:
        """For each event of the emission, whether it contradicted what came before it."""

    @property
    def remembers_places(self) -> bool:
        """Whether `pair_evidence` knows that a device returns to its own places, and counts each as one coincidence."""

    @property
    def misfit(self) -> float:
        """A factor on the errors that all devices share, of location and of `pair_evidence`; 1 for a model on tiles."""

    def marginals(self, records: Ints, view: View = View.SMOOTHED) -> csr_array:
        """Return P(tile) as (records x output times, tiles)."""

    def sample_paths(self, record: int, draws: int, seed: int) -> Ints:
        """Return tiles (output times, draws) of independent paths from the posterior."""

    def most_probable_path(self, record: int) -> Ints:
        """Return the tiles (output times,) of the most probable path (ESSnet I.3, 5.1)."""

    def pair_evidence(self, pairs: Ints, negligible: float) -> Floats:
        """Return, for pairs (n, 2) of records, the log likelihood ratio of one owner against two.

        Values below `negligible` may be underestimated.
        """
