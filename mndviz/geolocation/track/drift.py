"""The movement that devices have in common, which each one's own events may be too few to show.

A device whose readings centre on z is carried by a (M(t) + C(t) z). M shifts the whole crowd, and C gathers it to its
middle or spreads it out. Its part a is Normal around 1: some devices drive, and some stay at home.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.interpolate import BSpline
from scipy.sparse import csr_array, hstack

from mndviz.geolocation.track.kalman import Pace, Readings, strayed
from mndviz.runtime.arrays import Array, Floats, Ints

_STEPS_PER_PERIOD, _MOST_PERIODS = 100, 200
_EVER = np.array([-1e9, 1e9])  # seconds
_QUIET = 0.05  # the bustle of a crowd without drift; it is 1 more where the crowd goes as far as one device does


class Carried(NamedTuple):
    """How far the drift has carried a device `at_readings`, and at each output time its `detour`.

    That is what the drift adds to a straight course between the readings, with a `variance` per axis.
    """

    at_readings: Array
    detour: Array
    variance: Floats


class Steps(NamedTuple):
    """From a `row` to the next of its `record`, a device is seen to `move`. The `weight` is 1 / its variance."""

    record: Ints
    row: Ints
    move: Array
    weight: Floats


@dataclass(frozen=True, eq=False)
class Drift:
    """M and C at the `knots` in time, as the columns of `course`, and the variance of a, its `variation`.

    z is measured from the crowd's `middle`. Places and movements are complex, in metres. `bustle` is a clock,
    read at the knots, that runs fast while the crowd moves.
    """

    knots: Floats
    course: Array
    bustle: Floats
    middle: complex = 0j
    variation: float = 0.0

    def carry(self, own: Readings, pace: Pace, outputs: Ints) -> Carried:
        """Return the drift of one record, with the part a that its readings suggest."""
        course = self.course @ np.array([1, own.place.mean() - self.middle])
        at_readings, at_outputs = np.interp(own.time, self.knots, course), np.interp(outputs, self.knots, course)
        excess, precision = _evidence_of_part(_steps(own, pace), np.diff(at_readings)).sum(axis=1)
        doubt = self.variation / (1 + self.variation * precision)
        part, detour = 1 + doubt * excess, at_outputs - np.interp(outputs, own.time, at_readings)
        return Carried(part * at_readings, part * detour, doubt * np.abs(detour) ** 2 / 2)

    def moments(self, earliest: Floats, latest: Floats, shares: Floats) -> Floats:
        """Return the times (shares, windows) by which those `shares` of each window's bustle have passed."""
        first, last = np.interp([earliest, latest], self.knots, self.bustle)
        return np.interp(first + (last - first) * shares[:, None], self.bustle, self.knots)


NO_DRIFT = Drift(_EVER, np.zeros((2, 2)), _EVER)


def learn_drift(readings: Readings, pace: Pace) -> Drift:
    """Fit M and C to the steps between readings by weighted least squares, and keep what different records agree on."""
    is_alone = len(readings.starts) <= 2  # one record may be of any length, and can show no drift
    if is_alone or not (steps := _steps(readings, pace)).move.any():
        return NO_DRIFT
    periods = np.clip(len(steps.row) // _STEPS_PER_PERIOD, 1, _MOST_PERIODS)
    knots = np.unique(np.quantile(readings.time, np.linspace(0, 1, periods + 1)))
    record, counts = _record_of_rows(readings), np.diff(readings.starts)
    centre = (_by_record(record, len(counts)) @ readings.place)[steps.record] / counts[steps.record]
    offset = centre - centre.mean()
    reach = np.sqrt(np.mean(np.abs(offset) ** 2 + readings.variance[steps.row]))
    hats = BSpline.design_matrix(readings.time, np.pad(knots, 1, "edge"), 1)[:, 1:]
    elapsed = hats[steps.row + 1] - hats[steps.row]
    design = hstack([elapsed, elapsed * (offset / reach)[:, None]], "csr")
    # A priori, the crowd goes as far in each period as one device does.
    increments = np.diff(np.eye(len(knots)), axis=0)[:, 1:]
    prior = increments.T @ (increments / strayed(pace, np.diff(knots))[:, None])
    fitted = _agreed(design, steps, np.kron(np.eye(2), prior), len(counts))
    course = np.pad(fitted.reshape(2, -1).T / (1, reach), ((1, 0), (0, 0)))
    excess, precision = _evidence_of_part(steps, design @ fitted) @ _by_record(steps.record, len(counts)).T
    variation = max((excess**2 - precision).sum(), 0) / max((precision**2).sum(), 1)
    knots, course = np.insert(_EVER, 1, knots), np.pad(course, ((1, 1), (0, 0)), "edge")
    gone = np.abs(np.diff(course, axis=0)) ** 2 @ (1, reach**2) / strayed(pace, np.diff(knots))
    return Drift(knots, course, np.append(0, np.diff(knots) * (_QUIET + gone)).cumsum(), centre.mean(), variation)


def _agreed(design: csr_array, steps: Steps, prior: Floats, records: int) -> Array:
    """Return the coefficients, shrunk to the share of their fit that comes from pairs of different records.

    So one device has no drift, and devices that go their own ways have next to none.
    """
    weighted = design.conj() * steps.weight[:, None]
    covariance = np.linalg.inv((weighted.T @ design).toarray() + prior)
    scores = _by_record(steps.record, records) @ (weighted * steps.move[:, None])
    fitted = covariance @ scores.sum(axis=0)
    explained = np.vdot(scores.sum(axis=0), fitted).real
    by_itself = (covariance * (scores.conj().T @ scores).toarray()).sum().real
    return fitted * max(explained - by_itself, 0) / max(explained, 1)


def _steps(readings: Readings, pace: Pace) -> Steps:
    record = _record_of_rows(readings)
    row = np.flatnonzero(record[1:] == record[:-1])
    _, time, place, variance, _, _ = readings
    spread = variance[row] + variance[row + 1] + strayed(pace, time[row + 1] - time[row])
    return Steps(record[row], row, place[row + 1] - place[row], 1 / spread)


def _evidence_of_part(steps: Steps, expected: Array) -> Floats:
    """Return each step's score for a - 1 and its precision, (2, steps), if the drift is `expected` to move it so."""
    return steps.weight * (expected.conj() * [steps.move - expected, expected]).real


def _record_of_rows(readings: Readings) -> Ints:
    return np.repeat(np.arange(len(readings.starts) - 1), np.diff(readings.starts))


def _by_record(record: Ints, records: int) -> csr_array:
    """Return the matrix that sums rows by their record."""
    return csr_array((np.ones(len(record)), (record, np.arange(len(record)))), shape=(records, len(record)))
