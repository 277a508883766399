"""The transport (Kantorovich-Wasserstein) distance between two maps, as a flow on the grid's graph.

Mass moves along 16 directions: those of a king and of a knight. Any flow that turns one map into the
other bounds the distance from above, and any potential that changes by at most each move's length
bounds it from below. ADMM improves both, and a cosine transform solves its linear step.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import fft

from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.scenario.grid import Grid

# Rows and columns. The first half leads to tiles that come earlier in the grid's order.
_MOVES = np.array([(row, column) for row in range(-2, 3) for column in range(-2, 3) if math.gcd(row, column) == 1])
_MARGIN = 2
_STEPS_PER_CHECK, _MOST_CHECKS = 20, 100
_RELAXATION = 1.8
_STIFFNESS = 3  # ADMM's penalty, in mean flows per mean length


@dataclass(frozen=True)
class Transport:
    """The mean metres that a phone must move. The exact Euclidean value lies from `lower` to `upper`."""

    lower: float
    upper: float

    @property
    def metres(self) -> float:
        """The middle of the bounds."""
        return (self.lower + self.upper) / 2

    @property
    def error(self) -> float:
        """The most by which `metres` can be wrong."""
        return (self.upper - self.lower) / 2


def transport_distance(first: Floats, second: Floats, grid: Grid, tolerance: float = 0.01) -> Transport:
    """Return the distance between two maps (tiles,), each scaled to sum to 1.

    The search ends when the bounds on the graph are within `tolerance` of each other. The lower is then
    divided by the graph's longest detour, which is 2.8% on square tiles.
    """
    surplus = (first / first.sum() - second / second.sum()).reshape(grid.shape)
    moved = np.abs(surplus).sum()
    if moved < 1e-12:
        return Transport(0, 0)
    steps = _MOVES * (grid.dy, grid.dx)
    lengths, supply = np.hypot(*steps.T), (surplus / moved).astype(np.float32)
    inverse = _inverse_laplacian(grid)

    def solve(source: Floats) -> Floats:
        return np.pad(fft.idctn(fft.dctn(source) * inverse), _MARGIN, mode="symmetric")

    state, pull = np.zeros((len(_MOVES), *grid.shape), np.float32), np.zeros_like(supply)
    penalty = _advance(state.copy(), solve(supply), _MOVES, lengths, pull.copy())
    penalty *= _STIFFNESS / (grid.size * (lengths**2).sum())
    lower, upper = 0.0, math.inf
    for _ in range(_MOST_CHECKS):
        for _ in range(_STEPS_PER_CHECK):
            potential = solve(supply / np.float32(penalty) + pull)
            upper = min(upper, penalty * _advance(state, potential, _MOVES, lengths, pull))
        inner = potential[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN].astype(float)
        feasible = (_envelope(inner, _MOVES, lengths) - _envelope(-inner, _MOVES, lengths)) / 2
        lower = max(lower, float((feasible * supply).sum()))
        if upper - lower <= tolerance * upper:
            break
    widest_turn = np.diff(np.sort(np.arctan2(*steps.T))).max()
    return Transport(float(moved * lower * math.cos(widest_turn / 2)), float(moved * upper))


def _inverse_laplacian(grid: Grid) -> Floats:
    """Return 1 / the eigenvalues of the graph's Laplacian, with moves over an edge reflected back."""
    down, along = np.pi * np.arange(grid.ny)[:, None] / grid.ny, np.pi * np.arange(grid.nx) / grid.nx
    values = np.sum([2 - 2 * np.cos(rows * down) * np.cos(columns * along) for rows, columns in _MOVES], axis=0)
    values[0, 0] = np.inf
    return (1 / values).astype(np.float32)


@kernel
def _advance(state: Floats, potential: Floats, moves: Ints, lengths: Floats, pull: Floats) -> float:
    """Take a step on every move's `state`, and set the `pull` on the next potential.

    Return the cost of the flow that this potential makes exactly feasible, per unit of penalty.
    """
    rows, columns = pull.shape
    relaxation, cost = np.float32(_RELAXATION), 0.0
    for row in range(rows):
        here, total = potential[row + _MARGIN, _MARGIN:], pull[row]
        for column in range(columns):
            total[column] = 0
        for move in range(len(moves)):
            there, values = potential[row + _MARGIN + moves[move, 0], _MARGIN + moves[move, 1] :], state[move, row]
            length, flow = np.float32(lengths[move]), np.float32(0)
            for column in range(columns):
                slope, old = there[column] - here[column], values[column]
                allowed = min(max(old, -length), length)
                flow += abs(slope - allowed - allowed + old)
                new = values[column] = old + relaxation * (slope - allowed)
                allowed = min(max(new, -length), length)
                # Every move has an opposite that mirrors it, so what arrives need not be added up.
                total[column] += (new - allowed - allowed) * np.float32(2)
            cost += float(flow * length)
    return cost


@kernel
def _envelope(potential: Floats, moves: Ints, lengths: Floats) -> Floats:
    """Return the highest function under `potential` that changes by at most each move's length."""
    (rows, columns), half = potential.shape, len(moves) // 2
    result = potential.copy()
    for sweep in range(2):
        for tile in range(rows * columns):
            row, column = divmod(rows * columns - 1 - tile if sweep else tile, columns)
            for move in range(sweep * half, (sweep + 1) * half):
                from_row, from_column = row + moves[move, 0], column + moves[move, 1]
                if 0 <= from_row < rows and 0 <= from_column < columns:
                    result[row, column] = min(result[row, column], result[from_row, from_column] + lengths[move])
    return result
