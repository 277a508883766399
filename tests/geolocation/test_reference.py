"""The hidden Markov model against values from the authors' R packages."""

import numpy as np
import pytest

from mndviz.geolocation.chains import merged
from tests.support import outside
from tests.support.chains import events_of, likelihood_and_gradient, reference_model, reference_record, with_theta


def test_log_likelihoods():
    for row in outside.reference("hmm_loglik").itertuples():
        model = reference_model(row.emission, row.substeps)
        events = events_of(model, reference_record(model, row.device))
        found, _ = likelihood_and_gradient(model, events, (row.theta1, row.theta2))
        assert found == pytest.approx(row.loglik, abs=1e-9), row


def test_fits_are_at_least_as_good():
    worse = []
    for row in outside.reference("hmm_fit").itertuples():
        model = reference_model(row.emission, row.substeps)
        found = model.log_likelihoods[reference_record(model, row.device)]
        if found < row.loglik - 1e-6:
            worse.append((row.device, row.emission, row.substeps, found - row.loglik))
    assert worse == []


def test_posteriors():
    keys = ["device", "emission", "theta1", "theta2", "time"]
    for (device, weights, *theta, time), rows in outside.reference("hmm_posterior").groupby(keys):
        model = with_theta(reference_model(weights), theta)
        found = model.marginals(np.array([reference_record(model, device)])).toarray()[time // 10]
        np.testing.assert_allclose(found, np.bincount(rows.tile, rows.p, 1600), atol=1e-9)


def test_joints():
    keys = ["device", "emission", "theta1", "theta2", "time_from", "time_to"]
    for (device, weights, *theta, start, end), rows in outside.reference("hmm_joint").groupby(keys):
        model = with_theta(reference_model(weights), theta)
        found = model.joint(reference_record(model, device), start // 10, end // 10).toarray()
        expected = np.zeros_like(found)
        expected[rows.tile_from, rows.tile_to] = rows.p
        np.testing.assert_allclose(found, expected, atol=1e-9)


def test_pair_log_likelihoods():
    for row in outside.reference("pair_loglik").itertuples():
        model = reference_model(row.emission, row.substeps)
        both = merged(*(events_of(model, reference_record(model, device)) for device in (row.device1, row.device2)))
        found, _ = likelihood_and_gradient(model, both, (row.theta1, row.theta2))
        assert found == pytest.approx(row.loglik_joint, abs=1e-8), row
