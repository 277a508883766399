"""Packing the frames of an animated map for the browser, where `assets/show_frame.js` unpacks them."""

from typing import Any

import numpy as np

from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.scenario.grid import Grid

_MOST_BYTES = 4_000_000


def packed(frames: Floats, grid: Grid, high: float) -> dict[str, list[Any]]:
    """Return the one row of a store for maps (frames, rows, columns) of amounts from 0 to `high`.

    A value travels as the byte 255 √(value / high), and a frame as the smallest window outside which it is 0.
    Where that is still too much to send at every change, tiles are merged and keep their largest value.
    """
    codes = np.rint(255 * np.sqrt(np.minimum(frames, high, dtype=np.float32) / np.float32(high))).astype(np.uint8)
    windows = _windows(codes)
    factor = int(np.ceil(np.sqrt(windows[:, 2] @ windows[:, 3] / _MOST_BYTES)))
    if factor > 1:
        for axis, side in ((1, grid.ny), (2, grid.nx)):
            codes = np.maximum.reduceat(codes, np.arange(0, side, factor), axis=axis)
        windows = _windows(codes)
    parts = [
        frame[row : row + rows, column : column + columns].ravel()
        for frame, (row, column, rows, columns) in zip(codes, windows.tolist(), strict=True)
    ]
    return {
        "codes": [np.concatenate(parts)],
        "windows": [np.column_stack([windows, np.cumsum([0, *map(len, parts[:-1])])]).astype(np.int32)],
        "high": [high],
        "tiles": [[grid.x0, grid.y0, grid.dx * factor, grid.dy * factor]],
    }


def _windows(codes: Array) -> Ints:
    """Return each frame's first row and column, and its numbers of rows and columns. An empty one keeps a tile."""
    firsts, sizes = [], []
    for is_used in (codes.max(axis=2) > 0, codes.max(axis=1) > 0):
        first, end = is_used.argmax(axis=1), is_used.shape[1] - is_used[:, ::-1].argmax(axis=1)
        firsts.append(first)
        sizes.append(np.where(is_used.any(axis=1), end - first, 1))
    return np.column_stack([*firsts, *sizes])
