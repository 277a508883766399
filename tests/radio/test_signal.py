"""Signal strength, dominance and reach, against worked numbers and other programs."""

import numpy as np
import pandas as pd
import pytest

from mndviz.radio import signal
from mndviz.radio.coverage import strength_map
from mndviz.scenario.network import Antenna, Handover
from tests.support import outside


def antenna(**fields):
    return Antenna(**{"id": "1", "operator": "A", "x": 0, "y": 0, "path_loss_exponent": 4} | fields)


def test_ten_watts_give_minus_80_dbm_at_a_kilometre():
    assert signal.strength(antenna(), np.array([1000, 0]), np.zeros(2)) == pytest.approx([-80, 40])
    assert signal.strength(antenna(height=600), np.array(0), np.array(800)) == pytest.approx(-80)


def test_a_sector():
    sector = antenna(height=30, path_loss_exponent=3.8, directional=True, tilt=5, azimuth=120)
    found = signal.strength(sector, np.array([866, 0, 100]), np.array([-500, 1000, -50]))
    assert found == pytest.approx([-75.835, -99.538, -53.532], abs=1e-3)


def test_beam_spreads():
    assert [signal.beam_spread(width, -30) for width in (9, 65, 75, 120)] == pytest.approx([8.46, 71.1, 85.5, 179.1])
    assert signal.beam_gain(np.array([0, 180]), 65, -30) == pytest.approx([0, -30])


def test_reach_is_where_the_measure_meets_its_limit():
    mast = antenna(min_strength=-80, min_dominance=0.5, midpoint=-100)
    assert signal.reach(mast, Handover(threshold=-90)) == pytest.approx(1000)
    assert signal.reach(mast, Handover(threshold=-40)) == pytest.approx(100)
    assert signal.reach(mast, Handover(measure="dominance", threshold=0.3)) == pytest.approx(10**3.5)
    assert signal.reach(mast, Handover(measure="power", threshold=1e-7)) == pytest.approx(100)


def test_against_mobloc():
    for row in outside.reference("directional_rss").itertuples():
        mast = antenna(x=row.antenna_x, y=row.antenna_y, power=row.power_w, path_loss_exponent=row.ple)
        fields = {"height": row.antenna_z - row.z, "midpoint": row.midpoint, "steepness": row.steepness}
        if not np.isnan(row.direction):
            fields |= {"directional": True, "azimuth": row.direction, "tilt": row.tilt}
            fields |= {"beam_horizontal": row.beam_h, "beam_vertical": row.beam_v}
            fields |= {"back_horizontal": row.azim_db_back, "back_vertical": row.elev_db_back}
        mast = mast.model_copy(update=fields)
        dbm = signal.strength(mast, np.array(row.x), np.array(row.y), whole_degrees=False)
        assert (dbm, signal.dominance(mast, dbm)) == pytest.approx((row.rss_dbm, row.dominance), abs=1e-8), row


@pytest.mark.parametrize("name", ["essnet-complete", "levy-holes", "manhattan-saturated", "tiny-two-operators"])
def test_against_the_simulators_signal_files(name):
    scenario = outside.scenario(name)
    files = (outside.folder(name) / "output").glob("SignalMeasure_*.csv")
    written = pd.concat(pd.read_csv(path, index_col=0) for path in files)
    for mast in scenario.network.antennas:
        dbm, expected = strength_map(mast, scenario.grid).ravel(), written.loc[int(mast.id)].to_numpy()
        if scenario.network.handover.measure == "dominance":
            assert np.abs(signal.dominance(mast, dbm) - expected).max() < 1e-6
        else:
            assert np.abs(dbm - expected).max() < 1e-3
