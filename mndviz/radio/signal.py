"""Signal strength, dominance and reach of one antenna (ESSnet I.3, 3.5 and 3.6)."""

import math
from functools import lru_cache

import numpy as np
from scipy.special import expit, logit

from mndviz.runtime.arrays import Floats
from mndviz.scenario.network import Antenna, Handover

# Beyond these log odds, dominance is exactly 1 in double precision.
FULL_DOMINANCE = 53 * math.log(2)
_FARTHEST_M = 1e7  # keeps the range finite when the path-loss exponent is small


def strength(antenna: Antenna, x: Floats, y: Floats, whole_degrees: bool = True) -> Floats:
    """Return the signal in dBm at ground points: 30 + 10 log10(P) - 10 γ log10(d) - beam losses.

    The distance d is taken in three dimensions and floored at 1 m. With `whole_degrees` the elevation
    is cut to whole degrees, as the ESSnet simulator does.
    """
    east, north = x - antenna.x, y - antenna.y
    ground_squared = east * east + north * north
    distance_squared = np.maximum(ground_squared + antenna.height**2, 1)
    dbm = _strength_at_one_metre(antenna) - 5 * antenna.path_loss_exponent * np.log10(distance_squared)
    if not antenna.directional:
        return dbm
    azimuth, tilt = math.radians(antenna.azimuth), math.radians(antenna.tilt)
    ahead = east * math.sin(azimuth) + north * math.cos(azimuth)
    across = east * math.cos(azimuth) - north * math.sin(azimuth)
    horizontal = np.degrees(np.arctan2(across, ahead * math.cos(tilt) + antenna.height * math.sin(tilt)))
    vertical = np.degrees(np.arctan2(antenna.height, np.sqrt(ground_squared))) - antenna.tilt
    if whole_degrees:
        vertical = np.trunc(vertical)
    return (
        dbm
        + beam_gain(horizontal, antenna.beam_horizontal, antenna.back_horizontal)
        + beam_gain(vertical, antenna.beam_vertical, antenna.back_vertical)
    )


def dominance(antenna: Antenna, dbm: Floats) -> Floats:
    """Return the signal dominance, from 0 to 1: 1 / (1 + exp(-steepness (dBm - midpoint)))."""
    return expit(dominance_logit(antenna, dbm))


def dominance_logit(antenna: Antenna, dbm: Floats) -> Floats:
    """Return the log odds of dominance, which still tell antennas apart where dominance rounds to 1."""
    return antenna.steepness * (dbm - antenna.midpoint)


def reach(antenna: Antenna, handover: Handover) -> float:
    """Return the ground distance in metres beyond which the antenna cannot serve."""
    if handover.measure == "strength":
        edge = max(antenna.min_strength, handover.threshold)
    elif handover.measure == "dominance":
        least = min(max(antenna.min_dominance, handover.threshold), 1)
        edge = antenna.midpoint + logit(least) / antenna.steepness
    else:
        edge = threshold_score(handover)
    exponent = (_strength_at_one_metre(antenna) - edge) / (10 * antenna.path_loss_exponent)
    return float(10 ** min(exponent, math.log10(_FARTHEST_M)))


def appeal(antenna: Antenna, handover: Handover, x: Floats, y: Floats, dbm: Floats) -> Floats:
    """Return the score by which phones at these points rank the antenna; -inf where it cannot serve.

    It rises with the handover measure: dBm for strength and power, log odds for dominance.
    """
    ground_squared = (x - antenna.x) ** 2 + (y - antenna.y) ** 2
    eligible = ground_squared <= reach(antenna, handover) ** 2
    if handover.measure == "strength":
        score = dbm
    elif handover.measure == "dominance":
        score = dominance_logit(antenna, dbm)
    else:
        score = strength(antenna.model_copy(update={"height": 0}), x, y)
        eligible &= not antenna.directional
    return np.where(eligible & (score > threshold_score(handover)), score, -np.inf)


def beam_gain(angle: Floats, width: float, back: float) -> Floats:
    """Return the gain in dB at `angle` degrees off the axis: 0 on it, `back` straight behind."""
    return _gaussian_gain(angle, beam_spread(width, back), back)


@lru_cache(maxsize=1024)
def beam_spread(width: float, back: float) -> float:
    """Return the Gaussian's spread, in degrees, that loses about 3 dB at half the beam width.

    The ESSnet simulator and mobloc both pick it from a table rather than solve for it. Following them
    makes an antenna plan mean the same here as there.
    """
    spreads, angles = 0.18 * np.arange(1, 1001), np.linspace(0, 180, 720)
    loss_share = min(-3 / back, 1) * -np.expm1(-(180**2) / (2 * spreads**2))
    exact = spreads * np.sqrt(-2 * np.log1p(-np.minimum(loss_share, 1 - 1e-16)))
    below = np.minimum(np.searchsorted(angles, exact) - 1, len(angles) - 2)
    either_side = angles[np.stack([below, below + 1])]
    nearer = np.abs(_gaussian_gain(either_side, spreads, back) + 3).argmin(axis=0)
    half_width = min(max(math.ceil(width / 2 - 0.5), 1), 180)
    return float(spreads[np.abs(angles[below + nearer] - half_width).argmin()])


def _gaussian_gain(angle: Floats, spread: float | Floats, back: float) -> Floats:
    rate = -0.5 / spread**2
    return back * np.expm1(rate * angle**2) / np.expm1(rate * 180**2)


def _strength_at_one_metre(antenna: Antenna) -> float:
    return 30 + 10 * math.log10(antenna.power)


def threshold_score(handover: Handover) -> float:
    """Return the `appeal` that an antenna must exceed."""
    if handover.measure == "strength":
        return handover.threshold
    if handover.measure == "dominance":
        return float(logit(min(max(handover.threshold, 0), 1)))
    return 30 + 10 * math.log10(handover.threshold) if handover.threshold > 0 else -math.inf
