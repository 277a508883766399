"""Tabulating a `Motion` on a grid, for each length of gap."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from mndviz.geolocation.motion.layout import TILED_COLUMNS, Dynamics
from mndviz.geolocation.motion.modes import Motion
from mndviz.runtime.arrays import Floats, Ints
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
    by_gap = [_moves(motion, gap / motion.step, grid) for gap in timing.gaps]
    taps, keep = np.array([taps for taps, _ in by_gap]), np.array([keep for _, keep in by_gap])
    offsets = np.arange(taps.shape[2]) - taps.shape[2] // 2
    radius = (taps.any(axis=3) * np.abs(offsets)).max(axis=2)
    blocked = np.array([_blocked(*moves, openness) for moves in by_gap], np.float32)
    return Dynamics(
        gap_edges=np.sqrt(timing.gaps[1:] * timing.gaps[:-1]),
        period_edges=timing.period_edges,
        switch=switches(motion, timing),
        keep=keep.astype(np.float32),
        taps=np.tile(taps[:, :, np.abs(offsets) <= radius.max()].astype(np.float32), TILED_COLUMNS),
        radius=radius,
        blocked=blocked,
        is_edge=blocked.max(axis=2) > 0,
        opposite=motion.opposite,
        first_modes=motion.first_modes.astype(np.float32),
        restart=float(motion.restart),
        flicker=float(motion.flicker),
    )


def switches(motion: Motion, timing: Timing) -> Floats:
    """Return the chance of each mode after each, as (gaps, periods, from, to): a power of that for one step."""
    unchanged, tables = np.eye(len(motion.gait_of)), []
    for gap in timing.gaps:
        whole, part = divmod(gap / motion.step, 1)
        tables.append(
            np.linalg.matrix_power(motion.switch, int(whole)) @ (unchanged + part * (motion.switch - unchanged))
        )
    return np.array(tables, np.float32)


def _moves(motion: Motion, steps: float, grid: Grid) -> tuple[Floats, Floats]:
    """Return taps (axes, offsets, modes) for a gap of so many steps, and each mode's chance of keeping its spot.

    A mode holds for as long as it usually lasts. The rest of a longer gap is spent like the average device's.
    """
    mean, spread = motion.displacements()
    lasts = 1 / np.maximum(1 - np.diagonal(motion.switch.mean(axis=0)), 1e-9)
    held = np.minimum(steps, lasts)
    diffusion = (
        motion.first_modes @ (spread**2 + (mean**2).sum(axis=1) / 2 * np.minimum(lasts, steps - held[:, None])).T
    )
    sides = np.array([grid.dy, grid.dx])
    shift = held[:, None] * mean / sides
    blur = np.sqrt(held * spread**2 + (steps - held) * diffusion)[:, None] / sides
    reach = int(min((np.abs(shift) + 4 * blur).max() + 2, max(grid.shape)))
    taps = tile_shares(shift.T[:, None], blur.T[:, None], np.arange(-reach, reach + 1)[:, None])
    taps[taps < _LEAST_TAP * taps.max(axis=1, keepdims=True)] = 0
    taps /= np.maximum(taps.sum(axis=1, keepdims=True), 1e-300)
    length = np.sqrt((shift**2 + blur**2).sum(axis=1))
    return taps, taps[0, reach] * taps[1, reach] * np.exp(-length / motion.spot)


def tile_shares(shift: Floats, blur: Floats, offsets: Ints) -> Floats:
    """Return the chance of ending `offsets` tiles away, after a Normal(shift, blur²) step from anywhere in a tile."""
    blur = np.maximum(blur, 1e-9)

    def ramp(edge: Floats) -> Floats:
        return edge * ndtr(edge / blur) + blur * np.exp(-0.5 * (edge / blur) ** 2) / np.sqrt(2 * np.pi)

    near = -np.abs(offsets - shift)  # on this side the three terms are small, and do not cancel
    return np.maximum(ramp(near + 1) - 2 * ramp(near) + ramp(near - 1), 0)


def _blocked(taps: Floats, keep: Floats, openness: Floats) -> Floats:
    """Return the chance that a move fails, as (tiles, modes). All that lies off the grid is closed."""
    margin = max(openness.shape)
    padded = np.pad(taps, ((0, 0), (margin, margin), (0, 0))).transpose(0, 2, 1).astype(np.float32)
    northwards, eastwards = (
        np.ascontiguousarray(along[:, padded.shape[2] // 2 + np.arange(count) - np.arange(count)[:, None]])
        for along, count in zip(padded, openness.shape, strict=True)
    )
    arrives = northwards @ openness.astype(np.float32) @ eastwards.transpose(0, 2, 1)
    blocked = (1 - keep * (1 - openness.reshape(-1, 1))) - arrives.reshape(len(keep), -1).T
    return np.where(blocked > 1e-5, blocked, 0)
