"""What must hold of each stage, whatever the models and the input."""

import numpy as np
from numpy.testing import assert_allclose

from mndviz.aggregation.summary import STATISTICS


def check_emission(stages):
    for patch in stages.radio.emission.likelihoods:
        assert np.isfinite(patch.values).all() and patch.values.min() >= 0, "a likelihood is not a number from 0 up"
        assert patch.values.any(), "an event is impossible everywhere"
    assert_allclose(stages.radio.prior.probability.sum(), 1, err_msg="the prior")


def check_locations(stages):
    model, found, grid = stages.geolocation.model, stages.geolocation.locations, stages.radio.grid
    for records in np.array_split(np.arange(len(model.records)), -(-len(model.records) // 32)):
        posterior = model.marginals(records)
        assert posterior.data.min() >= 0, "a location probability is negative"
        assert_allclose(posterior.sum(axis=1), 1, atol=2e-3, err_msg="location probabilities")
    east, north = (found.x - grid.x0) / (grid.nx * grid.dx), (found.y - grid.y0) / (grid.ny * grid.dy)
    assert ((east > 0) & (east < 1) & (north > 0) & (north < 1)).all(), "a centre is off the grid"
    assert np.isfinite(found.rmsd).all(), "a dispersion is not finite"


def check_detected(stages):
    twin, detected = stages.duplicity.devices.probability, stages.aggregation.detected
    assert ((twin >= 0) & (twin <= 1 + 1e-9)).all(), "a duplicity probability is not in [0, 1]"
    total = check_conserved(detected)
    assert total.max() <= len(twin), "more individuals than devices"
    # Each device adds at most 1 / 4 to the variance of a draw's total.
    noise = np.sqrt(len(twin) / 4 / len(total))
    assert_allclose(total.mean(), np.sum(1 - twin / 2), atol=5 * noise, err_msg="detected individuals")


def check_population(stages):
    total, detected = check_conserved(stages.inference.population), stages.aggregation.detected.draws[0].sum(axis=0)
    assert (total >= detected - 1e-3).all(), "fewer people than were detected"


def check_conserved(estimates):
    """Every draw keeps its total, and flows add up to the counts that they join. Returns each draw's total."""
    for table in estimates.counts, estimates.flows:
        assert np.isfinite(table).all() and table.min() >= -1e-3, "a statistic is not a number from 0 up"
        lower, median, upper = (table[..., STATISTICS.index(name)] for name in ("lower", "median", "upper"))
        assert ((lower <= median) & (median <= upper)).all(), "a median is outside its interval"
    total, mean = estimates.draws.sum(axis=1, dtype=float), estimates.count("mean")
    assert_allclose(total, np.broadcast_to(total[0], total.shape), rtol=1e-4, err_msg="people over time")
    time, origin, destination = estimates.routes.T
    for region, counts, name in (origin, mean[:-1], "departures"), (destination, mean[1:], "arrivals"):
        summed = np.zeros_like(counts)
        np.add.at(summed, (time - 1, region), estimates.flows[:, 0])
        assert_allclose(summed, counts, rtol=1e-4, atol=1e-3, err_msg=name)
    return total[0]


def check_density(stages):
    found = stages.density.estimate
    assert np.isfinite(found.phones).all() and found.phones.min() >= 0, "a density is not a number from 0 up"
    assert_allclose(found.phones.sum(), found.counts.sum(), rtol=1e-6, err_msg="phones on the map")


CHECKS = check_emission, check_locations, check_detected, check_population, check_density
