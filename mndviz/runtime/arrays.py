"""Names for the array types in signatures. Docstrings give the shapes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]
type Bools = NDArray[np.bool_]
type Array = NDArray[Any]
type Row = Any  # of a structured array; kernels read its fields as attributes

# Kernels index their innermost loops with unsigned numbers: numba tests signed ones for wrapping
# round, and that keeps a loop from vectorising.
unsigned: Any = np.uint64
