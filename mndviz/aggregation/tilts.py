"""An error of the location model that all devices share.

Where the events leave a device between two regions, the model decides, and it misjudges how people spread between them
alike for everyone. Independent paths would average that error away. So each draw has a *tilt*, a Normal error in the
log odds of each region. With the standard deviation s, it adds about (s V)² to a count's variance V.

The model knows little of where people gather. So s is not one number: it grows with the variance of the crowd's log
density over the places where the device may be.

It also misjudges, for everyone, how often people cross a border unseen. So a draw has one more tilt, on moves.

A tilt only decides which of a device's sampled paths falls to which draw. Means stay, and so does all that holds
within a draw.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import logit, ndtri

from mndviz.aggregation.crowding import log_crowding
from mndviz.geolocation.locations import Locations
from mndviz.geolocation.model import LocationModel
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.runtime.strata import midpoints
from mndviz.runtime.streams import stream
from mndviz.scenario.sampling import SAMPLES_OF_MANY

# s² = _EVEN_CROWD² + (_UNEVEN_CROWD x the variance of the log density)². Both were chosen on simulations.
_EVEN_CROWD, _UNEVEN_CROWD = 0.2, 3.5
# Each part of the time has its own tilts. One lasting error would cancel in the population, which is tied to the start.
_PHASES = 4
_MOVES = 0.3  # the standard deviation of the log odds of each move that is in doubt; chosen on simulations
_MOST_MOVES_SWAYED = 2.0  # in a longer spell, as if its moves had this standard deviation, or they alone would deal it
_SWEEPS = 6  # a rare path needs several offers to reach a draw that favours it
_PATHS_PER_TILT = 10
_LUCKS = 4096


@dataclass(frozen=True, eq=False)
class SharedError:
    """A factor `scale` on s, and the log density of the crowd, `crowding` (tiles,)."""

    scale: float
    crowding: Floats


class Tilts(NamedTuple):
    """The tilts `of_draw` where s is 1, (phases, regions, draws), and those `of_moves`, (draws,).

    `luck` is logistic noise, and `crowding` is as in `SharedError`.
    """

    of_draw: Floats
    of_moves: Floats
    luck: Floats
    crowding: Floats


def shared_error_of(model: LocationModel, locations: Locations, scale: float, seed: int) -> SharedError:
    """Measure the crowd that the size of the error depends on."""
    return SharedError(scale * model.misfit, log_crowding(model, locations, seed))


def count_tilts(samples: int) -> int:
    """Return how many different tilts some samples get.

    Each tilt needs several paths: for followers to take another, and for draws that share paths to differ.
    """
    return min(samples, max(samples // _PATHS_PER_TILT, SAMPLES_OF_MANY // 2))


def draw_tilts(error: SharedError, regions: int, draws: int, period: int, seed: int) -> Tilts:
    """Return the tilts of some draws, which repeat after `period` of them."""
    generator = stream(seed, "tilts")
    # No sum over devices averages out the luck of the tilts, so they are spread evenly.
    tilts = generator.permuted(np.tile(error.scale * ndtri(midpoints(period)), (_PHASES, regions, 1)), axis=2)
    luck = generator.permutation(logit(midpoints(_LUCKS + _SWEEPS * draws)))
    of_moves = generator.permutation(_MOVES * error.scale * ndtri(midpoints(period)))
    of_draw, of_moves = (each.astype(np.float32).take(np.arange(draws) % period, axis=-1) for each in (tilts, of_moves))
    return Tilts(of_draw, of_moves, luck.astype(np.float32), error.crowding)


@kernel
def deal_by_tilt(tilts: Tilts, tiles: Ints, visited: Ints, path: Ints, seed: int) -> Ints:
    """Deal the regions of a device's paths, `visited` (times, paths), to the draws, and return them (times, draws).

    Each draw begins with the column `path[draw]`. A *spell* of doubt lasts until all paths are in one region again.
    Each spell is dealt by itself, as one long path could follow the tilt in only a few. All have the same luck, so a
    draw keeps to one path unless their odds differ.
    """
    times, paths = visited.shape
    dealt, first = np.empty((times, len(path)), np.uint16), 0
    for end in range(times + 1):
        if end < times:
            elsewhere = 0
            for column in range(paths):
                elsewhere += visited[end, column] != visited[end, 0]
            if elsewhere:
                continue
            for draw in range(len(path)):
                dealt[end, draw] = visited[end, 0]
        if first < end:
            stay, lean = _spell(tilts, tiles, visited, first, end)
            _weigh_moves(tilts, visited, first, end, stay[-1:], lean[-1])
            chosen = _swapped(stay, lean, tilts.luck, path, seed)
            for time in range(first, end):
                for draw in range(len(path)):
                    dealt[time, draw] = visited[time, chosen[draw]]
        first = end + 1
    return dealt


@kernel
def _spell(tilts: Tilts, tiles: Ints, visited: Ints, first: int, end: int) -> tuple[Floats, Floats]:
    """Return the paths' stays in each phase and region of a spell, (n, paths), and the draws' leanings, (n, draws).

    A path weighs exp(stay · leaning). The leaning is the tilt times a strength that moves the chance of a region by
    about s x the tilt x that chance's variance, however long the doubt lasts. The last rows are left to `_weigh_moves`.
    """
    (times, paths), (_, regions, draws) = visited.shape, tilts.of_draw.shape
    rank, found = np.zeros(regions, np.int64), 0
    for time in range(first, end):
        for column in range(paths):
            if not rank[visited[time, column]]:
                found += 1
                rank[visited[time, column]] = found
    skipped = first * _PHASES // times
    phases = (end - 1) * _PHASES // times + 1 - skipped
    stay, whole = np.zeros((phases * found + 1, paths), np.float32), np.zeros((found, paths), np.float32)
    here, of_phase, wanted = np.zeros(found, np.int64), np.zeros(phases), 0.0
    for time in range(first, end):
        phase, total, squares, doubt = time * _PHASES // times - skipped, 0.0, 0.0, 1.0
        for column in range(paths):
            row, crowding = rank[visited[time, column]] - 1, np.float64(tilts.crowding[tiles[time, column]])
            stay[phase * found + row, column] += 1
            whole[row, column] += 1
            here[row] += 1
            total += crowding / paths
            squares += crowding**2 / paths
        for row in range(found):
            doubt -= (here[row] / paths) ** 2
            here[row] = 0
        shift = doubt * math.hypot(_EVEN_CROWD, _UNEVEN_CROWD * (squares - total**2))
        of_phase[phase] += shift
        wanted += shift
    # Doubt that outlasts a phase meets several tilts, whose effects add as squares. Their differences act only on the
    # few paths that move, so they are stressed by as much as the doubt is `lasting`.
    spread = max(_variance(stay), 1 / paths)
    lasting = max(_variance(whole) / spread, 1.0)
    strength, lean = wanted / spread / math.sqrt(lasting), np.empty((len(stay), draws), np.float32)
    for region in range(regions):
        for draw in range(draws if rank[region] else 0):
            mean = 0.0
            for phase in range(phases):
                mean += tilts.of_draw[skipped + phase, region, draw] * of_phase[phase] / wanted
            for phase in range(phases):
                tilt = mean + lasting * (tilts.of_draw[skipped + phase, region, draw] - mean)
                lean[phase * found + rank[region] - 1, draw] = strength * tilt
    return stay, lean


@kernel
def _weigh_moves(tilts: Tilts, visited: Ints, first: int, end: int, moves: Floats, lean: Floats) -> None:
    """Write each path's `moves` (1, paths) into, within and out of a spell, and each draw's `lean` to them."""
    for time in range(max(first, 1), min(end + 1, len(visited))):
        for column in range(visited.shape[1]):
            moves[0, column] += visited[time, column] != visited[time - 1, column]
    strength = 1 / max(1.0, math.sqrt(_variance(moves)) / _MOST_MOVES_SWAYED)
    for draw in range(len(lean)):
        lean[draw] = strength * tilts.of_moves[draw]


@kernel
def _variance(rows: Floats) -> float:
    """Return the sum of the rows' variances."""
    variance = 0.0
    for row in range(len(rows)):
        total = squares = 0.0
        for column in range(rows.shape[1]):
            total += rows[row, column]
            squares += np.float64(rows[row, column]) ** 2
        variance += max(squares / rows.shape[1] - (total / rows.shape[1]) ** 2, 0.0)
    return variance


@kernel
def _swapped(stay: Floats, lean: Floats, luck: Floats, path: Ints, seed: int) -> Ints:
    """Return each draw's path, after pairs of draws have had the chance to swap them by Barker's rule."""
    chosen, draws = path.copy(), len(path)
    for sweep in range(_SWEEPS):
        other = (seed >> (8 * sweep)) % draws
        for draw in range(draws):
            other = other + 1 if other + 1 < draws else 0
            own, offered, gain = chosen[draw], chosen[other], 0.0
            for row in range(len(stay)):
                gain += (lean[row, draw] - lean[row, other]) * (stay[row, offered] - stay[row, own])
            exchange = (offered - own) * (gain > luck[seed % _LUCKS + sweep * draws + draw])
            chosen[draw], chosen[other] = own + exchange, offered - exchange
    return chosen
