"""Long arrays that lie in temporary files, and are read a piece at a time.

A spilled array is an ordinary array, mapped from its file, so any code can use it. What is read through the
mapping stays in memory while there is room, though; `piece`, `pieces` and `blocks` read past it. The files have no
name: no other user can open them, and they go with the process even if it is killed.
"""

import hashlib
import mmap
import pickle
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import IO, Any

import numpy as np

from mndviz.errors import InputError
from mndviz.runtime.arrays import Array, Ints

ROWS_AT_ONCE = 200_000
MOST_BYTES_IN_MEMORY = 2**22


class _Mapping(mmap.mmap):
    """The whole of a `file`, whose position the `lock` guards."""

    file: Any
    lock: threading.Lock

    @cached_property
    def digest(self) -> str:
        with self.lock:
            self.file.seek(0)
            return hashlib.file_digest(self.file, "sha256").hexdigest()


class Spill:
    """Joins arrays end to end: in memory while they are short, and then in a file."""

    def __init__(self) -> None:
        self._waiting: list[Array] = []
        self._file: Any = None
        self._rows = self._bytes = 0

    def __len__(self) -> int:
        return self._rows

    def append(self, part: Array) -> None:
        """Add rows, of the same type and shape as the others.

        Raises:
            InputError: if the disk is full.
        """
        self._waiting.append(part)
        self._rows, self._bytes = self._rows + len(part), self._bytes + part.nbytes
        if self._bytes > MOST_BYTES_IN_MEMORY:
            self._write()

    def array(self) -> Array:
        """Return all rows. There must have been a part, and no more can be added."""
        if self._file is None:
            return self._waiting[0] if len(self._waiting) == 1 else np.concatenate(self._waiting)
        mapping = _Mapping(self._file.fileno(), 0)
        mapping.file, mapping.lock = self._file, threading.Lock()
        self._closing.detach()
        weakref.finalize(mapping, self._file.close)
        return np.ndarray((self._rows, *self._like.shape[1:]), self._like.dtype, mapping)

    def _write(self) -> None:
        try:
            if self._file is None:
                self._file = tempfile.TemporaryFile(prefix="mndviz-", buffering=0)  # noqa: SIM115
                self._closing = weakref.finalize(self, self._file.close)
                self._like = self._waiting[0][:0].copy()
            while self._waiting:
                left = np.ascontiguousarray(self._waiting.pop(0), self._like.dtype).reshape(-1).view(np.uint8).data
                while left:
                    left = left[self._file.write(left) :]
        except OSError as error:
            raise InputError(
                f"{tempfile.gettempdir()}: cannot write temporary files there ({error.strerror}). "
                "Make room, or name another folder in TMPDIR."
            ) from None


class Pile[Item]:
    """Any objects, which can be gone through again and again, with one in memory at a time."""

    def __init__(self, items: Iterable[Item]) -> None:
        spill, self._ends = Spill(), [0]
        for item in items:
            spill.append(np.frombuffer(pickle.dumps(item, pickle.HIGHEST_PROTOCOL), np.uint8))
            self._ends.append(len(spill))
        self._bytes = spill.array() if len(spill) else np.empty(0, np.uint8)

    def __iter__(self) -> Iterator[Item]:
        return (pickle.loads(piece(self._bytes, slice(*ends)).data) for ends in pairwise(self._ends))


def joined(parts: Iterable[Array]) -> Array:
    """Return one or more arrays end to end, spilled if they are long."""
    return joined_columns((part,) for part in parts)[0]


def joined_columns(parts: Iterable[tuple[Array, ...]]) -> list[Array]:
    """Do the same for each column of one or more tables."""
    spills: list[Spill] = []
    for columns in parts:
        spills = spills or [Spill() for _ in columns]
        for spill, column in zip(spills, columns, strict=True):
            spill.append(column)
    return [spill.array() for spill in spills]


def piece(array: Array, rows: slice) -> Array:
    """Return some consecutive rows of any array."""
    if not isinstance(array.base, _Mapping):
        return array[rows]
    start, stop, _ = rows.indices(len(array))
    return pieces(array, np.array([start]), np.array([stop]))


def pieces(array: Array, starts: Ints, stops: Ints) -> Array:
    """Return the rows `starts[k]:stops[k]` of any array, end to end."""
    lengths, mapping = stops - starts, array.base
    ends = lengths.cumsum()
    if not isinstance(mapping, _Mapping):
        return array[np.arange(lengths.sum()) + (stops - ends).repeat(lengths)]
    found, width = np.empty((lengths.sum(), *array.shape[1:]), array.dtype), array.strides[0]
    target, file, filled = found.reshape(-1).view(np.uint8).data, mapping.file, 0
    with mapping.lock:
        for start, end in zip((starts * width).tolist(), (ends * width).tolist(), strict=True):
            file.seek(start)
            filled += file.readinto(target[filled:end])
    return found


def blocks(*columns: Array) -> Iterator[tuple[Array, ...]]:
    """Yield the same rows of equally long arrays, a bounded number at a time, and at least once."""
    for first in range(0, max(len(columns[0]), 1), ROWS_AT_ONCE):
        yield tuple(piece(column, slice(first, first + ROWS_AT_ONCE)) for column in columns)


def cuts(starts: Ints) -> Ints:
    """Group runs of rows, which begin at `starts` (runs + 1,), so that a group has about `ROWS_AT_ONCE` of them.

    Group k has the runs `cuts[k]:cuts[k + 1]`. There is at least one group, and no run is divided.
    """
    later = np.flatnonzero(np.diff(starts[:-1] // ROWS_AT_ONCE)) + 1
    return np.concatenate([[0], later, [len(starts) - 1]])


def counted(values: Ints, size: int) -> Ints:
    """Return how often each of 0..size-1 occurs."""
    counts = np.zeros(size, np.int64)
    for (block,) in blocks(values):
        np.add.at(counts, block, 1)
    return counts


class PicklerApart(pickle.Pickler):
    """Pickles a spilled array as a digest of its contents, and lists those that it has met in `spilled`."""

    def __init__(self, file: IO[bytes] | Any) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.spilled: dict[str, Array] = {}

    def persistent_id(self, value: Any) -> str | None:
        """Return the name under which a value is left out, if it is."""
        if not (isinstance(value, np.ndarray) and isinstance(value.base, _Mapping)):
            return None
        name = f"{value.dtype} {value.shape} {value.base.digest}"
        self.spilled[name] = value
        return name
