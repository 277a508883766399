"""The arrays that the kernels take and leave.

A record is cut at *knots*: the times of its events and the output times. The belief at a knot is
(rows, columns, modes) on a window of the grid, stored flat, so that the modes fill vector lanes.
"""

from typing import Any, NamedTuple

import numpy as np

from mndviz.radio.patches import PackedPatches
from mndviz.runtime.arrays import Array, Bools, Floats, Ints

single: Any = np.float32  # beliefs are kept in single precision, which doubles the lanes

NO_SYMBOL = -1
NO_OUTPUT = -1
# Columns of `World.symbols`.
OPERATOR, READING, IS_SILENCE = 0, 1, 2
# Axes of `Dynamics.taps` and `Dynamics.radius`.
NORTHWARDS, EASTWARDS = 0, 1
# Rows of `Trellis.weights`.
MOVED, KEPT = 0, 1
# Taps are repeated for this many columns, so that one flat loop blurs a stretch of a row in every mode.
TILED_COLUMNS = 16

KNOT = np.dtype(
    [
        ("time", np.int64),
        ("symbol", np.int64),
        ("other_symbol", np.int64),  # of the second device of a pair
        ("output", np.int64),
        ("gap", np.int64),  # these two index `Dynamics`, for the step that ends here
        ("period", np.int64),
        ("south", np.int64),  # the window: rows south to north, columns west to east, the last of each excluded
        ("north", np.int64),
        ("west", np.int64),
        ("east", np.int64),
        ("at", np.int64),  # where the window starts in the arrays of `Trellis`, counted in tiles
        ("tiles", np.int64),
        ("total", np.float64),  # the chance of this knot's events given those before
        ("restart", np.float64),  # the chance of a restart here, before the events are seen
        ("restarted", np.float64),  # and after
    ]
)


class World(NamedTuple):
    """What all devices have in common, apart from how they move.

    `openness` (rows, columns) is the chance that a move into a tile succeeds, and `landing` is the prior
    divided by it. `symbols` has a row for each of the `likelihoods`. `outputs` are in seconds from the first.
    """

    landing: Floats
    openness: Floats
    likelihoods: PackedPatches
    symbols: Ints
    outputs: Ints


class Dynamics(NamedTuple):
    """A step of the chain, tabulated for a few lengths of gap and periods of time.

    A device first changes mode by `switch` (gaps, periods, from, to). It then keeps its very spot with the
    chance `keep` (gaps, modes), or moves by the product of two `taps` (gaps, axes, offsets, tiled modes), which
    are 0 beyond `radius` (gaps, axes). With the chance `blocked` (gaps, tiles, modes), which is 0 unless
    `is_edge` (gaps, tiles), the move fails, and the device turns to the `opposite` mode on the spot.
    """

    gap_edges: Floats
    period_edges: Floats
    switch: Floats
    keep: Floats
    taps: Floats
    radius: Ints
    blocked: Floats
    is_edge: Bools
    opposite: Ints
    first_modes: Floats
    restart: float
    flicker: float


class Slip(NamedTuple):
    """With the `chance`, for each of the four sides, a whole path lies one tile to that side of where it seems.

    `tiles` (5, tiles) gives where each tile then goes; its first row is for no slip.
    """

    chance: float
    tiles: Ints


class Trellis(NamedTuple):
    """A filtered record.

    `beliefs` are not normalised: each knot's sum to its `total`. `weights` (2, tiles) are the likelihood of a
    knot's events for a device that has moved, times the openness, and for one that has kept its spot.
    """

    knots: Array
    beliefs: Floats
    weights: Floats
    log_likelihood: float
