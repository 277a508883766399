"""The cache of stage results: one per process, shared by all runs and bounded by bytes."""

import dataclasses
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

import numpy as np
import pandas as pd
from cachetools import LRUCache
from cachetools.keys import hashkey
from scipy import sparse

CAPACITY_BYTES = 256 * 2**20
_ENTRY_BYTES = 2000  # the key and the Python objects around the arrays


def bytes_of(value: object) -> int:
    """Count the bytes of the arrays and tables that `value` holds."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, slice | int | float):
        return 0
    if isinstance(value, tuple | list):
        return sum(map(bytes_of, value))
    if isinstance(value, pd.DataFrame):
        return 8 * value.size
    if sparse.issparse(value):
        return bytes_of(list(vars(value).values()))
    if dataclasses.is_dataclass(value):
        return sum(bytes_of(getattr(value, field.name)) for field in dataclasses.fields(value))
    return 0


_results: LRUCache[Hashable, Any] = LRUCache(CAPACITY_BYTES, lambda value: bytes_of(value) + _ENTRY_BYTES)
_lock = threading.Lock()
_is_bypassed = ContextVar("is_bypassed", default=False)


def remember[*Arguments, Value](function: Callable[[*Arguments], Value], *arguments: *Arguments) -> Value:
    """Return `function(*arguments)`, computing it only if it is not in the cache.

    `function` must be pure. Settings and other values count by equality; results of earlier stages
    count by identity, and the cache does not keep them alive.
    """
    if _is_bypassed.get():
        return function(*arguments)
    key = hashkey(function, *map(_key_of, arguments))  # hashes once, where a tuple would at every look-up
    with _lock:
        if key in _results:
            return _results[key]
    value = function(*arguments)
    # If another thread got there first its result stands, so that later stages share one identity.
    with _lock, suppress(ValueError):  # raised for a value larger than the whole cache
        return _results.setdefault(key, value)
    return value


@contextmanager
def bypassed() -> Iterator[None]:
    """Make this thread compute everything anew, so that its work can be timed. The cache stays as it is."""
    with _is_bypassed.set(True):
        yield


def forget_all() -> None:
    """Empty the cache."""
    with _lock:
        _results.clear()


def _key_of(argument: object) -> Hashable:
    has_identity_only = argument is not None and type(argument).__hash__ is object.__hash__
    return weakref.ref(argument) if has_identity_only else argument
