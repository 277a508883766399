"""Each command's CPU time, with start-up and files: `python -m benchmarks.commands [SCENARIO]`.

The large input is the bundled town with ten times the persons, written as a simulator folder.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import mndviz
from benchmarks.timing import least_seconds, report
from mndviz.formats.xml import put, read_xml, to_bytes
from mndviz.runtime.bundled import SCENARIOS


def command_seconds(*arguments: object) -> float:
    """Return the least CPU time of three runs, the first of which may compile."""
    command = [sys.executable, "-m", "mndviz", *map(str, arguments)]
    return least_seconds(
        lambda: subprocess.run(command, check=True, capture_output=True),
        lambda: os.times().children_user + os.times().children_system,
        repeats=3,
    )


def main(source: str = "town") -> None:
    """Print the times on both inputs."""
    with tempfile.TemporaryDirectory(prefix="mndviz-") as scratch:
        config, large, out = (Path(scratch, name) for name in ("config", "large", "out"))
        persons = shutil.copytree(SCENARIOS / "town", config) / "persons.xml"
        persons.write_bytes(to_bytes(put(read_xml(persons, "persons").element, {"num_persons": 5000})))
        report("simulate, town", command_seconds("simulate", "town", "--out", large))
        report("simulate, large", command_seconds("simulate", config, "--out", large))
        for size, scenario in (("small", source), ("large", large)):
            report(f"Reading alone, {size}", least_seconds(lambda scenario=scenario: mndviz.load_scenario(scenario)))
            report(f"check, {size}", command_seconds("check", scenario))
            for name, *options in (
                ["run"],
                ["run", "--device-level"],
                ["density"],
                ["sweep", "--vary", "inference.rate_bias=-0.2:0.2:5"],
            ):
                seconds = command_seconds(name, scenario, "--out", out / name, *options)
                report(f"{' '.join([name, *options[:1]])}, {size}", seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
