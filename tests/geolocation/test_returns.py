"""Quick returns across borders, in the paths behind the flows."""

import numpy as np
import pytest

import mndviz
from mndviz.geolocation.motion.layout import Slip
from mndviz.geolocation.motion.slip import slipped
from mndviz.radio.footprints import Footprints
from mndviz.radio.patches import Patch
from mndviz.radio.servers import NO_SERVER, servers_of
from mndviz.scenario.grid import Grid
from tests.geolocation.test_motion_learning import built, stages


def test_zigzagging_people_make_as_many_moves_as_they_truly_do():
    ratios = [mndviz.run(mndviz.load_scenario("town", seed)).scores["moves_ratio"] for seed in (1, 2)]
    assert np.mean(ratios) == pytest.approx(1, abs=0.12)


def test_paths_waver_as_much_as_people_turn():
    winding, straight = (stages(built(movement=each)).geolocation.for_flows for each in ("random_walk", "home_work"))
    assert winding.slip.wavering > 0.15
    assert straight.slip.wavering < winding.slip.wavering / 2


def test_shadowing_is_not_taken_for_turning():
    assert stages(built(shadowing=8)).geolocation.for_flows.slip.wavering == 0


def test_only_the_times_around_a_short_move_waver():
    row = np.arange(50, dtype=np.uint32)
    slip = Slip(0.1, np.array([row, row, row, np.roll(row, 1), np.roll(row, -1)]), width=50, wavering=1.0)
    tiles = np.repeat(np.array([10, 11, 30], np.uint32), 20)[:, None].repeat(500, axis=1)
    sides = slipped(slip, tiles, 5).astype(int) - tiles
    assert np.flatnonzero((sides != sides[0]).any(axis=1)).tolist() == list(range(16, 24))


def test_the_map_of_servers():
    network = built().network
    network = network.model_copy(update={"antennas": network.antennas[:3]})
    chances = [[[1, 0.7, 0.2, 0, 0, 0]], [[0, 0.3, 0.8, 1, 0, 0]], [[0, 0, 0, 0, 0, 1]]]
    patches = tuple(Patch((slice(0, 1), slice(0, 3)), np.repeat(each, 2, axis=0)) for each in chances)
    servers = servers_of(network, Footprints(Grid(0, 0, 100, 100, 3, 1), 2, patches))
    assert servers.cell.tolist() == [[[0] * 4, [1] * 4, [NO_SERVER, 2] * 2]]
    assert np.argwhere(np.triu(servers.touch.toarray(), 1)).tolist() == [[0, 1]]
