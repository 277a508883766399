"""Customer records by device: subscribers.csv, with the columns `device` and `group`."""

from pathlib import Path

import numpy as np
import pandas as pd

from mndviz.errors import InputError
from mndviz.formats.table import find_table, read_table
from mndviz.runtime.arrays import Array
from mndviz.scenario.subscribers import UNKNOWN, Subscribers

SUBSCRIBERS_FILE = "subscribers.csv"


def read_subscribers(folder: Path, device_ids: Array) -> Subscribers | None:
    """Return the devices' groups, if the folder has the file. A device may be missing, or its group empty."""
    path = find_table(folder, Path(SUBSCRIBERS_FILE).stem)
    if path is None:
        return None
    table = read_table(path, "device")
    given, names = table.text("device"), table.text("group")
    table.require(~given.duplicated().to_numpy(), "device", "is repeated")
    rows = pd.Index(given).get_indexer(device_ids.astype(str))
    if (rows < 0).all():
        raise InputError(f"{path}: none of its devices left an event.")
    group = np.where(names == "", UNKNOWN, pd.factorize(names, sort=True)[0])
    return Subscribers(np.where(rows < 0, UNKNOWN, group[rows]))
