"""Our readers on spoilt files: `python -m benchmarks.fuzz [--rounds N] [--first SEED] [--run] [--keep DIR] [KIND...]`.

Every input must load or raise an InputError, quickly. With `--run`, so must a run on whatever loaded. Each kind
of fault is printed once, with the seed that gives it, and `--keep` saves its input. This needs Linux.
"""

import argparse
import resource
import shutil
import signal
import sys
import tempfile
import traceback
import warnings
from collections import Counter
from pathlib import Path

import mndviz
from mndviz.scenario.counter_tables import CounterTables
from mndviz.scenario.scenario import Scenario
from tests.fuzzing.samples import QUICK, READERS, with_spoilt_file, written

MOST_CPU_SECONDS, MOST_BYTES = 10, 6 * 2**30


class _TooSlow(BaseException):
    """Not an `Exception`, so that no reader takes it for damage to its file."""


def _stop(*_: object) -> None:
    raise _TooSlow(f"over {MOST_CPU_SECONDS} s")


def _use(found: object, scenario: Scenario) -> None:
    if isinstance(found, Scenario):
        mndviz.run(found, QUICK).density  # noqa: B018
    elif isinstance(found, CounterTables):
        mndviz.run_density(found, QUICK)
    elif isinstance(found, mndviz.Settings):
        mndviz.run(scenario, found).density  # noqa: B018


def _place(error: BaseException) -> str:
    """Return the last of our own lines in a traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    frame = [frames[0], *(frame for frame in frames if Path(frame.filename).is_relative_to(mndviz.__path__[0]))][-1]
    return f"{type(error).__name__} at {'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}"


def fuzz(folder: Path, seeds: range, scenario: Scenario | None, keep: Path | None) -> Counter[str]:
    """Count the outcomes for one kind of input. With a `scenario` to try settings on, also use what loaded."""

    def attempt() -> None:
        found = READERS[folder.name][1](folder)
        if scenario:
            _use(found, scenario)

    attempt()
    outcomes: Counter[str] = Counter()
    for seed in seeds:
        with with_spoilt_file(folder, seed) as path:
            signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
            try:
                attempt()
                outcomes["accepted"] += 1
            except mndviz.InputError:
                outcomes["refused"] += 1
            except (Exception, _TooSlow) as error:
                if (place := _place(error)) not in outcomes:
                    print(f"FAULT {folder.name} {seed}, {path.name}: {place}: {str(error)[:150]!r}", flush=True)
                    if keep:
                        shutil.copytree(folder, keep / f"{folder.name}-{seed}", dirs_exist_ok=True)
                outcomes[place] += 1
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
    return outcomes


def main() -> int:
    """Print the faults and each kind's outcomes. Return 1 if there was a fault."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", default=READERS, help=", ".join(READERS))
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--run", action="store_true")
    parser.add_argument("--keep", type=Path)
    given, total = parser.parse_args(), Counter[str]()
    warnings.simplefilter("error", RuntimeWarning)
    signal.signal(signal.SIGPROF, _stop)
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    with tempfile.TemporaryDirectory() as scratch:
        folders = {kind: written(kind, Path(scratch)) for kind in {*given.kinds, "home_work"}}
        scenario = mndviz.load_scenario(folders["home_work"]) if given.run else None
        for kind in given.kinds:
            outcomes = fuzz(folders[kind], range(given.first, given.first + given.rounds), scenario, given.keep)
            print(
                f"{kind}: {outcomes['accepted']} accepted, {outcomes['refused']} refused of {given.rounds}", flush=True
            )
            total += outcomes
    return int(bool(total.keys() - {"accepted", "refused"}))


if __name__ == "__main__":
    sys.exit(main())
