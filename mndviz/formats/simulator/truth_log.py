"""The simulator's ground truth: persons.csv, or else the positions logged with the events."""

from pathlib import Path

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.formats.table import read_table
from mndviz.scenario.clock import Clock
from mndviz.scenario.truth import Truth

PHONES_COLUMN = "Mobile Phone(s) ID"
_ID = "[0-9]{1,15}"
_SAME_PLACE_M = 1.0


def read_persons(path: Path, clock: Clock) -> Truth | None:
    """Read persons.csv, or return None if its instants are not this run's."""
    table = read_table(path, "Person ID", overflow="second")
    time = table.integers("t")
    if not np.isin(time, clock.times).all():
        return None
    person_ids, first_row, person = np.unique(table.integers("Person ID"), return_index=True, return_inverse=True)
    truncated = InputError(f"{path}: not every person has a row at every instant; it looks truncated.")
    if not 0 < len(person_ids) * clock.count <= len(table):
        raise truncated
    position = np.full((2, len(person_ids), clock.count), np.nan)
    position[:, person, clock.index_of(time)] = table.numbers("x"), table.numbers("y")
    if np.isnan(position).any():
        raise truncated

    table.require(
        table.text(PHONES_COLUMN).str.fullmatch(f"({_ID}(-{_ID})?)?").to_numpy(),
        PHONES_COLUMN,
        "is not an id",
    )
    listed = (table.text(PHONES_COLUMN) + "-" + table.text("second")).iloc[first_row].reset_index(drop=True)
    phones = listed.str.findall(_ID).explode().dropna().astype(np.int64).sort_values()
    return Truth(person_ids, position[0], position[1], phones.to_numpy(), phones.index.to_numpy(), True)


def belongs_to(truth: Truth, log: pd.DataFrame, clock: Clock) -> bool:
    """Say whether the truth lists the log's phones, at the positions that the log gives."""
    if not np.isin(log.device, truth.phone_ids).all():
        return False
    at = truth.owners_of(log.device.to_numpy()), clock.index_of(log.time.to_numpy())
    return not (np.hypot(truth.x[at] - log.x, truth.y[at] - log.y) > _SAME_PLACE_M).any()


def truth_from_log(log: pd.DataFrame, clock: Clock) -> Truth | None:
    """Rebuild the phones' tracks, straight across gaps. Phones with one track have one owner."""
    seen = log.dropna(subset=["x", "y"]).drop_duplicates(["device", "time"])
    if seen.device.nunique() < log.device.nunique():
        return None
    tracks = seen.pivot(index="time", columns="device", values=["x", "y"]).reindex(clock.times)
    tracks = tracks.interpolate(limit_direction="both")
    x, y, phone_ids = tracks["x"].to_numpy().T, tracks["y"].to_numpy().T, tracks["x"].columns.to_numpy()
    _, first, owner = np.unique(np.hstack([x, y]), axis=0, return_index=True, return_inverse=True)
    return Truth(phone_ids[first], x[first], y[first], phone_ids, owner, has_everyone=False)
