"""What a reader could work out from the published tables."""

import numpy as np
import pytest

import mndviz
from benchmarks.operator_day import write_day
from mndviz.pipeline.disclosure import Disclosure, Support

RULE = Disclosure(10)


def test_the_smallest_count_goes_with_those_that_are_too_few_together():
    devices = np.array([[3.0, 80, 20, 0], [6, 80, 20, 5], [0.1, 80, 20, 0], [3, 4, 0, 0]])
    assert RULE.protected_parts(devices).tolist() == [[3, 80, 0, 0], *devices[1:].tolist()]


def test_those_who_stay_go_with_a_few_who_move():
    moving = np.array([[47.0, 3, 0], [0, 30, 20], [0, 0, 40]])
    present = np.array([moving.sum(axis=1), moving.sum(axis=0)])
    found = RULE.protected(Support(present, np.zeros((0, 3), int), np.zeros(0)).between(0, 1, moving))
    assert found.moving.reshape(3, 3).tolist() == [[0, 0, 0], [0, 0, 20], [0, 0, 40]]
    assert (found.present == present).all()


def test_no_subtraction_in_a_runs_tables_leaves_a_few_devices(tmp_path):
    write_day(tmp_path, 1500, cells=150, side=20_000)
    (tmp_path / "regions.csv").write_text(
        "region,wkt\n"
        + "".join(
            f'{name},"POLYGON(({west} 2020000,{east} 2020000,{east} 2040000,{west} 2040000,{west} 2020000))"\n'
            for name, (west, east) in enumerate(
                3_160_000 + np.array([[0, 300], [300, 9000], [9000, 14_000], [14_000, 20_000]])
            )
        )
    )
    for name in ("pop_reg", "pnt_rate"):
        (tmp_path / f"{name}.csv").unlink()
    changes = {"time.step": 3600, "grid.tile_size": 500, "aggregation.draws": 100, "duplicity.method": "none"}
    result = mndviz.run(mndviz.load_scenario(tmp_path), mndviz.Settings().replace(changes))
    counts, flows = result.detected.set_index(["time", "region"])["mean"], result.detected_flows
    assert counts.isna().any() and counts.notna().mean() >= 0.5 and len(flows)
    remainders = [1500 - counts.groupby("time").sum()]
    for end in ("from", "to"):
        shown = flows.groupby([f"time_{end}", f"region_{end}"])["mean"].sum().rename_axis(counts.index.names)
        assert counts[shown.index].notna().all()
        remainders.append((counts - shown).dropna())
    left = np.concatenate(remainders)
    assert left[(left > 0.501) & (left < 9.99)] == pytest.approx([])
