from dataclasses import replace

import pytest

import mndviz
from mndviz.exports import Release

QUICK = {"aggregation.draws": 100, "grid.tile_size": 1000, "geolocation.model": "isotropic"}


@pytest.fixture(scope="package")
def town():
    return mndviz.load_scenario("town")


@pytest.fixture(scope="package")
def quick():
    return mndviz.Settings().replace(QUICK)


@pytest.fixture(scope="package")
def simulated(town, quick):
    return Release(mndviz.run(town, quick))


@pytest.fixture(scope="package")
def real(town, quick):
    """The same events, as if they were about real people."""
    return Release(mndviz.run(replace(town, is_simulated=False, truth=None, crs="EPSG:3035"), quick))
