"""Whole runs from Python: `python -m benchmarks.pipeline [SCENARIO]`.

The targets are for the report's scenario, with compiled code warm and no result cached.
"""

import os
import subprocess
import sys
import time

import mndviz
from benchmarks.timing import least_seconds, report, yardstick
from mndviz.pipeline.stages import Stages
from mndviz.runtime.cache import forget_all
from mndviz.scenario.scenario import Scenario

R_PIPELINE_YARDSTICKS = 3700
_ONE_RUN = """
import resource, sys, time, mndviz
from mndviz.runtime.cache import forget_all
scenario, settings, times = mndviz.load_scenario(sys.argv[1]), mndviz.Settings.preset(sys.argv[2]), []
for _ in range(6):
    forget_all()
    start = time.perf_counter()
    mndviz.run(scenario, settings)
    times.append(time.perf_counter() - start)
print(min(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def cpu_seconds(scenario: Scenario, settings: mndviz.Settings, repeats: int = 5) -> float:
    """Return the least CPU time of a run from an empty cache."""
    return least_seconds(lambda: (forget_all(), mndviz.run(scenario, settings)), repeats=repeats)


def stage_seconds(scenario: Scenario, settings: mndviz.Settings) -> dict[str, float]:
    """Return the least CPU time of geolocation and of duplicity."""
    found = []
    for _ in range(5):
        forget_all()
        stages = Stages(scenario, settings)
        marks = [time.process_time()]
        for group, name in ((stages.geolocation, "locations"), (stages.duplicity, "devices")):
            getattr(group, name)
            marks.append(time.process_time())
        found.append((marks[1] - marks[0], marks[2] - marks[1]))
    return dict(zip(("geolocation", "duplicity"), map(min, zip(*found, strict=True)), strict=True))


def in_own_process(source: str, preset: str, threads: int) -> tuple[float, float]:
    """Return the least wall time of a run on so many threads, and the process's peak memory in MB."""
    environment = os.environ | {"MNDVIZ_THREADS": str(threads), "OPENBLAS_NUM_THREADS": "1"}
    output = subprocess.check_output([sys.executable, "-c", _ONE_RUN, source, preset], env=environment, text=True)
    seconds, megabytes = map(float, output.split())
    return seconds, megabytes


def help_seconds() -> float:
    """Return the least wall time of `mndviz --help`."""
    command = [sys.executable, "-m", "mndviz", "--help"]
    return least_seconds(lambda: subprocess.run(command, check=True, capture_output=True), time.perf_counter, 3)


def main(source: str = "town") -> None:
    """Print every figure beside its target."""
    print(f"One yardstick is {yardstick():.3f} s.")
    scenario, published = mndviz.load_scenario(source), mndviz.Settings.preset("published")
    for preset, target in (("published", 1.75), ("recommended", 4)):
        settings = mndviz.Settings.preset(preset)
        seconds = cpu_seconds(scenario, settings)
        report(f"{preset}, all stages (CPU)", seconds, target)
        print(f"  {R_PIPELINE_YARDSTICKS * yardstick() / seconds:,.0f} times as fast as the R pipeline")
        # In turns, as a machine's speed drifts by more than the margin.
        rounds = [[in_own_process(source, preset, threads) for threads in (1, 2)] for _ in range(3)]
        (one, _), (two, megabytes) = map(min, zip(*rounds, strict=True))
        print(f"  two threads: {1000 * two:.0f} ms, {one / two:.2f} times one (target 1.7); peak {megabytes:.0f} MB")
        fine = cpu_seconds(scenario, settings.replace({"grid.tile_size": 100}), repeats=2)
        print(f"  100 m tiles: {fine / seconds:.1f} times the CPU (target 8)")
    for (name, seconds), target in zip(stage_seconds(scenario, published).items(), (0.4, 0.6), strict=True):
        report(f"published, {name} (CPU)", seconds, target)
    report("mndviz --help (wall)", help_seconds(), 2)


if __name__ == "__main__":
    main(*sys.argv[1:])
