"""Tabulating a `Motion` on a grid, for each length of gap."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from mndviz.geolocation.motion.layout import EASTWARDS, NORTHWARDS, Dynamics, single
from mndviz.geolocation.motion.modes import Motion
from mndviz.runtime.arrays import Floats, Ints, unsigned
from mndviz.runtime.kernels import kernel
from mndviz.scenario.grid import Grid

_LEAST_TAP = 1e-3  # of a mode's largest


@dataclass(frozen=True, eq=False)
class Timing:
    """The lengths of gap that are tabulated, the most usual gap, and the times that part the periods. In seconds."""

    gaps: Floats
    step: float
    period_edges: Floats

    @property
    def periods(self) -> int:
        """The number of periods."""
        return len(self.period_edges) + 1


def tabulate(motion: Motion, timing: Timing, grid: Grid, openness: Floats) -> Dynamics:
    """Return the tables that the kernels take. `openness` is (rows, columns)."""
    steps = timing.gaps / motion.step
    moves = [_moves(motion, count, grid) for count in steps]
    reach = max(taps.shape[2] // 2 for taps, _ in moves)
    taps = np.array([_widened(taps, reach) for taps, _ in moves])
    spans = np.stack([(taps > 0).argmax(axis=3) - reach, reach + 1 - (taps[..., ::-1] > 0).argmax(axis=3)], axis=3)
    spans[taps.max(axis=3) == 0] = 0
    hold = np.array([_power(motion.hold[..., None, None], count)[..., 0, 0] for count in steps])
    change = np.array([_power(motion.changes, count) for count in steps]) - hold[..., None] * np.eye(len(motion.gaits))
    keep, within = np.array([keep for _, keep in moves]), taps[..., reach].prod(axis=1)
    offsets, lasting = np.arange(-reach, reach + 1), hold.mean(axis=1)[:, None, motion.gait_of]
    mean = taps @ offsets
    return Dynamics(
        gap_edges=np.sqrt(timing.gaps[1:] * timing.gaps[:-1]),
        period_edges=timing.period_edges,
        gait_of=motion.gait_of,
        gait_starts=np.searchsorted(motion.gait_of, np.arange(len(motion.gaits) + 1)),
        hold=np.ascontiguousarray(hold, single),
        change=np.ascontiguousarray(change.clip(0), single),
        entry=np.ascontiguousarray(motion.entry, single),
        keep=keep.astype(single),
        split=(keep * (1 - keep / np.maximum(within, 1e-30))).clip(0).astype(single),
        taps=taps,
        spans=spans,
        radius=np.maximum(-spans[..., 0], spans[..., 1] - 1).max(axis=2),
        drift=np.abs(mean).max(axis=(1, 2)),
        variance=((taps @ offsets**2 - mean**2) * np.maximum(lasting, motion.first_modes)).max(axis=(1, 2)).clip(0),
        blocked=_blocked(taps, keep, openness.astype(single)),
        opposite=motion.opposite,
        first_modes=motion.first_modes.astype(single),
        restart=float(motion.restart),
        flicker=float(motion.flicker),
        agreement=float(motion.agreement),
    )


def _power(chances: Floats, steps: float) -> Floats:
    """Return matrices of transition over so many steps. Part of a step makes that share of its changes."""
    whole, part = divmod(steps, 1)
    unchanged = np.eye(chances.shape[-1])
    return np.linalg.matrix_power(chances, int(whole)) @ (unchanged + part * (chances - unchanged))


def _moves(motion: Motion, steps: float, grid: Grid) -> tuple[Floats, Floats]:
    """Return taps (axes, modes, offsets) for a gap of so many steps, and each mode's chance of keeping its spot.

    A mode holds for as long as it usually lasts. The rest of a longer gap is spent like the average device's.
    """
    mean, spread = motion.displacements()
    lasts = 1 / np.maximum(1 - motion.hold.mean(axis=0)[motion.gait_of], 1e-9)
    held = np.minimum(steps, lasts)
    diffusion = (
        motion.first_modes @ (spread**2 + (mean**2).sum(axis=1) / 2 * np.minimum(lasts, steps - held[:, None])).T
    )
    sides = np.array([grid.dy, grid.dx])
    shift = held[:, None] * mean / sides
    blur = np.sqrt(held * spread**2 + (steps - held) * diffusion)[:, None] / sides
    reach = int(min((np.abs(shift) + 4 * blur).max() + 2, max(grid.shape)))
    taps = tile_shares(shift.T[..., None], blur.T[..., None], np.arange(-reach, reach + 1))
    taps[taps < _LEAST_TAP * taps.max(axis=2, keepdims=True)] = 0
    taps /= np.maximum(taps.sum(axis=2, keepdims=True), 1e-300)
    length = np.sqrt((shift**2 + blur**2).sum(axis=1))
    return taps, taps[0, :, reach] * taps[1, :, reach] * np.exp(-length / motion.spot)


def tile_shares(shift: Floats, blur: Floats, offsets: Ints) -> Floats:
    """Return the chance of ending `offsets` tiles away, after a Normal(shift, blur²) step from anywhere in a tile."""
    blur = np.maximum(blur, 1e-9)

    def ramp(edge: Floats) -> Floats:
        return edge * ndtr(edge / blur) + blur * np.exp(-0.5 * (edge / blur) ** 2) / np.sqrt(2 * np.pi)

    near = -np.abs(offsets - shift)  # on this side the three terms are small, and do not cancel
    return np.maximum(ramp(near + 1) - 2 * ramp(near) + ramp(near - 1), 0)


@kernel
def _blocked(taps: Floats, keep: Floats, openness: Floats) -> Floats:
    """Return the chance that a move fails, as (gaps, modes x tiles). All that lies off the grid is closed."""
    (gaps, _, modes, offsets), (rows, columns), reach = taps.shape, openness.shape, taps.shape[3] // 2
    blocked, halfway = np.empty((gaps, modes * rows * columns), single), np.empty(columns + 2 * reach, single)
    for gap in range(gaps):
        for mode in range(modes):
            for row in range(rows):
                first = unsigned((mode * rows + row) * columns)
                for column in range(len(halfway)):
                    halfway[column] = 0
                for offset in range(max(reach - row, 0), min(reach - row + rows, offsets)):
                    tap, there = taps[gap, NORTHWARDS, mode, offset], row + offset - reach
                    for column in range(unsigned(columns if tap else 0)):
                        halfway[unsigned(reach) + column] += tap * openness[there, column]
                for column in range(unsigned(columns)):
                    blocked[gap, first + column] = 1 - keep[gap, mode] * (1 - openness[row, column])
                for offset in range(unsigned(offsets)):
                    tap = taps[gap, EASTWARDS, mode, offset]
                    for column in range(unsigned(columns if tap else 0)):
                        blocked[gap, first + column] -= tap * halfway[offset + column]
                for place in range(first, first + unsigned(columns)):
                    blocked[gap, place] *= blocked[gap, place] > 1e-5
    return blocked


def _widened(taps: Floats, reach: int) -> Floats:
    """Return the taps in single precision, with zeros up to `reach` on both sides."""
    wide, own = np.zeros((*taps.shape[:2], 2 * reach + 1), single), taps.shape[2] // 2
    wide[..., reach - own : reach + own + 1] = taps
    return wide
