"""Readings for the track model."""

import numpy as np

from mndviz.geolocation.track.kalman import Readings

NOISE = 200


def readings_of(time, place):
    """One record, or one for each row."""
    time, variance = np.atleast_2d(time).astype(float), np.full(np.size(time), NOISE**2.0)
    starts = time.shape[1] * np.arange(len(time) + 1)
    return Readings(starts, time.ravel(), np.complex128(place).ravel(), variance, variance**0, variance)
