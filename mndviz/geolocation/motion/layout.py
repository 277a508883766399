"""The arrays that the kernels take and leave.

A record is cut at *knots*: the times of its events and the output times. The step that ends at a knot
happens within a *frame*, the few tiles that matter to it. A belief has one *plane* for each mode: the frame's
tiles row by row, padded with zeros to whole vectors, so that nearly all work is flat loops.
"""

from typing import Any, NamedTuple

import numpy as np

from mndviz.radio.patches import PackedPatches
from mndviz.runtime.arrays import Array, Floats, Ints

single: Any = np.float32  # beliefs are kept in single precision, which doubles the lanes
# Numba compiles a kernel once more for each literal that is passed to it; these turn literals into plain values.
integer: Any = np.int64
boolean: Any = np.bool_

NO_SYMBOL = -1
NO_OUTPUT = -1
# Columns of `World.symbols`.
OPERATOR, READING, IS_SILENCE = 0, 1, 2
# The two axes of a move.
NORTHWARDS, EASTWARDS = 0, 1
# Planes of `Trellis.weights`.
MOVED, KEPT, LANDED, UNSHARED = 0, 1, 2, 3
WEIGHTS = 4

# Rows south to north and columns west to east, the last of each excluded.
type Box = tuple[int, int, int, int]

KNOT = np.dtype(
    [
        ("time", np.int64),
        ("symbol", np.int64),
        ("other_symbol", np.int64),  # of the second device of a pair
        ("output", np.int64),
        ("gap", np.int64),  # these two index `Dynamics`, for the step that ends here
        ("period", np.int64),
        ("south", np.int64),  # the frame
        ("north", np.int64),
        ("west", np.int64),
        ("east", np.int64),
        ("size", np.int64),  # of a plane
        ("at", np.int64),  # times the number of planes, where the knot starts in an array of `Trellis`
        ("total", np.float64),  # the chance of this knot's events given those before
        ("restart", np.float64),  # the chance of a restart here, before the events are seen
        ("restarted", np.float64),  # and after
    ]
)


class World(NamedTuple):
    """What all devices have in common, apart from how they move.

    `openness` (rows, columns) is the chance that a move into a tile succeeds, and `prior` that of starting there.
    `symbols` has a row for each of the `likelihoods`. `outputs` are in seconds from the first.
    """

    prior: Floats
    openness: Floats
    likelihoods: PackedPatches
    symbols: Ints
    outputs: Ints


class Dynamics(NamedTuple):
    """A step of the chain, tabulated for a few lengths of gap and periods of time.

    A device holds its mode with the chance `hold` (gaps, periods, gaits). Otherwise it takes up a gait by `change`
    (gaps, periods, from, to), and a mode of that gait by `entry` (periods, modes). It then keeps its very spot with
    the chance `keep` (gaps, modes), or moves by the product of two `taps` (gaps, axes, modes, offsets), which are
    centred, and 0 outside their `spans` (gaps, axes, modes, 2) and so beyond `radius` (gaps, axes). With the chance
    `blocked` (gaps, modes x tiles) the move fails, and the device turns to the `opposite` mode on the spot.
    `split` (gaps, modes) is the chance of staying in the tile with a new spot for one operator and not for another.
    `drift` and `variance` (gaps,) are those of the fastest lasting mode, in tiles along one axis.
    `gait_of` is each mode's gait, and gait g has the modes `gait_starts[g]:gait_starts[g + 1]`.
    """

    gap_edges: Floats
    period_edges: Floats
    gait_of: Ints
    gait_starts: Ints
    hold: Floats
    change: Floats
    entry: Floats
    keep: Floats
    split: Floats
    taps: Floats
    spans: Ints
    radius: Ints
    drift: Floats
    variance: Floats
    blocked: Floats
    opposite: Ints
    first_modes: Floats
    restart: float
    flicker: float
    agreement: float


class Slip(NamedTuple):
    """With the `chance`, for each of the four sides, a path lies one tile to that side of where it seems.

    `tiles` (5, tiles) gives where each tile then goes; its first row is for no slip. The grid has `width` columns.
    Each move to a neighbouring tile gives the times around it the chance `wavering` of drawing a side of their own.
    """

    chance: float
    tiles: Ints
    width: int
    wavering: float = 0.0


class Trellis(NamedTuple):
    """A filtered record.

    `beliefs` are not normalised: each knot's sum to its `total`. `weights` are the likelihood of a knot's events,
    for a device that has moved (times the openness), has kept its spot, or starts afresh (times the prior).
    A fourth plane is what twins on different operators gain by not finding new spots at the same times.
    """

    knots: Array
    beliefs: Floats
    weights: Floats
    log_likelihood: float


class Tally(NamedTuple):
    """Expected numbers: `held` and `entered` are (gaps, periods, modes), `changed` (gaps, periods, from, to)."""

    held: Floats
    entered: Floats
    changed: Floats
