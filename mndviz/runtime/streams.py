"""Random streams, keyed so that results do not depend on the order in which work is done."""

import zlib

import numpy as np


def stream(seed: int, purpose: str) -> np.random.Generator:
    """Return the generator for one purpose under one seed."""
    return np.random.default_rng([seed, zlib.crc32(purpose.encode())])
