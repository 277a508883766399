"""Random small problems for the models of motion, and their solution by dense matrices over (mode, tile)."""

from dataclasses import replace

import numpy as np

from mndviz.geolocation.motion.evidence import evidence_of
from mndviz.geolocation.motion.learning import first_guess
from mndviz.geolocation.motion.model import motion_model
from mndviz.radio.priors import Prior
from mndviz.radio.silence import Silence
from mndviz.radio.territory import Territory
from mndviz.scenario.clock import Clock
from tests.support.chains import toy_emission, whole

SHAPES = (1, 1), (1, 7), (6, 1), (4, 5), (6, 5)
STEP, TIMES, SYMBOLS = 4, 5, 6


def random_model(seed, slip=0.0):
    """Two devices. Seeds vary the shape, headings, silence, and whether events fall between the output times."""
    random, shape = np.random.default_rng(seed), SHAPES[seed % len(SHAPES)]
    likelihoods = np.zeros((SYMBOLS, *shape))
    for values in likelihoods:
        window = tuple(slice(random.integers(side // 2 + 1), random.integers(side // 2, side) + 1) for side in shape)
        values[window] = random.uniform(0.1, 1, shape)[window]
    seconds = np.arange(STEP * (TIMES - 1) + 1)
    is_logged = random.random((2, len(seconds))) < (0.3 if seed % 2 else 0.7 * (seconds % STEP == 0))
    is_logged[:, STEP] = True
    symbols = random.integers(SYMBOLS, size=(2, 3)).repeat(6, axis=1)[:, : len(seconds)]
    symbols[1, :8] = symbols[0, :8]
    observed = toy_emission(likelihoods, np.where(is_logged, symbols, None))
    observed = replace(observed, reading=np.array([0, 1, 2, 3, 4, -1]), operator=np.array([0, 0, 0, 0, 1, 0]))
    holes = Silence((whole(random.uniform(0.05, 1, shape)),), ~is_logged[:, ::STEP], np.zeros(2, int))
    openness, prior = random.uniform(0.1, 1, shape), Prior(random.dirichlet(np.ones(np.prod(shape))).reshape(shape))
    silence, clock = holes if seed % 4 == 0 else None, Clock(0, STEP, TIMES)
    evidence = evidence_of(observed, silence, prior, Territory(openness, openness), clock)
    guess = first_guess(evidence, with_headings=seed % 3 > 0)
    periods, gaits = len(guess.changes), len(guess.gaits)
    motion = replace(
        guess,
        strides=random.uniform(0.5, 1.5, 3) * (30, 120, 250),
        changes=0.6 * np.eye(gaits) + 0.4 * random.dirichlet(np.ones(gaits), (periods, gaits)),
        turning=random.uniform(0.05, 0.5, periods),
        headings=random.dirichlet(np.ones(8), periods),
        restart=0.01,
        flicker=0.05,
    )
    return motion_model(evidence, motion, slip)


class Dense:
    """One path that emits some records. `steps[k]` takes the belief at knot k to knot k + 1, events included."""

    def __init__(self, model, *records):
        self.model, self.world, evidence = model, model.evidence.world, model.evidence
        logs = [dict(evidence.rows_of(record)[:, :2].tolist()) for record in records]
        self.times = sorted({*self.world.outputs.tolist(), *(time for log in logs for time in log)})
        self.outputs = np.searchsorted(self.times, self.world.outputs)
        symbols = [[log.get(time) for log in logs] for time in self.times]
        self.start = np.outer(model.motion.first_modes, self.world.prior).ravel()
        self.filtered, self.steps, self.predicted = (
            [self.start * self._lanes(self._joint(symbols[0]))],
            [],
            [self.start],
        )
        self.moves, self.switches = [], []
        for k in range(1, len(self.times)):
            switch, moving, keeping = self._parts(self.times[k] - self.times[k - 1], self.times[k])
            joint, kept = self._lanes(self._joint(symbols[k])), self._lanes(self._kept(symbols[k], symbols[k - 1]))
            restart = model.motion.restart * any(s is not None and not self.world.symbols[s, 2] for s in symbols[k])
            unshared = np.diag(self._unshared(symbols[k], symbols[k - 1], self.times[k] - self.times[k - 1]))
            self.moves.append((1 - restart) * (moving * joint + keeping * kept + unshared))
            self.switches.append(switch)
            self.steps.append(switch @ self.moves[-1] + restart * self.start * joint)
            self.predicted.append(self.filtered[-1] @ switch @ (moving + keeping))
            self.filtered.append(self.filtered[-1] @ self.steps[-1])
        self.fresh = [
            step - switch @ move for step, switch, move in zip(self.steps, self.switches, self.moves, strict=True)
        ]
        self.future = [np.ones(len(self.start))]
        for step in reversed(self.steps):
            self.future.insert(0, step @ self.future[0])
        self.likelihood = self.filtered[-1].sum()
        self.smoothed = np.multiply(self.filtered, self.future)

    def by_tile(self, beliefs):
        """Return P(tile) at the output times."""
        sums = np.reshape(beliefs, (len(self.times), -1, self.world.prior.size)).sum(axis=1)[self.outputs]
        return sums / sums.sum(axis=1, keepdims=True)

    def joint(self, first, second):
        """Return P(tile at one output time, tile at a later one)."""
        first, second, tiles = self.outputs[first], self.outputs[second], self.world.prior.size
        paths = np.linalg.multi_dot(
            [np.diag(self.filtered[first]), *self.steps[first:second], np.diag(self.future[second])]
        )
        return paths.reshape(-1, tiles, len(paths) // tiles, tiles).sum(axis=(0, 2)) / self.likelihood

    def best_chance(self, tiles=None):
        """Return the chance of the best path, among those through the given tiles at the output times."""
        allowed = np.ones((len(self.times), self.world.prior.size))
        if tiles is not None:
            allowed[self.outputs] = np.eye(self.world.prior.size)[tiles]
        best = self.filtered[0] * self._lanes(allowed[0])
        for switch, move, fresh, mask in zip(self.switches, self.moves, self.fresh, allowed[1:], strict=True):
            moved = ((best[:, None] * switch).max(axis=0)[:, None] * move).max(axis=0)
            best = np.maximum(moved, best.max() * fresh[0]) * self._lanes(mask)
        return best.max()

    def _lanes(self, by_tile):
        return np.tile(by_tile, len(self.model.motion.gait_of))

    def _map(self, symbol):
        values, (boxes, starts, packed) = np.zeros(self.world.prior.shape), self.world.likelihoods
        south, north, west, east = boxes[symbol]
        values[south:north, west:east] = packed[starts[symbol] : starts[symbol + 1]].reshape(north - south, -1)
        return values.ravel()

    def _kappa(self, symbols):
        """Return the weights of one shared choice of cell and of two separate ones."""
        if len(symbols) < 2 or None in symbols:
            return 0, 1
        (operator, reading), (other_operator, other_reading) = self.world.symbols[symbols, :2]
        if operator != other_operator or (reading != other_reading and min(reading, other_reading) < 0):
            return 0, 1
        return self.model.motion.agreement * (reading == other_reading), 1 - self.model.motion.agreement

    def _joint(self, symbols):
        maps = [np.ones(self.world.prior.size), *(self._map(symbol) for symbol in symbols if symbol is not None)]
        together, apart = self._kappa(symbols)
        return together * np.min(maps, axis=0) + apart * np.prod(maps, axis=0)

    def _kept(self, symbols, earlier):
        ways, flicker = [], self.model.motion.flicker
        for symbol, before in [*zip(symbols, earlier, strict=True), (None, None)][:2]:
            now, then = (None if s is None else self.world.symbols[s, 1] for s in (symbol, before))
            is_remembered = now is not None and then is not None and (now == then or min(now, then) >= 0)
            redraws = 0 if now is None else flicker if is_remembered else 1
            ways.append(
                (1 if now is None else (1 - redraws) * (now == then), redraws, 0 if now is None else self._map(symbol))
            )
        (repeats_a, redraws_a, a), (repeats_b, redraws_b, b), joint = *ways, self._joint(symbols)
        one = sum(self._kappa(symbols)) * (repeats_a * redraws_b * b + redraws_a * a * repeats_b)
        return (joint > 0) * (repeats_a * repeats_b + one) + redraws_a * redraws_b * joint

    def _unshared(self, symbols, earlier, seconds):
        """Return what changes, by mode and tile, if twins on two operators keep their spots independently."""
        dynamics, gap = self.model.dynamics, self._gap(seconds)
        if len(symbols) < 2 or None in symbols or len(set(self.world.symbols[symbols, 0])) == 1:
            return np.zeros(len(self.start))
        in_tile = dynamics.taps[gap, ..., dynamics.taps.shape[3] // 2].prod(axis=0)[:, None]
        keep = dynamics.keep[gap][:, None] / np.maximum(in_tile, 1e-30)
        (a, b), (kept_a, kept_b) = map(self._map, symbols), map(self._kept, zip(symbols), zip(earlier), strict=True)
        separately = (keep * kept_a + (1 - keep) * a) * (keep * kept_b + (1 - keep) * b)
        as_one = keep * kept_a * kept_b + (1 - keep) * a * b
        return (in_tile * (separately - as_one) * self.world.openness.ravel()).ravel()

    def _gap(self, seconds):
        return np.abs(np.log(self.model.evidence.timing.gaps / seconds)).argmin()

    def _parts(self, seconds, time):
        """Return matrices for changing mode, for moves that succeed, and for staying on the spot."""
        motion, dynamics, timing = self.model.motion, self.model.dynamics, self.model.evidence.timing
        gap, period = self._gap(seconds), (timing.period_edges < time).sum()
        gait, modes, tiles = motion.gait_of, len(motion.gait_of), self.world.prior.size
        entry, turning = motion.entry[period], motion.turning[period]
        within = np.where(gait[:, None] == gait, (1 - turning) * np.eye(modes) + turning * entry, entry)
        one_step, (count, part) = (
            motion.changes[period][gait][:, gait] * within,
            divmod(timing.gaps[gap] / motion.step, 1),
        )
        switch = np.linalg.matrix_power(one_step, int(count)) @ ((1 - part) * np.eye(modes) + part * one_step)
        moving, keeping = np.zeros((2, modes, tiles, modes, tiles))
        for mode in range(modes):
            along = [
                sum(tap * np.eye(side, k=offset - len(taps) // 2) for offset, tap in enumerate(taps))
                for taps, side in zip(dynamics.taps[gap, :, mode], self.world.prior.shape, strict=True)
            ]
            keep = dynamics.keep[gap, mode]
            moving[mode, :, mode] = (np.kron(*along) - keep * np.eye(tiles)).clip(0) * self.world.openness.ravel()
            keeping[mode, :, mode] += keep * np.eye(tiles)
            keeping[mode, :, motion.opposite[mode]] += np.diag(1 - keep - moving[mode, :, mode].sum(axis=1))
        return np.kron(switch, np.eye(tiles)), moving.reshape(modes * tiles, -1), keeping.reshape(modes * tiles, -1)
