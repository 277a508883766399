"""The modes of motion and their parameters (ESSnet I.3, 3.3.2)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mndviz.runtime.arrays import Floats, Ints

HEADINGS = 8
UNDIRECTED = -1
STILL, WANDERING, TRAVELLING = "still", "wandering", "travelling"


@dataclass(frozen=True)
class Gait:
    """A way to move: its `kind`, and which of `Motion.strides` it takes. Travelling has a mode per heading."""

    kind: str
    stride: int


@dataclass(frozen=True, eq=False)
class Motion:
    """How all devices move in a typical `step` of so many seconds.

    `strides` are metres per step. In each period, `changes` (periods, gaits, gaits) is the chance of each
    gait after each, `turning` (periods,) the chance that a traveller picks a heading anew, and `headings`
    (periods, 8) that of each heading, anticlockwise from east. `first_gaits` holds the chance of each gait at
    the start. `restart` is the chance that an event has nothing to do with those before it, and `flicker` that
    a phone which has not moved chooses its cell anew. After a step of `spot` tiles, 1 / e of the devices that are
    still in their tile count as not having moved. `agreement` is κ, the chance that two phones in one pocket, on
    one operator, share their choice of cell.
    """

    step: float
    gaits: tuple[Gait, ...]
    strides: Floats
    changes: Floats
    turning: Floats
    headings: Floats
    first_gaits: Floats
    restart: float
    flicker: float
    spot: float
    agreement: float

    @cached_property
    def gait_of(self) -> Ints:
        """Each mode's gait."""
        return np.repeat(np.arange(len(self.gaits)), [HEADINGS if g.kind == TRAVELLING else 1 for g in self.gaits])

    @cached_property
    def heading_of(self) -> Ints:
        """Each mode's heading, or `UNDIRECTED`."""
        return np.concatenate([range(HEADINGS) if g.kind == TRAVELLING else [UNDIRECTED] for g in self.gaits])

    @cached_property
    def entry(self) -> Floats:
        """The chance of each mode for a device that takes up its gait, as (periods, modes)."""
        return np.where(self.heading_of == UNDIRECTED, 1, self.headings[:, self.heading_of])

    @cached_property
    def hold(self) -> Floats:
        """The chance of going on in the same mode without picking it anew, as (periods, gaits)."""
        is_travelling = np.array([gait.kind == TRAVELLING for gait in self.gaits])
        return np.diagonal(self.changes, axis1=1, axis2=2) * (1 - self.turning[:, None] * is_travelling)

    @property
    def first_modes(self) -> Floats:
        """The chance of each mode at the start."""
        return self.first_gaits[self.gait_of] * self.entry[0]

    @property
    def opposite(self) -> Ints:
        """The mode that each turns into when its way is blocked."""
        turn = (self.heading_of + HEADINGS // 2) % HEADINGS - self.heading_of
        return np.arange(len(turn)) + np.where(self.heading_of == UNDIRECTED, 0, turn)

    def displacements(self) -> tuple[Floats, Floats]:
        """Return each mode's mean step (modes, 2), northwards and eastwards, and its spread each way, in metres."""
        stride = np.array([0 if g.kind == STILL else self.strides[g.stride] for g in self.gaits])[self.gait_of]
        angle, is_directed = 2 * np.pi * self.heading_of / HEADINGS, self.heading_of != UNDIRECTED
        mean = (stride * is_directed)[:, None] * np.column_stack([np.sin(angle), np.cos(angle)])
        # A traveller's spread covers the speeds and headings that lie between those of the modes.
        return mean, stride * np.where(is_directed, 0.2, 0.5**0.5)
