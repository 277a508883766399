"""The decorator that compiles every kernel."""

import hashlib
import inspect
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs

from mndviz.runtime import arrays

# Reordering sums lets loops vectorise. The flags that assume no inf or NaN stay off.
_FAST_MATH = {"reassoc", "contract", "nsz", "arcp"}


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function` to run without the GIL, and keep the machine code on disk.

    A kernel may call kernels of its own package only. Numba would miss an edit to a callee in another file, or to
    the flags here, so the cache folder is named after all of those sources.
    """
    users_choice = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _cache_folder(Path(inspect.getfile(function)).parent)
    try:
        return numba.njit(nogil=True, cache=True, fastmath=_FAST_MATH, error_model="numpy")(function)
    finally:
        numba.config.CACHE_DIR = users_choice


@cache
def _cache_folder(package: Path) -> str:
    sources = [*sorted(package.glob("*.py")), Path(__file__), Path(arrays.__file__)]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("mndviz")
    return str(Path(root, digest.hexdigest()[:16]))
