"""`mndviz run` on a day of an operator's events, from the files to the results: CPU time, memory and their growth.

Give the number of devices as the argument. The targets are for the default, 100,000, which leave 5 million events.
Each size is run again with four times the events, which must not need a tenth more memory.
"""

import os
import sys
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.operator_day import write_day
from benchmarks.timing import report

_DEVICES, _YARDSTICKS, _GIGABYTES, _GROWTH = 100_000, 5000, 4, 12
_EVENTS, _MORE_EVENTS, _MORE_MEMORY = 50, 200, 1.1
_SETTINGS = "--set", "grid.tile_size=250", "--set", "time.step=3600"


def measure(devices: int, events: int = _EVENTS) -> tuple[float, float, float]:
    """Return a run's CPU seconds and peak gigabytes, and its detected counts' mean error over their mean."""
    with tempfile.TemporaryDirectory(prefix="mndviz-") as folder:
        day, out = Path(folder, "day"), Path(folder, "results")
        true = write_day(day, devices, events=events).to_numpy().ravel()
        command = [sys.executable, "-m", "mndviz", "run", str(day), "--out", str(out), *_SETTINGS]
        quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
        _, status, used = os.wait4(os.posix_spawn(sys.executable, command, os.environ, file_actions=quiet), 0)
        if status:
            sys.exit(f"The run on {devices:,} devices failed.")
        error = (pd.read_csv(out / "detected.csv")["mean"] - true).abs().mean() / true.mean()
    return used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9, error


def main(devices: int = _DEVICES) -> bool:
    """Print the figures, and return whether all targets are met."""
    measure(100)  # compiles the kernels
    sizes = devices // 10, devices
    runs = {(count, events): measure(count, events) for count in sizes for events in (_EVENTS, _MORE_EVENTS)}
    verdicts = [
        report(f"{count:,} x {events} events: {gigabytes:.2f} GB, count error {error:.1%}", seconds, _YARDSTICKS)
        for (count, events), (seconds, gigabytes, error) in runs.items()
    ]
    for name, value, target in (
        ("Peak memory, GB", runs[devices, _EVENTS][1], _GIGABYTES),
        ("Growth in time with devices", runs[devices, _EVENTS][0] / runs[sizes[0], _EVENTS][0], _GROWTH),
        (
            "Growth in memory with events",
            max(runs[n, _MORE_EVENTS][1] / runs[n, _EVENTS][1] for n in sizes),
            _MORE_MEMORY,
        ),
    ):
        verdicts.append(value <= target)
        print(f"{name:<52}{value:9.2f}  target {target}: {'met' if verdicts[-1] else 'MISSED'}")
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main(*map(int, sys.argv[1:])) else 1)
