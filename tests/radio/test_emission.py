"""Footprints, timing advance, refusals, silence and priors on a strip of ten tiles."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from mndviz.errors import InputError
from mndviz.radio import coverage, priors, signal
from mndviz.radio.assumed import assumed_network
from mndviz.radio.emission import emission
from mndviz.radio.footprints import footprints
from mndviz.radio.patches import Patch
from mndviz.radio.silence import is_dense, silence_of, with_phones_off
from mndviz.radio.territory import territory_of
from mndviz.radio.timing_advance import timing_advance, within_rings
from mndviz.runtime.cache import forget_all
from mndviz.scenario.clock import Clock
from mndviz.scenario.events import EventCode, Events
from mndviz.scenario.grid import Grid
from mndviz.scenario.network import Antenna, Handover, Network
from mndviz.scenario.zones import paint_land_use
from mndviz.settings.priors import LandUseSettings, PriorSettings

GRID = Grid(0, 0, 200, 200, 10, 1)
X = GRID.axes()[0]
ATTACHED, DETACHED, REFUSED = EventCode.ATTACHED, EventCode.DETACHED, EventCode.REFUSED


def mast(x, **fields):
    """Ten watts reach 1,000 m."""
    return Antenna(**{"id": str(x), "operator": "A", "x": x, "y": 100, "path_loss_exponent": 4} | fields)


def network(*antennas, **handover):
    return Network(operators=("A", "B"), antennas=antennas, handover=Handover(**handover))


PAIR = network(mast(0, technology="4G"), mast(900, technology="4G"))


def maps(plan, model, **options):
    found = footprints(plan, GRID, model, **options)
    return np.array([found.of(cell).on(GRID)[0] for cell in range(len(plan.antennas))])


def log(*rows):
    """Rows of time, cell, code and ring for one device."""
    time, cell, code, ring = np.array(rows).T
    return Events.from_log(np.zeros(len(rows), int), time, cell, code, ring)


def likelihoods(events, plan=PAIR, use_side_events=True, territory=None):
    found = emission(events, plan, footprints(plan, GRID, "best_server"), True, use_side_events, territory)
    return found, np.array([found.likelihoods[symbol].on(GRID)[0] for symbol in found.symbol])


def territory(east):
    return territory_of(paint_land_use(GRID, shapely.box(0, 0, east, 200)), GRID)


def test_voronoi_shares_tiles_by_area_and_sites_equally():
    found = maps(network(mast(0), mast(900), mast(900)), "voronoi")
    assert found[0] == pytest.approx([1, 1, 0.25, 0, 0, 0, 0, 0, 0, 0])
    assert found[1] == pytest.approx((1 - found[0]) / 2)


@pytest.mark.parametrize("model", ["dominance", "strength"])
def test_weights_at_tile_centres(model):
    plan = network(mast(0), mast(850, power=5))
    dbm = np.array([signal.strength(antenna, X, np.array(100)) for antenna in plan.antennas])
    weights = (dbm > -80) * (10.0**dbm if model == "strength" else 1 / (1 + np.exp(-0.2 * (dbm + 92.5))))
    assert maps(plan, model) == pytest.approx(weights / np.maximum(weights.sum(axis=0), 1e-300), abs=1e-6)


def test_best_server_is_the_share_of_area_and_leaves_holes():
    west, east = maps(PAIR, "best_server")
    assert west == pytest.approx([1, 1, 0.25, 0, 0, 0, 0, 0, 0, 0])
    assert east == pytest.approx([0, 0, 0.75, 1, 1, 1, 1, 1, 1, 0.5])


def test_a_device_chooses_among_its_own_operators_active_cells():
    for other in mast(900, operator="B"), mast(900, active=False):
        assert maps(network(mast(0), other), "best_server")[0] == pytest.approx([1] * 5 + [0] * 5)


def test_cells_far_smaller_than_a_tile_are_not_missed():
    side = np.arange(20, 200, 40)
    crowd = [PAIR.antennas[0].model_copy(update={"id": f"{x} {y}", "x": x, "y": y}) for x in side for y in side]
    found = footprints(PAIR.model_copy(update={"antennas": tuple(crowd)}), GRID, "best_server")
    assert [found.of(cell).on(GRID)[0, 0] for cell in range(25)] == pytest.approx([1 / 25] * 25, abs=0.025)


def test_softness_is_the_scale_of_the_odds():
    west, east = (
        patch.within((slice(0, 1), slice(2, 3)), 16)
        for patch in footprints(PAIR, GRID, "best_server", softness=4).at_points
    )
    x, y = np.meshgrid(400 + 12.5 * np.arange(0.5, 16), 12.5 * np.arange(0.5, 16))
    lead = signal.strength(PAIR.antennas[0], x, y) - signal.strength(PAIR.antennas[1], x, y)
    assert west / east == pytest.approx(np.exp(lead / 4))
    assert maps(PAIR, "best_server", softness=4)[1, 8] == pytest.approx(0.72, abs=0.02)  # 3.9 dB above the threshold


@pytest.mark.parametrize("softness", [0, 2])
def test_the_first_cell_at_full_dominance_wins(softness):
    plan = network(mast(0, steepness=20), mast(900, steepness=20), measure="dominance", threshold=0.3)
    assert maps(plan, "best_server", softness=softness)[0, :8] == pytest.approx(1)


def test_editing_one_antenna_recomputes_one_signal(monkeypatch):
    computed, strength = [], signal.strength
    monkeypatch.setattr(signal, "strength", lambda antenna, *at: computed.append(antenna.id) or strength(antenna, *at))
    forget_all()
    footprints(PAIR, GRID, "best_server")
    footprints(network(PAIR.antennas[0], mast(1200)), GRID, "best_server")
    assert computed == ["0", "900", "1200"]
    assert coverage.coverage(mast(1200), PAIR.handover, GRID, 4).window == (slice(0, 1), slice(1, 10))


def test_only_the_chosen_masts_get_the_height():
    plan = network(mast(0), mast(900, directional=True, height=5))
    for masts, heights in ("all", [80, 80]), ("omnidirectional", [80, 5]):
        assert [antenna.height for antenna in assumed_network(plan, None, 0, 80, masts).antennas] == heights


def test_ring_numbers():
    x, y = np.array([0, 553, 554, 1e6]), np.full(4, 100)
    assert timing_advance(mast(0), x, y).tolist() == [0, 0, 1, 219]
    assert timing_advance(mast(0, technology="4G"), x, y).tolist() == [0, 7, 7, 1282]


@pytest.mark.parametrize("technology", ["3G", "4G"])
def test_ring_shares_against_counted_points(technology):
    grid, antenna = Grid(0, 0, 250, 150, 6, 8), mast(430, technology=technology)
    everywhere = Patch((slice(0, 8), slice(0, 6)), np.ones((32, 24)))
    shares = np.array([within_rings(everywhere, 4, grid, [(antenna, ring)], 0).on(grid) for ring in range(25)])
    rings = timing_advance(antenna, *grid.subdivided(50).centres()).reshape(8, 50, 6, 50)
    assert shares.sum(axis=0) == pytest.approx(1)
    assert shares == pytest.approx(np.array([(rings == ring).mean(axis=(1, 3)) for ring in range(25)]), abs=0.04)


def test_a_ring_cuts_the_footprint_and_a_detachment_picks_its_side():
    events = log((0, 1, ATTACHED, 4), (1, 1, ATTACHED, 4), (1, 0, DETACHED, 7))
    found, (ring, both) = likelihoods(events)
    assert np.flatnonzero(ring > 0.01).tolist() == [2, 6]
    assert both.argmax() == 2
    assert not both[4:].any()
    assert found.reading[0] == found.reading[1]
    assert len(likelihoods(events, use_side_events=False)[0].likelihoods) == 1


def test_refusals():
    events = log(
        (0, 1, REFUSED, -1), (0, 0, ATTACHED, -1), (1, 1, REFUSED, -1), (1, 1, REFUSED, -1), (2, 0, DETACHED, -1)
    )
    found, (fallen_back, unserved) = likelihoods(events)
    assert fallen_back == pytest.approx([0, 0, 0.75, 1, 1, 0, 0, 0, 0, 0])
    assert unserved == pytest.approx(maps(PAIR, "best_server")[1])
    assert (found.reading < 0).all()
    assert likelihoods(events, use_side_events=False)[1] == pytest.approx(maps(PAIR, "best_server")[:1])


def test_events_that_the_plan_cannot_explain():
    plan = network(mast(0), mast(300, power=1e-9), mast(900, active=False))
    found, (nowhere, off_ring) = likelihoods(log((0, 1, ATTACHED, -1), (1, 0, ATTACHED, 2), (2, 2, ATTACHED, -1)), plan)
    assert found.is_stand_in.all()
    assert np.flatnonzero(nowhere).tolist() == [1]
    assert np.flatnonzero(off_ring).tolist() == [5, 6, 7, 8]
    assert found.ignored_cells.tolist() == [2]


def test_only_the_territory_counts_in_a_tiles_share():
    land = territory(east=450)
    assert land.share[0, 1:4] == pytest.approx([1, 0.25, 0], abs=0.011)
    assert likelihoods(log((0, 0, ATTACHED, -1)), territory=land)[1][0, 2] == pytest.approx(1, abs=0.03)


def test_silence_points_to_holes():
    events = log(*((time, 1, ATTACHED, -1) for time in range(10)), (10, 1, DETACHED, -1))
    found = silence_of(events, PAIR, footprints(PAIR, GRID, "best_server"), territory(2000), Clock(0, 1, 20))
    assert found.is_silent[0].tolist() == [False] * 10 + [True] * 10
    assert found.likelihoods[0].values[0] == pytest.approx([0] * 9 + [0.5], abs=0.004)
    assert found.likelihoods[0].values.min() > 0
    assert found.likelihoods[1].values == pytest.approx(1)


def test_silence_beyond_the_holes_is_put_down_to_phones_that_are_off():
    events = log(*((time, 1, ATTACHED, -1) for time in range(10)), (10, 1, DETACHED, -1))
    found = silence_of(events, PAIR, footprints(PAIR, GRID, "best_server"), territory(2000), Clock(0, 1, 20))
    crowd = replace(found, operator=np.zeros(10_000, int), is_silent=np.tile(np.arange(20) < 1, (10_000, 1)))
    assert with_phones_off(crowd, territory(2000)) is crowd  # silent 5% of the time, and 5% of the map is a hole
    half_off = with_phones_off(replace(crowd, is_silent=found.is_silent.repeat(10_000, axis=0)), territory(2000))
    assert half_off.likelihoods[0].values.mean() == pytest.approx(0.5, abs=0.01)
    assert half_off.likelihoods[0].values[0].argmax() == 9


@pytest.mark.parametrize("share", [0, 0.1, 0.3, 0.9, 1])
def test_silence_at_random_is_no_evidence(share):
    assert not is_dense(np.random.default_rng(0).random((50, 100)) < share)


def test_priors():
    zones = paint_land_use(GRID, shapely.box(0, 0, 1000, 200), [("urban", shapely.box(0, 0, 300, 200))])
    by_land_use = priors.land_use_prior(zones, GRID, LandUseSettings())
    assert by_land_use.probability[0] == pytest.approx(np.array([0.9, 0.5, 0.1, 0.1, 0.1, 0, 0, 0, 0, 0]) / 1.7)
    by_network = priors.network_prior(PAIR, GRID)
    summed = sum(signal.dominance(antenna, signal.strength(antenna, X, np.array(100))) for antenna in PAIR.antennas)
    assert by_network.probability[0] == pytest.approx(summed / summed.sum())
    mixed = priors.composite_prior(PriorSettings(uniform=1, land_use=2, network=1), GRID, by_land_use, by_network)
    assert mixed.probability == pytest.approx(0.025 + by_land_use.probability / 2 + by_network.probability / 4)
    with pytest.raises(InputError, match="land-use prior is 0"):
        priors.land_use_prior(zones, GRID, LandUseSettings(urban=0, other=0))
