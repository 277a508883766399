"""What holds of any run: it is sound, and labels, origin and order of rows change nothing but the noise."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
import shapely

import mndviz
from mndviz.settings import DECLARED, PRESETS
from tests.simulation.configuration import PATTERNS, configure, mast, operator, simulated
from tests.support import soundness

DRAWS = 400
MASTS = [(x + 90 * (y // 500 % 3), y + 70 * (x // 500 % 2)) for x in (600, 2000, 3300) for y in (700, 1900, 3200)]
HALVES = shapely.box([0, 1700], 0, [1700, 4000], 4000)


@dataclass(frozen=True)
class Disguise:
    """Changes that should not matter. The shift is whole kilometres, to which a table scenario aligns its tiles."""

    relabels: bool = False
    shift: tuple[int, int] = (0, 0)
    shuffles: bool = False

    def label(self, device):
        return device * 7919 % 10_007 if self.relabels else device

    def moved(self, shapes):
        return shapely.transform(shapes, lambda points: points + self.shift)

    def write(self, path, columns):
        table = pd.DataFrame(columns)
        path.parent.mkdir(exist_ok=True)
        (table.sample(frac=1, random_state=0) if self.shuffles else table).to_csv(path, index=False)


DISGUISES = {
    "relabelled": Disguise(relabels=True),
    "shifted": Disguise(shift=(4_420_000, -2_761_000)),
    "shuffled": Disguise(shuffles=True),
}


def antennas(east=0, north=0):
    return [mast(x + east, y + north, attenuationfactor=3.7, network_type="4G") for x, y in MASTS]


@pytest.fixture(scope="module")
def walks(tmp_path_factory):
    changes = {"end_time": 400, "prob_sec_mobile_phone": 0.2, "movement_pattern": PATTERNS["levy_flight"]}
    return simulated(tmp_path_factory.mktemp("walks"), antennas=antennas(), event_type="cellIDTA", **changes)


def write_simulator_run(folder, walks, disguise):
    outline, events = disguise.moved(walks.territory).wkt, walks.events
    configure(folder, antennas=antennas(*disguise.shift), territory=outline, end_time=400, prob_sec_mobile_phone=0.2)
    (folder / "output").mkdir()
    grid = "Origin X,Origin Y,X Tile Dim,Y Tile Dim,No Tiles X,No Tiles Y\n{},{},500,500,8,8\n"
    (folder / "output/grid.csv").write_text(grid.format(*disguise.shift))
    log = {
        "t": events.time.astype(int),
        "AntennaId": events.cell + 1,
        "EventCode": events.code,
        "PhoneId": disguise.label(events.device_ids[events.device]),
        "TA": events.timing_advance,
    }
    disguise.write(folder / "output/AntennaInfo_MNO_A.csv", log)
    disguise.write(folder / "regions.csv", {"tile": range(64), "region": 1 + (np.arange(64) % 8 > 2)})


def write_tables(folder, walks, disguise):
    events, generator = walks.events.serving(), np.random.default_rng(0)
    events = events.where(generator.random(len(events)) < 0.5)
    log = {
        "device": disguise.label(events.device_ids[events.device]),
        "time": events.time + generator.integers(10, size=len(events)),
        "cell": events.cell,
    }
    x, y = np.add(MASTS, disguise.shift).T
    disguise.write(folder / "events.csv", log)
    disguise.write(folder / "cells.csv", {"cell": range(len(x)), "x": x, "y": y})
    disguise.write(folder / "regions.csv", {"region": [1, 2], "wkt": shapely.to_wkt(disguise.moved(HALVES))})


def run_disguised(write, folder, walks, disguise, preset):
    write(folder, walks, disguise)
    disguise.write(folder / "pop_reg.csv", {"region": [1, 2], "N0": [40, 60]})
    disguise.write(folder / "pnt_rate.csv", {"region": [1, 2], "pntRate": [0.6, 0.7]})
    changes = {"aggregation.draws": DRAWS, "disclosure.min_devices": 0}
    return mndviz.run(mndviz.load_scenario(folder), mndviz.Settings.preset(preset).replace(changes))


def by_device(table, label=lambda device: device):
    keys = [key for key in ("device", "time") if key in table]
    return table.assign(device=label(table["device"].astype(int))).set_index(keys).sort_index()


@pytest.mark.parametrize("disguise", DISGUISES.values(), ids=DISGUISES)
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("write", [write_simulator_run, write_tables], ids=["simulator", "tables"])
def test_a_disguise_changes_no_estimate(write, preset, disguise, walks, tmp_path):
    plain = run_disguised(write, tmp_path / "plain", walks, Disguise(), preset)
    other = run_disguised(write, tmp_path / "other", walks, disguise, preset)

    expected, found = by_device(plain.positions, disguise.label), by_device(other.positions)
    assert found.index.equals(expected.index)
    metres = (found - [*disguise.shift, 0] - expected).abs().max(axis=1)
    assert metres.max() < 5
    twins = by_device(other.duplicity) - by_device(plain.duplicity, disguise.label)
    assert twins.abs().max(axis=None) < 0.2 and twins.abs().mean(axis=None) < 0.03

    for name in "detected", "population":
        expected, found = (getattr(run, name).set_index(["time", "region"]).sort_index() for run in (plain, other))
        noise = expected["sd"].clip(lower=0.5) * np.sqrt(2 / DRAWS)
        assert ((found["mean"] - expected["mean"]).abs() < 6 * noise).all(), name
        assert found["sd"].mean() == pytest.approx(expected["sd"].mean(), rel=0.15), name

    # Which of a signalling log's events count as calls is drawn by position in the log.
    maps = [run.stages.under({"density.call_share": 1}).density.estimate.phones for run in (plain, other)]
    assert np.abs(maps[0] - maps[1]).sum() < 0.01 * maps[0].sum()


@pytest.mark.parametrize("seed", range(12))
def test_any_models_on_any_small_world_are_sound(seed, tmp_path):
    generator = np.random.default_rng(seed)
    masts = [
        mast(x, y, mno_name="AB"[number % 2], maxconnections=generator.choice([3, 1000]))
        for number, (x, y) in enumerate(generator.uniform(0, 4000, (generator.integers(2, 12), 2)))
    ]
    scenario = simulated(
        tmp_path,
        persons={"num_persons": generator.integers(10, 60)},
        antennas=masts,
        mno=[operator("A", 0.5), operator("B", 0.3)],
        prob_sec_mobile_phone=0.2,
        random_seed=seed,
        end_time=generator.choice([20, 300]),
        grid_dim_tile_x=generator.choice([250, 700, 4000]),
        event_type=generator.choice(["cellID", "cellIDTA"]),
        movement_pattern=list(PATTERNS.values())[seed % len(PATTERNS)],
    )
    choices = {
        key: str(generator.choice(declared.choices))
        for key, declared in DECLARED.items()
        if declared.choices and key not in ("density.world", "filtering.target")
    }
    stages = mndviz.run(scenario, mndviz.Settings().replace(choices | {"aggregation.draws": 50})).stages
    for check in soundness.CHECKS:
        check(stages)
