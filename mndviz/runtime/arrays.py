"""Names for the array types in signatures. Docstrings give the shapes."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]
Row: TypeAlias = Any  # of a structured array; kernels read its fields as attributes

# Kernels index their innermost loops with unsigned numbers: numba tests signed ones for wrapping
# round, and that keeps a loop from vectorising.
unsigned: Any = np.uint64
