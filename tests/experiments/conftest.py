import pytest

import mndviz


@pytest.fixture(scope="package")
def town():
    return mndviz.load_scenario("town")


@pytest.fixture(scope="package")
def quick():
    return mndviz.Settings().replace({"aggregation.draws": 100, "grid.tile_size": 500})
