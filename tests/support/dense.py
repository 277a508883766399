"""Slow, obvious twins of the isotropic engine: dense matrices, and the enumeration of every path."""

import itertools

import numpy as np


def transitions(openness, theta):
    rows, columns = openness.shape
    matrix = np.zeros((openness.size, openness.size))
    for (row, column), (to_row, to_column) in itertools.product(np.ndindex(rows, columns), repeat=2):
        apart = abs(row - to_row), abs(column - to_column)
        if max(apart) == 1:
            matrix[row * columns + column, to_row * columns + to_column] = (
                theta[sum(apart) - 1] * openness[to_row, to_column]
            )
    return matrix + np.diag(1 - matrix.sum(axis=1))


def padded(likelihoods, sequence, moves):
    """The likelihood of each model step, (steps, tiles): 1 where there is no event."""
    weights = np.ones(((len(sequence) - 1) * moves + 1, likelihoods[0].size))
    for time, symbol in enumerate(sequence):
        if symbol is not None:
            weights[time * moves] = likelihoods[symbol].ravel()
    return weights


class DenseChain:
    def __init__(self, start, matrix, weights):
        self.start, self.matrix, self.weights = start.ravel(), matrix, weights
        predicted, ahead = [self.start], [np.ones(len(matrix))]
        for weight in weights[:-1]:
            predicted.append(predicted[-1] * weight @ matrix)
        for weight in weights[:0:-1]:
            ahead.insert(0, matrix @ (weight * ahead[0]))
        self.alpha, self.beta = predicted * weights, np.array(ahead)
        self.log_likelihood = np.log(self.alpha[-1].sum())
        self.predicted, self.filtered, self.smoothed = (
            values / values.sum(axis=1, keepdims=True)
            for values in (np.array(predicted), self.alpha, self.alpha * self.beta)
        )

    def joint(self, first, second):
        joint = np.diag(self.alpha[first])
        for step in range(first + 1, second + 1):
            joint = joint @ self.matrix * self.weights[step]
        return joint * self.beta[second] / self.alpha[-1].sum()

    def best_chance(self, weights):
        """The chance of the most probable path, with other likelihoods."""
        best = self.start * weights[0]
        for weight in weights[1:]:
            best = (best[:, None] * self.matrix).max(axis=0) * weight
        return best.max()

    def every_path(self):
        """All paths (paths, steps), and the chance of each together with the events."""
        steps, tiles = self.weights.shape
        paths = np.array(list(itertools.product(range(tiles), repeat=steps)))
        moves = self.matrix[paths[:, :-1], paths[:, 1:]].prod(axis=1)
        return paths, self.start[paths[:, 0]] * moves * self.weights[np.arange(steps), paths].prod(axis=1)
