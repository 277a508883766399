"""The Kalman filter of a velocity that wanders and reverts to 0 (an Ornstein-Uhlenbeck process).

A position or velocity is a complex number, east + i north. Both axes share one covariance.
"""

import math
from typing import NamedTuple

import numpy as np

from mndviz.runtime.arrays import Array, Floats, Ints
from mndviz.runtime.kernels import kernel

_JUMP = 12.0  # a squared step this many times its expected size is taken for a jump
_VAGUE = 1e12  # m², before the first event


class Readings(NamedTuple):
    """Record k has the rows `starts[k]:starts[k + 1]`: at `time` it is near `place`, with a `variance` per axis.

    A `weight` below 1 marks a row that partly repeats the one before it. `slack` is the variance shared out among
    a run of equal readings, since the device stays within one cell for the whole run.
    """

    starts: Ints
    time: Floats
    place: Array
    variance: Floats
    weight: Floats
    slack: Floats


class Pace(NamedTuple):
    """The standard deviation of the `speed` along each axis in m/s, and the seconds that a velocity `lasts`."""

    speed: float
    lasts: float


class Belief(NamedTuple):
    """The means of position `x` and velocity `v`, and their covariance."""

    x: complex
    v: complex
    xx: float
    xv: float
    vv: float


@kernel
def pace_between(pace: Pace, readings: Readings, before: int, after: int) -> Pace:
    """Adapt the pace to the gap between two rows.

    A device that reappears where it vanished has probably not roamed, and one that jumps was faster than usual.
    """
    seconds = readings.time[after] - readings.time[before]
    shown = abs(readings.place[after] - readings.place[before]) ** 2 / 2
    usual = _strayed(pace, seconds)
    if shown > _JUMP * (usual + readings.variance[before] + readings.variance[after]):
        return Pace(pace.speed * math.sqrt(shown / max(usual, 1.0)), pace.lasts)
    allowed = shown + readings.slack[before] + readings.slack[after]
    return _confined(pace, seconds, allowed) if usual > allowed else pace


@kernel
def strayed(pace: Pace, seconds: Floats) -> Floats:
    """Return the variance per axis of how far a device goes in each of these times."""
    return np.array([_strayed(pace, each) for each in seconds])


@kernel
def _strayed(pace: Pace, seconds: float) -> float:
    _, carried, added, _, _ = _noise(pace, seconds)
    return added + (pace.speed * carried) ** 2


@kernel
def _confined(pace: Pace, seconds: float, variance: float) -> Pace:
    """Let velocities last so briefly that the position gains no more than `variance` in this time."""
    return Pace(pace.speed, min(pace.lasts, variance / (2 * pace.speed**2 * max(seconds, 1.0))))


@kernel
def _noise(pace: Pace, seconds: float) -> tuple[float, float, float, float, float]:
    """Return the part of the velocity that is kept, the seconds for which it carries on, and the added xx, xv, vv."""
    turns, variance = seconds / pace.lasts, pace.speed**2
    lost = -math.expm1(-turns)
    spread = 2 * turns - 2 * lost - lost**2 if turns > 1e-3 else 2 * turns**3 / 3
    return (
        1 - lost,
        pace.lasts * lost,
        variance * pace.lasts**2 * spread,
        variance * pace.lasts * lost**2,
        variance * lost * (2 - lost),
    )


@kernel
def predict(now: Belief, pace: Pace, seconds: float) -> Belief:
    """Return the belief so many seconds later."""
    kept, carried, xx, xv, vv = _noise(pace, seconds)
    return Belief(
        now.x + carried * now.v,
        kept * now.v,
        now.xx + carried * (2 * now.xv + carried * now.vv) + xx,
        kept * (now.xv + carried * now.vv) + xv,
        kept**2 * now.vv + vv,
    )


@kernel
def update(now: Belief, place: complex, variance: float) -> Belief:
    """Return the belief given a reading."""
    total = now.xx + variance
    miss, rest = (place - now.x) / total, variance / total
    return Belief(
        now.x + now.xx * miss, now.v + now.xv * miss, now.xx * rest, now.xv * rest, now.vv - now.xv**2 / total
    )


@kernel
def log_likelihoods(readings: Readings, pace: Pace, pairs: Ints, adapts: bool) -> Floats:
    """Return log p(readings after the first) for one track through each of `pairs` (n, 2) of records; -1 is none."""
    starts, time, place, variance, weight, _ = readings
    found = np.zeros(len(pairs))
    for index in range(len(pairs)):
        one, other = pairs[index, 0], pairs[index, 1]
        a, a_end, b, b_end = starts[one], starts[one + 1], starts[max(other, 0)], starts[other + 1]
        last, now = -1, Belief(0j, 0j, _VAGUE, 0.0, pace.speed**2)
        while a < a_end or b < b_end:
            if b >= b_end or (a < a_end and time[a] <= time[b]):
                row, a = a, a + 1
            else:
                row, b = b, b + 1
            if last >= 0:
                now = predict(now, pace_between(pace, readings, last, row) if adapts else pace, time[row] - time[last])
                total = now.xx + variance[row]
                found[index] -= weight[row] * (
                    math.log(2 * math.pi * total) + abs(place[row] - now.x) ** 2 / (2 * total)
                )
            now, last = update(now, place[row], variance[row] / weight[row]), row
    return found


