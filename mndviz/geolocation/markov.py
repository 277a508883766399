"""The static, isotropic and land-use models, which share one set of kernels."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from scipy.sparse import csr_array

from mndviz.errors import InputError
from mndviz.geolocation import chains
from mndviz.geolocation.barriers import openness_of
from mndviz.geolocation.model import View
from mndviz.geolocation.records import Chains, Records, records_of
from mndviz.geolocation.speed_limit import estimate_speed_limit
from mndviz.geolocation.trellis import CONTINUES, START, World
from mndviz.radio.emission import Emission
from mndviz.radio.patches import PackedPatches, pack
from mndviz.radio.priors import Prior
from mndviz.runtime.arrays import Bools, Floats, Ints
from mndviz.runtime.threads import map_chunks
from mndviz.scenario.clock import Clock
from mndviz.scenario.grid import Grid
from mndviz.settings.geolocation import GeolocationSettings

_USUAL_SPEED_LIMIT = 25
_RECORDS_PER_CHUNK = 16
_PAIRS_PER_CHUNK = 128
_SIDES = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
_CORNERS = np.array([[1, 0, 1], [0, 0, 0], [1, 0, 1]])


@dataclass(frozen=True, eq=False)
class MarkovModel:
    """A `LocationModel` with `thetas` (records, 2) and the `log_likelihoods` (records,) that they reach.

    `speed_limit` is the speed in m/s that the padded moves allow along each axis.
    """

    grid: Grid
    records: Records
    world: World
    thetas: Floats
    log_likelihoods: Floats
    speed_limit: float
    remembers_places = False
    misfit = 1.0

    @property
    def is_restart(self) -> Bools:
        """For each event of the emission, whether it contradicted what came before it."""
        return self.records.chains.events[self.records.of_event, START] != CONTINUES

    def marginals(self, records: Ints, view: View = View.SMOOTHED) -> csr_array:
        """Return P(tile) as (records x output times, tiles)."""
        outputs = self.records.outputs
        rows = chains.marginals(self.world, self.records.chains, self.thetas, records, outputs, int(view))
        return csr_array(rows, shape=(len(records) * len(outputs), self.grid.size))

    def sample_paths(self, record: int, draws: int, seed: int) -> Ints:
        """Return tiles (output times, draws) of independent paths from the posterior."""
        tiles = np.empty((len(self.records.outputs), draws), np.uint32)
        chains.sample_chain(self.world, self.records.chains, self.thetas, record, self.records.outputs, seed, tiles)
        return tiles

    def most_probable_path(self, record: int) -> Ints:
        """Return the tiles (output times,) of the most probable path (ESSnet I.3, 5.1)."""
        return chains.most_probable_path(self.world, self.records.chains, self.thetas, record, self.records.outputs)

    def pair_evidence(self, pairs: Ints, negligible: float) -> Floats:
        """Return l12 - l1 - l2 for pairs (n, 2) of records, each at its own best θ (ESSnet I.3, 4.4)."""
        apart = self.log_likelihoods[pairs].sum(axis=1)

        def together(chunk: Ints) -> Floats:
            return chains.fit_pairs(
                self.world, self.records.chains, self.thetas, pairs[chunk], apart[chunk] + negligible
            )

        return np.concatenate(map_chunks(together, len(pairs), _PAIRS_PER_CHUNK)) - apart

    def joint(self, record: int, first: int, second: int) -> csr_array:
        """Return P(tile i at output `first` and tile j at output `second`) as (tiles, tiles).

        Each possible i is pinned in turn by an extra event, so any padded steps between are summed over.
        """
        origin = self.marginals(np.array([record]))[[first]]
        known, count = self.world.likelihoods, origin.nnz
        row, column = np.divmod(origin.indices, self.grid.nx)
        with_pins = PackedPatches(
            np.vstack([known.boxes, np.column_stack([row, row + 1, column, column + 1])]),
            np.concatenate([known.starts, known.starts[-1] + 1 + np.arange(count)]),
            np.concatenate([known.values, np.ones(count)]),
        )
        starts, events = self.records.chains
        own = events[starts[record] : starts[record + 1]]
        pins = ([[self.records.outputs[first], len(known.boxes) + pin, CONTINUES]] for pin in range(count))
        pinned = Chains(
            (len(own) + 1) * np.arange(count + 1), np.vstack([chains.merged(own, np.array(pin)) for pin in pins])
        )
        thetas, output = self.thetas[[record] * count], self.records.outputs[[second]]
        rows = chains.marginals(
            self.world._replace(likelihoods=with_pins), pinned, thetas, np.arange(count), output, int(View.SMOOTHED)
        )
        weights = csr_array((origin.data, (origin.indices, np.arange(count))), shape=(self.grid.size, count))
        return weights @ csr_array(rows, shape=(count, self.grid.size))


def moves_per_step(grid: Grid, clock: Clock, speed_limit: float | None) -> int:
    """Return how many one-tile moves pad the time between two outputs (ESSnet I.3, A.1).

    For a limit that is yet to be estimated, it gives a usual number, to plan memory by.
    """
    speed = _USUAL_SPEED_LIMIT if speed_limit is None else speed_limit
    return max(math.ceil(round(speed * clock.step / min(grid.dx, grid.dy), 9)), 1)


def world_of(emission: Emission, prior: Prior, openness: Floats, is_static: bool = False) -> World:
    """Gather what the kernels need. `openness` (rows, columns) scales the chance of moving into a tile."""
    exits = [ndimage.correlate(openness, neighbours, mode="constant") for neighbours in (_SIDES, _CORNERS)]
    terrain = np.stack([openness, *exits])
    return World(prior.probability, terrain, pack(emission.likelihoods), is_static, not openness.all())


def fit_markov_model(
    emission: Emission, prior: Prior, clock: Clock, settings: GeolocationSettings, land_use: Prior | None = None
) -> MarkovModel:
    """Fit θ to each record. Given the land-use prior, moves depend on it.

    The static model has nothing to fit or to pad: every time starts from the prior.
    """
    grid, is_static = emission.grid, settings.model == "static"
    moves = 1 if is_static else moves_per_step(grid, clock, settings.speed_limit or estimate_speed_limit(emission))
    records = records_of(emission, clock, moves)
    openness = (
        np.ones(grid.shape) if land_use is None else openness_of(land_use.probability, settings.land_use_contrast)
    )
    # Moves are in detailed balance with the openness, so that is their stationary distribution (A.4).
    start = openness if settings.start == "stationary" and not is_static else prior.probability * (openness > 0)
    if not start.any():
        raise InputError(
            "The prior lies wholly inside barriers. Give the land-use prior or the uniform prior a weight."
        )
    world = world_of(emission, Prior(start / start.sum()), openness, is_static)
    parts = map_chunks(lambda chunk: chains.fit_chains(world, records.chains, chunk), len(records), _RECORDS_PER_CHUNK)
    fitted = np.concatenate(parts)
    speed_limit = moves * min(grid.dx, grid.dy) / clock.step
    return MarkovModel(grid, records, world, fitted[:, :2].copy(), fitted[:, 2].copy(), speed_limit)
