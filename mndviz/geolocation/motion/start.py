"""Where devices start, learnt from all their first events.

People cluster more than a prior knows. Left at that, two strangers in a busy cell would seem too much of a
coincidence, and idle devices would all be drawn away from the crowd that they are part of.
"""

import numpy as np
import pandas as pd
from scipy import ndimage
from scipy.sparse import csr_array

from mndviz.radio.emission import Emission
from mndviz.radio.patches import as_matrix
from mndviz.radio.priors import Prior
from mndviz.runtime.arrays import Floats

_BANDWIDTHS = (0.25, 0.5, 1.0, 2.0)  # times the usual width of a cell
_FOLDS, _ROUNDS = 4, 3
_PRIOR_WEIGHT = 0.25  # the share of the given prior that always remains
_SIGNIFICANT = 3.0  # a gain in held-out log-likelihood


def learnt_start(emission: Emission, prior: Prior) -> Prior:
    """Return the prior times a smooth factor. Cross-validation picks the bandwidth, or leaves the prior as it is."""
    grid, events = emission.grid, emission.events
    is_first = np.diff(events.device, prepend=-1) != 0
    symbols, first = np.unique(emission.symbol[is_first], return_inverse=True)
    if len(first) < _FOLDS:
        return prior
    likelihoods = as_matrix([emission.likelihoods[symbol] for symbol in symbols], grid)
    # Two devices with the same events may be twins, so they are held out together. A crowd of them is dealt out.
    checksums = pd.Series(events.checksums[events.device[is_first]])
    fold = ((checksums % _FOLDS).astype(int) + checksums.groupby(checksums).cumcount() // 2).to_numpy() % _FOLDS
    held_out = np.zeros((len(symbols), _FOLDS))
    np.add.at(held_out, (first, fold), 1)
    everyone = held_out.sum(axis=1, keepdims=True)
    width = np.sqrt(np.median(np.diff(likelihoods.indptr)[first]) * grid.dx * grid.dy)

    def score(maps: Floats) -> float:
        return float((held_out * np.log(likelihoods @ maps + 1e-300)).sum())

    chosen, best = prior.probability, score(prior.probability.reshape(-1, 1)) + _SIGNIFICANT
    for bandwidth in _BANDWIDTHS:
        spread = bandwidth * width / grid.dy, bandwidth * width / grid.dx
        maps = _smoothed_em(likelihoods, np.hstack([everyone - held_out, everyone]), prior.probability, spread)
        if (found := score(maps[:, :-1])) > best:
            chosen, best = maps[:, -1].reshape(grid.shape), found
    return Prior(np.ascontiguousarray(chosen))


def _smoothed_em(likelihoods: csr_array, counts: Floats, prior: Floats, spread: tuple[float, float]) -> Floats:
    """Return a density (tiles, samples) for each column of `counts` (symbols, samples)."""

    def smooth(maps: Floats) -> Floats:
        on_grid = maps.reshape(*prior.shape, -1)
        return ndimage.gaussian_filter(on_grid, spread, mode="constant", truncate=3, axes=(0, 1)).reshape(maps.shape)

    maps = flat = prior.reshape(-1, 1)
    expected = smooth(flat) + 1e-300
    for _ in range(_ROUNDS):
        found = flat * smooth(maps * (likelihoods.T @ (counts / (likelihoods @ maps + 1e-300)))) / expected
        maps = _PRIOR_WEIGHT * flat + (1 - _PRIOR_WEIGHT) * found / (found.sum(axis=0) + 1e-300)
    return maps / maps.sum(axis=0)