@kernel
def follow(readings: Readings, pace: Pace, record: int, outputs: Floats, roaming: float) -> tuple[Array, Array]:
    """Filter a record, and return two tables with a row for each output time.

    The first holds the predicted and the filtered position, each with its variance. The second holds the law of
    the state s = (x, v) given the next output time's and all readings, Normal(G s' + c, S), as c, G by rows, and
    S's xx, xv and vv. Before its first reading and after its last, a device strays by a variance of `roaming`.
    """
    starts, time, place, variance, weight, _ = readings
    first, end = starts[record], starts[record + 1]
    seen, laws = np.empty((len(outputs), 4), np.complex128), np.empty((len(outputs), 9), np.complex128)
    row, output, at = first, 0, min(time[first], outputs[0])
    now = Belief(place[first], 0j, _VAGUE, 0.0, pace.speed**2)
    own = _confined(pace, time[first] - at, roaming)
    law = (0j, 0j, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0)
    while output < len(outputs) or row < end:
        until = min(time[row] if row < end else np.inf, outputs[output] if output < len(outputs) else np.inf)
        ahead = predict(now, own, until - at)
        law = _chained(law, _looking_back(now, ahead, own, until - at))
        now, at = ahead, until
        if row < end and time[row] == at:
            now, row = update(now, place[row], variance[row] / weight[row]), row + 1
            own = (
                pace_between(pace, readings, row - 1, row) if row < end else _confined(pace, outputs[-1] - at, roaming)
            )
        if output < len(outputs) and outputs[output] == at:
            seen[output, 0], seen[output, 1], seen[output, 2], seen[output, 3] = ahead.x, ahead.xx, now.x, now.xx
            _store(law, laws[max(output - 1, 0)])
            law, output = (0j, 0j, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0), output + 1
    _store(_chained(law, (now.x, now.v, 0.0, 0.0, 0.0, 0.0, now.xx, now.xv, now.vv)), laws[-1])
    return seen, laws


Law = tuple[complex, complex, float, float, float, float, float, float, float]


@kernel
def _store(law: Law, row: Array) -> None:
    row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8] = law


@kernel
def _looking_back(now: Belief, ahead: Belief, pace: Pace, seconds: float) -> Law:
    """Return the law of the state now, given that after the step (Rauch, Tung and Striebel)."""
    kept, carried, xx, xv, vv = _noise(pace, seconds)
    x_x, x_v, v_x, v_v = now.xx + carried * now.xv, kept * now.xv, now.xv + carried * now.vv, kept * now.vv
    scale = 1 / (ahead.xx * ahead.vv - ahead.xv**2)
    a, b = scale * (x_x * ahead.vv - x_v * ahead.xv), scale * (x_v * ahead.xx - x_x * ahead.xv)
    c, d = scale * (v_x * ahead.vv - v_v * ahead.xv), scale * (v_v * ahead.xx - v_x * ahead.xv)
    # Joseph's form: a difference of covariances would lose its digits while the position is vague.
    own = _spread(1 - a, -a * carried - b * kept, -c, 1 - c * carried - d * kept, now.xx, now.xv, now.vv)
    added = _spread(a, b, c, d, xx, xv, vv)
    x, v = now.x - a * ahead.x - b * ahead.v, now.v - c * ahead.x - d * ahead.v
    return x, v, a, b, c, d, own[0] + added[0], own[1] + added[1], own[2] + added[2]


@kernel
def _spread(a: float, b: float, c: float, d: float, xx: float, xv: float, vv: float) -> tuple[float, float, float]:
    """Return G S G' for G = (a b; c d)."""
    return (
        a * a * xx + 2 * a * b * xv + b * b * vv,
        a * c * xx + (a * d + b * c) * xv + b * d * vv,
        c * c * xx + 2 * c * d * xv + d * d * vv,
    )


@kernel
def _chained(earlier: Law, later: Law) -> Law:
    """From the laws of s given s' and of s' given s'', return that of s given s''."""
    x, v, a, b, c, d, xx, xv, vv = earlier
    x2, v2, a2, b2, c2, d2, xx2, xv2, vv2 = later
    more = _spread(a, b, c, d, xx2, xv2, vv2)
    return (
        x + a * x2 + b * v2, v + c * x2 + d * v2,
        a * a2 + b * c2, a * b2 + b * d2, c * a2 + d * c2, c * b2 + d * d2,
        xx + more[0], xv + more[1], vv + more[2],
    )  # fmt: skip


@kernel
def smooth(laws: Array) -> tuple[Array, Floats]:
    """Return the position and its variance at each output time, given all readings."""
    place, variance = np.empty(len(laws), np.complex128), np.empty(len(laws))
    law = (0j, 0j, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    for output in range(len(laws) - 1, -1, -1):
        row, real = laws[output], laws[output].real
        law = _chained((row[0], row[1], real[2], real[3], real[4], real[5], real[6], real[7], real[8]), law)
        place[output], variance[output] = law[0], law[6]
    return place, variance


@kernel
def draw(laws: Array, noise: Array) -> Array:
    """Return positions (output times, draws), from complex standard Normal `noise` (output times, draws, 2)."""
    places, velocity = np.zeros((len(laws) + 1, noise.shape[1]), np.complex128), np.zeros(noise.shape[1], np.complex128)
    for output in range(len(laws) - 1, -1, -1):
        row, real = laws[output], laws[output].real
        root = math.sqrt(max(real[6], 1e-12))
        shared = real[7] / root
        rest = math.sqrt(max(real[8] - shared**2, 0.0))
        for path in range(noise.shape[1]):
            x, v, first = places[output + 1, path], velocity[path], noise[output, path, 0]
            places[output, path] = row[0] + real[2] * x + real[3] * v + root * first
            velocity[path] = row[1] + real[4] * x + real[5] * v + shared * first + rest * noise[output, path, 1]
    return places[:-1]
