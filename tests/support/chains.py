"""Small hand-made location problems, and the reference packages' set-up."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from mndviz.geolocation.markov import fit_markov_model
from mndviz.geolocation.model import View
from mndviz.geolocation.passes import backward, forward
from mndviz.geolocation.trellis import lay_out
from mndviz.radio.emission import Emission, emission
from mndviz.radio.footprints import Footprints
from mndviz.radio.patches import Patch
from mndviz.radio.priors import Prior, uniform_prior
from mndviz.scenario.clock import Clock
from mndviz.scenario.events import Events
from mndviz.scenario.grid import Grid
from mndviz.settings.geolocation import GeolocationSettings
from tests.support import outside


def whole(values):
    return Patch((slice(0, values.shape[0]), slice(0, values.shape[1])), values)


def toy_emission(likelihoods, sequences):
    """Devices given as one symbol per second, None for no event, on maps (symbols, rows, columns) of 100 m tiles."""
    likelihoods = np.asarray(likelihoods, float)
    grid = Grid(0, 0, 100, 100, likelihoods.shape[2], likelihoods.shape[1])
    rows = [(d, t, s) for d, sequence in enumerate(sequences) for t, s in enumerate(sequence) if s is not None]
    device, time, symbol = np.array(rows, np.int64).reshape(-1, 3).T
    events = Events(np.arange(len(sequences)), device, time.astype(float), symbol, 0 * time, 0 * time - 1)
    patches = tuple(whole(values).trimmed() for values in likelihoods)
    symbols = np.arange(len(patches))
    return Emission(grid, events, symbol, patches, symbols < 0, symbols, 0 * symbols, symbols, symbol[:0])


def toy_model(likelihoods, sequences, theta=None, prior=None, moves=1, model="isotropic", land_use=None, **changes):
    """Fit the devices of a `toy_emission`. `land_use` is a map of densities."""
    observed = toy_emission(likelihoods, sequences)
    start = uniform_prior(observed.grid) if prior is None else Prior(np.asarray(prior, float))
    settings = GeolocationSettings(model=model, **changes).model_copy(update={"speed_limit": 100 * moves})
    density = None if land_use is None else Prior(np.asarray(land_use, float))
    fitted = fit_markov_model(observed, start, Clock(0, 1, len(sequences[0])), settings, density)
    return fitted if theta is None else with_theta(fitted, theta)


def exactly(rows, columns):
    """Likelihoods under which symbol k places a device in tile k."""
    return np.eye(rows * columns).reshape(-1, rows, columns)


def posterior(model, device=0, view=View.SMOOTHED):
    return model.marginals(model.records.of_device[[device]], view).toarray()


def with_theta(model, theta):
    return replace(model, thetas=np.tile(np.array(theta, float), (len(model.records), 1)))


def events_of(model, record):
    starts, events = model.records.chains
    return events[starts[record] : starts[record + 1]]


def likelihood_and_gradient(model, events, theta):
    trellis = lay_out(model.world, events, np.zeros(0, np.int64), 0, 4 * sum(theta))
    return forward(model.world, trellis, theta, events[:0]), backward(trellis, theta)


@cache
def reference_model(weights, moves=1):
    """The report's events under essnet-complete's signal file, as the reference values were made."""
    report = outside.scenario("essnet-report")
    dbm = pd.read_csv(outside.folder("essnet-complete") / "output/SignalMeasure_MNO1.csv", index_col=0)
    dbm = dbm.sort_index().to_numpy().reshape(-1, *report.grid.shape)
    shares = np.where(dbm >= -85, 10 ** (dbm if weights == "package" else dbm / 10), 0)
    shares /= np.maximum(shares.sum(axis=0), 1e-300)
    observed = emission(report.events, report.network, Footprints(report.grid, 1, tuple(map(whole, shares))), False)
    settings = GeolocationSettings(model="isotropic", speed_limit=25 * moves)
    return fit_markov_model(observed, uniform_prior(report.grid), report.clock, settings)


def reference_record(model, device_id):
    device_ids = outside.scenario("essnet-report").events.device_ids
    return int(model.records.of_device[np.searchsorted(device_ids, device_id)])
